/* The calling thread makes every decision. Each table gets a thread of its own to lead its team, so
 * that OpenMP's regions need not nest. Only if the system refuses one does the caller solve. */
#include "gen/run/run.h"

#include "gen/run/schedule.h"
#include "gen/run/scratch.h"
#include "platform/clock.h"
#include "platform/memory.h"
#include "platform/parallel.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>

static const double PROGRESS_SECONDS = 0.2;
static const double LEAST_RETRY_SECONDS = 0.002, MOST_RETRY_SECONDS = 2;

/* Tables of up to so much memory pass their pages on. A larger one would cut them up too finely,
 * and uses each of its own so often that a fresh one costs it little. */
static const uint64_t MOST_SHARED_BYTES = (uint64_t)8 << 30;

typedef struct PlanRun PlanRun;

typedef struct {
    PlanRun *run;
    BuildJob build;
    BuildLock lock;
    uint64_t memory_limit;
    bool shares_pages;
    Thread thread;
    bool on_callers_thread;
    double started;
    bool announced; /* as started, so that `resumption` is ours */
    double renew_at;
    bool waited; /* for another process */
    double waiting_since, retry_at;
    /* Written by the job's thread, under the lock: */
    Resumption resumption;
    double share;
    bool begun, ended, ok;
    /* Ours again once it has ended: */
    Fault fault;
    double serial_seconds;
} TableJob;

struct PlanRun {
    const Plan *plan;
    const RunObserver *observer;
    ScratchFolder scratch;
    PageStock stock;
    Task *tasks;
    TableJob *jobs;
    size_t running, done;
    double started, next_progress;
    double work_inherited; /* CPU seconds of the plan that other runs have done */
    Fault fault;           /* the first */
    Monitor monitor;
    bool has_news;
};

static bool has_failed(const PlanRun *run) {
    return run->fault.kind != FAULT_NONE;
}

/* At the pace of this run's own part of what is done. Negative if there is none yet. */
static double seconds_to_go(double seconds, double share, double inherited_share) {
    double own_share = share - inherited_share;
    return own_share > 1e-9 ? seconds * (1 - share) / own_share : -1;
}

/* A task's share is of the work that was left when it started, like the plan's estimate. */
static double share_of_table(const PlanRun *run, size_t index) {
    double resumed_at = run->jobs[index].announced ? run->jobs[index].resumption.share : 0;
    return resumed_at + (1 - resumed_at) * run->tasks[index].share;
}

static void notify(const PlanRun *run, RunEventKind kind, const PlannedTable *table) {
    if (!run->observer)
        return;
    RunEvent event = {.kind = kind,
                      .table = table,
                      .tables_done = run->done,
                      .share = schedule_share_done(run->plan, run->tasks),
                      .seconds = clock_seconds() - run->started};
    event.seconds_left =
        seconds_to_go(event.seconds, event.share, run->work_inherited / run->plan->cpu_seconds);
    const TableJob *job = table ? &run->jobs[table - run->plan->tables] : NULL;
    if (job && job->build.threads > 0) {
        event.kinds = job->build.kinds;
        event.threads = job->build.threads;
        double resumed_at = job->announced ? job->resumption.share : 0;
        event.resumption = job->announced ? &job->resumption : NULL;
        event.table_seconds = clock_seconds() - job->started;
        event.table_share = share_of_table(run, (size_t)(table - run->plan->tables));
        event.table_seconds_left =
            seconds_to_go(event.table_seconds, event.table_share, resumed_at);
        event.serial_seconds = kind == RUN_BUILT ? job->serial_seconds : 0;
    }
    run->observer->notify(run->observer->context, &event);
}

static void renew_lock(const PlanRun *run, size_t index) {
    TableJob *job = &run->jobs[index];
    build_lock_renew(&job->lock, (LockNews){job->build.kinds, share_of_table(run, index)});
    job->renew_at = clock_seconds() + RENEWAL_SECONDS;
}

/* Returns whether the job has ended. */
static bool hear_from_job(PlanRun *run, size_t index) {
    TableJob *job = &run->jobs[index];
    monitor_lock(&run->monitor);
    double share = job->share;
    bool begun = job->begun;
    bool ended = job->ended;
    monitor_unlock(&run->monitor);
    if (begun && !job->announced) {
        job->announced = true;
        notify(run, RUN_STARTED, &run->plan->tables[index]);
    }
    if (begun)
        run->tasks[index].share = (share - job->resumption.share) / (1 - job->resumption.share);
    if (share >= 1)
        run->tasks[index].threads = 0; /* it only waits for the disk */
    if (!ended && clock_seconds() >= job->renew_at)
        renew_lock(run, index);
    return ended;
}

static void report_progress(PlanRun *run) {
    if (clock_seconds() < run->next_progress)
        return;
    run->next_progress = clock_seconds() + PROGRESS_SECONDS;
    const PlannedTable *largest = NULL;
    for (size_t i = 0; i < run->plan->count; i++) {
        const PlannedTable *table = &run->plan->tables[i];
        if (run->tasks[i].state == TASK_RUNNING &&
            (!largest || table->estimate.positions > largest->estimate.positions))
            largest = table;
    }
    notify(run, RUN_PROGRESS, largest);
}

static void note_share(void *context, double share) {
    TableJob *job = context;
    monitor_lock(&job->run->monitor);
    job->share = share;
    if (share >= 1) {
        job->run->has_news = true;
        monitor_wake_all(&job->run->monitor);
    }
    monitor_unlock(&job->run->monitor);
    if (job->on_callers_thread) {
        hear_from_job(job->run, (size_t)(job - job->run->jobs));
        report_progress(job->run);
    }
}

static void note_beginning(void *context, const Resumption *resumption) {
    TableJob *job = context;
    monitor_lock(&job->run->monitor);
    job->resumption = *resumption;
    job->share = resumption->share;
    job->begun = true;
    monitor_unlock(&job->run->monitor);
}

static void lead_build(void *context) {
    TableJob *job = context;
    double parallel_before = parallel_seconds();
    Workspace *workspace = workspace_new(job->memory_limit, job->build.scratch);
    if (workspace && job->shares_pages)
        workspace_share_stock(workspace, &job->run->stock);
    bool ok =
        workspace ? build_table(&job->build, workspace, &job->fault) : FAIL_MEMORY(&job->fault);
    workspace_free(workspace);
    job->serial_seconds = clock_seconds() - job->started - (parallel_seconds() - parallel_before);
    monitor_lock(&job->run->monitor);
    job->ok = ok;
    job->ended = true;
    job->run->has_news = true;
    monitor_wake_all(&job->run->monitor);
    monitor_unlock(&job->run->monitor);
}

static void launch(PlanRun *run, size_t index, unsigned kinds, int threads) {
    const RunSettings *settings = &run->plan->settings;
    const PlannedTable *table = &run->plan->tables[index];
    TableJob *job = &run->jobs[index];
    job->run = run;
    job->started = clock_seconds();
    job->build = (BuildJob){.material = table->material,
                            .kinds = kinds,
                            .folders = settings->folders,
                            .folder_count = settings->folder_count,
                            .scratch = run->scratch.path,
                            .progress_extension = run->scratch.progress_extension,
                            .lock = &job->lock.in_tables,
                            .threads = threads,
                            .save_seconds = settings->save_seconds,
                            .progress = note_share,
                            .begun = note_beginning,
                            .context = job};
    job->memory_limit = table->confined ? settings->memory : 0;
    job->shares_pages = table->estimate.memory <= MOST_SHARED_BYTES;
    if (!job->shares_pages)
        stock_drop(&run->stock);
    /* The heaps of past threads would otherwise stay resident, and add to a large table's peak. */
    if (run->running == 0)
        memory_trim_heap();
    run->tasks[index] = (Task){.state = TASK_RUNNING, .threads = threads};
    run->running++;
    job->thread = (Thread){.run = lead_build, .context = job};
    if (!openmp_start_leader(&job->thread)) {
        job->on_callers_thread = true;
        lead_build(job);
    }
}

static void mark_done(PlanRun *run, size_t index, RunEventKind how) {
    run->tasks[index].state = TASK_DONE;
    run->done++;
    notify(run, how, &run->plan->tables[index]);
}

/* The longer another process has had a table, the less often we ask for it. */
static void put_off(PlanRun *run, size_t index) {
    TableJob *job = &run->jobs[index];
    run->tasks[index].state = TASK_ELSEWHERE;
    if (!job->waited) {
        job->waited = true;
        job->waiting_since = clock_seconds();
        notify(run, RUN_WAITING, &run->plan->tables[index]);
    }
    double pause = (clock_seconds() - job->waiting_since) / 16;
    job->retry_at = clock_seconds() + fmin(fmax(pause, LEAST_RETRY_SECONDS), MOST_RETRY_SECONDS);
}

static void try_to_start(PlanRun *run, size_t index, int threads) {
    const RunSettings *settings = &run->plan->settings;
    const PlannedTable *table = &run->plan->tables[index];
    BuildLock *lock = &run->jobs[index].lock;
    LockAttempt outcome =
        build_lock_try(lock, &run->scratch, &table->material, LAPSE_TO_WRITE, &run->fault);
    if (outcome == LOCK_BUSY)
        put_off(run, index);
    if (outcome != LOCK_TAKEN)
        return;

    /* Another process may have written some of the files since the plan was made. */
    unsigned kinds = table->kinds;
    bool sound = inventory_missing(settings, &table->material, &kinds, &run->fault);
    if (sound && kinds) {
        launch(run, index, kinds, threads);
        return;
    }
    build_lock_release(lock);
    if (has_failed(run))
        return;
    run->work_inherited += table->estimate.cpu_seconds;
    mark_done(run, index, RUN_FOUND);
}

static void start_jobs(PlanRun *run) {
    double time = clock_seconds();
    for (size_t i = 0; i < run->plan->count; i++)
        if (run->tasks[i].state == TASK_ELSEWHERE && run->jobs[i].retry_at <= time)
            run->tasks[i].state = TASK_PENDING;
    size_t index;
    for (int threads; !has_failed(run) && (threads = schedule_next(run->plan, run->tasks, &index));)
        try_to_start(run, index, threads);
}

static void wait_for_news(PlanRun *run) {
    double until = run->next_progress;
    for (size_t i = 0; i < run->plan->count; i++)
        if (run->tasks[i].state == TASK_ELSEWHERE)
            until = fmin(until, run->jobs[i].retry_at);
    monitor_lock(&run->monitor);
    while (!run->has_news && monitor_wait(&run->monitor, until)) {
    }
    run->has_news = false;
    monitor_unlock(&run->monitor);
}

static void end_job(PlanRun *run, size_t index) {
    TableJob *job = &run->jobs[index];
    if (!job->on_callers_thread)
        openmp_join_thread(&job->thread);
    build_lock_release(&job->lock);
    run->running--;
    if (job->ok) {
        mark_done(run, index, RUN_BUILT);
        return;
    }
    run->tasks[index] = (Task){.state = TASK_PENDING};
    if (!has_failed(run))
        run->fault = job->fault;
}

static void hear_from_jobs(PlanRun *run) {
    for (size_t i = 0; i < run->plan->count; i++)
        if (run->tasks[i].state == TASK_RUNNING && hear_from_job(run, i))
            end_job(run, i);
}

static void coordinate(PlanRun *run) {
    monitor_init(&run->monitor);
    stock_init(&run->stock);
    run->started = clock_seconds();
    run->next_progress = run->started + PROGRESS_SECONDS;
    start_jobs(run);
    while (run->running > 0 || (run->done < run->plan->count && !has_failed(run))) {
        wait_for_news(run);
        hear_from_jobs(run);
        start_jobs(run);
        report_progress(run);
    }
    stock_free(&run->stock);
    monitor_free(&run->monitor);
}

bool plan_run(const Plan *plan, const RunObserver *observer, Fault *fault) {
    folder_tidy(plan->scratch.tables);
    scratch_tidy(&plan->scratch);
    if (plan->count == 0)
        return true;
    PlanRun run = {.plan = plan, .observer = observer};
    if (!plan_fits(plan, fault) || !folder_make(plan->scratch.tables, fault) ||
        !folder_make(plan->scratch.path, fault) ||
        !scratch_folder_of(&plan->settings, &run.scratch, fault))
        return false;
    run.tasks = calloc(plan->count, sizeof *run.tasks);
    run.jobs = calloc(plan->count, sizeof *run.jobs);
    if (run.tasks && run.jobs)
        coordinate(&run);
    else
        (void)FAIL_MEMORY(&run.fault);
    free(run.tasks);
    free(run.jobs);
    if (fault && has_failed(&run))
        *fault = run.fault;
    return !has_failed(&run);
}
