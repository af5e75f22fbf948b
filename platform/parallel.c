#include "platform/parallel.h"

#include "platform/clock.h"
#include "platform/memory.h"
#include "platform/openmp.h"
#include "platform/stretches.h"

#include <omp.h>

struct ThreadTeam {
    int size;
    /* The loop in hand: */
    atomic_int taking_part;
    LoopBody *body;
    void *context;
    _Atomic uint64_t first_failed;
    Monitor fault_lock;
    Fault fault;
    atomic_int at_work;
    _Atomic int64_t parallel_nanoseconds; /* its spells' ends less their starts */
    Stretch stretches[];
};

static _Thread_local double seconds_in_parallel;

static int64_t clock_nanoseconds(void) {
    return (int64_t)(clock_seconds() * 1e9);
}

ThreadTeam *parallel_begin(int threads) {
    openmp_place_thread();
    if (threads < 2)
        return NULL;
    ThreadTeam *team =
        memory_aligned(_Alignof(ThreadTeam), sizeof *team + (size_t)threads * sizeof(Stretch));
    if (!team)
        return NULL;
    *team = (ThreadTeam){.size = openmp_start_team(threads)};
    monitor_init(&team->fault_lock);
    return team;
}

void parallel_end(ThreadTeam *team) {
    if (!team)
        return;
    openmp_end_team();
    monitor_free(&team->fault_lock);
    memory_free_aligned(team);
}

int parallel_size(const ThreadTeam *team) {
    return team ? team->size : 1;
}

static void note_failure(ThreadTeam *team, uint64_t index, const Fault *fault) {
    monitor_lock(&team->fault_lock);
    if (index < team->first_failed) {
        team->first_failed = index;
        team->fault = *fault;
    }
    monitor_unlock(&team->fault_lock);
}

static void take_part(ThreadTeam *team, int thread) {
    int threads = team->taking_part;
    if (thread >= threads)
        return;
    if (++team->at_work == 2)
        team->parallel_nanoseconds -= clock_nanoseconds();
    Fault fault;
    for (Bite bite = {.thread = thread}; stretches_bite(team->stretches, threads, &bite);)
        for (uint64_t index = bite.first; index < bite.end && index < team->first_failed; index++)
            if (!team->body(team->context, thread, index, &fault))
                note_failure(team, index, &fault);
    if (--team->at_work == 1)
        team->parallel_nanoseconds += clock_nanoseconds();
}

/* The region always has the whole team, and the threads that the loop cannot use leave it at once.
 * Were it smaller, libgomp would end the spare threads, and start new ones for the next loop. */
bool parallel_for_on(ThreadTeam *team, uint64_t most_threads, uint64_t count, LoopBody *body,
                     void *context, Fault *fault) {
    int threads = team ? stretches_deal(team->stretches, team->size, most_threads, count) : 1;
    if (threads == 1) {
        Fault unwanted;
        bool ok = true;
        for (uint64_t index = 0; ok && index < count; index++)
            ok = body(context, 0, index, fault ? fault : &unwanted);
        return ok;
    }
    team->body = body;
    team->context = context;
    team->first_failed = count;
    team->taking_part = threads;
#pragma omp parallel num_threads(team->size)
    take_part(team, omp_get_thread_num());
    seconds_in_parallel += 1e-9 * (double)atomic_exchange(&team->parallel_nanoseconds, 0);
    if (fault && team->first_failed < count)
        *fault = team->fault;
    return team->first_failed == count;
}

double parallel_seconds(void) {
    return seconds_in_parallel;
}
