#include "gen/input/stored.h"

#include "gen/input/lookup.h"
#include "gen/input/rounds.h"
#include "gen/input/row_sorter.h"
#include "gen/sweep/legality.h"

#include <stdlib.h>

/* Spare rows. */
enum { PLACINGS_ROW, LEGAL_ROW };

/* One worker's tools, which it sets up at its first row. */
typedef struct {
    SubtableLookup lookup, of_mirror;
    RecentRows recent;
    RowSorter sorter; /* by tally_place */
    Sum *sums;        /* likewise */
} StoredReader;

typedef struct {
    Rounds rounds;
    Side side;
    StoredUse use;
    const Decoded *file;
    uint32_t distances; /* more than the greatest */
    StoredReader **readers;
} StoredReading;

static size_t place_count(const StoredReading *job) {
    return tally_place(LOST, job->distances);
}

static bool add_reader(const StoredReading *job, Worker *worker) {
    StoredReader *reader = job->readers[worker->number] = calloc(1, sizeof *reader);
    if (!reader)
        return false;
    reader->sums = calloc(place_count(job), sizeof *reader->sums);
    reader->lookup = reader->of_mirror =
        (SubtableLookup){.table = job->rounds.tables,
                         .decoder = rounds_decoder(&job->rounds, worker),
                         .recent = &reader->recent};
    return sorter_init(&reader->sorter, (uint32_t)place_count(job)) && reader->sums;
}

static bool has_both_images(const SubtableLookup *lookup, const Decoded *file) {
    const Layout *layout = &file->section->layout;
    int halved = layout->ordering.halved;
    return halved == lookup->moving ||
           lookup->placements[0][halved] == lookup->placements[1][halved];
}

static bool mirror_agrees(StoredReader *reader, const Decoded *file, Scene scene,
                          const Portion *portions, int count) {
    for (int slot = 0; slot < scene.cast->first[SIDES]; slot++)
        scene.at[slot] = slot == scene.lane ? NOWHERE : point_mirrored(scene.at[slot]);
    lookup_scene(&reader->of_mirror, &scene);
    for (const Portion *portion = portions; portion < portions + count; portion++) {
        Bitboard lanes = bitboard_mirrored(portion->lanes);
        Portion images[POINTS + 1];
        if (lookup_values(&reader->of_mirror, file, lanes, images) != 1 ||
            images[0].symbol != portion->symbol)
            return false;
    }
    return true;
}

/* Adds some lanes to the row. Returns false if the files disagree. */
static bool read_lanes(const StoredReading *job, StoredReader *reader, const Scene *scene,
                       uint32_t column, Bitboard lanes, const Symbol *result) {
    Portion portions[POINTS + 1];
    int count = lookup_values(&reader->lookup, job->file, lanes, portions);
    for (const Portion *portion = portions; portion < portions + count; portion++) {
        const Symbol *symbol = portion->symbol;
        if (result && !symbol_agrees(job->file->file, symbol, result->result, NULL))
            return false;
        if (symbol->result != DRAW)
            sorter_add(&reader->sorter,
                       (uint32_t)tally_place(result_decision(symbol->result), symbol->distance),
                       column, portion->lanes);
    }
    return count > 0 && (!job->use.both_images || !has_both_images(&reader->lookup, job->file) ||
                         mirror_agrees(reader, job->file, *scene, portions, count));
}

static bool read_word(const StoredReading *job, StoredReader *reader, const Scene *scene,
                      uint32_t column, Bitboard legal) {
    const Subtable *table = job->rounds.tables;
    lookup_scene(&reader->lookup, scene);
    if (job->file == &table->wdl)
        return read_lanes(job, reader, scene, column, legal, NULL);
    Portion results[POINTS + 1];
    int count = lookup_values(&reader->lookup, &table->wdl, legal, results);
    for (const Portion *portion = results; portion < results + count; portion++) {
        Result result = portion->symbol->result;
        bool is_stored =
            result < DRAW || (result > DRAW && job->file->section->omitted_symbols == 0);
        if (is_stored && !read_lanes(job, reader, scene, column, portion->lanes, portion->symbol))
            return false;
    }
    return count > 0;
}

static void keep_row(const StoredReading *job, StoredReader *reader, Worker *worker, uint32_t row) {
    const Solution *solution = job->rounds.solution;
    for (uint32_t place = 0; place < place_count(job); place++) {
        WordList list = sorter_list(&reader->sorter, place);
        if (job->use.ledgers)
            ledger_add(&job->use.ledgers[place % DECISIONS], worker, row, list, place / DECISIONS);
        if (job->use.tally)
            add_to_sum(&reader->sums[place], weigh_list(solution->scales, worker, row, list));
    }
}

static void read_row(void *context, Worker *worker, uint32_t row) {
    const StoredReading *job = context;
    const Grid *grid = &job->rounds.solution->grid;
    Fault *fault = &worker->fault;
    bool ok = job->readers[worker->number] || add_reader(job, worker) || FAIL_MEMORY(fault);
    StoredReader *reader = job->readers[worker->number];
    Bitboard *legal = worker->spare_rows[LEGAL_ROW];
    find_placings(grid, row, worker->spare_rows[PLACINGS_ROW]);
    find_legal(grid, worker, row, job->side, worker->spare_rows[PLACINGS_ROW], legal);
    for (uint32_t column = 0; ok && column < grid->columns.size; column++) {
        if (!bitboard_any(legal[column]))
            continue;
        Scene scene;
        grid_scene(grid, row, column, &scene);
        /* After a fault the blocks have no meaning, and that fault is the one to report. */
        ok = (sorter_reserve(&reader->sorter, POINTS + 1) || FAIL_MEMORY(fault)) &&
             (read_word(job, reader, &scene, column, legal[column]) ||
              (!worker->team->failed && subtable_is_inconsistent(job->rounds.tables, fault)));
        if (column % 4 == 0)
            worker_trim(worker);
    }
    if (!worker_check(worker, ok))
        return;
    if (job->use.legal)
        ledger_add_row(job->use.legal, worker, row, legal, 0);
    if (sorter_end_row(&reader->sorter))
        keep_row(job, reader, worker, row);
}

bool read_stored(Solution *solution, Side to_move, Subtable *table, StoredUse use, Fault *fault) {
    const Team *team = solution->team;
    StoredReading job = {.rounds = {.solution = solution, .tables = table, .table_count = 1},
                         .side = to_move,
                         .use = use,
                         .file = table->distances.section ? &table->distances : &table->wdl,
                         .readers = calloc((size_t)team->size, sizeof(StoredReader *))};
    job.distances = section_longest(job.file->section) + 1;
    if (!job.readers)
        return FAIL_MEMORY(fault);
    bool ok = (!use.tally || tally_extend(use.tally, job.distances, fault)) &&
              rounds_sweep(&job.rounds, read_row, &job, &solution->stage.row, fault);
    solution->stage.row = 0;
    for (int w = 0; w < team->size; w++) {
        StoredReader *reader = job.readers[w];
        if (!reader)
            continue;
        for (size_t place = 0; ok && use.tally && place < place_count(&job); place++)
            add_to_sum(&use.tally->sums[place], reader->sums[place]);
        sorter_free(&reader->sorter);
        free(reader->sums);
        free(reader);
    }
    free((void *)job.readers);
    return ok;
}
