#include "gen/sweep/sweep.h"

#include "platform/memory.h"

#include <stdlib.h>

/* A thread with fewer words than this to work on costs a sweep more than it brings. */
enum { WORDS_PER_THREAD = 30 };

static bool set_up_worker(void *context, int thread, uint64_t number, Fault *fault) {
    (void)thread, (void)fault;
    Team *team = context;
    Worker *worker = &team->workers[number];
    /* The other buffers are left untouched, since most tables use only their beginnings. */
    memset(worker, 0, offsetof(Worker, columns));
    worker->draft_count = 0;
    worker->found = 0;
    worker->last_trim = 0;
    worker->team = team;
    worker->number = (int)number;
    worker->fault = (Fault){0};
    return true;
}

bool team_init(Team *team, int threads, Workspace *workspace, Fault *fault) {
    *team = (Team){.threads = parallel_begin(threads), .workspace = workspace};
    team->size = parallel_size(team->threads);
    team->workers = memory_aligned(_Alignof(Worker), (size_t)team->size * sizeof(Worker));
    return team->workers
               ? parallel_for(team->threads, (uint64_t)team->size, set_up_worker, team, fault)
               : FAIL_MEMORY(fault);
}

void team_free(Team *team) {
    memory_free_aligned(team->workers);
    parallel_end(team->threads);
}

bool team_check(const Team *team, Fault *fault) {
    for (int w = 0; team->failed && fault && w < team->size; w++)
        if (team->workers[w].fault.kind != FAULT_NONE)
            *fault = team->workers[w].fault;
    return !team->failed;
}

bool team_arenas_init(TeamArenas *arenas, const Team *team, Fault *fault) {
    arenas->each = malloc((size_t)team->size * sizeof *arenas->each);
    arenas->count = arenas->each ? team->size : 0;
    for (int w = 0; w < arenas->count; w++)
        arenas->each[w] = (Arena){.workspace = team->workspace};
    return arenas->each || FAIL_MEMORY(fault);
}

size_t team_arenas_used(const TeamArenas *arenas) {
    size_t used = 0;
    for (int w = 0; w < arenas->count; w++)
        used += arena_used(&arenas->each[w]);
    return used;
}

void team_arenas_rewind(TeamArenas *arenas) {
    for (int w = 0; w < arenas->count; w++)
        arena_rewind(&arenas->each[w]);
}

void team_arenas_clear(TeamArenas *arenas) {
    for (int w = 0; w < arenas->count; w++)
        arena_clear(&arenas->each[w]);
}

void team_arenas_free(TeamArenas *arenas) {
    team_arenas_clear(arenas);
    free(arenas->each);
    *arenas = (TeamArenas){0};
}

typedef struct {
    Team *team;
    SweepTask *task;
    void *context;
    uint32_t first;
} Sweep;

static bool run_task(void *context, int thread, uint64_t index, Fault *fault) {
    (void)fault;
    const Sweep *sweep = context;
    Worker *worker = &sweep->team->workers[thread];
    if (!sweep->team->failed)
        sweep->task(sweep->context, worker, sweep->first + (uint32_t)index);
    worker_trim(worker);
    return true;
}

size_t team_sweep(Team *team, SweepTask *task, void *context, Range indices, size_t words) {
    Sweep sweep = {team, task, context, indices.first};
    parallel_for_on(team->threads, words / WORDS_PER_THREAD, range_size(indices), run_task, &sweep,
                    NULL);
    size_t found = 0;
    for (int w = 0; w < team->size; w++) {
        found += team->workers[w].found;
        team->workers[w].found = 0;
    }
    return found;
}
