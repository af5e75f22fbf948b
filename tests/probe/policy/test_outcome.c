/* What games come to. For a larger run:
 *
 *     build/tests/probe/policy/test_outcome GAMES
 */
#include "probe/policy/line.h"
#include "probe/policy/reach.h"
#include "tests/probe/policy/policy_games.h"
#include "tests/support/folders.h"

#include <stdlib.h>
#include <string.h>

#define CHECKS "4R4/3k5/9/9/9/5C3/9/9/4K4/3r5 w", "e9e8 d8d9 e8e9 d9d8 e9e8 d8d9"
#define ROOKS "9/9/5k3/9/9/9/9/9/r8/3KR4 w", "e0f0 f7e7 f0e0 e7f7 e0f0 f7e7"
#define SOLDIER_GAME "4k4/4a4/9/4P4/9/9/9/9/9/4K4 w", "e6e7 e8d9 e0f0 d9e8 f0e0 e8d9"
#define HORSE_GAME "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"

static long games_each = 12;

/* The test tables, and the results of some of them alone. */
typedef struct {
    Tables *whole, *results;
    char *folder;
} Sets;

static int open_sets(void **state) {
    static Sets sets;
    int status = open_test_tables(state);
    sets.whole = *state;
    sets.folder = folder_with("KPvK.wdl KPvKA.wdl KNvK.wdl KNvKA.wdl KNvKB.wdl KRvK.wdl KRvKR.wdl "
                              "KRvKC.wdl KCvK.wdl KRCvK.wdl KRCvKR.wdl KRvKN.wdl");
    sets.results = tables_from(sets.folder, 16 << 20);
    *state = &sets;
    return status;
}

static int close_sets(void **state) {
    Sets *sets = *state;
    tables_close(sets->results);
    scratch_remove(sets->folder);
    *state = sets->whole;
    return close_test_tables(state);
}

static const xqtb_ranked_move *move_in(const xqtb_ranking *ranking, const char *text) {
    Move move;
    assert_true(move_read(text, &move));
    unsigned place = 0;
    while (!move_equals(move_from_public(ranking->moves[place].move), move))
        assert_true(++place < ranking->count);
    return &ranking->moves[place];
}

static void outcomes_that_are_not_the_value(void **state) {
    static const struct {
        const char *fen, *moves, *move;
        xqtb_result value, outcome;
    } ROWS[] = {
        {CHECKS, "e8e9", XQTB_WIN_BY_RULE, XQTB_LOSS},
        {ROOKS, "f0e0", XQTB_DRAW, XQTB_LOSS},
        {HORSE_GAME, "e0d0 e9e8 d0d1 e8f8 d1d0 f8e8 d0d1 e8e9", "d1d0", XQTB_WIN, XQTB_DRAW},
    };
    const Sets *sets = *state;
    for (size_t i = 0; i < 4 * COUNT(ROWS); i++) {
        Tables *tables = i % 2 ? sets->results : sets->whole;
        xqtb_options options = {.metric = (xqtb_metric)(i / 2 % 2)};
        Game game = game_from(ROWS[i / 4].fen, ROWS[i / 4].moves);
        xqtb_ranking ranking = policy_of(tables, &game, options);
        const xqtb_ranked_move *ranked = move_in(&ranking, ROWS[i / 4].move);
        assert_int_equal(ranked->value.result, ROWS[i / 4].value);
        assert_int_equal(ranked->outcome, ROWS[i / 4].outcome);
        assert_false(ranked->flags & XQTB_MOVE_SAFE);
        assert_true(ranking.outcome > ranked->outcome);
        play_ranked(&game, ranked);
        assert_int_equal(policy_of(tables, &game, options).outcome, -ROWS[i / 4].outcome);
        game_free(&game);
    }
}

static void a_line_ends_with_the_game(void **state) {
    Game game = game_from(CHECKS " e8e9");
    Line line;
    assert_true(tables_line(((Sets *)*state)->whole, &game, RULES_ASIAN, TABLE_DTM, 0, WHOLE_LINE,
                            &line, NULL));
    assert_true(line.value.result < DRAW && line.outcome == WIN);
    assert_true(line.count == 1 && line.end == LINE_BANNED && line.ruled);
    line_free(&line);
    game_free(&game);
}

static void results_alone_find_a_near_capture(void **state) {
    const Sets *sets = *state;
    uint64_t seed = 3;
    for (int found = 0; found < 20;) {
        Board board = sample_position(&seed, "KNvKA");
        Value value = value_of(sets->whole, &board);
        if (value.result != WIN || value.dtc < 3 || value.dtc > 9)
            continue;
        found++;
        Game game;
        game_start(&game, &board);
        xqtb_ranking exact = policy_of(sets->whole, &game, (xqtb_options){0});
        xqtb_ranking ranking =
            policy_of(sets->results, &game, (xqtb_options){.flags = RANK_SEARCHING});
        for (unsigned i = 0; i < ranking.count && ranking.moves[i].flags & XQTB_MOVE_SAFE; i++) {
            const char *text = xqtb_move_text(ranking.moves[i].move, (char[MOVE_TEXT_SIZE]){0});
            assert_int_equal(move_in(&exact, text)->value.dtc, value.dtc);
        }
        game.earlier_plies = XQTB_DEFAULT_MOVE_LIMIT + 2 - (unsigned)value.dtc;
        assert_int_equal(policy_of(sets->results, &game, (xqtb_options){0}).outcome, XQTB_DRAW);
    }
}

static void no_position_is_reached_sooner_than_its_bound(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 2000; i++) {
        const Board start = sample_position(&seed, i % 2 ? "KNPPAvKCBB" : "KRNNvKPAAB");
        Board board = start;
        Move moves[MAX_MOVES];
        for (int plies = 0, count; plies < 12 && (count = board_moves(&board, moves)) > 0;) {
            Move move = moves[sample_below(&seed, (uint64_t)count)];
            if (is_capture(&board, move))
                break;
            board_play(&board, move);
            assert_true(plies_to_reach(&start, &board) <= ++plies);
        }
    }
}

/* ---- A plain search: every move, the referee, and the tables at the leaves */

typedef struct {
    Tables *tables;
    Game *game;
    int32_t move_limit;
} Plain;

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

static int plain_position(const Plain *plain, int depth, int alpha, int beta);

/* 1, 0 or -1, for the side that makes the move. */
static int plain_move(const Plain *plain, Move move, int depth, int alpha, int beta) {
    Game *game = plain->game;
    if (is_capture(&game->now, move)) {
        Board next = position_after(&game->now, move);
        return -sign_of(value_of(plain->tables, &next).result);
    }
    assert_true(game_play(game, move, NULL));
    int score = -plain_position(plain, depth - 1, -beta, -alpha);
    game_take_back(game);
    return score;
}

static int plain_position(const Plain *plain, int depth, int alpha, int beta) {
    const Game *game = plain->game;
    Ruling ruling = CYCLE_DRAWN;
    if (arbiter_rules(game, &ruling))
        return ruling == CYCLE_DRAWN ? 0 : ruling == defeat_of(game->now.to_move) ? -1 : 1;
    int left = limit_plies_left(game, plain->move_limit);
    if (depth <= 0 && left > 0) {
        Result result = DRAW;
        assert_true(tables_result(plain->tables, &game->now, &result, NULL));
        return sign_of(result);
    }
    Move moves[MAX_MOVES];
    int count = board_moves(&game->now, moves);
    int best = count > 0 && left == 0 ? 0 : -1;
    for (int i = 0; left > 0 && i < count && best < beta; i++) {
        int score = plain_move(plain, moves[i], depth, best > alpha ? best : alpha, beta);
        best = score > best ? score : best;
    }
    return best;
}

/* Mostly takes back its last move, likes to check, and never gives the result away in the table. */
static bool shuffle(Tables *tables, Game *game, uint64_t *seed) {
    Move moves[MAX_MOVES];
    Move chosen = {0};
    uint64_t best = 0;
    int result = sign_of(value_of(tables, &game->now).result);
    for (int i = board_moves(&game->now, moves); i-- > 0;) {
        if (is_capture(&game->now, moves[i]))
            continue;
        Move last = game->count >= 2 ? game->moves[game->count - 2] : moves[i];
        uint64_t score = 1 + sample_below(seed, 100) +
                         (move_offences(&game->now, moves[i]) ? 70 : 0) +
                         (move_equals(moves[i], (Move){last.to, last.from}) ? 90 : 0);
        assert_true(game_play(game, moves[i], NULL));
        Result reached = DRAW;
        assert_true(tables_result(tables, &game->now, &reached, NULL));
        if (sign_of(reached) == -result && game_repetitions(game, NULL) < 2 && score > best) {
            best = score;
            chosen = moves[i];
        }
        game_take_back(game);
    }
    return best > 0 && game_play(game, chosen, NULL);
}

typedef struct {
    long moves, upsets, beyond_sight;
} Tally;

enum { FIRST_DEPTH = 4, LAST_DEPTH = 8 };

/* A forced repetition may lie deeper than a plain search can see. So where it disagrees it looks
 * deeper, and at its greatest depth it may only fail to see an upset. */
static void compare_move(const Plain *plain, const xqtb_ranked_move *ranked, Tally *tally) {
    int outcome = sign_of(ranked->outcome);
    int in_table = sign_of(ranked->value.result);
    int found = 0;
    int depth = FIRST_DEPTH;
    do
        found = plain_move(plain, move_from_public(ranked->move), depth, -1, 1);
    while (found != outcome && (depth += 2) <= LAST_DEPTH);
    tally->moves++;
    tally->upsets += outcome != in_table;
    tally->beyond_sight += found != outcome;
    if (found != outcome && (found != in_table || outcome == in_table)) {
        print_error("%s: outcome %d, plain search %d, after\n",
                    xqtb_move_text(ranked->move, (char[MOVE_TEXT_SIZE]){0}), outcome, found);
        fail_game(plain->game, "the outcome is wrong");
    }
}

static void outcomes_are_those_of_a_plain_search(void **state) {
    static const char *const MATERIALS[] = {"KPvK",  "KPvKA", "KNvKA", "KNvKB",
                                            "KRvKR", "KRvKN", "KRvKC", "KRCvKR"};
    enum { SHUFFLED_PLIES = 12 };
    const Sets *sets = *state;
    uint64_t seed = 5;
    Tally tally = {0};
    for (long i = 0; i < games_each * (long)COUNT(MATERIALS); i++) {
        Board board = sample_position(&seed, MATERIALS[i / games_each]);
        /* Wins by rule are rare, and the most easily upset. */
        for (int tries = 0; i % 3 == 0 && tries < 300; tries++)
            if (!is_by_rule(value_of(sets->whole, &board).result))
                board = sample_position(&seed, MATERIALS[i / games_each]);
        Game game;
        game_start(&game, &board);
        Plain plain = {sets->whole, &game, i % 5 == 4 ? SHUFFLED_PLIES + 1 : XQTB_NO_MOVE_LIMIT};
        xqtb_options options = {.metric = (xqtb_metric)(i % 2), .move_limit = plain.move_limit};
        while (game.count < SHUFFLED_PLIES && shuffle(sets->whole, &game, &seed)) {
            /* A limit is compared only where the plain search can see it. */
            int left = limit_plies_left(&game, plain.move_limit);
            if (game.count < 4 || (left > FIRST_DEPTH && left != UNLIMITED_PLIES))
                continue;
            xqtb_ranking ranking =
                policy_of(i % 4 == 3 ? sets->results : sets->whole, &game, options);
            for (unsigned m = 0; m < ranking.count; m++) {
                compare_move(&plain, &ranking.moves[m], &tally);
                assert_true(ranking.moves[m].outcome <= ranking.outcome);
                if (ranking.moves[m].flags & XQTB_MOVE_SAFE)
                    assert_int_equal(ranking.moves[m].outcome, ranking.outcome);
            }
        }
        game_free(&game);
    }
    print_message("%ld moves, %ld upsets, %ld beyond the plain search\n", tally.moves, tally.upsets,
                  tally.beyond_sight);
    assert_true(tally.upsets > games_each && tally.beyond_sight < tally.upsets / 4);
}

int main(int argc, char **argv) {
    if (argc > 1)
        games_each = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outcomes_that_are_not_the_value),
        cmocka_unit_test(a_line_ends_with_the_game),
        cmocka_unit_test(results_alone_find_a_near_capture),
        cmocka_unit_test(no_position_is_reached_sooner_than_its_bound),
        cmocka_unit_test(outcomes_are_those_of_a_plain_search),
    };
    return cmocka_run_group_tests(tests, open_sets, close_sets);
}
