/* No small table has enough different distances to need a second layer, so this makes some up. */
#include "gen/input/lookup.h"
#include "gen/output/writer.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <stdlib.h>

enum { DISTANCES = 700 };

static Bitboard legal_lanes(const Grid *grid, uint32_t row, uint32_t column, Side to_move,
                            Scene *scene) {
    return grid_scene(grid, row, column, scene)
               ? scene_placings(scene) & ~scene_checks(scene, opponent(to_move))
               : NO_POINTS;
}

/* The same for a position and its mirror image. */
static uint32_t made_up_distance(const Scene *scene, Point lane) {
    uint32_t mix = (uint32_t)half_bit(lane);
    for (int slot = 0; slot < scene->cast->first[SIDES]; slot++)
        mix = mix * 53 + (slot == scene->lane ? 0 : (uint32_t)half_bit(scene->at[slot]));
    return 2 * (mix % DISTANCES);
}

static void lose_every_position(void *context, Worker *worker, uint32_t row) {
    Solution *solution = context;
    for (uint32_t distance = 0; distance < 2 * DISTANCES; distance += 2) {
        for (uint32_t column = 0; column < solution->grid.columns.size; column++) {
            Scene scene;
            Bitboard lanes = NO_POINTS;
            Bitboard legal = legal_lanes(&solution->grid, row, column, BLACK, &scene);
            for (Bitboard left = bitboard_distinct(legal); bitboard_any(left);) {
                Point lane = bitboard_pop(&left);
                lanes |= made_up_distance(&scene, lane) == distance ? bitboard_of(lane) : NO_POINTS;
            }
            worker_draft(worker, column, lanes);
        }
        WordList list = worker_finish_draft(worker);
        add_to_sum(&solution->tallies[BLACK].sums[tally_place(LOST, distance)],
                   weigh_list(solution->scales, worker, row, list));
        ledger_add(&solution->decided[BLACK][LOST], worker, row, list, distance);
        worker_mark_list(worker, &solution->grid, list);
    }
    ledger_add(&solution->results[BLACK][LOST], worker, row,
               worker_draft_marks(worker, solution->grid.columns.size), TIER_PLAIN);
    for (Side side = RED; side <= BLACK; side++) {
        for (uint32_t column = 0; column < solution->grid.columns.size; column++)
            worker_draft(worker, column,
                         legal_lanes(&solution->grid, row, column, side, &(Scene){0}));
        ledger_add(&solution->legal[side], worker, row, worker_finish_draft(worker), 0);
    }
}

static void write_files(Solution *solution, const char *folder) {
    for (TableKind kind = TABLE_WDL; kind <= TABLE_DTM; kind++) {
        Outfile file;
        assert_true(
            outfile_open(&file, folder, &solution->grid.material, table_kind_name(kind), NULL));
        assert_true(write_table(solution, &(WriteJob){.kind = kind, .file = &file}, NULL));
        assert_true(outfile_publish(&file, NULL));
        outfile_close(&file);
    }
}

static void assert_word_reads_back(SubtableLookup *lookup, const Scene *scene, Bitboard legal) {
    Portion portions[POINTS + 1];
    lookup_scene(lookup, scene);
    int count = lookup_values(lookup, &lookup->table->distances, legal, portions);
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
    Material material;
    assert_true(material_read("KNvK", &material, NULL));
    Team team;
    assert_true(team_init(&team, 1, NULL, workspace, NULL));
    Solution *solution = solution_new(&material, &team, (Store){0}, NULL);
    assert_true(solution && tally_extend(&solution->tallies[BLACK], 2 * DISTANCES, NULL));
    solution_sweep(solution, lose_every_position, solution, grid_all_rows(&solution->grid));
    write_files(solution, folder);

    Subtable table;
    Fault fault;
    if (!subtable_open(&table, &material, BLACK, &solution->grid.cast,
                       &(SubtableSource){folders, 1, folder, TABLE_DTM, NULL}, &fault))
        fail_msg("%s", FAULT_TEXT(&fault));
    assert_int_equal(table.distances.section->layers, 2);
    static RecentRows recent;
    Arena blocks = {.workspace = workspace};
    BlockDecoder *tools = NULL;
    SubtableLookup lookup = {
        .table = &table, .decoder = {team.workers, &blocks, &tools}, .recent = &recent};
    for (uint32_t row = 0; row < solution->grid.rows.size; row++)
        for (uint32_t column = 0; column < solution->grid.columns.size; column++) {
            Scene scene;
            Bitboard legal = legal_lanes(&solution->grid, row, column, BLACK, &scene);
            if (bitboard_any(legal))
                assert_word_reads_back(&lookup, &scene, legal);
        }
    arena_clear(&blocks);
    subtable_free(&table);
    solution_free(solution);
    block_decoder_free(tools);
    team_free(&team);
    workspace_free(workspace);
    scratch_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hundreds_of_distances_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
