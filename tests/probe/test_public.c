#include "board/fen.h"
#include "probe/digest.h"
#include "probe/public/setup.h"
#include "tests/probe/sampling.h"
#include "tests/support/folders.h"

#include <stdio.h>
#include <string.h>

static const char HORSE_BEATS_ADVISOR[] = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w";

static xqtb_tables *open_folder(const char *folder) {
    xqtb_tables *tables = NULL;
    assert_int_equal(xqtb_open(&tables, &folder, 1, 16 << 20, NULL), XQTB_OK);
    return tables;
}

static xqtb_position position_from(const char *fen) {
    xqtb_position position;
    assert_int_equal(xqtb_position_from_fen(&position, fen, NULL), XQTB_OK);
    return position;
}

static xqtb_ranking rank(xqtb_tables *tables, const char *fen, const char *game,
                         xqtb_options options) {
    xqtb_move moves[16];
    size_t count = 0;
    char text[XQTB_MOVE_TEXT_SIZE];
    for (int used = 0; sscanf(game, "%4s%n", text, &used) == 1; game += used)
        assert_int_equal(xqtb_move_from_text(&moves[count++], text, NULL), XQTB_OK);
    xqtb_position start = position_from(fen);
    xqtb_ranking ranking;
    xqtb_error error;
    if (xqtb_rank_moves(tables, &start, moves, count, &options, &ranking, &error) != XQTB_OK)
        fail_msg("%s", error.message);
    return ranking;
}

/* Programs that are already built depend on every one of these. */
static void the_abi_stays(void **state) {
    (void)state;
    static const size_t ROWS[][2] = {
        {XQTB_ERROR_INPUT, 1},          {XQTB_ERROR_ILLEGAL, 2},
        {XQTB_ERROR_MISSING, 3},        {XQTB_ERROR_DAMAGED, 4},
        {XQTB_ERROR_MEMORY, 5},         {XQTB_ERROR_SYSTEM, 6},
        {sizeof(xqtb_error), 576},      {offsetof(xqtb_error, message), 48},
        {sizeof(xqtb_position), 160},   {sizeof(xqtb_info), 64},
        {sizeof(xqtb_value), 24},       {sizeof(xqtb_options), 64},
        {sizeof(xqtb_ranked_move), 32}, {offsetof(xqtb_ranking, moves), 72},
        {sizeof(xqtb_ranking), 4168},
    };
    for (size_t i = 0; i < COUNT(ROWS); i++)
        assert_int_equal(ROWS[i][0], ROWS[i][1]);
    assert_string_equal(xqtb_version(), XQTB_VERSION);
    assert_string_equal(xqtb_status_text(XQTB_ERROR_MISSING), "missing table");
    assert_string_equal(xqtb_status_text((xqtb_status)7), "unknown error");
}

static void three_forms_give_one_value(void **state) {
    Tables *own = tables_from(test_tables(), 16 << 20);
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        Board board = sample_position(&seed, i % 2 ? "KRvKAABB" : "KRvKN");
        char letters[XQTB_POINTS];
        xqtb_piece pieces[XQTB_POINTS];
        size_t count = 0;
        for (Point point = POINTS; point-- > 0;) {
            letters[point] = " ."[i % 3];
            if (board.at[point] != NO_PIECE) {
                letters[point] = piece_letter(board.at[point]);
                pieces[count++] = (xqtb_piece){letters[point], point};
            }
        }
        char fen[FEN_SIZE];
        xqtb_position forms[3] = {position_from(fen_write(&board, fen))};
        xqtb_side side = (xqtb_side)board.to_move;
        assert_int_equal(xqtb_position_from_pieces(&forms[1], pieces, count, side, NULL), XQTB_OK);
        assert_int_equal(xqtb_position_from_board(&forms[2], letters, side, NULL), XQTB_OK);
        Value want = value_of(own, &board);
        for (size_t f = 0; f < COUNT(forms); f++) {
            xqtb_result result = XQTB_DRAW;
            xqtb_value got;
            assert_int_equal(xqtb_probe_wdl(*state, &forms[f], &result, NULL), XQTB_OK);
            assert_int_equal(xqtb_probe(*state, &forms[f], &got, NULL), XQTB_OK);
            assert_int_equal(result, got.result);
            assert_true(
                values_equal((Value){(Result)result, got.dtm, got.dtc, got.dtc_by_rule}, want));
        }
    }
    tables_close(own);
}

static void bad_pieces_are_refused_with_the_cause(void **state) {
    static const struct {
        xqtb_piece third;
        xqtb_status status;
        const char *cause;
    } ROWS[] = {
        {{'R', 90}, XQTB_ERROR_INPUT, "off the board"},
        {{'Q', 0}, XQTB_ERROR_INPUT, "not a piece letter"},
        {{(char)0xe8, 0}, XQTB_ERROR_INPUT, "not a piece letter"},
        {{'R', 3}, XQTB_ERROR_ILLEGAL, "two pieces stand on d0"},
        {{'a', 67}, XQTB_ERROR_ILLEGAL, "black advisor on e7"},
        {{'K', 5}, XQTB_ERROR_ILLEGAL, "2 kings"},
        {{'R', 4}, XQTB_ERROR_ILLEGAL, "black is in check"},
    };
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        xqtb_piece pieces[] = {{'K', 3}, {'k', 85}, ROWS[i].third};
        xqtb_position position = position_from(HORSE_BEATS_ADVISOR);
        xqtb_error error;
        assert_int_equal(xqtb_position_from_pieces(&position, pieces, 3, XQTB_RED, &error),
                         ROWS[i].status);
        assert_int_equal(error.status, ROWS[i].status);
        if (!strstr(error.message, ROWS[i].cause))
            fail_msg("%s", error.message);
        xqtb_result result = XQTB_DRAW;
        assert_int_equal(xqtb_probe_wdl(*state, &position, &result, NULL), XQTB_ERROR_INPUT);
        assert_int_equal(xqtb_available(*state, &position), 0);
    }
    char crowded[XQTB_POINTS];
    memset(crowded, 'r', sizeof crowded);
    xqtb_position position;
    assert_int_equal(xqtb_position_from_board(&position, crowded, XQTB_RED, NULL),
                     XQTB_ERROR_ILLEGAL);
}

static void the_quick_set_up_accepts_just_the_legal(void **state) {
    (void)state;
    static const char LETTERS[] = "KkRrNnCcPPPPppppAaBbHe";
    uint64_t seed = 3;
    int legal = 0;
    for (int i = 0; i < 100000; i++) {
        Side to_move = (Side)(i % 2);
        Board want;
        board_clear(&want, to_move);
        xqtb_piece pieces[15];
        size_t count = 1 + sample_below(&seed, COUNT(pieces));
        size_t choices = i % 5 ? COUNT(LETTERS) - 1 : 3;
        for (size_t p = 0; p < count; p++) {
            /* Mostly two kings and pieces on their own points, so that many are nearly legal. */
            bool king = p < SIDES && sample_below(&seed, 20);
            char letter = LETTERS[king ? p : SIDES + sample_below(&seed, choices - SIDES)];
            if (sample_below(&seed, 50) == 0)
                letter = LETTERS[p % SIDES];
            Point point = 0;
            do
                point = (Point)sample_below(&seed, POINTS);
            while (want.at[point] ||
                   (!piece_fits(piece_read(letter), point) && sample_below(&seed, 200)));
            pieces[p] = (xqtb_piece){letter, point};
            board_put(&want, piece_read(letter), point);
        }
        Board got;
        bool accepted = board_set_up_quickly(&got, pieces, count, to_move);
        assert_int_equal(accepted, board_is_legal(&want, NULL));
        assert_true(!accepted ||
                    (board_equals(&got, &want) && digest_position(&got) == digest_position(&want) &&
                     got.at[got.points[BLACK][0]] == piece_of(BLACK, KING)));
        legal += accepted;
    }
    assert_in_range(legal, 5000, 95000);
}

static void bad_arguments_are_refused(void **state) {
    xqtb_position good = position_from(HORSE_BEATS_ADVISOR);
    xqtb_position bad = {0};
    xqtb_tables *tables = NULL;
    const char *no_folder = NULL;
    xqtb_piece kings[] = {{'K', 3}, {'k', 85}};
    xqtb_options later = {.reserved[11] = 1};
    xqtb_options later_flag = {.flags = 2 * XQTB_RANK_WITHIN_LIMIT};
    xqtb_options no_metric = {.metric = XQTB_METRIC_WDL};
    xqtb_value value;
    xqtb_ranking ranking;
    xqtb_move move;
    const xqtb_status statuses[] = {
        xqtb_open(NULL, NULL, 0, 0, NULL),
        xqtb_open(&tables, NULL, 1, 0, NULL),
        xqtb_open(&tables, &no_folder, 1, 0, NULL),
        xqtb_position_from_fen(&bad, "3ak4/9 w", NULL),
        xqtb_position_from_fen(&bad, NULL, NULL),
        xqtb_position_from_board(&bad, NULL, XQTB_RED, NULL),
        xqtb_position_from_pieces(NULL, kings, 2, XQTB_RED, NULL),
        xqtb_position_from_pieces(&bad, kings, 2, (xqtb_side)2, NULL),
        xqtb_move_from_text(&move, "j1j2", NULL),
        xqtb_play(&bad, (xqtb_move){4, 5}, NULL),
        xqtb_probe_wdl(NULL, &good, &value.result, NULL),
        xqtb_probe_wdl(*state, &good, NULL, NULL),
        xqtb_probe(*state, NULL, &value, NULL),
        xqtb_rank_moves(*state, &bad, NULL, 0, NULL, &ranking, NULL),
        xqtb_rank_moves(*state, &good, NULL, 1, NULL, &ranking, NULL),
        xqtb_rank_moves(*state, &good, NULL, 0, &later, &ranking, NULL),
        xqtb_rank_moves(*state, &good, NULL, 0, &later_flag, &ranking, NULL),
        xqtb_rank_moves(*state, &good, NULL, 0, &no_metric, &ranking, NULL),
    };
    for (size_t i = 0; i < COUNT(statuses); i++)
        if (statuses[i] != XQTB_ERROR_INPUT)
            fail_msg("call %zu gave %s", i, xqtb_status_text(statuses[i]));
    move = (xqtb_move){200, 5};
    assert_int_equal(xqtb_rank_moves(*state, &good, &move, 1, NULL, &ranking, NULL),
                     XQTB_ERROR_ILLEGAL);
    assert_int_equal(ranking.count, 0);
    assert_string_equal(xqtb_move_text(move, (char[XQTB_MOVE_TEXT_SIZE]){'x'}), "");
    assert_int_equal(xqtb_open(&tables, NULL, 0, SIZE_MAX, NULL), XQTB_ERROR_MEMORY);
    assert_null(tables);
    xqtb_close(NULL);
}

static void presence_and_failures_name_the_table(void **state) {
    (void)state;
    char *folder = folder_with("KRvKAABB.wdl KRvKN.wdl KRvKN.dtc KNPvKA.dtm");
    write_whole_file(folder, "KNvKA.wdl", "junk", 4);
    xqtb_tables *tables = open_folder(folder);
    xqtb_info info = xqtb_get_info(tables);
    assert_true(info.materials == 3 && info.max_pieces == 7 && info.max_attackers == 2);
    assert_int_equal(xqtb_material_available(tables, "KNvKR"), XQTB_HAS_WDL | XQTB_HAS_DTC);
    assert_int_equal(xqtb_material_available(tables, "KRvKC"), 0);
    assert_int_equal(xqtb_material_available(tables, "rook"), 0);

    xqtb_position position = position_from(HORSE_BEATS_ADVISOR);
    xqtb_result result = XQTB_DRAW;
    xqtb_error error;
    assert_int_equal(xqtb_available(tables, &position), XQTB_HAS_WDL);
    assert_int_equal(xqtb_probe_wdl(tables, &position, &result, &error), XQTB_ERROR_DAMAGED);
    assert_string_equal(error.table, "KNvKA");
    assert_non_null(strstr(error.message, "KNvKA.wdl"));

    position = position_from("3rk4/9/9/9/9/9/9/9/9/5K3 w");
    assert_int_equal(xqtb_probe_wdl(tables, &position, &result, &error), XQTB_ERROR_MISSING);
    assert_string_equal(error.table, "KRvK");
    xqtb_close(tables);
    scratch_remove(folder);
}

static void playing_counts_quiet_plies(void **state) {
    (void)state;
    xqtb_position position = position_from("9/1R7/1n1k5/9/9/9/9/5K3/9/9 b - - 17 40");
    xqtb_move moves[XQTB_MAX_MOVES];
    assert_int_equal(xqtb_legal_moves(&position, moves), 5);
    assert_int_equal(xqtb_play(&position, (xqtb_move){73, 64}, NULL), XQTB_ERROR_ILLEGAL);
    assert_int_equal(xqtb_play(&position, (xqtb_move){66, 67}, NULL), XQTB_OK);
    assert_int_equal(position.quiet_plies, 18);
    assert_int_equal(xqtb_play(&position, (xqtb_move){73, 64}, NULL), XQTB_OK);
    assert_int_equal(position.quiet_plies, 0);
}

static void the_move_limit_is_reported(void **state) {
    /* The DTC is 25. */
    static const struct {
        const char *fen;
        int32_t limit, left;
        bool too_late;
    } ROWS[] = {
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w", 0, 120, false},
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w - - 95 70", 0, 25, false},
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w - - 96 70", 0, 24, true},
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w - - 130 70", 0, 0, true},
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w - - 130 70", XQTB_NO_MOVE_LIMIT, XQTB_NO_MOVE_LIMIT, false},
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w", 20, 20, true},
    };
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        xqtb_options options = {.move_limit = ROWS[i].limit};
        xqtb_ranking ranking = rank(*state, ROWS[i].fen, "", options);
        assert_int_equal(ranking.metric, XQTB_METRIC_DTC);
        assert_int_equal(ranking.plies_left, ROWS[i].left);
        assert_int_equal(ranking.too_late, ROWS[i].too_late);
        assert_int_equal((ranking.moves[0].flags & XQTB_MOVE_TOO_LATE) != 0, ROWS[i].too_late);
    }
    const char *fen = "9/1R7/1n1k5/9/9/9/9/5K3/9/9 b - - 17 40";
    assert_int_equal(rank(*state, fen, "d7e7", (xqtb_options){0}).plies_left, 102);
    assert_int_equal(rank(*state, fen, "d7e7 b8b7", (xqtb_options){0}).plies_left, 120);
}

static void a_lost_side_gives_up_a_banned_move(void **state) {
    xqtb_position start = position_from("9/4k4/7R1/9/9/9/9/9/5K1p1/4n4 b");
    xqtb_move game[400];
    xqtb_ranking ranking;
    size_t plies = 0;
    int demoted = 0;
    for (; plies < COUNT(game); plies++) {
        assert_int_equal(xqtb_rank_moves(*state, &start, game, plies, NULL, &ranking, NULL),
                         XQTB_OK);
        if (ranking.count == 0 || ranking.moves[0].flags & XQTB_MOVE_BANNED)
            break;
        demoted += (ranking.moves[ranking.count - 1].flags & XQTB_MOVE_BANNED) != 0;
        game[plies] = ranking.moves[0].move;
    }
    assert_true(demoted > 0 && ranking.count == 0 && plies % 2 == 1);
}

static int set_up(void **state) {
    *state = open_folder(test_tables());
    return 0;
}

static int tear_down(void **state) {
    xqtb_close(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_abi_stays),
        cmocka_unit_test(three_forms_give_one_value),
        cmocka_unit_test(bad_pieces_are_refused_with_the_cause),
        cmocka_unit_test(the_quick_set_up_accepts_just_the_legal),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(presence_and_failures_name_the_table),
        cmocka_unit_test(playing_counts_quiet_plies),
        cmocka_unit_test(the_move_limit_is_reported),
        cmocka_unit_test(a_lost_side_gives_up_a_banned_move),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
