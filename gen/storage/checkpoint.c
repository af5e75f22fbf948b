#include "gen/storage/checkpoint.h"

#include "probe/format.h"

#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* To be raised whenever the meaning of a row, a column, a ledger or a stage changes. */
enum { CHECKPOINT_VERSION = 4 };

/* The labels of the lists in a snapshot of the analysis. */
enum { OF_WON, OF_PENDING, OF_LOSSES };

/* The progress file is this, the snapshot's lists, and an index of all lists and the tallies. */
typedef struct {
    uint64_t fingerprint;
    Stage stage;
    Range plane_rows; /* empty between analyses */
    uint32_t results_known;
    uint64_t store_size, index_offset, index_size;
    uint64_t checksum; /* of the index, and then of the members above */
} ProgressHead;

typedef struct {
    Solution *solution;
    Archive file; /* whose store is the progress file */
    Ledger snapshot;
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

static uint64_t fingerprint(const Checkpoint *checkpoint, const Solution *solution) {
    const Grid *grid = &solution->grid;
    uint32_t shape[] = {CHECKPOINT_VERSION,        checkpoint->with_dtm, solution->keeps_wins,
                        (uint32_t)grid->lane_slot, grid->rows.size,      grid->columns.size};
    return XXH64(&grid->material, sizeof grid->material, XXH64(shape, sizeof shape, 0));
}

static bool transfer_begin(Transfer *job, const char *path, Fault *fault) {
    Store store = {.path = path, .open = true, .size = sizeof(ProgressHead)};
    return archive_init(&job->file, job->solution->team, store, fault) &&
           ledger_init(&job->snapshot, &job->file, job->solution->grid.rows.size, FOR_TABLE, fault);
}

static void transfer_end(Transfer *job) {
    ledger_free(&job->snapshot);
    archive_free(&job->file);
}

/* ---- The index, in either direction ---- */

/* Writes the buffer out, or reads the next one in. */
static bool turn_buffer(Transfer *job) {
    uint64_t left = job->end - job->offset;
    size_t size = job->writing ? job->used : left < sizeof job->buffer ? left : sizeof job->buffer;
    const File *file = &job->file.store.file;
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

static bool transfer_ledger(Transfer *job, Ledger *ledger) {
    for (uint32_t row = 0; row < ledger->row_count; row++) {
        uint32_t count = ledger->rows[row].count;
        if (!transfer(job, &count, sizeof count))
            return false;
        for (uint32_t i = 0; i < count; i++) {
            ListRecord record = job->writing ? ledger->rows[row].records[i] : (ListRecord){0};
            record.words = NULL;
            if (!transfer(job, &record, sizeof record))
                return false;
            record.words = NULL;
            if (!job->writing && !ledger_append(ledger, job->solution->team->workers, row, record))
                return false;
        }
    }
    return true;
}

static bool transfer_index(Transfer *job) {
    XXH64_reset(&job->hash, 0);
    Solution *solution = job->solution;
    for (Ledger *ledger = solution->ledgers; ledger < solution->ledgers + LEDGERS; ledger++)
        if (!transfer_ledger(job, ledger))
            return false;
    for (int side = 0; side < SIDES; side++) {
        Tally *tally = &solution->tallies[side];
        uint32_t distances = tally->distances;
        if (!transfer(job, &distances, sizeof distances) || distances > UINT16_MAX ||
            !tally_extend(tally, distances, NULL) ||
            !transfer(job, tally->sums, tally_size(tally) * sizeof *tally->sums))
            return false;
    }
    return transfer_ledger(job, &job->snapshot);
}

static uint64_t checksum_of(Transfer *job, const ProgressHead *head) {
    XXH64_update(&job->hash, head, offsetof(ProgressHead, checksum));
    return XXH64_digest(&job->hash);
}

/* ---- Saving ---- */

static bool store_list(Archive *archive, Worker *worker, WordList list, ListRecord *record) {
    return worker_check(worker, store_put(&archive->store, &archive->shares[worker->number].packer,
                                          list, record, &worker->fault));
}

static void store_new_lists(void *context, Worker *worker, uint32_t row) {
    Solution *solution = context;
    for (Ledger *ledger = solution->ledgers; ledger < solution->ledgers + LEDGERS; ledger++)
        FOR_RECORDS (record, ledger, row)
            if (record->packed_size == 0 &&
                !store_list(ledger->archive, worker, ledger_read(ledger, worker, record), record))
                return;
}

static void snapshot_list(Transfer *job, Worker *worker, uint32_t row, WordList list,
                          uint16_t label) {
    ListRecord record = {.count = (uint16_t)list.count, .label = label};
    if (list.count > 0 && store_list(&job->file, worker, list, &record))
        ledger_append(&job->snapshot, worker, row, record);
}

static void snapshot_row(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    const Solution *solution = job->solution;
    uint32_t width = solution->grid.columns.size;
    snapshot_list(job, worker, row,
                  worker_draft_row(worker, plane_row(&solution->analysis.won, row), width), OF_WON);
    snapshot_list(job, worker, row,
                  worker_draft_row(worker, plane_row(&solution->analysis.pending, row), width),
                  OF_PENDING);
    snapshot_list(job, worker, row, solution->analysis.losses.rows[row], OF_LOSSES);
}

static bool write_progress(Transfer *job, uint64_t expected, Fault *fault) {
    Solution *solution = job->solution;
    const Store *store = &solution->archive.store;
    solution_sweep(solution, store_new_lists, solution, grid_all_rows(&solution->grid));
    if (store->open)
        file_start_sync(&store->file);
    solution_sweep(solution, snapshot_row, job, solution->analysis.rows);
    ProgressHead head = {.fingerprint = expected,
                         .stage = solution->stage,
                         .plane_rows = solution->analysis.rows,
                         .results_known = solution->results_known,
                         .store_size = store->size,
                         .index_offset = job->file.store.size};
    job->offset = head.index_offset;
    if (!team_check(solution->team, fault) || !transfer_index(job) || !turn_buffer(job))
        return false;
    head.index_size = job->offset - head.index_offset;
    head.checksum = checksum_of(job, &head);
    return file_write(&job->file.store.file, 0, &head, sizeof head, fault) &&
           (!store->open || file_sync(&store->file, fault)) &&
           file_sync(&job->file.store.file, fault);
}

bool checkpoint_save(const Checkpoint *checkpoint, Solution *solution, Fault *fault) {
    Transfer job = {
        .solution = solution,
        .writing = true,
        .fault = fault,
    };
    bool ok = transfer_begin(&job, checkpoint->temporary_path, fault) &&
              file_open(&job.file.store.file, checkpoint->temporary_path, FILE_REPLACE, fault) &&
              write_progress(&job, fingerprint(checkpoint, solution), fault);
    transfer_end(&job);
    return ok && file_rename(checkpoint->temporary_path, checkpoint->path, fault) &&
           folder_sync(checkpoint->folder, fault);
}

/* ---- Restoring ---- */

static WordList fetch(Transfer *job, Worker *worker, Archive *archive, const ListRecord *record) {
    if (!record || job->damaged)
        return (WordList){0};
    Packer *packer = &archive->shares[worker->number].packer;
    if (store_get(&archive->store, packer, record, NULL))
        return (WordList){packer->unpacked, record->count};
    job->damaged = true;
    return (WordList){0};
}

/* Checks every list, and keeps it in memory if there is room. */
static void recall_lists(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    Solution *solution = job->solution;
    for (Ledger *ledger = solution->ledgers; ledger < solution->ledgers + LEDGERS; ledger++)
        FOR_RECORDS (record, ledger, row) {
            WordList list = fetch(job, worker, ledger->archive, record);
            if (list.count > 0)
                record->words = ledger_copy_words(ledger, worker, list);
        }
}

static void recall_snapshot(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    Solution *solution = job->solution;
    words_set(fetch(job, worker, &job->file, ledger_find(&job->snapshot, row, OF_WON)),
              cleared_row(solution, plane_row(&solution->analysis.won, row)));
    words_set(fetch(job, worker, &job->file, ledger_find(&job->snapshot, row, OF_PENDING)),
              cleared_row(solution, plane_row(&solution->analysis.pending, row)));
    frontier_put(&solution->analysis.losses, worker, row,
                 fetch(job, worker, &job->file, ledger_find(&job->snapshot, row, OF_LOSSES)));
}

static bool read_index(Transfer *job, uint64_t expected, ProgressHead *head) {
    if (!file_open(&job->file.store.file, job->file.store.path, FILE_READ, NULL) ||
        !file_read(&job->file.store.file, 0, head, sizeof *head, NULL) ||
        head->fingerprint != expected)
        return false;
    job->offset = head->index_offset;
    job->end = head->index_offset + head->index_size;
    return transfer_index(job) && checksum_of(job, head) == head->checksum;
}

static bool recall(Transfer *job, const ProgressHead *head, Fault *fault) {
    Solution *solution = job->solution;
    Store *store = &solution->archive.store;
    /* This cuts off what was stored after the save. */
    if (!file_open(&store->file, store->path, FILE_UPDATE, fault) ||
        !file_resize(&store->file, head->store_size, fault))
        return false;
    store->open = true;
    store->size = head->store_size;
    solution->stage = head->stage;
    solution->results_known = head->results_known;
    solution_sweep(solution, recall_lists, job, grid_all_rows(&solution->grid));
    if (head->plane_rows.end == 0)
        return true;
    if (!analysis_begin(&solution->analysis, &solution->grid, solution->team,
                        (Side)head->stage.side, head->plane_rows, fault))
        return false;
    solution->analysis.losses.size =
        solution_sweep(solution, recall_snapshot, job, head->plane_rows);
    return team_check(solution->team, fault);
}

bool checkpoint_restore(const Checkpoint *checkpoint, Solution *solution, Fault *fault) {
    if (!file_exists(checkpoint->path))
        return true;
    Transfer job = {.solution = solution};
    ProgressHead head;
    bool ok = transfer_begin(&job, checkpoint->path, fault);
    job.damaged = ok && !read_index(&job, fingerprint(checkpoint, solution), &head);
    ok = ok && (job.damaged || recall(&job, &head, fault));
    transfer_end(&job);
    if (ok && job.damaged) {
        file_remove(checkpoint->path);
        solution_reset(solution);
    }
    return ok;
}
