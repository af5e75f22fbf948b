/* Play in drawn positions. For a larger run: build/tests/probe/policy/test_pressing GAMES */
#include "tests/probe/policy/policy_games.h"

#include <stdlib.h>

enum { GAME_PLIES = 80 };

static const char *const FORTRESSES[] = {"2bak1b2/4a4/9/9/9/9/9/9/4R4/4K4 w",
                                         "3ak1b2/4a4/4b4/9/9/9/9/9/9/4K3R w"};
static const xqtb_options OPTIONS = {.flags = XQTB_RANK_BRIEFLY};
static long games_each = 4;

static bool holds_attacker(const Board *board, Point point) {
    return board->at[point] != NO_PIECE && is_attacker(piece_kind(board->at[point]));
}

typedef struct {
    bool gives_attacker;
    int losing, replies;
} Aftermath;

static Aftermath aftermath_of(Tables *tables, const Board *board, xqtb_move move) {
    Board after = position_after(board, move_from_public(move));
    Move replies[MAX_MOVES];
    Aftermath aftermath = {.replies = board_moves(&after, replies)};
    for (int i = 0; i < aftermath.replies; i++) {
        Board next = position_after(&after, replies[i]);
        Result result = DRAW;
        assert_true(tables_result(tables, &next, &result, NULL));
        aftermath.losing += result > DRAW;
        aftermath.gives_attacker |= result <= DRAW && holds_attacker(&after, replies[i].to);
    }
    return aftermath;
}

/* No safe move keeps an attacker that the first gives away, or takes one that it leaves. With no
 * repetition to mind, none of its kind leaves a greater share of losing replies. */
static void check_first_move(Tables *tables, const Game *game, const xqtb_ranking *ranking) {
    Aftermath first = aftermath_of(tables, &game->now, ranking->moves[0].move);
    bool takes = holds_attacker(&game->now, ranking->moves[0].move.to);
    for (unsigned i = 1; i < ranking->count; i++) {
        if (!(ranking->moves[i].flags & XQTB_MOVE_SAFE))
            continue;
        assert_int_equal(ranking->moves[i].value.result, XQTB_DRAW);
        Aftermath other = aftermath_of(tables, &game->now, ranking->moves[i].move);
        if (other.gives_attacker)
            continue;
        if (first.gives_attacker)
            fail_game(game, "the first move gives an attacker away");
        if (!takes && holds_attacker(&game->now, ranking->moves[i].move.to))
            fail_game(game, "the first move leaves an attacker that is given");
        if (!takes && game->count < 4 &&
            other.losing * first.replies > first.losing * other.replies)
            fail_game(game, "another move sets more problems");
    }
}

static void the_rook_is_kept_against_a_fortress(void **state) {
    int draws = 0;
    for (size_t i = 0; i < COUNT(FORTRESSES); i++)
        for (int point = 0; point < POINTS; point++) {
            Board board = board_from(FORTRESSES[i]);
            Point rook = board.points[RED][1];
            if (point != rook && board.at[point] != NO_PIECE)
                continue;
            board.at[rook] = NO_PIECE;
            board.at[point] = piece_of(RED, ROOK);
            board.points[RED][1] = (Point)point;
            if (!board_is_legal(&board, NULL) || value_of(*state, &board).result != DRAW)
                continue;
            Game game;
            game_start(&game, &board);
            xqtb_ranking ranking = policy_of(*state, &game, OPTIONS);
            Aftermath first = aftermath_of(*state, &board, ranking.moves[0].move);
            assert_true(!first.gives_attacker && first.losing > 0);
            check_first_move(*state, &game, &ranking);
            draws++;
        }
    assert_int_equal(draws, 144);
}

static void the_rook_tests_the_defence_until_the_limit(void **state) {
    for (size_t i = 0; i < COUNT(FORTRESSES); i++) {
        Game game = game_from(FORTRESSES[i], "");
        int rook_moves = 0;
        int problems = 0;
        for (size_t ply = 0; ply < XQTB_DEFAULT_MOVE_LIMIT; ply++) {
            xqtb_ranking ranking = policy_of(*state, &game, OPTIONS);
            xqtb_move move = ranking.moves[0].move;
            rook_moves += holds_attacker(&game.now, move.from);
            problems += aftermath_of(*state, &game.now, move).losing > 0;
            play_ranked(&game, &ranking.moves[0]);
            assert_true(game.now.count[RED] == 2 && game_repetitions(&game, NULL) < 2);
        }
        print_message("of 60 moves, %d by the rook and %d that set problems\n", rook_moves,
                      problems);
        assert_true(rook_moves > 20 && problems > 50);
        game_free(&game);
    }
}

/* One side plays the first move, and the other any safe one. */
static void play_draw(Tables *tables, const Board *start, Side side, uint64_t *seed) {
    Game game;
    game_start(&game, start);
    Ruling ruling = CYCLE_DRAWN;
    for (int ply = 0; ply < GAME_PLIES && !arbiter_rules(&game, &ruling); ply++) {
        xqtb_ranking ranking = policy_of(tables, &game, OPTIONS);
        if (ranking.value.result != XQTB_DRAW)
            fail_game(&game, "the draw is gone");
        if (game.now.to_move == side)
            check_first_move(tables, &game, &ranking);
        play_ranked(&game,
                    game.now.to_move == side ? ranking.moves : any_safe_move(&ranking, seed));
    }
    if (ruling != CYCLE_DRAWN)
        fail_game(&game, "safe moves lose by repetition");
    game_free(&game);
}

static void neither_side_gives_an_attacker_away_or_loses(void **state) {
    static const char *const MATERIALS[] = {"KRvKAABB", "KNvKAA", "KNvKAB", "KCAvKAA",
                                            "KRvKC",    "KRAvKR", "KRvKNP", "KRCvKR"};
    uint64_t seed = 1;
    for (long i = 0; i < games_each * (long)COUNT(MATERIALS); i++) {
        Board board;
        do
            board = sample_position(&seed, MATERIALS[i / games_each]);
        while (value_of(*state, &board).result != DRAW);
        play_draw(*state, &board, RED, &seed);
        play_draw(*state, &board, BLACK, &seed);
    }
}

/* They are no offences where every repetition draws. */
static void checks_are_safe_only_under_the_simple_rules(void **state) {
    Game game = game_from("9/9/5k3/9/9/9/9/9/r8/3KR4 w", "");
    for (int simple = 0; simple <= 1; simple++) {
        xqtb_ranking ranking =
            policy_of(*state, &game, (xqtb_options){.rules = (xqtb_rules)simple});
        int safe_checks = 0;
        for (unsigned i = 0; i < ranking.count; i++)
            safe_checks += ranking.moves[i].flags == (XQTB_MOVE_CHECK | XQTB_MOVE_SAFE);
        assert_int_equal(safe_checks > 0, simple);
    }
}

int main(int argc, char **argv) {
    if (argc > 1)
        games_each = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rook_is_kept_against_a_fortress),
        cmocka_unit_test(the_rook_tests_the_defence_until_the_limit),
        cmocka_unit_test(neither_side_gives_an_attacker_away_or_loses),
        cmocka_unit_test(checks_are_safe_only_under_the_simple_rules),
    };
    return cmocka_run_group_tests(tests, open_test_tables, close_test_tables);
}
