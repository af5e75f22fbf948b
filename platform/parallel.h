/* The one parallel loop. parallel.c runs it on OpenMP, and bench/simulation/ on simulated cores. */
#ifndef PLATFORM_PARALLEL_H
#define PLATFORM_PARALLEL_H

#include "platform/fault.h"

#include <stdint.h>

/* The threads that run one thread's loops. That thread is their leader, and counts as one of them.
 * NULL is a team of the leader alone. */
typedef struct ThreadTeam ThreadTeam;

/* Makes the caller the leader of a team, which is smaller if the system refuses some threads. A
 * thread leads one team at a time, and ends it itself. */
ThreadTeam *parallel_begin(int threads);
void parallel_end(ThreadTeam *team);
int parallel_size(const ThreadTeam *team);

/* `thread` is below the number of threads that take part, and 0 for the leader. */
typedef bool LoopBody(void *context, int thread, uint64_t index, Fault *fault);

/* Runs `body` for each index below `count`, on at most so many of the team's threads. If some fail,
 * it reports the lowest of them, so the fault does not depend on the threads. */
bool parallel_for_on(ThreadTeam *team, uint64_t most_threads, uint64_t count, LoopBody *body,
                     void *context, Fault *fault);

/* The same on the whole team. */
static inline bool parallel_for(ThreadTeam *team, uint64_t count, LoopBody *body, void *context,
                                Fault *fault) {
    return parallel_for_on(team, UINT64_MAX, count, body, context, fault);
}

/* The wall time, in the calling thread's loops so far, during which two threads or more were at
 * work. The rest of its time is serial: between the loops, and where one thread ends a loop alone.
 */
double parallel_seconds(void);

#endif
