#include "gen/storage/checkpoint.h"

#include "platform/amounts.h"
#include "probe/format.h"

#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* To be raised whenever the meaning of a row, a column, a ledger or a stage changes. */
enum { CHECKPOINT_VERSION = 5 };

/* The labels of the lists in a snapshot of the analysis. */
enum { OF_WON, OF_PENDING, OF_LOSSES };

/* The progress file is this, the snapshot's lists, and an index of all lists and the tallies. */
typedef struct {
    uint64_t fingerprint;
    Stage stage;
    Range plane_rows; /* empty between analyses */
    uint32_t keeps_wins;
    Milestone milestone;
    uint64_t store_size, index_offset, index_size, index_checksum;
    uint64_t checksum; /* of the members above */
} ProgressHead;

typedef struct {
    Solution *solution;
    Archive file; /* whose store is the progress file */
    Ledger snapshot;
    const char *_Atomic damaged; /* the path of a file that was found so, or NULL */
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

void checkpoint_free(Checkpoint *checkpoint) {
    free(checkpoint->path);
    free(checkpoint->temporary_path);
    free(checkpoint->store_path);
}

void checkpoint_tidy(const Checkpoint *checkpoint, bool wanted) {
    if (!checkpoint->path || !checkpoint->temporary_path || !checkpoint->store_path)
        return;
    file_remove(checkpoint->temporary_path);
    if (!wanted || file_is_absent(checkpoint->path)) {
        file_remove(checkpoint->path);
        file_remove(checkpoint->store_path);
    }
}

/* Of what is known of a grid as soon as it is planned. */
static uint64_t fingerprint(const Grid *grid) {
    uint64_t shape[] = {CHECKPOINT_VERSION, (uint64_t)grid->lane_slot,
                        (uint64_t)axis_placements(&grid->rows),
                        (uint64_t)axis_placements(&grid->columns)};
    return XXH64(&grid->material, sizeof grid->material, XXH64(shape, sizeof shape, 0));
}

static uint64_t checksum_of(const ProgressHead *head) {
    return XXH64(head, offsetof(ProgressHead, checksum), 0);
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

static bool note_damage(Transfer *job, const char *path) {
    job->damaged = path;
    return false;
}

/* ---- The index, in either direction ---- */

/* Writes the buffer out, or reads the next one in. */
static bool turn_buffer(Transfer *job) {
    uint64_t left = job->end - job->offset;
    size_t size = job->writing ? job->used : left < sizeof job->buffer ? left : sizeof job->buffer;
    const File *file = &job->file.store.file;
    if (!job->writing && size == 0)
        return note_damage(job, file->path);
    if (job->writing ? !file_write(file, job->offset, job->buffer, size, job->fault)
                     : !file_read(file, job->offset, job->buffer, size, job->fault))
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
                return team_check(job->solution->team, job->fault);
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
        if (!transfer(job, &distances, sizeof distances))
            return false;
        if (distances > UINT16_MAX)
            return note_damage(job, job->file.store.path);
        if (!tally_extend(tally, distances, job->fault) ||
            !transfer(job, tally->sums, tally_size(tally) * sizeof *tally->sums))
            return false;
    }
    return transfer_ledger(job, &job->snapshot);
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

static bool write_progress(Transfer *job, const Checkpoint *last, ProgressHead *head,
                           Fault *fault) {
    Solution *solution = job->solution;
    const Store *store = &solution->archive.store;
    solution_sweep(solution, store_new_lists, solution, grid_all_rows(&solution->grid));
    bool has_grown = store->size > last->store_bytes;
    if (has_grown)
        file_start_sync(&store->file);
    solution_sweep(solution, snapshot_row, job, solution->analysis.rows);
    head->store_size = store->size;
    job->offset = head->index_offset = job->file.store.size;
    if (!team_check(solution->team, fault) || !transfer_index(job) || !turn_buffer(job))
        return false;
    head->index_size = job->offset - head->index_offset;
    head->index_checksum = XXH64_digest(&job->hash);
    head->checksum = checksum_of(head);
    return file_write(&job->file.store.file, 0, head, sizeof *head, fault) &&
           (!has_grown || file_sync(&store->file, fault)) &&
           file_sync(&job->file.store.file, fault);
}

static void note_head(Checkpoint *checkpoint, const ProgressHead *head) {
    checkpoint->saved = head->milestone;
    checkpoint->store_bytes = head->store_size;
    checkpoint->progress_bytes = head->index_offset + head->index_size;
}

bool checkpoint_save(Checkpoint *checkpoint, Solution *solution, unsigned kinds,
                     double share_of_phase, Fault *fault) {
    Transfer job = {.solution = solution, .writing = true, .fault = fault};
    ProgressHead head = {.fingerprint = fingerprint(&solution->grid),
                         .stage = solution->stage,
                         .plane_rows = solution->analysis.rows,
                         .keeps_wins = solution->keeps_wins,
                         .milestone = {kinds, solution->stage.phase, solution->results_known,
                                       solution->has_costs, share_of_phase}};
    bool ok = transfer_begin(&job, checkpoint->temporary_path, fault) &&
              file_open(&job.file.store.file, checkpoint->temporary_path, FILE_REPLACE, fault) &&
              write_progress(&job, checkpoint, &head, fault);
    transfer_end(&job);
    if (!ok || !file_rename(checkpoint->temporary_path, checkpoint->path, fault))
        return false;
    note_head(checkpoint, &head);
    return folder_sync(checkpoint->folder, fault);
}

/* ---- Restoring ---- */

typedef enum { HEAD_ABSENT, HEAD_SOUND, HEAD_DAMAGED, HEAD_FOREIGN, HEAD_UNREAD } HeadState;

/* Opens the progress file. Only HEAD_UNREAD is a fault. */
static HeadState read_head(File *file, const char *path, const Grid *grid, ProgressHead *head,
                           Fault *fault) {
    *head = (ProgressHead){0};
    Fault cause;
    uint64_t size = 0;
    if (!file_open(file, path, FILE_READ, &cause) || !file_size(file, &size, &cause) ||
        !file_read(file, 0, head, smaller(size, sizeof *head), &cause)) {
        if (cause.kind == FAULT_MISSING)
            return HEAD_ABSENT;
        if (fault)
            *fault = cause;
        return HEAD_UNREAD;
    }
    if (head->fingerprint != fingerprint(grid))
        return HEAD_FOREIGN;
    return head->checksum == checksum_of(head) && head->index_offset + head->index_size <= size
               ? HEAD_SOUND
               : HEAD_DAMAGED;
}

bool checkpoint_peek(const Checkpoint *checkpoint, const Grid *planned, Milestone *milestone,
                     Fault *fault) {
    File file;
    ProgressHead head;
    HeadState state = read_head(&file, checkpoint->path, planned, &head, fault);
    file_close(&file);
    *milestone = state == HEAD_SOUND ? head.milestone : (Milestone){0};
    return state != HEAD_UNREAD;
}

static WordList fetch(Transfer *job, Worker *worker, Archive *archive, const ListRecord *record) {
    if (!record || job->damaged)
        return (WordList){0};
    Packer *packer = &archive->shares[worker->number].packer;
    ListState state = store_fetch(&archive->store, packer, record, &worker->fault);
    if (state == LIST_DAMAGED)
        note_damage(job, archive->store.path);
    worker_check(worker, state != LIST_UNREAD);
    return state == LIST_SOUND ? (WordList){packer->unpacked, record->count} : (WordList){0};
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

static bool read_index(Transfer *job, const ProgressHead *head) {
    job->offset = head->index_offset;
    job->end = head->index_offset + head->index_size;
    return transfer_index(job) && (XXH64_digest(&job->hash) == head->index_checksum ||
                                   note_damage(job, job->file.store.path));
}

static bool reopen_store(Transfer *job, const ProgressHead *head, Fault *fault) {
    Store *store = &job->solution->archive.store;
    uint64_t size = 0;
    if (!file_open(&store->file, store->path, FILE_UPDATE, fault))
        return false;
    store->open = true;
    store->size = head->store_size;
    /* The resizing cuts off what was stored after the save. */
    return file_size(&store->file, &size, fault) &&
           (size >= head->store_size || note_damage(job, store->path)) &&
           file_resize(&store->file, head->store_size, fault);
}

static bool recall(Transfer *job, const ProgressHead *head, Fault *fault) {
    Solution *solution = job->solution;
    solution->stage = head->stage;
    solution->results_known = head->milestone.results_known;
    solution->has_costs = head->milestone.has_costs;
    solution_sweep(solution, recall_lists, job, grid_all_rows(&solution->grid));
    if (head->plane_rows.end > 0) {
        if (!analysis_begin(&solution->analysis, &solution->grid, solution->team,
                            (Side)head->stage.side, head->plane_rows, fault))
            return false;
        solution->analysis.losses.size =
            solution_sweep(solution, recall_snapshot, job, head->plane_rows);
    }
    return !job->damaged && team_check(solution->team, fault);
}

bool checkpoint_restore(Checkpoint *checkpoint, Solution *solution, Message *setback,
                        Fault *fault) {
    Transfer job = {.solution = solution, .fault = fault};
    ProgressHead head;
    HeadState state =
        transfer_begin(&job, checkpoint->path, fault)
            ? read_head(&job.file.store.file, checkpoint->path, &solution->grid, &head, fault)
            : HEAD_UNREAD;
    if (state == HEAD_SOUND && head.keeps_wins != solution->keeps_wins)
        state = HEAD_FOREIGN;
    if (state == HEAD_DAMAGED)
        note_damage(&job, checkpoint->path);
    bool restored = state == HEAD_SOUND && read_index(&job, &head) &&
                    reopen_store(&job, &head, fault) && recall(&job, &head, fault);
    transfer_end(&job);
    if (restored)
        note_head(checkpoint, &head);
    if (!job.damaged && state != HEAD_FOREIGN)
        return restored || state == HEAD_ABSENT;
    if (!team_check(solution->team, fault))
        return false;
    *setback = job.damaged
                   ? *MESSAGE("starts again, since %s is damaged", (const char *)job.damaged)
                   : *MESSAGE("starts again, since %s is another release's, or is damaged",
                              checkpoint->path);
    file_remove(checkpoint->path);
    solution_reset(solution);
    return true;
}
