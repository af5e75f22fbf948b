#include "gen/input/captures.h"

#include "gen/input/verdicts.h"

#include <stdlib.h>

enum { MAX_PAIRS = MAX_SLOTS / 2 * MAX_SLOTS / 2 };

/* One worker's tools, which it sets up at its first row. */
typedef struct {
    Verdicts verdicts;
    Word *bins;
    Lookup lookups[MAX_PAIRS]; /* one for each of the reading's pairs */
    Lookup laneless;
    Key laneless_keys[MAX_COLUMNS]; /* see rate_laneless */
} Reader;

typedef struct {
    int hunter, prey;
} Pair;

typedef struct {
    Solver *solver;
    Side mover;
    const Subtable *tables; /* by the kind captured */
    const Subtable *own;    /* if set, each position is read as a capture that leads to itself */
    Pair pairs[MAX_PAIRS];
    int pair_count;
    bool columns_hunt_lane; /* then those captures are not among the pairs */
    Key key_limit;
    uint32_t symbols; /* in all the tables */
    Reader *readers;
} Reading;

static bool add_captures(Verdicts *verdicts, Lookup *lookup, const Scene *after, Word lanes,
                         Fault *fault) {
    Rating ratings[POINTS];
    int count = rate_captures(lookup, after, lanes, verdicts_safe(verdicts), ratings, fault);
    for (int i = 0; i < count; i++)
        verdicts_add(verdicts, ratings[i]);
    return count > 0;
}

/* A column's piece that takes the lane leaves another column of the same row, without the lane.
 * Many captures end in each of those positions, so each is rated once, beforehand. */
static bool rate_laneless(const Reading *job, Reader *reader, uint32_t row, Fault *fault) {
    const Grid *grid = &job->solver->grid;
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        Scene scene;
        Rating rating = {LEFT_OUT, NO_POINTS};
        /* The files hold anything for an illegal position, such as one with stacked soldiers. */
        bool possible = grid_scene(grid, row, column, &scene) && word_any(scene_placings(&scene));
        scene.lane = NO_LANE;
        if (possible && !word_any(scene_checks(&scene, job->mover)) &&
            !rate_captures(&reader->laneless, &scene, ALL_POINTS, NO_POINTS, &rating, fault))
            return false;
        reader->laneless_keys[column] = rating.key;
        if (column % 16 == 0)
            workspace_trim_often_used(job->solver->crew.workspace);
    }
    return true;
}

static void add_lane_captures(const Reading *job, Reader *reader, const Scene *scene,
                              uint32_t column, Word legal) {
    const Steps *moves = &job->solver->grid.columns.moves[job->mover];
    for (size_t m = moves->first[column], end = moves->first[column + 1]; m < end; m++) {
        Step step = moves->steps[m];
        Word blocked = blocked_lanes(geometry.paths[step.path], scene->occupied);
        Word lanes = legal & geometry.point[step.to] & ~blocked;
        if (word_any(lanes))
            verdicts_add(&reader->verdicts,
                         (Rating){reader->laneless_keys[step.target.place], lanes});
    }
}

static bool add_scene(const Reading *job, Reader *reader, const Scene *scene, Word legal,
                      Fault *fault) {
    if (job->own)
        return add_captures(&reader->verdicts, reader->lookups, scene, legal, fault);
    for (int i = 0; i < job->pair_count; i++) {
        Pair pair = job->pairs[i];
        if (!scene_may_capture(scene, pair.hunter, pair.prey))
            continue;
        Scene after;
        Word lanes = legal & scene_capture(scene, pair.hunter, pair.prey, &after);
        if (word_any(lanes) &&
            !add_captures(&reader->verdicts, &reader->lookups[i], &after, lanes, fault))
            return false;
    }
    return true;
}

static bool record_row(const Reading *job, Worker *worker, Verdicts *verdicts, uint32_t row) {
    Solver *solver = job->solver;
    if (verdicts->count == 0)
        return true;
    Word *sorted =
        arena_take(&worker->arenas[FOR_TABLE], verdicts->count * sizeof *sorted, &worker->fault);
    if (!sorted)
        return false;
    verdicts_end_row(verdicts, sorted);
    for (uint32_t key = 0, start = 0; key < verdicts->key_limit;
         start = verdicts->run_ends[key++]) {
        Run run = {.entries = sorted + start, .count = verdicts->run_ends[key] - start};
        if (!job->own)
            worker_record(worker, &solver->captures[job->mover][key_outcome(key)], row, run,
                          key / 2);
        else if (key_outcome(key) >= WON)
            worker_record(worker, &solver->decided[job->mover][LOST + key % 2], row, run,
                          key / 2 - 1);
    }
    return true;
}

static bool reader_init(Reader *reader, const Reading *job) {
    const Grid *grid = &job->solver->grid;
    reader->bins = calloc(job->symbols + 1, sizeof *reader->bins);
    if (job->own)
        reader->lookups[0] = (Lookup){.table = job->own, .bins = reader->bins};
    else
        reader->laneless.table = &job->tables[piece_kind(grid->lane)];
    for (int i = 0; i < job->pair_count; i++) {
        Kind kind = piece_kind(grid->cast.pieces[job->pairs[i].prey]);
        reader->lookups[i] = (Lookup){.table = &job->tables[kind], .bins = reader->bins};
    }
    return verdicts_init(&reader->verdicts, job->key_limit) && reader->bins;
}

static void read_row(void *context, Worker *worker, uint32_t row) {
    const Reading *job = context;
    const Grid *grid = &job->solver->grid;
    Reader *reader = &job->readers[worker->number];
    Word *losable = row_of(job->solver, job->solver->losable[job->mover], row);
    bool ok = reader->bins || reader_init(reader, job) || FAIL_MEMORY(&worker->fault);
    ok = ok && (!job->columns_hunt_lane || rate_laneless(job, reader, row, &worker->fault));
    for (uint32_t column = 0; ok && column < grid->columns.size; column++) {
        Scene scene;
        if (!word_any(losable[column]) || !grid_scene(grid, row, column, &scene))
            continue;
        if (job->columns_hunt_lane)
            add_lane_captures(job, reader, &scene, column, losable[column]);
        ok = add_scene(job, reader, &scene, losable[column], &worker->fault);
        losable[column] &= ~verdicts_safe(&reader->verdicts);
        ok = ok && (verdicts_end_word(&reader->verdicts, column) || FAIL_MEMORY(&worker->fault));
        if (column % 4 == 0)
            workspace_trim_often_used(worker->crew->workspace);
    }
    worker_check(worker, ok && record_row(job, worker, &reader->verdicts, row));
}

static void list_pairs(Reading *job) {
    const Grid *grid = &job->solver->grid;
    const int *first = grid->cast.first;
    Side enemy = opponent(job->mover);
    bool any_hunter = false;
    bool any_cannon = false; /* whose captures are not its quiet moves */
    for (int slot = first[job->mover]; slot < first[job->mover + 1]; slot++) {
        any_hunter |= grid_in_columns(grid, slot);
        any_cannon |= grid_in_columns(grid, slot) && piece_kind(grid->cast.pieces[slot]) == CANNON;
    }
    job->columns_hunt_lane = piece_side(grid->lane) == enemy && any_hunter && !any_cannon;
    for (int prey = first[enemy] + 1; prey < first[enemy + 1]; prey++)
        for (int hunter = first[job->mover]; hunter < first[job->mover + 1]; hunter++)
            if (!(job->columns_hunt_lane && prey == grid->lane_slot &&
                  grid_in_columns(grid, hunter)))
                job->pairs[job->pair_count++] = (Pair){hunter, prey};
}

static bool read_rows(Reading *job, const Subtable *tables, int table_count, Fault *fault) {
    for (int i = 0; i < table_count; i++) {
        Key limit = key_limit(&tables[i]);
        job->key_limit = limit > job->key_limit ? limit : job->key_limit;
        job->symbols += subtable_symbols(&tables[i]);
    }
    Crew *crew = &job->solver->crew;
    if (!(job->readers = calloc((size_t)crew->size, sizeof *job->readers)))
        return FAIL_MEMORY(fault);
    solver_sweep(job->solver, read_row, job);
    for (int w = 0; w < crew->size; w++) {
        verdicts_free(&job->readers[w].verdicts);
        free(job->readers[w].bins);
    }
    free(job->readers);
    return crew_check(crew, fault);
}

bool read_captures(Solver *solver, Side mover, const Subtable tables[KINDS], Fault *fault) {
    Reading job = {.solver = solver, .mover = mover, .tables = tables};
    list_pairs(&job);
    return read_rows(&job, tables, KINDS, fault);
}

bool read_losses(Solver *solver, Side loser, const Subtable *table, Fault *fault) {
    return read_rows(&(Reading){.solver = solver, .mover = loser, .own = table}, table, 1, fault);
}
