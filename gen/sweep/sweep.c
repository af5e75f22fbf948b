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
    worker->pending_count = 0;
    worker->decompressor = NULL;
    for (int lifetime = 0; lifetime < LIFETIMES; lifetime++) {
        worker->arenas[lifetime] = (Arena){.workspace = team->workspace, .optional = true};
        worker->lists[lifetime] = (Arena){.workspace = team->workspace};
    }
    worker->found = 0;
    worker->last_trim = 0;
    worker->team = team;
    worker->number = (int)number;
    worker->fault = (Fault){0};
    return true;
}

bool team_init(Team *team, ThreadTeam *threads, Workspace *workspace, Store store, Fault *fault) {
    *team = (Team){.threads = threads, .workspace = workspace, .store = store};
    monitor_init(&team->store.opening);
    int size = parallel_size(threads);
    team->workers = memory_aligned(_Alignof(Worker), (size_t)size * sizeof(Worker));
    if (!team->workers)
        return FAIL_MEMORY(fault);
    team->size = size;
    return parallel_for(threads, (uint64_t)size, set_up_worker, team, fault);
}

void team_free(Team *team) {
    if (!team->workspace)
        return;
    for (int lifetime = 0; lifetime < LIFETIMES; lifetime++)
        team_release(team, (Lifetime)lifetime);
    for (int w = 0; w < team->size; w++)
        ZSTD_freeDCtx(team->workers[w].decompressor);
    memory_free_aligned(team->workers);
    file_close(&team->store.file);
    monitor_free(&team->store.opening);
}

bool team_check(const Team *team, Fault *fault) {
    for (int w = 0; team->failed && fault && w < team->size; w++)
        if (team->workers[w].fault.kind != FAULT_NONE)
            *fault = team->workers[w].fault;
    return !team->failed;
}

void team_release(Team *team, Lifetime lifetime) {
    for (int w = 0; w < team->size; w++) {
        arena_clear(&team->workers[w].arenas[lifetime]);
        arena_clear(&team->workers[w].lists[lifetime]);
    }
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

size_t team_sweep(Team *team, SweepTask *task, void *context, Slice indices, size_t words) {
    Sweep sweep = {team, task, context, indices.first};
    parallel_for_on(team->threads, words / WORDS_PER_THREAD, indices.end - indices.first, run_task,
                    &sweep, NULL);
    size_t found = 0;
    for (int w = 0; w < team->size; w++) {
        found += team->workers[w].found;
        team->workers[w].found = 0;
    }
    return found;
}

void worker_mark_run(Worker *worker, Run run) {
    worker->any_marked |= run.count > 0;
    run_visit(run, worker_mark_entry, worker);
}

/* Clears 64 flags, each a byte of 0 or 1, and returns them as bits. */
INLINE uint64_t take_flags(uint8_t *flags) {
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int first = 0; first < 64; first += 8) {
        uint64_t eight;
        memcpy(&eight, flags + first, sizeof eight);
        bits |= eight * 0x0102040810204080U >> 56 << first;
    }
    memset(flags, 0, 64);
    return bits;
}

uint32_t worker_list_marks(Worker *worker, uint32_t width) {
    uint32_t count = 0;
    for (uint32_t first = 0; worker->any_marked && first < width; first += 64)
        for (uint64_t bits = take_flags(worker->marked + first); bits; bits &= bits - 1)
            worker->columns[count++] = (uint16_t)(first + (uint32_t)__builtin_ctzll(bits));
    worker->any_marked = false;
    return count;
}

void worker_drop_marks(Worker *worker, uint32_t width) {
    for (uint32_t i = 0, count = worker_list_marks(worker, width); i < count; i++)
        worker_take_marks(worker, worker->columns[i]);
}

Run worker_marks_to_run(Worker *worker, uint32_t width) {
    for (uint32_t i = 0, count = worker_list_marks(worker, width); i < count; i++)
        worker_emit(worker, worker->columns[i], worker_take_marks(worker, worker->columns[i]));
    return worker_finish_run(worker);
}

Run worker_sift_marks(Worker *worker, uint32_t width, const Bitboard *row, Bitboard flip) {
    uint32_t found = 0;
    for (uint32_t first = 0; worker->any_marked && first < width; first += 64)
        for (uint64_t bits = take_flags(worker->marked + first); bits; bits &= bits - 1) {
            uint32_t column = first + (uint32_t)__builtin_ctzll(bits);
            Bitboard lanes = worker_take_marks(worker, column) & (row[column] ^ flip);
            worker->pending[found] = entry_of(column, lanes);
            found += bitboard_any(lanes);
        }
    worker->any_marked = false;
    return (Run){worker->pending, found};
}

Run worker_row_to_run(Worker *worker, const Bitboard *row, uint32_t width) {
    uint32_t count = 0;
    for (uint32_t column = 0; column < width; column++) {
        Bitboard lanes = row[column] & HALF_POINTS;
        worker->pending[count] = entry_of(column, lanes);
        count += bitboard_any(lanes);
    }
    return (Run){worker->pending, count};
}

const Bitboard *worker_keep(Worker *worker, Run run, Lifetime lifetime) {
    size_t bytes = run.count * sizeof *run.entries;
    Bitboard *kept = arena_take(&worker->arenas[lifetime], bytes, NULL);
    return kept ? memcpy(kept, run.entries, bytes) : NULL;
}

void worker_record(Worker *worker, Ledger *ledger, uint32_t row, Run run, uint32_t label) {
    if (run.count == 0)
        return;
    RunRecord record = {.count = (uint16_t)run.count, .label = (uint16_t)label};
    record.entries = worker_keep(worker, run, ledger->lifetime);
    Fault *fault = &worker->fault;
    worker_check(
        worker,
        (record.entries || store_put(&worker->team->store, &worker->packer, run, &record, fault)) &&
            ledger_append(ledger, &worker->lists[ledger->lifetime], row, record, fault));
}

Run worker_read(Worker *worker, const RunRecord *record) {
    if (!record)
        return (Run){0};
    if (record->entries)
        return (Run){record->entries, record->count};
    bool ok = store_get(&worker->team->store, &worker->packer, record, &worker->fault);
    return worker_check(worker, ok) ? (Run){worker->packer.unpacked, record->count} : (Run){0};
}

void worker_apply(Worker *worker, void (*apply)(Run, Bitboard *), const Ledger *ledger,
                  uint32_t row, Bitboard *words) {
    FOR_RECORDS (record, ledger, row)
        apply(worker_read(worker, record), words);
}

void worker_mark_ledger(Worker *worker, const Ledger *ledger, uint32_t row) {
    FOR_RECORDS (record, ledger, row)
        worker_mark_run(worker, worker_read(worker, record));
}
