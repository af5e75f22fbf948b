#include "board/game.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"

#include <string.h>

static long perft(const Board *board, int depth) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    long total = depth == 1 ? count : 0;
    for (int i = 0; depth > 1 && i < count; i++) {
        Board after = *board;
        board_play(&after, moves[i]);
        total += perft(&after, depth - 1);
    }
    return total;
}

static void perft_gives_the_published_figures(void **state) {
    (void)state;
    static const long rows[] = {44, 1920, 79666, 3290240}; /* from Fairy-Stockfish 11.1 */
    Board board = parsed_board(OPENING_FEN);
    FOR_ROWS(i, rows) {
        assert_int_equal(perft(&board, (int)i + 1), rows[i]);
    }
}

static void positions_have_exactly_these_moves(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"4k4/9/9/9/9/9/9/9/9/3K5 w", "d0d1"},
        {"4k4/9/9/9/9/4N4/9/9/9/4K4 w", "e0d0 e0f0 e0e1"},
        {"4k4/9/9/9/9/P8/9/9/9/3K5 w", "d0d1 a4a5"},
        {"1P2k4/9/9/9/9/9/9/9/9/3K5 w", "d0d1 b9a9 b9c9"},
        {"4k4/9/9/9/9/2B6/1p7/9/9/3K5 w", "d0d1 c4e2"},
        /* The advisor may not become the cannon's screen, nor leave a horse's leg. */
        {"3k5/4c4/9/9/9/9/9/9/9/4KA3 w", "e0e1"},
        {"4k4/9/9/9/9/9/9/4n4/4A4/3K5 w", "d0d1 d0e0"},
        /* Mate, and stalemate. */
        {"3k5/9/9/9/9/9/9/9/3R5/4K4 b", ""},
        {"3k5/8R/9/9/9/9/9/9/9/4K4 b", ""},
    };
    FOR_ROWS(i, rows) {
        Board board = parsed_board(rows[i][0]);
        Move moves[MAX_MOVES];
        int count = parsed_moves(rows[i][1], moves);
        for (int j = 0; j < count; j++)
            assert_true(board_allows(&board, moves[j]));
        assert_int_equal(board_moves(&board, moves), count);
    }
}

static void the_list_has_the_moves_that_are_allowed(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        Board board = seeded_board(&seed, 4 + trial % 24);
        Move moves[MAX_MOVES];
        bool listed[POINTS][POINTS] = {0};
        for (int i = board_moves(&board, moves); i-- > 0;) {
            assert_false(listed[moves[i].from][moves[i].to]);
            listed[moves[i].from][moves[i].to] = true;
            Board after = board;
            board_play(&after, moves[i]);
            assert_true(board_is_legal(&after, NULL));
        }
        int differences = 0;
        for (int from = 0; from < POINTS; from++)
            for (int to = 0; to < POINTS; to++)
                differences +=
                    board_allows(&board, (Move){(Point)from, (Point)to}) != listed[from][to];
        assert_int_equal(differences, 0);
    }
}

static void mirrors_and_swaps_leave_the_same_game(void **state) {
    (void)state;
    void (*const changes[])(Board *) = {board_mirror, board_swap_sides};
    uint64_t seed = 2;
    for (int trial = 0; trial < 400; trial++) {
        Board board = seeded_board(&seed, 12);
        Board changed = board;
        changes[trial % 2](&changed);
        assert_true(board_is_legal(&changed, NULL));
        assert_int_equal(perft(&changed, 2), perft(&board, 2));
        changes[trial % 2](&changed);
        assert_memory_equal(&changed, &board, sizeof board);
    }
}

static void play_all(Game *game, const char *text) {
    Move moves[MAX_MOVES];
    int count = parsed_moves(text, moves);
    for (int i = 0; i < count; i++)
        assert_true(game_play(game, moves[i], NULL));
}

static void a_game_counts_repetitions_back_to_the_last_capture(void **state) {
    (void)state;
    Board opening = parsed_board(OPENING_FEN);
    Game game;
    game_start(&game, &opening);
    game.earlier_plies = 7;
    size_t first = 0;
    play_all(&game, "a3a4 a6a5");
    assert_int_equal(game_repetitions(&game, &first), 0);
    for (int lap = 1; lap <= 40; lap++) {
        play_all(&game, "b0c2 b9c7 c2b0 c7b9");
        assert_int_equal(game_repetitions(&game, &first), lap);
        assert_int_equal(first, 2);
    }
    Board earlier = game_position(&game, first);
    assert_true(board_equals(&earlier, &game.now));
    play_all(&game, "a4a5");
    assert_true(board_equals(&game.start, &game.now));
    assert_int_equal(game.count + game.earlier_plies, 0);
    game_free(&game);
}

static void an_illegal_move_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {OPENING_FEN, "e4e5", "no piece stands on e4"},
        {OPENING_FEN, "a9a8", "the rook is black's, and it is red's move"},
        {OPENING_FEN, "b0d1", "the horse cannot go to d1"},
        {"4k4/9/9/9/9/9/9/9/9/3K5 w", "d0e0", "the kings would face each other"},
        {"4k4/9/9/9/9/9/9/9/8r/3K5 w", "d0d1", "red would be in check"},
    };
    FOR_ROWS(i, rows) {
        Board board = parsed_board(rows[i][0]);
        Game game;
        Fault fault;
        game_start(&game, &board);
        assert_false(game_play(&game, parsed_move(rows[i][1]), &fault));
        assert_int_equal(fault.kind, FAULT_ILLEGAL);
        assert_non_null(strstr(FAULT_TEXT(&fault), rows[i][2]));
        assert_true(game.count == 0 && board_equals(&game.now, &board));
        game_free(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft_gives_the_published_figures),
        cmocka_unit_test(positions_have_exactly_these_moves),
        cmocka_unit_test(the_list_has_the_moves_that_are_allowed),
        cmocka_unit_test(mirrors_and_swaps_leave_the_same_game),
        cmocka_unit_test(a_game_counts_repetitions_back_to_the_last_capture),
        cmocka_unit_test(an_illegal_move_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
