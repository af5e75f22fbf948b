#include "gen/sweep/sweep.h"

#include "platform/amounts.h"
#include "platform/memory.h"

#include <stdlib.h>

/* A thread with fewer words than this to work on costs a sweep more than it brings. */
enum { WORDS_PER_THREAD = 30 };

bool team_init(Team *team, int threads, const Kernels *kernels, Workspace *workspace,
               Fault *fault) {
    *team = (Team){.threads = parallel_begin(threads), .workspace = workspace};
    team->size = parallel_size(team->threads);
    team->workers = memory_aligned(_Alignof(Worker), (size_t)team->size * sizeof(Worker));
    for (int w = 0; team->workers && w < team->size; w++)
        team->workers[w] =
            (Worker){.kernels = kernels ? kernels : kernels_widest(), .team = team, .number = w};
    return team->workers || FAIL_MEMORY(fault);
}

void team_free(Team *team) {
    for (int w = 0; team->workers && w < team->size; w++)
        memory_free_aligned(team->workers[w].marks);
    memory_free_aligned(team->workers);
    parallel_end(team->threads);
}

/* Only the marks are touched, since most tables use only the beginning of each row. */
static bool give_rows(void *context, int thread, uint64_t number, Fault *fault) {
    (void)thread;
    const Team *team = context;
    Worker *worker = &team->workers[number];
    size_t length = larger(team->room, USUAL_COLUMNS) + ROW_ALIGNMENT;
    memory_free_aligned(worker->marks);
    worker->marks = memory_aligned(_Alignof(Marks),
                                   sizeof(Marks) + (2 + SPARE_ROWS) * length * sizeof(Bitboard));
    if (!worker->marks)
        return FAIL_MEMORY(fault);
    worker->marks->any = false;
    memset(worker->marks->flags, 0, smaller(team->room + 64, MAX_COLUMNS));
    memset(worker->marks->words, 0, team->room * sizeof(Bitboard));
    worker->draft = worker->marks->words + length;
    for (size_t i = 0; i < SPARE_ROWS; i++)
        worker->spare_rows[i] = worker->draft + (1 + i) * length;
    return true;
}

bool team_make_room(Team *team, uint32_t stride, Fault *fault) {
    if (stride <= team->room)
        return true;
    team->room = stride;
    return parallel_for(team->threads, (uint64_t)team->size, give_rows, team, fault);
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
    team->sweeps++;
    if (indices.first == indices.end)
        return 0;
    parallel_for_on(team->threads, words / WORDS_PER_THREAD, range_size(indices), run_task, &sweep,
                    NULL);
    size_t found = 0;
    for (int w = 0; w < team->size; w++) {
        found += team->workers[w].found;
        team->workers[w].found = 0;
    }
    return found;
}
