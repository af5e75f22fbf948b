/* Runs the kernels of every vector unit that this machine has. */
#include "board/scene/steps.h"
#include "gen/storage/tally.h"
#include "platform/memory.h"
#include "probe/digest.h"
#include "tests/board/boards.h"
#include "tests/support/build.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <stdlib.h>

enum { ROWS_DRAWN = 12 };

/* Each kind of lane, for each side, with attackers of each kind in the rows and in the columns, and
 * the lane's twins in both. */
static const char *const MATERIALS[] = {"KRABvKCAB", "KNCvKRB", "KCCvKNAA", "KPPBvKPP",
                                        "KNAvKNBB",  "KRPvKRP", "KPvKCCA",  "KRCvKR",
                                        "KCAvKAABB", "KNNvKAB", "KPPPvKA",  "KPPvKNN"};

typedef struct {
    const Grid *grid;
    const Kernels *kernels;
    uint32_t row;
    Side side;
    Bitboard *found;
    uint64_t *seed;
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

/* The lane takes its prey's place, so only a piece in its way can stop it. */
static void compare_lane_reach(const Question *question, WordList list) {
    const Grid *grid = question->grid;
    const int *enemies = &grid->cast.first[opponent(piece_side(grid->lane))];
    for (int prey = enemies[0] + 1; prey < enemies[1]; prey++) {
        question->kernels->find_lane_reach(grid, question->row, prey, list, question->found);
        for (uint32_t i = 0; i < list.count; i++) {
            Scene scene;
            if (!grid_scene(grid, question->row, listed_column(list.words[i]), &scene))
                continue;
            Bitboard target = geometry.point[scene.at[prey]];
            Bitboard empty = ALL_POINTS & ~scene.occupied;
            assert_same_lanes(question->found[i],
                              piece_kind(grid->lane) == CANNON
                                  ? cannon_jumps(target, empty)
                                  : quiet_sources(grid->lane, target, empty),
                              empty);
        }
    }
}

/* A whole row and most of one are asked about by classes, and a few words each for itself. */
static void compare_aggression(const Question *question) {
    WordList all = question->grid->all_columns;
    uint32_t skipped = 1 + seeded_below(question->seed, ROW_ALIGNMENT);
    WordList lists[] = {all,
                        {all.words + skipped, all.count - skipped},
                        {all.words + seeded_below(question->seed, all.count / 2), all.count / 16}};
    FOR_ROWS(i, lists) {
        compare_checks(question, lists[i]);
        compare_attacks(question, lists[i]);
        compare_lane_reach(question, lists[i]);
    }
}

/* A row of words, in which each lane is set once in 2 to the power of `halvings` times. */
static Bitboard *draw_words(const Question *question, int halvings) {
    const Grid *grid = question->grid;
    Bitboard *words = memory_aligned(64, (grid->stride + ROW_ALIGNMENT) * sizeof *words);
    for (uint32_t column = 0; column < grid->stride; column++) {
        Scene scene;
        bool is_apart =
            column < grid->columns.size && grid_scene(grid, question->row, column, &scene);
        words[column] = NO_POINTS;
        for (Point point = 0; is_apart && point < POINTS; point++)
            if (seeded_below(question->seed, 1U << halvings) == 0)
                words[column] |= geometry.point[point] & scene_placings(&scene);
    }
    return words;
}

static void compare_sifting(const Question *question) {
    const Grid *grid = question->grid;
    const Kernels *kernels = question->kernels;
    Bitboard *positions = draw_words(question, 1);
    Bitboard *won = draw_words(question, 3 + (int)seeded_below(question->seed, 4));
    for (uint32_t column = 0; column < grid->stride; column++)
        won[column] = ~won[column];
    uint32_t count = kernels->sift_whole_row(grid, question->side, question->row, won, positions,
                                             question->found);
    uint32_t listed = kernels->list_row(positions, grid->columns.size, positions);
    assert_int_equal(count, kernels->sift_within_row(grid, question->side, question->row, won,
                                                     positions, listed));
    assert_memory_equal(question->found, positions, count * sizeof *positions);
    memory_free_aligned(positions);
    memory_free_aligned(won);
}

/* Of the ways to tell twins apart, this takes the one whose lane is nearest to an edge, and then on
 * the lowest rank, and then on the left. */
static void add_if_lane_is_first(const Grid *grid, const Point at[MAX_SLOTS], Sum *sum) {
    const Point *lane = &at[grid->lane_slot];
    for (int twin = 1; twin <= grid->lane_twins; twin++)
        if (half_bit(lane[twin]) * FILES + file_of(lane[twin]) <
            half_bit(*lane) * FILES + file_of(*lane))
            return;
    uint64_t weight = 1;
    for (int slot = 0; slot < grid->cast.first[SIDES]; slot++)
        weight *= digest_piece(grid->cast.pieces[slot], at[slot]);
    sum->count++;
    sum->weight += weight;
}

static void compare_weights(const Question *question) {
    const Grid *grid = question->grid;
    Bitboard *words = draw_words(question, 3);
    WordList list = {words, question->kernels->list_row(words, grid->columns.size, words)};
    Sum expected = {0};
    for (uint32_t i = 0; i < list.count; i++)
        for (Bitboard left = bitboard_distinct(words[i]); bitboard_any(left);) {
            Scene scene;
            grid_scene(grid, question->row, listed_column(words[i]), &scene);
            scene.at[scene.lane] = bitboard_pop(&left);
            add_if_lane_is_first(grid, scene.at, &expected);
            for (int slot = 0; slot < MAX_SLOTS; slot++)
                scene.at[slot] = point_mirrored(scene.at[slot]);
            if (grid->rows.mirror[question->row] != question->row)
                add_if_lane_is_first(grid, scene.at, &expected);
        }
    Scales *scales = scales_new(grid);
    Worker worker = {.kernels = question->kernels};
    Sum found = weigh_list(scales, &worker, question->row, list);
    assert_int_equal(found.count, expected.count);
    assert_int_equal(found.weight, expected.weight);
    assert_int_equal(count_list(scales, &worker, question->row, list), expected.count);
    free(scales);
    memory_free_aligned(words);
}

static void ask_of_drawn_rows(void (*compare)(const Question *)) {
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
            uint32_t row = seeded_below(&seed, grid.rows.size);
            compare(&(Question){&grid, units[draw % unit_count], row,
                                (Side)seeded_below(&seed, SIDES), found, &seed});
        }
        memory_free_aligned(found);
        grid_free(&grid);
    }
}

static void checks_and_attacks_are_those_of_the_scenes(void **state) {
    (void)state;
    ask_of_drawn_rows(compare_aggression);
}

static void a_whole_row_is_sifted_as_its_list_is(void **state) {
    (void)state;
    ask_of_drawn_rows(compare_sifting);
}

static void a_list_weighs_as_much_as_its_positions(void **state) {
    (void)state;
    ask_of_drawn_rows(compare_weights);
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
        cmocka_unit_test(a_whole_row_is_sifted_as_its_list_is),
        cmocka_unit_test(a_list_weighs_as_much_as_its_positions),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KRAvKR"),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KRvKNB"),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KCAvKP"),
        cmocka_unit_test_prestate(every_unit_writes_the_bytes_of_the_plain_one, "KPPvKAB"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
