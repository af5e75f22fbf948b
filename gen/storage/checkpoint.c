#include "gen/storage/checkpoint.h"

#include "platform/amounts.h"
#include "probe/format.h"

#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* To be raised whenever the meaning of a row, a column, a ledger or a stage changes. */
enum { CHECKPOINT_VERSION = 7 };

/* The ledgers do not give the planes of distances, so those are saved as a snapshot. These are the
 * labels of its lists. */
enum { OF_WON = WON_PLANE, OF_PENDING = PENDING_PLANE, OF_LOSSES };

/* Spare rows. */
enum { WON_ROW };

/* A record, in the index. */
typedef struct {
    uint64_t offset;
    uint32_t size : CHUNK_BITS, is_compressed : 1, form : 2, unused : 10;
    uint32_t label;
} SavedRecord;

/* The progress file is this, the snapshot's lists, and an index of all lists and the tallies. */
typedef struct {
    uint64_t fingerprint;
    Stage stage;
    uint32_t has_snapshot, keeps_wins;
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
    Store store = {.path = path, .size = sizeof(ProgressHead)};
    Solution *solution = job->solution;
    job->snapshot =
        (Ledger){&job->file, &solution->packer, FOR_TABLE, .row_count = solution->grid.rows.size};
    return archive_init(&job->file, solution->team, store, solution->grid.stride, fault) &&
           ledger_init(&job->snapshot, fault);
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

static bool transfer_record(Transfer *job, Ledger *ledger, uint32_t row, uint32_t index) {
    Parcel parcel = job->writing ? ledger->records[row][index] : (Parcel){0};
    SavedRecord saved = {job->writing ? parcel_offset(parcel) : 0,
                         parcel.size,
                         parcel.is_compressed,
                         parcel.form,
                         0,
                         parcel.label};
    if (!transfer(job, &saved, sizeof saved))
        return false;
    if (job->writing)
        return true;
    parcel = (Parcel){.size = saved.size, .is_compressed = saved.is_compressed, .form = saved.form};
    if (!archive_inherit_parcel(ledger->archive, saved.offset, &parcel))
        return note_damage(job, job->file.store.path);
    Team *team = job->solution->team;
    ledger_append(ledger, team->workers, row, parcel, saved.label);
    return team_check(team, job->fault);
}

static bool transfer_ledger(Transfer *job, Ledger *ledger) {
    uint8_t has_records = ledger->end > 0;
    if (!transfer(job, &has_records, sizeof has_records))
        return false;
    for (uint32_t row = 0; has_records && row < ledger->row_count; row++) {
        uint32_t count = ledger->counts[row];
        if (!transfer(job, &count, sizeof count))
            return false;
        for (uint32_t i = 0; i < count; i++)
            if (!transfer_record(job, ledger, row, i))
                return false;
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

/* Illegal positions are left out, as from any row of a ledger. */
static void snapshot_row(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    const Solution *solution = job->solution;
    const Analysis *analysis = &solution->analysis;
    const Bitboard *won = planes_place(&analysis->planes, WON_PLANE, row);
    Bitboard *legal = worker->spare_rows[WON_ROW];
    solution_read_illegal(solution, worker, analysis->winner, row, legal);
    for (uint32_t column = 0; column < analysis->width; column++)
        legal[column] = won[column] & ~legal[column];
    ledger_add_row(&job->snapshot, worker, row, legal, OF_WON);
    ledger_add_row(&job->snapshot, worker, row, planes_place(&analysis->planes, PENDING_PLANE, row),
                   OF_PENDING);
    ledger_add(&job->snapshot, worker, row, frontier_list(&analysis->losses, row), OF_LOSSES);
}

static bool write_progress(Transfer *job, ProgressHead *head, Fault *fault) {
    Solution *solution = job->solution;
    Store *store = &solution->archive.store;
    if (solution->record_gains)
        solution->record_gains(solution->pass);
    archive_write_out(&solution->archive);
    bool is_unsynced = store->is_unsynced;
    store->is_unsynced = false;
    if (is_unsynced)
        file_start_sync(&store->file);
    if (head->has_snapshot)
        solution_sweep(solution, snapshot_row, job, grid_all_rows(&solution->grid));
    archive_write_out(&job->file);
    head->store_size = store->size;
    job->offset = head->index_offset = job->file.store.size;
    if (!team_check(solution->team, fault) || !transfer_index(job) || !turn_buffer(job))
        return false;
    head->index_size = job->offset - head->index_offset;
    head->index_checksum = XXH64_digest(&job->hash);
    head->checksum = checksum_of(head);
    return file_write(&job->file.store.file, 0, head, sizeof *head, fault) &&
           (!is_unsynced || file_sync(&store->file, fault)) &&
           file_sync(&job->file.store.file, fault);
}

static void note_head(Checkpoint *checkpoint, const ProgressHead *head) {
    checkpoint->saved = head->milestone;
    checkpoint->progress_bytes = head->index_offset + head->index_size;
}

bool checkpoint_save(Checkpoint *checkpoint, Solution *solution, unsigned kinds,
                     double share_of_phase, Fault *fault) {
    Transfer job = {.solution = solution, .writing = true, .fault = fault};
    ProgressHead head = {
        .fingerprint = fingerprint(&solution->grid),
        .stage = solution->stage,
        .has_snapshot = solution->analysis.grid && solution->stage.phase != PHASE_RESULTS,
        .keeps_wins = solution->keeps_wins,
        .milestone = {kinds, solution->stage.phase, solution->results_known, solution->has_costs,
                      solution->tiers_are_merged, 0, share_of_phase}};
    bool ok = transfer_begin(&job, checkpoint->temporary_path, fault) &&
              file_open(&job.file.store.file, checkpoint->temporary_path, FILE_REPLACE, fault) &&
              write_progress(&job, &head, fault);
    transfer_end(&job);
    if (!ok || !file_rename(checkpoint->temporary_path, checkpoint->path, fault))
        return false;
    note_head(checkpoint, &head);
    if (!folder_sync(checkpoint->folder, fault))
        return false;
    store_note_save(&solution->archive.store);
    return true;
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

static void check_ledger(Transfer *job, Worker *worker, const Ledger *ledger, uint32_t row) {
    FOR_RECORDS (record, ledger, row)
        if (!job->damaged && archive_finds_damage(ledger->archive, worker, *record))
            note_damage(job, ledger->archive->store.path);
}

static void check_row(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    for (int i = 0; i < LEDGERS; i++)
        check_ledger(job, worker, &job->solution->ledgers[i], row);
    check_ledger(job, worker, &job->snapshot, row);
}

static void recall_snapshot(void *context, Worker *worker, uint32_t row) {
    Transfer *job = context;
    Solution *solution = job->solution;
    Analysis *analysis = &solution->analysis;
    const Planes *planes = &analysis->planes;
    solution_read_illegal(solution, worker, analysis->winner, row,
                          planes_place(planes, WON_PLANE, row));
    for (PlaneKind kind = WON_PLANE; kind <= PENDING_PLANE; kind++) {
        ledgers_apply(&(Selection){&job->snapshot, {kind, kind + 1}}, 1, worker, row,
                      kind == WON_PLANE ? SET_BITS : COPY_BITS, planes_place(planes, kind, row));
        planes_set_awake(planes, kind, row);
    }
    frontier_put(&analysis->losses, worker, row,
                 ledger_list(&job->snapshot, worker, row, OF_LOSSES));
}

static bool read_index(Transfer *job, const ProgressHead *head) {
    job->offset = head->index_offset;
    job->end = head->index_offset + head->index_size;
    job->file.store.size = head->index_offset;
    return archive_inherit(&job->solution->archive, job->fault) &&
           archive_inherit(&job->file, job->fault) && transfer_index(job) &&
           (XXH64_digest(&job->hash) == head->index_checksum ||
            note_damage(job, job->file.store.path));
}

static bool reopen_store(Transfer *job, const ProgressHead *head, Fault *fault) {
    Store *store = &job->solution->archive.store;
    uint64_t size = 0;
    if (!file_open(&store->file, store->path, FILE_UPDATE, fault))
        return false;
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
    solution->tiers_are_merged = head->milestone.tiers_are_merged;
    Range rows = grid_all_rows(&solution->grid);
    archive_recall(&solution->archive);
    solution_sweep(solution, check_row, job, rows);
    if (job->damaged || !team_check(solution->team, fault))
        return false;
    if (!head->has_snapshot)
        return true;
    Analysis *analysis = &solution->analysis;
    if (!analysis_begin(analysis, &solution->grid, solution->team, (Side)head->stage.side, rows.end,
                        fault))
        return false;
    analysis_enter_block(analysis, rows);
    analysis->losses.size = solution_sweep(solution, recall_snapshot, job, rows);
    return team_check(solution->team, fault);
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
    bool restored = state == HEAD_SOUND && reopen_store(&job, &head, fault) &&
                    read_index(&job, &head) && recall(&job, &head, fault);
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
