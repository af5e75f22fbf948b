#include "gen/input/captures.h"

#include "gen/input/choice.h"
#include "gen/input/lane_captures.h"
#include "gen/input/rounds.h"

#include <stdlib.h>

enum { MAX_PAIRS = MAX_SLOTS / 2 * MAX_SLOTS / 2 };

/* Spare rows. */
enum { LEGAL_ROW, LOSABLE_ROW };

/* One worker's tools, which it sets up at its first row. */
typedef struct {
    CaptureChoice choice;
    Bitboard *bins;
    int live_pairs[MAX_PAIRS], live_count; /* those that the row in hand does not rule out */
    LanelessRow by_lane[MAX_SLOTS];        /* one for each of the lane's prey */
    SubtableLookup lookups[];              /* one for each of the reading's pairs */
} CaptureReader;

typedef struct {
    int hunter, prey;
} Pair;

typedef struct {
    Solution *solution;
    Side mover;
    Rounds rounds; /* its tables are by the kind captured */
    Pair pairs[MAX_PAIRS];
    int pair_count;
    LaneCaptures lane; /* these are not among the pairs */
    Key key_limit;
    uint32_t symbols;        /* in all the tables */
    CaptureReader **readers; /* by worker */
} CaptureReading;

static bool add_captures(CaptureChoice *choice, SubtableLookup *lookup, const Scene *after,
                         Bitboard lanes, Fault *fault) {
    Rating ratings[POINTS];
    int count = rate_captures(lookup, after, lanes, choice_safe(choice), ratings, fault);
    for (int i = 0; i < count; i++)
        choice_add(choice, ratings[i]);
    return count > 0;
}

static bool add_scene(const CaptureReading *job, CaptureReader *reader, const Scene *scene,
                      Cell word, Bitboard legal, Fault *fault) {
    CaptureChoice *choice = &reader->choice;
    add_captures_of_lane(&job->lane, choice, word, scene->occupied, legal);
    if (!add_captures_by_lane(&job->lane, reader->by_lane, choice, scene, word.column, legal))
        return false;
    for (int live = 0; live < reader->live_count; live++) {
        int i = reader->live_pairs[live];
        Pair pair = job->pairs[i];
        if (!scene_may_capture(scene, pair.hunter, pair.prey))
            continue;
        Scene after;
        Bitboard lanes = legal & choice_open(choice);
        if (bitboard_any(lanes))
            lanes &= scene_capture(scene, pair.hunter, pair.prey, &after);
        if (bitboard_any(lanes) && !add_captures(choice, &reader->lookups[i], &after, lanes, fault))
            return false;
    }
    return true;
}

static void record_row(const CaptureReading *job, Worker *worker, RowSorter *sorter, uint32_t row) {
    for (uint32_t key = 0, end = sorter_end_row(sorter) ? job->key_limit : 0; key < end; key++)
        ledger_add(&job->solution->captures[job->mover][key_decision(key)], worker, row,
                   sorter_list(sorter, key), key / 2);
}

static bool add_reader(const CaptureReading *job, Worker *worker) {
    const Grid *grid = &job->solution->grid;
    CaptureReader *reader = job->readers[worker->number] =
        calloc(1, sizeof *reader + (size_t)job->pair_count * sizeof(SubtableLookup));
    if (!reader)
        return false;
    reader->bins = calloc(job->symbols + 1, sizeof *reader->bins);
    Decoder decoder = rounds_decoder(&job->rounds, worker);
    for (int i = 0; i < job->lane.prey_count; i++) {
        reader->by_lane[i].laneless = &job->lane.prey[i];
        reader->by_lane[i].decoder = decoder;
    }
    for (int i = 0; i < job->pair_count; i++) {
        const Subtable *table =
            &job->rounds.tables[piece_kind(grid->cast.pieces[job->pairs[i].prey])];
        reader->lookups[i] =
            (SubtableLookup){.table = table, .decoder = decoder, .bins = reader->bins};
    }
    return choice_init(&reader->choice, job->key_limit) && reader->bins;
}

/* Where a slot's piece can be, in any word of a row. */
static Bitboard whereabouts(const Grid *grid, uint32_t row, int slot) {
    return slot == grid->lane_slot || grid_in_columns(grid, slot)
               ? geometry.homes[grid->cast.pieces[slot]]
               : geometry.point[grid->rows.places[row].at[slot]];
}

static void list_live_pairs(const CaptureReading *job, CaptureReader *reader, uint32_t row) {
    const Grid *grid = &job->solution->grid;
    reader->live_count = 0;
    for (int i = 0; i < job->pair_count; i++) {
        Pair pair = job->pairs[i];
        Piece hunter = grid->cast.pieces[pair.hunter];
        Bitboard targets = !grid_in_columns(grid, pair.hunter)
                               ? geometry.targets[hunter][grid->rows.places[row].at[pair.hunter]]
                               : geometry.homes[hunter];
        reader->live_pairs[reader->live_count] = i;
        reader->live_count += bitboard_any(targets & whereabouts(grid, row, pair.prey));
    }
}

static void read_row(void *context, Worker *worker, uint32_t row) {
    const CaptureReading *job = context;
    Solution *solution = job->solution;
    const Grid *grid = &solution->grid;
    Bitboard *legal = worker->spare_rows[LEGAL_ROW];
    Bitboard *losable = worker->spare_rows[LOSABLE_ROW];
    bool ok =
        job->readers[worker->number] || add_reader(job, worker) || FAIL_MEMORY(&worker->fault);
    if (!worker_check(worker, ok))
        return;
    CaptureReader *reader = job->readers[worker->number];
    list_live_pairs(job, reader, row);
    for (int i = 0; i < job->lane.prey_count; i++)
        laneless_read_row(&reader->by_lane[i], row);
    for (uint32_t column = 0; ok && column < grid->columns.size; column++) {
        Scene scene;
        losable[column] = legal[column] = grid_legal(grid, row, column, job->mover, &scene);
        if (!bitboard_any(legal[column]))
            continue;
        ok = add_scene(job, reader, &scene, (Cell){row, column, NOWHERE}, legal[column],
                       &worker->fault);
        losable[column] &= ~choice_safe(&reader->choice);
        ok = ok && (choice_end_word(&reader->choice, column) || FAIL_MEMORY(&worker->fault));
        if (column % 4 == 0)
            worker_trim(worker);
    }
    if (!worker_check(worker, ok))
        return;
    record_row(job, worker, &reader->choice.sorter, row);
    uint32_t width = grid->columns.size;
    ledger_add(&solution->legal[job->mover], worker, row, worker_draft_row(worker, legal, width),
               0);
    ledger_add(&solution->losable[job->mover], worker, row,
               worker_draft_row(worker, losable, width), 0);
}

static void list_pairs(CaptureReading *job) {
    const Grid *grid = &job->solution->grid;
    const int *first = grid->cast.first;
    Side enemy = opponent(job->mover);
    for (int prey = first[enemy] + 1; prey < first[enemy + 1]; prey++)
        for (int hunter = first[job->mover]; hunter < first[job->mover + 1]; hunter++)
            if (!lane_captures_cover(&job->lane, hunter, prey))
                job->pairs[job->pair_count++] = (Pair){hunter, prey};
}

static void rate_without_lane(void *context, Worker *worker, uint32_t row) {
    const CaptureReading *job = context;
    rate_row_without_lane(&job->lane, rounds_decoder(&job->rounds, worker), row);
}

static bool read_rows(CaptureReading *job, Fault *fault) {
    Rounds *rounds = &job->rounds;
    for (int i = 0; i < rounds->table_count; i++) {
        Key limit = key_limit(&rounds->tables[i]);
        if (limit > BY_DISTANCE)
            return subtable_is_inconsistent(&rounds->tables[i], fault);
        job->key_limit = limit > job->key_limit ? limit : job->key_limit;
        job->symbols += subtable_symbols(&rounds->tables[i]);
    }
    Team *team = job->solution->team;
    if (!(job->readers = calloc((size_t)team->size, sizeof(CaptureReader *))))
        return FAIL_MEMORY(fault);
    uint32_t rated = 0; /* the keys are not saved, so a resumed build rates them all again */
    bool ok = (!job->lane.keys || rounds_sweep(rounds, rate_without_lane, job, &rated, fault)) &&
              rounds_sweep(rounds, read_row, job, &job->solution->stage.row, fault);
    job->solution->stage.row = 0;
    for (int w = 0; w < team->size; w++) {
        if (!job->readers[w])
            continue;
        choice_free(&job->readers[w]->choice);
        free(job->readers[w]->bins);
        free(job->readers[w]);
    }
    free(job->readers);
    return ok;
}

bool read_captures(Solution *solution, Side mover, Subtable tables[KINDS], Fault *fault) {
    CaptureReading job = {
        .solution = solution, .mover = mover, .rounds = {solution, tables, KINDS, {0}, NULL}};
    bool ok = lane_captures_init(&job.lane, solution, mover, tables, fault);
    list_pairs(&job);
    ok = ok && read_rows(&job, fault);
    lane_captures_free(&job.lane);
    return ok;
}
