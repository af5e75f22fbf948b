#include "board/fen.h"
#include "board/notation/position.h"
#include "tests/board/notation/one_move.h"
#include "tests/support/cmocka.h"

#include <stdlib.h>
#include <string.h>

#define BLACK_OPENS "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b"
#define PAIRS "5k3/9/9/9/9/2B6/R6N1/3A4C/R6NC/2BAK4 w"
#define THREE "5k3/9/2P6/2P6/2P6/9/9/9/9/4K4 w"
#define FIVE "2P2k3/2P6/2P6/2P6/2P6/9/9/9/9/4K4 w"
#define TWO_STACKS "5k3/9/2P3P2/2P3P1P/9/9/9/9/9/4K4 w"
#define BLACK_STACKS "3k5/9/9/9/9/2p3p2/2p3p2/2p6/9/4K4 b"

static Board board_of(const char *fen) {
    Board board;
    Fault fault;
    if (!fen_read(fen, &board, &fault))
        fail_msg("%s: %s", fen, FAULT_TEXT(&fault));
    return board;
}

static void assert_reads(const Board *board, const char *text, RankBase ranks, const char *as) {
    Move move;
    Fault fault;
    if (!notation_read(board, text, ranks, &move, &fault))
        fail_msg("%s in %s", FAULT_TEXT(&fault), fen_write(board, (char[FEN_SIZE]){0}));
    assert_string_equal(move_write(move, (char[MOVE_TEXT_SIZE]){0}), as);
}

static void writes_the_customary_forms(void **state) {
    (void)state;
    static const char *const rows[][4] = {
        {OPENING_FEN, "h2e2", "C2=5", "炮二平五"},  {OPENING_FEN, "b0c2", "H8+7", "马八进七"},
        {OPENING_FEN, "a0a2", "R9+2", "车九进二"},  {OPENING_FEN, "g0e2", "E3+5", "相三进五"},
        {OPENING_FEN, "b2b1", "C8-1", "炮八退一"},  {OPENING_FEN, "e0e1", "K5+1", "帅五进一"},
        {BLACK_OPENS, "h9g7", "H8+7", "马８进７"},  {BLACK_OPENS, "c6c5", "P3+1", "卒３进１"},
        {BLACK_OPENS, "d9e8", "A4+5", "士４进５"},  {PAIRS, "a3b3", "R+=8", "前车平八"},
        {PAIRS, "a1a0", "R--1", "后车退一"},        {PAIRS, "h3g5", "H++3", "前马进三"},
        {PAIRS, "d2e1", "A6-5", "仕六退五"},        {PAIRS, "d0e1", "A6+5", "仕六进五"},
        {PAIRS, "c4e2", "E7-5", "相七退五"},        {THREE, "c7d7", "17=6", "前兵平六"},
        {THREE, "c6d6", "27=6", "中兵平六"},        {THREE, "c5d5", "37=6", "后兵平六"},
        {FIVE, "c9d9", "17=6", "一兵平六"},         {FIVE, "c6b6", "47=8", "四兵平八"},
        {TWO_STACKS, "g7g8", "13+1", "一兵进一"},   {TWO_STACKS, "g6f6", "23=4", "二兵平四"},
        {TWO_STACKS, "c7c8", "17+1", "三兵进一"},   {TWO_STACKS, "i6i7", "P1+1", "兵一进一"},
        {BLACK_STACKS, "c2c1", "13+1", "一卒进１"}, {BLACK_STACKS, "g4h4", "27=8", "五卒平８"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Board board = board_of(rows[i][0]);
        Move move;
        assert_true(move_read(rows[i][1], &move));
        for (Notation notation = NOTATION_COORDINATES; notation <= NOTATION_CHINESE; notation++) {
            char text[NOTATION_SIZE];
            assert_string_equal(notation_write(&board, move, notation, text),
                                rows[i][1 + notation]);
            assert_reads(&board, text, RANKS_FROM_0, rows[i][1]);
        }
    }
}

static void reads_the_other_forms(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {OPENING_FEN, "h2e2",
         "H2-E2 ｈ２ｅ２ C2.5 c2=5 Ｃ２＝５ 砲二平五 包二平五 炮2平5 h2e2!? C2=5+"},
        {OPENING_FEN, "h0g2", "N2+3 h2+3 傌二進三 馬二进三"},
        {OPENING_FEN, "g0e2", "B3+5 象三进五"},
        {BLACK_OPENS, "h9g7", "馬８進７ 马8进7 马八进七"},
        {PAIRS, "a3b3", "+R=8 R+.8 车前平八 前俥平八"},
        {PAIRS, "a1a0", "-R-1 後車退一 R－－1"},
        {PAIRS, "a3a9", "R9+6 车九进六"},
        {PAIRS, "d2e1", "前仕退五 A+-5"},
        {THREE, "c6d6", "二兵平六 27.6 中七平六"},
        {THREE, "c5d5", "P-.6 -P=6 三兵平六"},
        {FIVE, "c9d9", "++.6 前兵平六"},
        {FIVE, "c5d5", "--.6 后兵平六"},
        {TWO_STACKS, "c7c8", "前七进一 前兵七进一 7++1"},
        {TWO_STACKS, "c6d6", "后兵平六 7-.6"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Board board = board_of(rows[i][0]);
        char *forms = strdup(rows[i][2]);
        char *rest = NULL;
        for (char *form = strtok_r(forms, " ", &rest); form; form = strtok_r(NULL, " ", &rest))
            assert_reads(&board, form, RANKS_FROM_0, rows[i][1]);
        free(forms);
    }
    Board board = board_of(BLACK_OPENS);
    assert_reads(&board, "h10g8", RANKS_FROM_1, "h9g7");
}

static void refuses_with_the_cause(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {PAIRS, "车九平八", "ambiguous"},
        {THREE, "P7=6", "ambiguous"},
        {FIVE, "P+.6", "ambiguous"},
        {TWO_STACKS, "前兵进一", "ambiguous"},
        {OPENING_FEN, "C3=5", "no cannon on file 3"},
        {OPENING_FEN, "前炮平五", "no such cannon"},
        {PAIRS, "中车平八", "no such rook"},
        {OPENING_FEN, "H2+4", "horse cannot go there"},
        {OPENING_FEN, "a0a3", "rook cannot go there"},
        {OPENING_FEN, "a0a0", "rook cannot go there"},
        {OPENING_FEN, "a1a2", "no piece"},
        {OPENING_FEN, "h9g7", "that is a black horse"},
        {OPENING_FEN, "将５进１", "a move of black's"},
        {BLACK_OPENS, "兵七进一", "a move of red's"},
        {BLACK_OPENS, "h10g8", "--ranks 1-10"},
        {THREE, "K5=4", "facing"},
        {THREE, "e0f0", "facing"},
        {OPENING_FEN, "", "not a move"},
        {OPENING_FEN, "C2=0", "not a move"},
        {OPENING_FEN, "二炮平五", "not a move"},
        {OPENING_FEN, "炮二平五六", "not a move"},
        {OPENING_FEN, "\033[2J\xFF", "\"?[2J?\" is not a move"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Board board = board_of(rows[i][0]);
        Move move;
        Fault fault = {0};
        if (notation_read(&board, rows[i][1], RANKS_FROM_0, &move, &fault) ||
            !strstr(FAULT_TEXT(&fault), rows[i][2]))
            fail_msg("%s: \"%s\" does not say \"%s\"", rows[i][1], FAULT_TEXT(&fault), rows[i][2]);
    }
}

/* Drawn from three files only, so that like pieces are often stacked. */
static Board crowded_board(unsigned *seed) {
    Board board;
    do {
        board_clear(&board, rand_r(seed) % SIDES);
        int files[] = {rand_r(seed) % FILES, rand_r(seed) % FILES, 3 + rand_r(seed) % 3};
        for (Side side = RED; side <= BLACK; side++)
            for (Kind kind = KING; kind <= ELEPHANT; kind++)
                for (int left = kind_limit(kind), tries = 0; left > 0 && tries < 9; tries++) {
                    Point point = point_at(files[rand_r(seed) % 3], rand_r(seed) % RANKS);
                    if (board.at[point] == NO_PIECE && piece_fits(piece_of(side, kind), point)) {
                        board_put(&board, piece_of(side, kind), point);
                        left--;
                    }
                }
    } while (!fen_read(fen_write(&board, (char[FEN_SIZE]){0}), &board, NULL));
    return board;
}

static void every_move_reads_back_as_itself(void **state) {
    (void)state;
    unsigned seed = 1;
    int fifth_soldiers = 0;
    for (int round = 0; round < 3000; round++) {
        Board board = crowded_board(&seed);
        Move moves[MAX_MOVES];
        int count = board_moves(&board, moves);
        for (int i = 0; i < count; i++)
            for (Notation each = NOTATION_COORDINATES; each <= NOTATION_CHINESE; each++) {
                char text[NOTATION_SIZE];
                notation_write(&board, moves[i], each, text);
                assert_reads(&board, text, RANKS_FROM_0,
                             move_write(moves[i], (char[MOVE_TEXT_SIZE]){0}));
                assert_int_equal(move_number_length(text), 0);
                fifth_soldiers += strncmp(text, "五", strlen("五")) == 0;
            }
    }
    assert_true(fifth_soldiers > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_the_customary_forms),
        cmocka_unit_test(reads_the_other_forms),
        cmocka_unit_test(refuses_with_the_cause),
        cmocka_unit_test(every_move_reads_back_as_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
