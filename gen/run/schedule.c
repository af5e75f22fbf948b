#include "gen/run/schedule.h"

#include <math.h>
#include <stdlib.h>

/* Room for small tables side by side, when the largest of the plan is small too. */
static const uint64_t BUDGET_PER_THREAD = (uint64_t)32 << 20;

uint64_t schedule_memory_budget(const Plan *plan) {
    uint64_t budget = BUDGET_PER_THREAD * plan->settings.threads;
    if (budget < plan->peak_memory)
        budget = plan->peak_memory;
    uint64_t safe = plan->settings.memory / 4 * 3; /* estimates can be low */
    return budget < safe ? budget : safe;
}

static double work_left(const PlannedTable *table, const Task *task) {
    return task->state == TASK_DONE ? 0 : table->estimate.cpu_seconds * (1 - task->share);
}

/* The wall time that a running task still needs. */
static double seconds_left(const PlannedTable *table, const Task *task) {
    return task->threads > 0 ? work_left(table, task) / task->threads : 0;
}

static bool is_ready(const Plan *plan, const Task *tasks, size_t index) {
    const PlannedTable *table = &plan->tables[index];
    bool ready = tasks[index].state == TASK_PENDING;
    for (int i = 0; ready && i < table->need_count; i++)
        ready = tasks[table->needs[i]].state == TASK_DONE;
    return ready;
}

typedef struct {
    const PlannedTable *smallest_ready;
    double work_at_hand; /* CPU seconds in the tables that are ready or running */
    int running, free_threads;
    uint64_t memory, most_memory;
} Workload;

static Workload sum_up_tasks(const Plan *plan, const Task *tasks) {
    Workload load = {.free_threads = plan->settings.threads};
    for (size_t i = 0; i < plan->count; i++) {
        const PlannedTable *table = &plan->tables[i];
        if (tasks[i].state == TASK_RUNNING) {
            load.running++;
            load.free_threads -= tasks[i].threads;
            load.memory += table->estimate.memory;
            load.most_memory += table->estimate.most_memory;
        } else if (!is_ready(plan, tasks, i)) {
            continue;
        } else if (!load.smallest_ready ||
                   table->estimate.cpu_seconds < load.smallest_ready->estimate.cpu_seconds) {
            load.smallest_ready = table;
        }
        load.work_at_hand += work_left(table, &tasks[i]);
    }
    return load;
}

/* Enough to end in a third of the time that the work at hand would last, so that no table is left
 * to run on alone; and no smaller a share of the cores than it takes of the memory. */
static int threads_wanted(const Plan *plan, const PlannedTable *table, const Workload *load) {
    double of_work = 3 * table->estimate.cpu_seconds / load->work_at_hand;
    double of_memory = (double)table->estimate.memory / (double)schedule_memory_budget(plan);
    double threads = ceil(plan->settings.threads * fmax(of_work, of_memory));
    return (int)fmax(1, fmin(threads, table->threads));
}

static int threads_freed_within(const Plan *plan, const Task *tasks, double seconds) {
    int threads = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (tasks[i].state == TASK_RUNNING && seconds_left(&plan->tables[i], &tasks[i]) <= seconds)
            threads += tasks[i].threads;
    return threads;
}

int schedule_next(const Plan *plan, const Task *tasks, size_t *chosen) {
    Workload load = sum_up_tasks(plan, tasks);
    const PlannedTable *table = load.smallest_ready;
    if (!table || load.free_threads <= 0)
        return 0;
    bool fits = load.memory + table->estimate.memory <= schedule_memory_budget(plan) &&
                load.most_memory + table->estimate.most_memory <= plan->settings.memory;
    if (load.running > 0 && !fits)
        return 0;
    *chosen = (size_t)(table - plan->tables);
    if (plan->one_at_a_time)
        return load.free_threads == plan->settings.threads ? table->threads : 0;
    int wanted = threads_wanted(plan, table, &load);
    if (2 * wanted <= load.free_threads)
        return wanted;
    if (wanted <= load.free_threads) /* the rest would be too few for the next table */
        return load.free_threads < table->threads ? load.free_threads : table->threads;

    /* A team cannot grow, so wait for the full one if that ends the table sooner. */
    double work = table->estimate.cpu_seconds;
    double delay = work / load.free_threads - work / wanted;
    bool wait = load.free_threads + threads_freed_within(plan, tasks, delay) >= wanted;
    return wait ? 0 : load.free_threads;
}

double schedule_share_done(const Plan *plan, const Task *tasks) {
    double left = 0;
    for (size_t i = 0; i < plan->count; i++)
        left += work_left(&plan->tables[i], &tasks[i]);
    return plan->cpu_seconds > 0 ? fmax(0, 1 - left / plan->cpu_seconds) : 1;
}

double schedule_play(Task *tasks, const double *durations, size_t count) {
    double step = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (tasks[i].state == TASK_RUNNING)
            step = fmin(step, durations[i] * (1 - tasks[i].share));
    for (size_t i = 0; i < count; i++) {
        if (tasks[i].state != TASK_RUNNING)
            continue;
        if (durations[i] * (1 - tasks[i].share) <= step)
            tasks[i].state = TASK_DONE;
        else
            tasks[i].share += step / durations[i];
    }
    return isinf(step) ? -1 : step;
}

bool schedule_wall_seconds(const Plan *plan, double *seconds, Fault *fault) {
    Task *tasks = calloc(plan->count + 1, sizeof *tasks);
    double *durations = calloc(plan->count + 1, sizeof *durations);
    bool ok = (tasks && durations) || FAIL_MEMORY(fault);
    *seconds = 0;
    double step = 0;
    while (ok && step >= 0) {
        *seconds += step;
        size_t chosen;
        for (int threads; (threads = schedule_next(plan, tasks, &chosen));) {
            tasks[chosen] = (Task){.state = TASK_RUNNING, .threads = threads};
            durations[chosen] = plan->tables[chosen].estimate.cpu_seconds / threads;
        }
        step = schedule_play(tasks, durations, plan->count);
    }
    free(tasks);
    free(durations);
    return ok;
}
