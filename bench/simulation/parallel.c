/* platform/parallel.h on simulated cores, for bench/cores.c alone.
 *
 * One real thread runs every index. Each bite goes to the simulated core whose clock is lowest, and
 * advances that clock by the CPU time that the bite took. A loop lasts until its last clock stops.
 * docs/performance.md says what that leaves out. */
#include "platform/parallel.h"

#include "bench/simulation/cores.h"
#include "platform/memory.h"
#include "platform/stretches.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static const double FORK_AND_JOIN_SECONDS = 5e-6;

typedef struct {
    Bite bite;
    double clock;
} Core;

struct ThreadTeam {
    int size;
    Core *cores;
    Stretch stretches[];
};

/* In the loops of several cores: the real CPU time, and the simulated times. */
static double real_loop_seconds, loop_cpu_seconds, loop_wall_seconds, overlap_seconds;
static uint64_t loops;

static double cpu_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Reading that clock takes longer than many a bite, and would pass for work that scales. */
static double clock_cost(void) {
    enum { TRIALS = 20, READINGS = 500 };
    static double cost = INFINITY;
    for (int trial = isinf(cost) ? 0 : TRIALS; trial < TRIALS; trial++) {
        double start = cpu_clock();
        for (int i = 1; i < READINGS; i++)
            cpu_clock();
        cost = fmin(cost, (cpu_clock() - start) / READINGS);
    }
    return cost;
}

ThreadTeam *parallel_begin(int threads) {
    ThreadTeam *team =
        memory_aligned(_Alignof(ThreadTeam), sizeof *team + (size_t)threads * sizeof(Stretch));
    Core *cores = calloc((size_t)threads, sizeof *cores);
    if (!team || !cores)
        abort(); /* fewer cores would give a wrong figure */
    *team = (ThreadTeam){threads, cores};
    return team;
}

void parallel_end(ThreadTeam *team) {
    if (team)
        free(team->cores);
    memory_free_aligned(team);
}

int parallel_size(const ThreadTeam *team) {
    return team ? team->size : 1;
}

typedef struct {
    LoopBody *body;
    void *context;
    uint64_t first_failed;
    Fault fault;
} SimulatedLoop;

static void run_bite(SimulatedLoop *loop, Bite bite) {
    Fault fault;
    for (uint64_t index = bite.first; index < bite.end && index < loop->first_failed; index++)
        if (!loop->body(loop->context, bite.thread, index, &fault)) {
            loop->first_failed = index;
            loop->fault = fault;
        }
}

static Core *earliest(Core *cores, int count) {
    Core *found = cores;
    for (Core *core = cores + 1; core < cores + count; core++)
        found = core->clock < found->clock ? core : found;
    return found;
}

static void add_loop(const Core *cores, int count) {
    double last = 0;
    double last_but_one = 0;
    for (const Core *core = cores; core < cores + count; core++) {
        last_but_one = fmax(last_but_one, fmin(last, core->clock));
        last = fmax(last, core->clock);
        loop_cpu_seconds += core->clock;
    }
    loop_wall_seconds += last + FORK_AND_JOIN_SECONDS;
    overlap_seconds += last_but_one;
    loops++;
}

static void run_on_cores(ThreadTeam *team, int threads, SimulatedLoop *loop) {
    double began = cpu_clock();
    double cost = clock_cost();
    for (int thread = 0; thread < threads; thread++)
        team->cores[thread] = (Core){.bite.thread = thread};
    for (Core *core = team->cores; stretches_bite(team->stretches, threads, &core->bite);
         core = earliest(team->cores, threads)) {
        double start = cpu_clock();
        run_bite(loop, core->bite);
        core->clock += fmax(0, cpu_clock() - start - cost);
    }
    add_loop(team->cores, threads);
    real_loop_seconds += cpu_clock() - began;
}

bool parallel_for_on(ThreadTeam *team, uint64_t most_threads, uint64_t count, LoopBody *body,
                     void *context, Fault *fault) {
    SimulatedLoop loop = {.body = body, .context = context, .first_failed = count};
    int threads = team ? stretches_deal(team->stretches, team->size, most_threads, count) : 1;
    if (threads > 1)
        run_on_cores(team, threads, &loop);
    else
        run_bite(&loop, (Bite){.end = count});
    if (fault && loop.first_failed < count)
        *fault = loop.fault;
    return loop.first_failed == count;
}

double parallel_seconds(void) {
    return overlap_seconds;
}

CoreTimes core_times(void) {
    double serial = cpu_clock() - real_loop_seconds;
    return (CoreTimes){serial + loop_cpu_seconds, serial + loop_wall_seconds, serial, loops};
}
