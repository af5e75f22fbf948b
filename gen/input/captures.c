#include "gen/input/captures.h"

#include "gen/input/choice.h"
#include "gen/input/lane_captures.h"

#include <stdlib.h>

enum { MAX_PAIRS = MAX_SLOTS / 2 * MAX_SLOTS / 2 };

/* Rows are read in rounds. Between them progress can be saved, and decoded blocks dropped. */
enum { MOST_ROUNDS = 64, LEAST_ROUND_ROWS = 32 /* for each thread */, LEAST_ROUND_WORDS = 1 << 15 };

/* Each round ends in a wait for its last row, so while their blocks fit they grow, to so many times
 * the least. */
enum { MOST_GROWTH = 16 };

/* One worker's tools, which it sets up at its first row. */
typedef struct {
    CaptureChoice choice;
    Bitboard *bins;
    SubtableLookup lookups[MAX_PAIRS]; /* one for each of the reading's pairs */
    LanelessRow by_lane[MAX_SLOTS];    /* one for each of the lane's prey */
} CaptureReader;

typedef struct {
    int hunter, prey;
} Pair;

typedef struct {
    Solver *solver;
    Side mover;
    Subtable *tables; /* by the kind captured */
    int table_count;
    const Subtable *own; /* if set, each position is read as a capture that leads to itself */
    Pair pairs[MAX_PAIRS];
    int pair_count;
    LaneCaptures lane; /* these are not among the pairs */
    Key key_limit;
    uint32_t symbols; /* in all the tables */
    CaptureReader *readers;
    TeamArenas blocks;  /* decoded ones */
    uint64_t allowance; /* for those */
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
    if (job->own)
        return add_captures(choice, reader->lookups, scene, legal, fault);
    add_captures_of_lane(&job->lane, choice, word, scene->occupied, legal);
    if (!add_captures_by_lane(&job->lane, reader->by_lane, choice, scene, word.column, legal))
        return false;
    for (int i = 0; i < job->pair_count; i++) {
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

static void record_row(const CaptureReading *job, Worker *worker, CaptureChoice *choice,
                       uint32_t row) {
    Solver *solver = job->solver;
    if (choice->count == 0)
        return;
    choice_end_row(choice);
    for (uint32_t key = 0, start = 0; key < choice->key_limit; start = choice->run_ends[key++]) {
        Run run = {.entries = choice->sorted + start, .count = choice->run_ends[key] - start};
        if (!job->own)
            worker_record(worker, &solver->captures[job->mover][key_outcome(key)], row, run,
                          key / 2);
        else if (key_outcome(key) >= WON)
            worker_record(worker, &solver->decided[job->mover][LOST + key % 2], row, run,
                          key / 2 - 1);
    }
}

static bool reader_init(CaptureReader *reader, const CaptureReading *job, Worker *worker) {
    const Grid *grid = &job->solver->grid;
    reader->bins = calloc(job->symbols + 1, sizeof *reader->bins);
    Decoder decoder = {worker, &job->blocks.each[worker->number]};
    SubtableLookup lookup = {.table = job->own, .decoder = decoder, .bins = reader->bins};
    reader->lookups[0] = lookup;
    for (int i = 0; i < job->lane.prey_count; i++) {
        reader->by_lane[i].laneless = &job->lane.prey[i];
        reader->by_lane[i].decoder = decoder;
    }
    for (int i = 0; i < job->pair_count; i++) {
        lookup.table = &job->tables[piece_kind(grid->cast.pieces[job->pairs[i].prey])];
        reader->lookups[i] = lookup;
    }
    return choice_init(&reader->choice, job->key_limit) && reader->bins;
}

static void read_row(void *context, Worker *worker, uint32_t row) {
    const CaptureReading *job = context;
    Solver *solver = job->solver;
    const Grid *grid = &solver->grid;
    CaptureReader *reader = &job->readers[worker->number];
    Bitboard *legal = worker->spare_rows[0];
    Bitboard *losable = worker->spare_rows[1];
    bool ok = reader->bins || reader_init(reader, job, worker) || FAIL_MEMORY(&worker->fault);
    for (int i = 0; ok && i < job->lane.prey_count; i++)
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
    record_row(job, worker, &reader->choice, row);
    if (job->own)
        return;
    uint32_t width = grid->columns.size;
    worker_record(worker, &solver->legal[job->mover], row, worker_row_to_run(worker, legal, width),
                  0);
    worker_record(worker, &solver->losable[job->mover], row,
                  worker_row_to_run(worker, losable, width), 0);
}

/* Kings and guards keep to their own banks. */
static bool can_meet(const Cast *cast, int hunter, int prey) {
    return is_attacker(piece_kind(cast->pieces[hunter])) ||
           is_attacker(piece_kind(cast->pieces[prey]));
}

static void list_pairs(CaptureReading *job) {
    const Grid *grid = &job->solver->grid;
    const int *first = grid->cast.first;
    Side enemy = opponent(job->mover);
    for (int prey = first[enemy] + 1; prey < first[enemy + 1]; prey++)
        for (int hunter = first[job->mover]; hunter < first[job->mover + 1]; hunter++)
            if (can_meet(&grid->cast, hunter, prey) &&
                !lane_captures_cover(&job->lane, hunter, prey))
                job->pairs[job->pair_count++] = (Pair){hunter, prey};
}

static uint32_t rows_per_round(const Solver *solver, uint32_t growth) {
    uint32_t least = LEAST_ROUND_WORDS / solver->grid.columns.size;
    least = least > LEAST_ROUND_ROWS ? least : LEAST_ROUND_ROWS;
    least *= growth * (uint32_t)solver->team.size;
    uint32_t share = solver->grid.rows.size / MOST_ROUNDS;
    return share > least ? share : least;
}

static void drop_blocks(CaptureReading *job) {
    for (Subtable *table = job->tables; table < job->tables + job->table_count; table++) {
        decoded_forget(&table->wdl);
        decoded_forget(&table->dtm);
        decoded_forget(&table->wins);
    }
    team_arenas_rewind(&job->blocks);
}

static void rate_lost_lanes(void *context, Worker *worker, uint32_t row) {
    const CaptureReading *job = context;
    rate_row_without_lane(&job->lane, (Decoder){worker, &job->blocks.each[worker->number]}, row);
}

/* Runs a task on the rows from *next on. */
static bool read_rounds(CaptureReading *job, SweepTask *task, uint32_t *next, Fault *fault) {
    Solver *solver = job->solver;
    uint32_t rows = solver->grid.rows.size;
    size_t for_one_round = 0;
    for (uint32_t growth = 1; *next < rows;) {
        uint32_t size = rows_per_round(solver, growth);
        Slice round = {*next, size < rows - *next ? *next + size : rows};
        solver_sweep(solver, task, job, round);
        *next = round.end;
        if (!solver_end_step(solver, fault))
            return false;
        /* Dropping the blocks is no use if the next round would need most of them again. */
        size_t decoded = team_arenas_used(&job->blocks);
        for_one_round = for_one_round ? for_one_round : decoded;
        if (decoded < job->allowance / 4 && growth < MOST_GROWTH)
            growth *= 2;
        if (decoded + for_one_round < job->allowance || decoded < for_one_round + for_one_round / 4)
            continue;
        drop_blocks(job);
        for_one_round = 0;
        growth = 1;
    }
    return true;
}

static bool read_rows(CaptureReading *job, Fault *fault) {
    for (const Subtable *table = job->tables; table < job->tables + job->table_count; table++) {
        Key limit = key_limit(table);
        if (limit > BY_DISTANCE)
            return subtable_is_inconsistent(table, fault);
        job->key_limit = limit > job->key_limit ? limit : job->key_limit;
        job->symbols += subtable_symbols(table);
    }
    Team *team = &job->solver->team;
    if (!(job->readers = calloc((size_t)team->size, sizeof *job->readers)))
        return FAIL_MEMORY(fault);
    job->allowance = workspace_allowance(team->workspace) / 4 * 3;
    bool ok = team_arenas_init(&job->blocks, team, fault);
    if (ok && job->lane.keys) {
        ok = read_rounds(job, rate_lost_lanes, &(uint32_t){0}, fault);
        drop_blocks(job);
    }
    ok = ok && read_rounds(job, read_row, &job->solver->stage.step, fault);
    team_arenas_free(&job->blocks);
    job->solver->stage.step = 0;
    for (int w = 0; w < team->size; w++) {
        choice_free(&job->readers[w].choice);
        free(job->readers[w].bins);
    }
    free(job->readers);
    return ok;
}

bool read_captures(Solver *solver, Side mover, Subtable tables[KINDS], Fault *fault) {
    CaptureReading job = {.solver = solver, .mover = mover, .tables = tables, .table_count = KINDS};
    bool ok = lane_captures_init(&job.lane, solver, mover, tables, fault);
    list_pairs(&job);
    ok = ok && read_rows(&job, fault);
    lane_captures_free(&job.lane);
    return ok;
}

bool read_losses(Solver *solver, Side loser, Subtable *table, Fault *fault) {
    CaptureReading job = {
        .solver = solver, .mover = loser, .tables = table, .table_count = 1, .own = table};
    return read_rows(&job, fault);
}
