#include "gen/storage/checkpoint.h"

#include "probe/format.h"

#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* To be raised whenever the meaning of a row, a column, a ledger or a stage changes. */
enum { CHECKPOINT_VERSION = 3 };

/* The labels of the runs in a snapshot of the pass. */
enum { OF_WON, OF_PENDING, OF_LOSSES };

/* The progress file is this, the snapshot's runs, and an index of all runs and the tallies. */
typedef struct {
    uint64_t fingerprint;
    Stage stage;
    Slice plane_rows; /* empty between passes */
    uint32_t results_known;
    uint64_t store_size, index_offset, index_size;
    uint64_t checksum; /* of the index, and then of the members above */
} ProgressHead;

typedef struct {
    Solver *solver;
    Store file;
    Ledger snapshot;
    TeamArenas lists; /* the snapshot's */
    atomic_bool damaged;
    /* The index, as it is written or read. */
    bool writing;
    uint64_t offset, end;
    size_t used, filled;
    uint8_t buffer[1 << 15];
    XXH64_state_t hash;
    Fault *fault;
} Transfer;

bool checkpoint_init(Checkpoint *checkpoint, const char *folder, const Material *material,
                     const char *extension, Fault *fault) {
    char temporary[64];
    char data[64];
    snprintf(temporary, sizeof temporary, "%s.tmp", extension);
    snprintf(data, sizeof data, "%s.data", extension);
    *checkpoint = (Checkpoint){.path = table_path(folder, material, extension),
                               .temporary_path = table_path(folder, material, temporary),
                               .store_path = table_path(folder, material, data),
                               .folder = folder};
    return (checkpoint->path && checkpoint->temporary_path && checkpoint->store_path) ||
           FAIL_MEMORY(fault);
}

void checkpoint_free(Checkpoint *checkpoint, bool wanted) {
    if (checkpoint->path && checkpoint->temporary_path && checkpoint->store_path) {
        file_remove(checkpoint->temporary_path);
        if (!wanted || !file_exists(checkpoint->path)) {
            file_remove(checkpoint->path);
            file_remove(checkpoint->store_path);
        }
    }
    free(checkpoint->path);
    free(checkpoint->temporary_path);
    free(checkpoint->store_path);
}

static uint64_t fingerprint(const Checkpoint *checkpoint, const Solver *solver) {
    const Grid *grid = &solver->grid;
    uint32_t shape[] = {CHECKPOINT_VERSION,        checkpoint->with_dtm, solver->keeps_wins,
                        (uint32_t)grid->lane_slot, grid->rows.size,      grid->columns.size};
    return XXH64(&grid->material, sizeof grid->material, XXH64(shape, sizeof shape, 0));
}

static bool transfer_begin(Transfer *job, Fault *fault) {
    return ledger_init(&job->snapshot, job->solver->grid.rows.size, FOR_PASS, fault) &&
           team_arenas_init(&job->lists, &job->solver->team, fault);
}

static void transfer_end(Transfer *job) {
    file_close(&job->file.file);
    ledger_free(&job->snapshot);
    team_arenas_free(&job->lists);
}

/* ---- The index, in either direction ---- */

/* Writes the buffer out, or reads the next one in. */
static bool turn_buffer(Transfer *job) {
    uint64_t left = job->end - job->offset;
    size_t size = job->writing ? job->used : left < sizeof job->buffer ? left : sizeof job->buffer;
    const File *file = &job->file.file;
    if (job->writing ? !file_write(file, job->offset, job->buffer, size, job->fault)
                     : size == 0 || !file_read(file, job->offset, job->buffer, size, NULL))
        return false;
    XXH64_update(&job->hash, job->buffer, size);
    job->offset += size;
    job->used = 0;
    job->filled = job->writing ? sizeof job->buffer : size;
    return true;
}

static bool transfer(Transfer *job, void *data, size_t size) {
    for (uint8_t *bytes = data; size > 0;) {
        if (job->used == job->filled && !turn_buffer(job))
            return false;
        size_t part = size < job->filled - job->used ? size : job->filled - job->used;
        uint8_t *place = job->buffer + job->used;
        memcpy(job->writing ? place : bytes, job->writing ? bytes : place, part);
        job->used += part;
        bytes += part;
        size -= part;
    }
    return true;
}

static bool transfer_ledger(Transfer *job, Ledger *ledger, Arena *lists) {
    for (uint32_t row = 0; row < ledger->row_count; row++) {
        uint32_t count = ledger->rows[row].count;
        if (!transfer(job, &count, sizeof count))
            return false;
        for (uint32_t i = 0; i < count; i++) {
            RunRecord record = job->writing ? ledger->rows[row].records[i] : (RunRecord){0};
            record.entries = NULL;
            if (!transfer(job, &record, sizeof record))
                return false;
            record.entries = NULL;
            if (!job->writing && !ledger_append(ledger, lists, row, record, NULL))
                return false;
        }
    }
    return true;
}

static bool transfer_index(Transfer *job) {
    XXH64_reset(&job->hash, 0);
    Solver *solver = job->solver;
    for (Ledger *ledger = solver->ledgers; ledger < solver->ledgers + LEDGERS; ledger++)
        if (!transfer_ledger(job, ledger, &solver->team.workers->lists[ledger->lifetime]))
            return false;
    for (int side = 0; side < SIDES; side++) {
        Tally *tally = &solver->tallies[side];
        uint32_t distances = tally->distances;
        if (!transfer(job, &distances, sizeof distances) || distances > UINT16_MAX ||
            !tally_extend(tally, distances, NULL) ||
            !transfer(job, tally->sums, tally_size(tally) * sizeof *tally->sums))
            return false;
    }
    return transfer_ledger(job, &job->snapshot, job->lists.each);
}

static uint64_t checksum_of(Transfer *job, const ProgressHead *head) {
    XXH64_update(&job->hash, head, offsetof(ProgressHead, checksum));
    return XXH64_digest(&job->hash);
}

/* ---- Saving ---- */

static void store_new_runs(void *context, Worker *worker, uint32_t row) {
    Solver *solver = context;
    for (int i = 0; i < LEDGERS; i++)
        FOR_RECORDS (record, &solver->ledgers[i], row)
            if (record->packed_size == 0 &&
                !worker_check(worker,
                              store_put(&solver->team.store, &worker->packer,
                                        worker_read(worker, record), record, &worker->fault)))
                return;
}

static void snapshot_run(Transfer *job, Worker *worker, uint32_t row, Run run, uint16_t label) {
    RunRecord record = {.count = (uint16_t)run.count, .label = label};
    if (run.count > 0)
        worker_check(worker, store_put(&job->file, &worker->packer, run, &record, &worker->fault) &&
                                 ledger_append(&job->snapshot, &job->lists.each[worker->number],
                                               row, record, &worker->fault));
}

static void snapshot_row(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    const Solver *solver = job->solver;
    uint32_t width = solver->grid.columns.size;
    snapshot_run(job, worker, row, worker_row_to_run(worker, plane_row(&solver->won, row), width),
                 OF_WON);
    snapshot_run(job, worker, row,
                 worker_row_to_run(worker, plane_row(&solver->pending, row), width), OF_PENDING);
    snapshot_run(job, worker, row, solver->losses.rows[row], OF_LOSSES);
}

static bool write_progress(Transfer *job, uint64_t mark, Fault *fault) {
    Solver *solver = job->solver;
    const Store *store = &solver->team.store;
    solver_sweep(solver, store_new_runs, solver, grid_all_rows(&solver->grid));
    if (store->open)
        file_start_sync(&store->file);
    solver_sweep(solver, snapshot_row, job, solver->won.rows);
    ProgressHead head = {.fingerprint = mark,
                         .stage = solver->stage,
                         .plane_rows = solver->won.rows,
                         .results_known = solver->results_known,
                         .store_size = store->size,
                         .index_offset = job->file.size};
    job->offset = head.index_offset;
    if (!team_check(&solver->team, fault) || !transfer_index(job) || !turn_buffer(job))
        return false;
    head.index_size = job->offset - head.index_offset;
    head.checksum = checksum_of(job, &head);
    return file_write(&job->file.file, 0, &head, sizeof head, fault) &&
           (!store->open || file_sync(&store->file, fault)) && file_sync(&job->file.file, fault);
}

bool checkpoint_save(const Checkpoint *checkpoint, Solver *solver, Fault *fault) {
    Transfer job = {
        .solver = solver,
        .file = {.path = checkpoint->temporary_path, .open = true, .size = sizeof(ProgressHead)},
        .writing = true,
        .fault = fault,
    };
    bool ok = transfer_begin(&job, fault) &&
              file_open(&job.file.file, job.file.path, FILE_REPLACE, fault) &&
              write_progress(&job, fingerprint(checkpoint, solver), fault);
    transfer_end(&job);
    return ok && file_rename(checkpoint->temporary_path, checkpoint->path, fault) &&
           folder_sync(checkpoint->folder, fault);
}

/* ---- Restoring ---- */

static Run fetch(Transfer *job, Worker *worker, const Store *store, const RunRecord *record) {
    if (!record || job->damaged)
        return (Run){0};
    if (store_get(store, &worker->packer, record, NULL))
        return (Run){worker->packer.unpacked, record->count};
    job->damaged = true;
    return (Run){0};
}

/* Checks every run, and keeps it in memory if there is room. */
static void recall_runs(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    Solver *solver = job->solver;
    for (Ledger *ledger = solver->ledgers; ledger < solver->ledgers + LEDGERS; ledger++)
        FOR_RECORDS (record, ledger, row) {
            Run run = fetch(job, worker, &solver->team.store, record);
            if (run.count > 0)
                record->entries = worker_keep(worker, run, ledger->lifetime);
        }
}

static void recall_snapshot(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    Solver *solver = job->solver;
    run_set(fetch(job, worker, &job->file, ledger_find(&job->snapshot, row, OF_WON)),
            cleared_row(solver, plane_row(&solver->won, row)));
    run_set(fetch(job, worker, &job->file, ledger_find(&job->snapshot, row, OF_PENDING)),
            cleared_row(solver, plane_row(&solver->pending, row)));
    frontier_put(&solver->losses, worker, row,
                 fetch(job, worker, &job->file, ledger_find(&job->snapshot, row, OF_LOSSES)));
}

static bool read_index(Transfer *job, uint64_t mark, ProgressHead *head) {
    if (!file_open(&job->file.file, job->file.path, FILE_READ, NULL) ||
        !file_read(&job->file.file, 0, head, sizeof *head, NULL) || head->fingerprint != mark)
        return false;
    job->offset = head->index_offset;
    job->end = head->index_offset + head->index_size;
    return transfer_index(job) && checksum_of(job, head) == head->checksum;
}

static bool recall(Transfer *job, const ProgressHead *head, Fault *fault) {
    Solver *solver = job->solver;
    Store *store = &solver->team.store;
    /* This cuts off what was stored after the save. */
    if (!file_open(&store->file, store->path, FILE_UPDATE, fault) ||
        !file_resize(&store->file, head->store_size, fault))
        return false;
    store->open = true;
    store->size = head->store_size;
    solver->stage = head->stage;
    solver->results_known = head->results_known;
    solver_sweep(solver, recall_runs, job, grid_all_rows(&solver->grid));
    if (head->plane_rows.end == 0)
        return true;
    if (!solver_take_plane(solver, &solver->won, head->plane_rows, fault) ||
        !solver_take_plane(solver, &solver->pending, head->plane_rows, fault))
        return false;
    solver->losses.size = solver_sweep(solver, recall_snapshot, job, head->plane_rows);
    return team_check(&solver->team, fault);
}

bool checkpoint_restore(const Checkpoint *checkpoint, Solver *solver, Fault *fault) {
    if (!file_exists(checkpoint->path))
        return true;
    Transfer job = {.solver = solver, .file = {.path = checkpoint->path, .open = true}};
    ProgressHead head;
    bool ok = transfer_begin(&job, fault);
    job.damaged = ok && !read_index(&job, fingerprint(checkpoint, solver), &head);
    ok = ok && (job.damaged || recall(&job, &head, fault));
    transfer_end(&job);
    if (ok && job.damaged) {
        file_remove(checkpoint->path);
        solver_reset(solver);
    }
    return ok;
}
