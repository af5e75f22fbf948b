#include "tests/board/boards.h"
#include "tests/support/cmocka.h"

#include <string.h>

#define PLACED "3ak1b2/9/9/9/9/4N4/9/9/9/4K4"

static void every_form_reads_as_the_clean_one(void **state) {
    (void)state;
    static const struct {
        const char *text, *clean;
        unsigned plies;
    } rows[] = {
        {PLACED, PLACED " w", 0},
        {PLACED " r", PLACED " w", 0},
        {PLACED " B", PLACED " b", 0},
        {PLACED " b - -", PLACED " b", 0},
        {PLACED " w - - 117 80", PLACED " w", 117},
        {PLACED " b 5 9", PLACED " b", 5},
        {PLACED " - - 3 1", PLACED " w", 3},
        {" \t" PLACED "  b\r\n", PLACED " b", 0},
        {"3ak1e2/9/9/9/9/4H4/9/9/9/4K4 w", PLACED " w", 0},
        {"111ak1b11/9/9/9/9/4N4/9/9/45/4K4 w", PLACED " w", 0},
    };
    FOR_ROWS(i, rows) {
        Board board;
        unsigned plies = 1;
        char fen[FEN_SIZE];
        assert_true(fen_read_counted(rows[i].text, &board, &plies, NULL));
        assert_string_equal(fen_write(&board, fen), rows[i].clean);
        assert_int_equal(plies, rows[i].plies);
    }
}

static void assert_refused(const char *text, FaultKind kind, const char *cause) {
    Board board;
    Fault fault;
    assert_false(fen_read(text, &board, &fault));
    if (fault.kind != kind || !strstr(FAULT_TEXT(&fault), cause))
        fail_msg("%s: expected \"%s\", got \"%s\"", text, cause, FAULT_TEXT(&fault));
}

static void bad_text_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {" ", "empty"},
        {"hello", "has 1 rank, not 10"},
        {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "has 8 ranks"},
        {PLACED "/ w", "has 11 ranks"},
        {"4k4/9/8/9/9/9/9/9/9/3K5 w", "rank 7 of the FEN has 8 points"},
        {"4k4/9/9/9/9/9/9/9/9/3K5RRR w", "rank 0 of the FEN has 12 points"},
        {"4k4//9/9/9/9/9/9/9/3K5 w", "rank 8 of the FEN has 0 points"},
        {"4k4/9/9/4Q4/9/9/9/9/9/3K5 w", "'Q' on rank 6"},
        {"4k4/9/9/09/9/9/9/9/9/3K5 w", "'0' on rank 6"},
        {"4k4/9/9/4\x1b/9/9/9/9/9/3K5 w", "byte 0x1b on rank 6"},
        {PLACED " x", "\"x\" in the FEN: the side to move is w, r or b"},
        {PLACED " w\x1b[2J", "\"w?[2J\""},
        {PLACED " w KQ - 0 1", "\"KQ\""},
        {PLACED " w - - 0 1 2", "\"2\""},
        {PLACED " w - - -1 1", "\"-1\""},
        {PLACED " w - - 99999999999 1", "too large"},
    };
    FOR_ROWS(i, rows) {
        assert_refused(rows[i][0], FAULT_INPUT, rows[i][1]);
    }
}

static void illegal_positions_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"9/9/9/9/9/9/9/9/9/3K5", "black has no king"},
        {"4k4/9/9/9/9/9/9/9/9/3A5", "red has no king"},
        {"4k4/9/9/9/9/9/9/9/3K5/3K5", "red has 2 kings"},
        {"4k4/9/9/9/9/9/9/RRR6/9/3K5", "red has 3 rooks"},
        {"4k4/9/9/9/9/pppppp3/9/9/9/3K5", "black has 6 soldiers"},
        {"4k4/9/9/9/9/9/PPPPPPPPP/PPPPPPPPP/9/3K5", "red has more than 16 pieces"},
        {"4k4/9/9/9/9/9/3K5/9/9/9", "red king on d3: outside the palace"},
        {"4k4/9/4a4/9/9/9/9/9/9/3K5", "black advisor on e7: not an advisor point"},
        {"4k4/9/9/4B4/9/9/9/9/9/3K5", "red elephant on e6: not an elephant point"},
        {"4k4/9/9/9/9/9/1P7/9/9/3K5", "red soldier on b3"},
        {"4k4/9/p8/9/9/9/9/9/9/3K5", "black soldier on a7"},
        {"4k4/9/9/9/9/2P6/2P6/9/9/3K5", "two red soldiers on file c"},
        {"4k4/9/9/9/9/9/9/9/9/4K4", "the kings face each other on file e"},
        {"4k4/9/9/9/4R4/9/9/9/9/3K5 w", "black is in check, but it is red's move"},
    };
    FOR_ROWS(i, rows) {
        assert_refused(rows[i][0], FAULT_ILLEGAL, rows[i][1]);
    }
}

static void what_is_written_reads_back(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 2000; trial++) {
        Board board = seeded_board(&seed, 2 + trial % 31);
        char text[FEN_SIZE];
        Board read = parsed_board(fen_write(&board, text));
        assert_true(board_equals(&read, &board));
        Move move = {(Point)seeded_below(&seed, POINTS), (Point)seeded_below(&seed, POINTS)};
        assert_true(move_equals(parsed_move(move_write(move, text)), move));
    }
}

static void moves_are_read_in_two_forms_only(void **state) {
    (void)state;
    assert_true(move_equals(parsed_move("H2-E2"), (Move){point_at(7, 2), point_at(4, 2)}));
    static const char *const rows[] = {"",     "h",     "h2",     "h2-", "h2e",
                                       "j2e2", "h2e22", "h2--e2", "2h2e"};
    FOR_ROWS(i, rows) {
        Move move;
        assert_false(move_read(rows[i], &move));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_reads_as_the_clean_one),
        cmocka_unit_test(bad_text_is_refused_with_its_cause),
        cmocka_unit_test(illegal_positions_are_refused_with_their_cause),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(moves_are_read_in_two_forms_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
