/* Which table to start next, and on how many threads. This is arithmetic on the plan's estimates:
 * it has no threads, files or clock.
 *
 * Tables start smallest first, which soon widens the choice, and leaves for the end those that can
 * fill every core alone. Tables side by side never meet at a barrier, so a table gets more than one
 * thread only as far as other work, or the memory for it, is short. */
#ifndef GEN_RUN_SCHEDULE_H
#define GEN_RUN_SCHEDULE_H

#include "gen/run/plan.h"

typedef enum {
    TASK_PENDING,
    TASK_ELSEWHERE, /* another process has it */
    TASK_RUNNING,
    TASK_DONE,
} TaskState;

typedef struct {
    TaskState state;
    int threads;  /* while it runs; none once it only waits for the disk */
    double share; /* done so far, 0 to 1 */
} Task;

/* The memory that tables running at once may hold between them. */
uint64_t schedule_memory_budget(const Plan *plan);

/* Given a task for each of the plan's tables, chooses one to start now and returns its threads.
 * Returns 0 if it is better, or necessary, to wait. */
int schedule_next(const Plan *plan, const Task *tasks, size_t *chosen);

/* The share of the plan's work that is done. */
double schedule_share_done(const Plan *plan, const Task *tasks);

/* Plays the running tasks forward until one ends, given how long each lasts in all. Returns the
 * time taken, or -1 if none runs. */
double schedule_play(Task *tasks, const double *durations, size_t count);

/* How long the plan would take if the estimates were right. */
bool schedule_wall_seconds(const Plan *plan, double *seconds, Fault *fault);

#endif
