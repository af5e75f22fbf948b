/* No small table has enough different distances to need a second layer, so this makes some up. */
#include "gen/input/lookup.h"
#include "gen/output/writer.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <stdlib.h>

enum { DISTANCES = 700 };

/* The same for a position and its mirror image. */
static uint32_t made_up_distance(const Scene *scene, Point lane) {
    uint32_t mix = (uint32_t)half_bit(lane);
    for (int slot = 0; slot < scene->cast->first[SIDES]; slot++)
        mix = mix * 53 + (slot == scene->lane ? 0 : (uint32_t)half_bit(scene->at[slot]));
    return 2 * (mix % DISTANCES);
}

static void lose_every_position(void *context, Worker *worker, uint32_t row) {
    Solver *solver = context;
    for (uint32_t distance = 0; distance < 2 * DISTANCES; distance += 2) {
        for (uint32_t column = 0; column < solver->grid.columns.size; column++) {
            Scene scene;
            Bitboard lanes = NO_POINTS;
            Bitboard legal = grid_legal(&solver->grid, row, column, BLACK, &scene);
            for (Bitboard left = bitboard_distinct(legal); bitboard_any(left);) {
                Point lane = bitboard_pop(&left);
                lanes |= made_up_distance(&scene, lane) == distance ? bitboard_of(lane) : NO_POINTS;
            }
            worker_emit(worker, column, lanes);
        }
        Run run = worker_finish_run(worker);
        add_to_sum(&solver->tallies[BLACK].sums[tally_place(LOST, distance)],
                   weigh_run(solver->scales, worker, row, run));
        worker_record(worker, &solver->decided[BLACK][LOST], row, run, distance);
        worker_mark_run(worker, run);
    }
    worker_record(worker, &solver->results[BLACK][LOST], row,
                  worker_marks_to_run(worker, solver->grid.columns.size), TIER_PLAIN);
    for (Side side = RED; side <= BLACK; side++) {
        for (uint32_t column = 0; column < solver->grid.columns.size; column++)
            worker_emit(worker, column, grid_legal(&solver->grid, row, column, side, &(Scene){0}));
        worker_record(worker, &solver->legal[side], row, worker_finish_run(worker), 0);
    }
}

static void write_files(Solver *solver, const char *folder) {
    for (TableKind kind = TABLE_WDL; kind <= TABLE_DTM; kind++) {
        Outfile file;
        assert_true(
            outfile_open(&file, folder, &solver->grid.material, table_kind_name(kind), NULL));
        assert_true(write_table(solver, kind, &file, (WriteProgress){0}, NULL));
        assert_true(outfile_publish(&file, NULL));
        outfile_close(&file);
    }
}

static void assert_word_reads_back(SubtableLookup *lookup, const Scene *scene, Bitboard legal) {
    Portion portions[POINTS + 1];
    lookup_scene(lookup, scene, legal);
    int count = lookup_values(lookup, &lookup->table->dtm, legal, portions);
    for (int i = 0; i < count; i++) {
        legal ^= portions[i].lanes;
        for (Bitboard left = bitboard_distinct(portions[i].lanes); bitboard_any(left);)
            assert_int_equal(portions[i].symbol->distance,
                             made_up_distance(scene, bitboard_pop(&left)));
    }
    assert_false(bitboard_any(legal));
}

static void hundreds_of_distances_read_back(void **state) {
    (void)state;
    char *folder = scratch_new();
    const char *folders[] = {folder};
    Workspace *workspace = workspace_new(0, folder);
    Solver solver = {0};
    Material material;
    assert_true(material_read("KNvK", &material, NULL));
    assert_true(grid_plan(&solver.grid, &material, NULL) &&
                solver_init(&solver, NULL, workspace, (Store){0}, NULL) &&
                tally_extend(&solver.tallies[BLACK], 2 * DISTANCES, NULL));
    solver_sweep(&solver, lose_every_position, &solver, grid_all_rows(&solver.grid));
    write_files(&solver, folder);

    Subtable table;
    Fault fault;
    if (!subtable_open(&table, &material, BLACK, &solver.grid.cast,
                       &(SubtableSource){folders, 1, folder, true}, &fault))
        fail_msg("%s", fault.text);
    assert_int_equal(table.dtm.section->layers, 2);
    Bitboard bins[DISTANCES] = {0};
    Arena blocks = {.workspace = workspace};
    SubtableLookup lookup = {
        .table = &table, .decoder = {solver.team.workers, &blocks}, .bins = bins};
    for (uint32_t row = 0; row < solver.grid.rows.size; row++)
        for (uint32_t column = 0; column < solver.grid.columns.size; column++) {
            Scene scene;
            Bitboard legal = grid_legal(&solver.grid, row, column, BLACK, &scene);
            if (bitboard_any(legal))
                assert_word_reads_back(&lookup, &scene, legal);
        }
    arena_clear(&blocks);
    subtable_free(&table);
    solver_free(&solver);
    workspace_free(workspace);
    scratch_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hundreds_of_distances_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
