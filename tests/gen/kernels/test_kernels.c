/* Runs the kernels of every vector unit that this machine has. */
#include "platform/memory.h"
#include "tests/board/boards.h"
#include "tests/support/build.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

enum { ROWS_DRAWN = 12 };

/* Each kind of lane, for each side, with attackers of each kind in the rows and in the columns. */
static const char *const MATERIALS[] = {"KRABvKCAB", "KNCvKRB", "KCCvKNAA", "KPPBvKPP", "KNAvKNBB",
                                        "KRPvKRP",   "KPvKCCA", "KRCvKR",   "KCAvKAABB"};

typedef struct {
    const Grid *grid;
    const Kernels *kernels;
    uint32_t row;
    Side side;
    Bitboard *found;
} Question;

static void assert_same_lanes(Bitboard found, Bitboard expected, Bitboard lanes) {
    assert_false(bitboard_any((found ^ expected) & lanes));
}

static void compare_checks(const Question *question, WordList list) {
    const Grid *grid = question->grid;
    question->kernels->find_checks(grid, question->row, question->side, NO_SLOT, list,
                                   question->found);
    for (uint32_t i = 0; i < list.count; i++) {
        Scene scene;
        if (grid_scene(grid, question->row, listed_column(list.words[i]), &scene))
            assert_same_lanes(question->found[i], scene_checks(&scene, question->side),
                              scene_placings(&scene));
    }
}

static void compare_attacks(const Question *question, WordList list) {
    const Grid *grid = question->grid;
    question->kernels->find_attacks(grid, question->row, question->side, list, question->found);
    for (uint32_t i = 0; i < list.count; i++) {
        Scene scene;
        if (grid_scene(grid, question->row, listed_column(list.words[i]), &scene))
            assert_same_lanes(question->found[i], ALL_POINTS,
                              scene_attacks(&scene, question->side) & scene_placings(&scene));
    }
}

static void checks_and_attacks_are_those_of_the_scenes(void **state) {
    (void)state;
    const Kernels *units[MOST_UNITS + 1];
    int unit_count = kernels_to_test(units);
    uint64_t seed = 1;
    FOR_ROWS(m, MATERIALS) {
        Material material;
        Grid grid;
        assert_true(material_read(MATERIALS[m], &material, NULL));
        assert_true(grid_plan(&grid, &material, NULL) && grid_build(&grid, NULL));
        Bitboard *found = memory_aligned(64, (grid.stride + ROW_ALIGNMENT) * sizeof *found);
        for (int draw = 0; draw < ROWS_DRAWN * unit_count; draw++) {
            Question question = {&grid, units[draw % unit_count],
                                 seeded_below(&seed, grid.rows.size),
                                 (Side)seeded_below(&seed, SIDES), found};
            uint32_t skipped = seeded_below(&seed, ROW_ALIGNMENT);
            WordList list = {grid.all_columns.words + skipped, grid.columns.size - skipped};
            compare_checks(&question, list);
            compare_attacks(&question, list);
        }
        memory_free_aligned(found);
        grid_free(&grid);
    }
}

static void every_unit_writes_the_bytes_of_the_plain_one(void **state) {
    const char *name = *state;
    Material material;
    assert_true(material_read(name, &material, NULL));
    const Kernels *units[MOST_UNITS + 1];
    int unit_count = kernels_to_test(units);
    char *plain = scratch_new();
    build_with_sub_tables(&material, plain, WITHOUT_WINS, &KERNELS_PLAIN);
    for (int unit = 1; unit < unit_count; unit++) {
        char *folder = scratch_new();
        print_message("%s\n", units[unit]->name);
        build_with_sub_tables(&material, folder, unit % 2 ? CRAMPED : WITHOUT_WINS, units[unit]);
        assert_same_files(name, folder, plain);
        scratch_remove(folder);
    }
    scratch_remove(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(checks_and_attacks_are_those_of_the_scenes),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KRAvKR"),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KRvKNB"),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KCAvKP"),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KPPvKAB"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
