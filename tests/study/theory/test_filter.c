#include "tests/support/cmocka.h"

#include "board/fen.h"
#include "study/theory/calm.h"
#include "study/theory/filter.h"

#include <string.h>

static Board board_from(const char *fen) {
    Board board;
    Fault fault;
    if (!fen_read(fen, &board, &fault))
        fail_msg("%s: %s", fen, FAULT_TEXT(&fault));
    return board;
}

static void calm_means_no_check_and_nothing_to_win(void **state) {
    (void)state;
    static const struct {
        const char *fen;
        bool calm;
        const char *why;
    } rows[] = {
        {"9/4k4/4n3b/1R7/6b2/9/9/9/9/4K4 w", true, "no capture at all"},
        {"4k4/9/9/9/9/9/9/4R4/9/3K5 b", false, "check"},
        {"4k4/9/R3b4/9/9/9/9/9/9/3K5 w", false, "a loose elephant"},
        {"4k4/9/R3b4/9/9/9/9/9/9/3K5 b", false, "whoever is to move"},
        {"4k1b2/9/R3b4/9/9/9/9/9/9/3K5 w", true, "the elephants protect each other"},
        {"4k1b2/5P3/R3b4/9/9/9/9/9/9/3K5 w", false, "but not with the eye blocked"},
        {"4k4/4a4/4P4/9/9/9/9/9/9/3K5 w", true, "soldier for advisor is a trade"},
        {"4k4/4a4/4P4/9/9/9/9/9/9/4K4 w", false, "the king may not recapture"},
        {"4k4/4a4/2PC5/9/9/9/9/9/9/4K4 w", true, "the advisor is pinned"},
        {"4k4/4a4/2PC5/9/9/9/9/9/9/3K5 w", false, "advisor for cannon wins, though recaptured"},
        {"4k4/9/9/9/9/9/3n5/9/4R4/4K4 b", false, "check and a threat"},
        {"5k3/9/9/9/9/9/3n5/9/4R4/4K4 w", false, "horse for rook wins, though recaptured"},
        {"5k3/9/9/9/9/9/3n5/9/4C4/4K4 w", true, "horse for cannon is a trade"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Board board = board_from(rows[i].fen);
        for (int image = 0; image < 4; image++) {
            if (board_is_calm(&board) != rows[i].calm)
                fail_msg("%s (%s), image %d", rows[i].fen, rows[i].why, image);
            (image % 2 ? board_mirror : board_swap_sides)(&board);
        }
    }
}

static const char POSITION[] = "4k4/9/2P1b4/9/2b3P2/9/p8/9/9/3K5 w";

static void conditions_pick_out_pieces(void **state) {
    (void)state;
    static const struct {
        const char *text;
        bool holds, holds_mirrored;
    } rows[] = {
        {"P=c7", true, false},     {"P=g7", false, true},       {"P=5", true, true},
        {"P=6", false, false},     {"PP=5-7", true, true},      {"PP=7-5", true, true},
        {"PP=high", false, false}, {"PP=high,low", true, true}, {"P=bottom,home", false, false},
        {"p=high", true, true},    {"p=home", false, false},    {"p=a", true, false},
        {"p=f-i", false, true},    {"bb=c5-e7", true, false},   {"e=E7", true, true},
        {"K=d0, f0", true, true},  {" Ｐ＝ｃ７", true, false},  {"k=d", false, false},
    };
    Board board = board_from(POSITION);
    Material material = material_of(&board);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Filter filter = {0};
        assert_true(filter_add(&filter, &material, rows[i].text, NULL));
        if (filter_conditions_hold(&filter, &board, false) != rows[i].holds ||
            filter_conditions_hold(&filter, &board, true) != rows[i].holds_mirrored)
            fail_msg("%s", rows[i].text);
    }
}

static void bad_conditions_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"", "not PIECE=PLACES"},
        {"P", "not PIECE=PLACES"},
        {"=5", "not PIECE=PLACES"},
        {"Pp=5", "not PIECE=PLACES"},
        {"X\033[2J=5", "not PIECE=PLACES"},
        {"P=", "'' is no place"},
        {"P=5,", "'' is no place"},
        {"P=5-", "'5-' is no place"},
        {"P=10", "'10' is no place"},
        {"P=j5", "'j5' is no place"},
        {"P=a-5", "'a-5' is no place"},
        {"P=a5-c", "'a5-c' is no place"},
        {"B=e2", "no red elephant"},
        {"PPP=5", "too few red soldiers"},
        {"P=0-2", "can never stand there"},
        {"b=e6", "can never stand there"},
        {"P=5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,6", "longer than"},
    };
    Board board = board_from(POSITION);
    Material material = material_of(&board);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Filter filter = {0};
        Fault fault = {0};
        if (filter_add(&filter, &material, rows[i][0], &fault) ||
            !strstr(FAULT_TEXT(&fault), rows[i][1]))
            fail_msg("%s: %s", rows[i][0], FAULT_TEXT(&fault));
        assert_int_equal(fault.kind, FAULT_INPUT);
        assert_null(strchr(FAULT_TEXT(&fault), '\033'));
        assert_int_equal(filter.count, 0);
    }

    Filter filter = {0};
    for (int i = 0; i <= MAX_CONDITIONS; i++)
        assert_int_equal(filter_add(&filter, &material, "P=5", NULL), i < MAX_CONDITIONS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calm_means_no_check_and_nothing_to_win),
        cmocka_unit_test(conditions_pick_out_pieces),
        cmocka_unit_test(bad_conditions_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
