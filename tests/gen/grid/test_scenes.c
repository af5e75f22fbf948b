/* Holds the word-parallel answers against board/, on materials too large for the oracle. */
#include "board/offence.h"
#include "board/scene/targets.h"
#include "gen/grid/grid.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"

enum { DRAWS = 4000 };

static const char *const MATERIALS[] = {"KRABvKCAB", "KNCvKRB", "KCCvKNAA", "KPPBvKPP",
                                        "KNAvKNBB",  "KRPvKRP", "KPvKCCA"};

typedef void Comparison(const Scene *scene, const Board *board, Point lane);

static Point point_of(const Scene *scene, int slot, Point lane) {
    return slot == scene->lane ? lane : scene->at[slot];
}

static void compare_on_legal_positions(Comparison *compare) {
    uint64_t seed = 1;
    FOR_ROWS(m, MATERIALS) {
        Material material;
        Grid grid;
        assert_true(material_read(MATERIALS[m], &material, NULL));
        assert_true(grid_plan(&grid, &material, NULL) && grid_build(&grid, NULL));
        for (int draw = 0; draw < DRAWS; draw++) {
            Cell cell = {seeded_below(&seed, grid.rows.size),
                         seeded_below(&seed, grid.columns.size),
                         (Point)seeded_below(&seed, POINTS)};
            Scene scene;
            if (!grid_scene(&grid, cell.row, cell.column, &scene) ||
                bitboard_has(scene.occupied, cell.lane))
                continue;
            Board board;
            Side side = (Side)(draw % SIDES);
            grid_board(&grid, cell, side, &board);
            Bitboard legal = scene_placings(&scene) & ~scene_checks(&scene, opponent(side));
            assert_int_equal(bitboard_has(legal, cell.lane), board_is_legal(&board, NULL));
            if (bitboard_has(legal, cell.lane))
                compare(&scene, &board, cell.lane);
        }
        grid_free(&grid);
    }
}

static void compare_captures(const Scene *scene, const Board *board, Point lane) {
    const int *first = scene->cast->first;
    Side enemy = opponent((Side)board->to_move);
    for (int hunter = first[board->to_move]; hunter < first[board->to_move + 1]; hunter++)
        for (int prey = first[enemy] + 1; prey < first[enemy + 1]; prey++) {
            Scene after;
            bool captures = scene_may_capture(scene, hunter, prey) &&
                            bitboard_has(scene_capture(scene, hunter, prey, &after), lane);
            Move move = {point_of(scene, hunter, lane), point_of(scene, prey, lane)};
            assert_int_equal(captures, board_allows(board, move));
        }
}

static void compare_threats(const Scene *scene, const Board *board, Point lane) {
    for (Side side = RED; side <= BLACK; side++) {
        Side enemy = opponent(side);
        const int *first = scene->cast->first;
        for (int hunter = first[side] + 1; hunter < first[side + 1]; hunter++)
            for (int prey = first[enemy] + 1; prey < first[enemy + 1]; prey++) {
                bool threatens = board_threatens(board, point_of(scene, hunter, lane),
                                                 point_of(scene, prey, lane));
                assert_int_equal(threatens,
                                 piece_kind(scene->cast->pieces[hunter]) != SOLDIER &&
                                     bitboard_has(scene_threat(scene, hunter, prey), lane));
                assert_true(!threatens || bitboard_has(scene_attacks(scene, side), lane));
            }
    }
}

static void compare_lane_moves(const Scene *scene, const Board *board, Point lane) {
    Bitboard empty = ALL_POINTS & ~scene->occupied;
    Piece piece = board->at[lane];
    for (int point = 0; point < POINTS; point++) {
        Point to = (Point)point;
        if (board->at[to] != NO_PIECE)
            continue;
        bool reaches = board_reaches(board, (Move){lane, to});
        assert_int_equal(bitboard_has(quiet_targets(piece, lane, empty), to), reaches);
        assert_int_equal(bitboard_has(quiet_sources(piece, bitboard_of(to), empty), lane), reaches);
    }
}

static void captures_agree_with_the_board(void **state) {
    (void)state;
    compare_on_legal_positions(compare_captures);
}

static void threats_agree_with_the_board(void **state) {
    (void)state;
    compare_on_legal_positions(compare_threats);
}

static void lane_moves_agree_with_the_board(void **state) {
    (void)state;
    compare_on_legal_positions(compare_lane_moves);
}

static void a_point_survives_mirroring_and_turning(void **state) {
    (void)state;
    for (int number = 0; number < POINTS; number++) {
        Point point = (Point)number;
        Bitboard mirrored = bitboard_distinct(bitboard_mirrored(bitboard_of(point)));
        Bitboard turned = bitboard_distinct(bitboard_turned(bitboard_of(point)));
        assert_int_equal(bitboard_count(bitboard_of(point)), 1);
        assert_int_equal(bitboard_pop(&mirrored), point_mirrored(point));
        assert_int_equal(bitboard_pop(&turned), point_seen_by(BLACK, point));
        assert_false(bitboard_any(mirrored | turned));
    }
}

static void note_if_wanted(void *wanted, uint32_t place) {
    if (place == *(uint32_t *)wanted)
        *(uint32_t *)wanted = NO_PLACE;
}

/* A horse's move and a soldier's may have no way back. */
static void each_row_is_a_source_of_those_that_it_leads_to(void **state) {
    (void)state;
    static const char *const WITH_ONE_WAYS[] = {"KNNvKCA", "KNAvKRBB", "KNPvKAABB", "KPPBvKPA"};
    FOR_ROWS(m, WITH_ONE_WAYS) {
        Material material;
        Grid grid;
        assert_true(material_read(WITH_ONE_WAYS[m], &material, NULL));
        assert_true(grid_plan(&grid, &material, NULL) && grid_build(&grid, NULL));
        for (uint32_t row = 0; row < grid.rows.size; row++)
            for (Side side = RED; side <= BLACK; side++)
                FOR_MOVES (move, &grid.rows, side, row) {
                    uint32_t wanted = row;
                    axis_visit_sources(&grid.rows, side, move->target.place, note_if_wanted,
                                       &wanted);
                    assert_int_equal(wanted, NO_PLACE);
                }
        grid_free(&grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_is_a_source_of_those_that_it_leads_to),
        cmocka_unit_test(captures_agree_with_the_board),
        cmocka_unit_test(threats_agree_with_the_board),
        cmocka_unit_test(lane_moves_agree_with_the_board),
        cmocka_unit_test(a_point_survives_mirroring_and_turning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
