#include "gen/input/captures.h"

#include "gen/input/lane_captures.h"
#include "gen/input/pair_captures.h"
#include "gen/input/rounds.h"
#include "gen/sweep/legality.h"

#include <stdlib.h>

enum { MAX_PAIRS = MAX_SLOTS / 2 * MAX_SLOTS / 2 };

/* Spare rows. The files that this one calls leave the last few alone. */
enum { PLACINGS_ROW, LEGAL_ROW = SPARE_ROWS - 2 };

/* One worker's tools, which it sets up at its first row. */
typedef struct {
    CaptureChoice choice;
    RecentRows recent;
    PairCaptures pairs[]; /* one for each of the reading's */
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
    CaptureReader **readers; /* by worker */
} CaptureReading;

static bool add_reader(const CaptureReading *job, Worker *worker) {
    const Grid *grid = &job->solution->grid;
    CaptureReader *reader = job->readers[worker->number] =
        calloc(1, sizeof *reader + (size_t)job->pair_count * sizeof(PairCaptures));
    if (!reader)
        return false;
    Decoder decoder = rounds_decoder(&job->rounds, worker);
    for (int i = 0; i < job->pair_count; i++) {
        const Subtable *table =
            &job->rounds.tables[piece_kind(grid->cast.pieces[job->pairs[i].prey])];
        PairCaptures *pair = &reader->pairs[i];
        pair->hunter = job->pairs[i].hunter;
        pair->prey = job->pairs[i].prey;
        pair->lookup.table = table;
        pair->lookup.decoder = decoder;
        pair->lookup.recent = &reader->recent;
        if (!pair_captures_init(pair, grid))
            return false;
    }
    return choice_init(&reader->choice, grid, job->key_limit);
}

static void read_row(void *context, Worker *worker, uint32_t row) {
    const CaptureReading *job = context;
    Solution *solution = job->solution;
    const Grid *grid = &solution->grid;
    bool ok =
        job->readers[worker->number] || add_reader(job, worker) || FAIL_MEMORY(&worker->fault);
    if (!worker_check(worker, ok))
        return;
    CaptureReader *reader = job->readers[worker->number];
    Bitboard *legal = worker->spare_rows[LEGAL_ROW];
    find_placings(grid, row, worker->spare_rows[PLACINGS_ROW]);
    find_legal(grid, worker, row, job->mover, worker->spare_rows[PLACINGS_ROW], legal);
    ok = add_lane_captures(&job->lane, rounds_decoder(&job->rounds, worker), &reader->choice, row,
                           legal);
    for (int i = 0; ok && i < job->pair_count; i++)
        ok = add_pair_captures(&reader->pairs[i], grid, &reader->choice, row, legal);
    if (ok)
        choice_end_row(&reader->choice, solution, worker, job->mover, row, legal);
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
        for (int i = 0; i < job->pair_count; i++)
            pair_captures_free(&job->readers[w]->pairs[i]);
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
