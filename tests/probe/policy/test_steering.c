/* Wins and losses, with repetitions and the move limit in the way. For a larger run:
 *
 *     build/tests/probe/policy/test_steering GAMES
 */
#include "probe/policy/history.h"
#include "probe/policy/line.h"
#include "probe/policy/position_map.h"
#include "tests/probe/policy/policy_games.h"
#include "tests/support/folders.h"

#include <stdlib.h>
#include <string.h>

#define HORSE "3ak4/9/9/9/9/4N4/9/9/9/4K4 w"
#define WANDERING "e0d0 e9e8 d0d1 e8e9 d1d0 e9f9 d0e0 f9e9"

enum { CARELESS_MOVES = 20, DRAWN = XQTB_MOVE_DRAWN_BY_REPETITION };

static long games_each = 16;

static unsigned place_of(const xqtb_ranking *ranking, const char *move) {
    unsigned place = 0;
    while (strcmp(xqtb_move_text(ranking->moves[place].move, (char[MOVE_TEXT_SIZE]){0}), move) != 0)
        assert_true(++place < ranking->count);
    return place;
}

static void a_win_that_repeats_comes_after_the_others(void **state) {
    static const struct {
        const char *game, *move;
        unsigned flags;
    } ROWS[] = {
        {WANDERING, "e0d0", DRAWN | XQTB_MOVE_REPEATS},
        {"e0d0 e9e8 d0e0 e8e9 e0d0 e9e8 d0d1 e8e9 d1d2 e9f9 d2d1 f9e9", "d1d0",
         DRAWN | XQTB_MOVE_REPEATS},
        {"e0d0 e9e8 d0d1 e8f8 d1d0 f8e8 d0d1 e8e9", "d1d0", DRAWN}, /* by the reply e9e8 */
    };
    for (size_t i = 0; i < 4 * COUNT(ROWS); i++) {
        Game game = game_from(HORSE, ROWS[i / 4].game);
        xqtb_options options = {.metric = (xqtb_metric)(i % 2), .rules = (xqtb_rules)(i / 2 % 2)};
        xqtb_ranking ranking = policy_of(*state, &game, options);
        unsigned place = place_of(&ranking, ROWS[i / 4].move);
        assert_int_equal(ranking.moves[place].value.result, XQTB_WIN);
        assert_int_equal(ranking.moves[place].flags, ROWS[i / 4].flags);
        assert_int_equal(ranking.moves[0].value.result, XQTB_WIN);
        assert_int_equal(ranking.moves[0].flags & (DRAWN | XQTB_MOVE_SAFE), XQTB_MOVE_SAFE);
        while (++place < ranking.count)
            assert_true(ranking.moves[place].value.result <= XQTB_DRAW ||
                        ranking.moves[place].flags & DRAWN);
        game_free(&game);
    }
}

static void a_loser_takes_a_drawn_repetition(void **state) {
    Game game = game_from(HORSE, "e0d0 e9f9 d0e0 f9e9 e0d0 e9f9 d0e0");
    xqtb_ranking ranking = policy_of(*state, &game, (xqtb_options){0});
    assert_int_equal(place_of(&ranking, "f9e9"), 0);
    assert_int_equal(ranking.moves[0].flags, DRAWN | XQTB_MOVE_REPEATS | XQTB_MOVE_SAFE);
    assert_false(ranking.moves[1].flags & XQTB_MOVE_SAFE);
    Line line;
    assert_true(tables_line(*state, &game, RULES_ASIAN, TABLE_DTM, 0, WHOLE_LINE, &line, NULL));
    assert_true(line.count == 1 && line.end == LINE_DRAW);
    line_free(&line);
    game_free(&game);
}

static void a_forced_capture_needs_a_ply_of_its_own(void **state) {
    static const struct {
        const char *fen;
        unsigned counter;
        bool too_late;
    } ROWS[] = {
        {"9/4PP3/3a1k3/9/9/9/9/4K4/9/9 w", 119, true},
        {"9/4PP3/3a1k3/9/9/9/9/4K4/9/9 w", 118, false},
        {"3k5/9/9/9/9/9/9/9/9/R3K4 w", 119, false}, /* a mate on the last ply stands */
        {"3k5/9/9/9/9/9/9/9/9/3RK4 b", 120, false},
    };
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Game game = game_from(ROWS[i].fen, "");
        game.earlier_plies = ROWS[i].counter;
        xqtb_ranking ranking = policy_of(*state, &game, (xqtb_options){0});
        assert_int_equal(ranking.too_late, ROWS[i].too_late);
        if (ranking.count > 0)
            assert_int_equal(!!(ranking.moves[0].flags & XQTB_MOVE_TOO_LATE), ROWS[i].too_late);
    }
}

/* Replies are surveyed, and deadlines searched, without tables that the ranking never needed. */
static void tables_two_captures_away_may_be_absent(void **state) {
    (void)state;
    static const char *const FENS[] = {"9/4PP3/3a1k3/9/9/9/9/4K4/9/9 w",
                                       "2bak1b2/4a4/9/9/9/9/9/9/R8/3K5 w"};
    char *folder = folder_with("KPPvKA.wdl KPPvKA.dtc KRvKAABB.wdl");
    Tables *tables = tables_from(folder, 1 << 20);
    for (size_t i = 0; i < COUNT(FENS); i++) {
        Game game = game_from(FENS[i], "");
        game.earlier_plies = 119;
        assert_true(policy_of(tables, &game, (xqtb_options){0}).count > 0);
    }
    tables_close(tables);
    scratch_remove(folder);
}

/* Tries everything, to tell whether any play wins. */
typedef struct {
    Tables *tables;
    Side winner;
    PositionMap times, met_within, missed_below;
} Referee;

static bool can_win(Referee *referee, const Board *board, int plies) {
    bool wins = board->to_move == referee->winner;
    Value value = value_of(referee->tables, board);
    int met = position_map_get(&referee->met_within, board);
    if (value.result != (wins ? WIN : LOSS) || value.dtc > plies ||
        plies < position_map_get(&referee->missed_below, board))
        return false;
    if (met > 0 && met <= plies + 1)
        return true;
    Move moves[MAX_MOVES];
    bool won = !wins;
    for (int i = board_moves(board, moves); i-- > 0 && won != wins;) {
        Board next = position_after(board, moves[i]);
        if (plies == 0 || position_map_get(&referee->times, &next) >= 2)
            won = false;
        else if (is_capture(board, moves[i]))
            won = value_of(referee->tables, &next).result == (wins ? LOSS : WIN);
        else
            won = can_win(referee, &next, plies - 1);
    }
    assert_true(position_map_set(won ? &referee->met_within : &referee->missed_below, board,
                                 plies + 1, NULL));
    return won;
}

static bool any_play_wins_for(Tables *tables, const Game *game, Side winner) {
    Referee referee = {tables, winner, .times = {0}};
    for (size_t ply = 0; ply <= game->count; ply++) {
        Board board = game_position(game, ply);
        int times = position_map_get(&referee.times, &board) + 1;
        assert_true(position_map_set(&referee.times, &board, times, NULL));
    }
    /* With plies to spare the search would wander, so it is given a few more at a time. */
    int left = limit_plies_left(game, 0);
    bool wins = false;
    for (int plies = left % 4; !wins && plies <= left; plies += 4)
        wins = can_win(&referee, &game->now, plies);
    position_map_free(&referee.times);
    position_map_free(&referee.met_within);
    position_map_free(&referee.missed_below);
    return wins;
}

static bool any_play_wins(Tables *tables, const Game *game) {
    return any_play_wins_for(tables, game, game->now.to_move);
}

/* Any quiet move that keeps the result and the game going; mostly one that repeats, if asked. */
static bool play_carelessly(Tables *tables, Game *game, bool seeks_repeats, uint64_t *seed) {
    Result result = value_of(tables, &game->now).result;
    Move moves[MAX_MOVES];
    Move chosen = {0};
    uint64_t best = 0;
    for (int i = board_moves(&game->now, moves); i-- > 0;) {
        if (is_capture(&game->now, moves[i]))
            continue;
        assert_true(game_play(game, moves[i], NULL));
        Result reached = DRAW;
        assert_true(tables_result(tables, &game->now, &reached, NULL));
        int times = game_repetitions(game, NULL);
        uint64_t score = 1 + sample_below(seed, 100) + (seeks_repeats && times == 1 ? 90 : 0);
        game_take_back(game);
        if (reached == result_reversed(result) && times < 2 && score > best) {
            best = score;
            chosen = moves[i];
        }
    }
    return best > 0 && game_play(game, chosen, NULL);
}

/* Up to the next capture, which leaves the history behind. The loser plays by the policy. */
static bool wins_from_here(Tables *tables, Game *game, xqtb_options options, uint64_t *seed) {
    Side winner = game->now.to_move;
    Ruling ruling = CYCLE_DRAWN;
    while (!arbiter_rules(game, &ruling)) {
        xqtb_ranking ranking = policy_of(tables, game, options);
        if (ranking.count == 0 || ranking.plies_left == 0)
            return ranking.count == 0 && game->now.to_move != winner;
        const xqtb_ranked_move *ranked = seed ? any_safe_move(&ranking, seed) : &ranking.moves[0];
        bool stays_won = game->now.to_move != winner || ranked->value.result > XQTB_DRAW;
        if (ranked->flags & XQTB_MOVE_CAPTURE || !stays_won)
            return stays_won;
        play_ranked(game, ranked);
    }
    return ruling == defeat_of(opponent(winner));
}

static Game sample_win(Tables *tables, const char *material, uint64_t *seed) {
    Board board;
    do
        board = sample_position(seed, material);
    while (value_of(tables, &board).result != WIN || value_of(tables, &board).dtc < 5);
    Game game;
    game_start(&game, &board);
    return game;
}

static void a_careless_winner_still_wins_what_can_be_won(void **state) {
    static const char *const MATERIALS[] = {"KNvKA", "KPvK", "KNvKB", "KPPvKA", "KRvKAAB", "KRvKN"};
    uint64_t seed = 1;
    long won = 0;
    long hopeless = 0;
    for (long i = 0; i < games_each * (long)COUNT(MATERIALS); i++) {
        Game game = sample_win(*state, MATERIALS[i / games_each], &seed);
        while (game.count < 2 * CARELESS_MOVES && play_carelessly(*state, &game, i % 4, &seed))
            ;
        if (game.count % 2)
            game_take_back(&game);
        size_t careless = game.count;
        xqtb_options options = {.metric = (xqtb_metric)sample_below(&seed, 2),
                                .flags = XQTB_RANK_BRIEFLY};
        if (wins_from_here(*state, &game, options, sample_below(&seed, 2) ? &seed : NULL)) {
            won++;
        } else {
            while (game.count > careless)
                game_take_back(&game);
            if (any_play_wins(*state, &game))
                fail_game(&game, "this could be won");
            hopeless++;
        }
        game_free(&game);
    }
    print_message("%ld games won, %ld that no play could win\n", won, hopeless);
    assert_true(won > hopeless);
}

static void every_move_of_a_careless_winner_has_its_true_outcome(void **state) {
    static const char *const MATERIALS[] = {"KNvKA", "KPvK", "KNvKB", "KPPvKA", "KPvKA", "KCAvKA"};
    uint64_t seed = 3;
    long moves = 0;
    long drawn = 0;
    for (long i = 0; i < games_each * (long)COUNT(MATERIALS) / 2; i++) {
        Game game = sample_win(*state, MATERIALS[(size_t)i % COUNT(MATERIALS)], &seed);
        size_t plies = 2 * (3 + sample_below(&seed, CARELESS_MOVES));
        while (game.count < plies && play_carelessly(*state, &game, true, &seed))
            ;
        if (game.count % 2)
            game_take_back(&game);
        Side winner = game.now.to_move;
        xqtb_ranking ranking = policy_of(*state, &game, (xqtb_options){0});
        for (const xqtb_ranked_move *ranked = ranking.moves; ranked < ranking.moves + ranking.count;
             ranked++) {
            if (ranked->value.result != XQTB_WIN || ranked->flags & XQTB_MOVE_CAPTURE)
                continue;
            play_ranked(&game, ranked);
            bool wins =
                game_repetitions(&game, NULL) < 2 && any_play_wins_for(*state, &game, winner);
            if (wins != (ranked->outcome == XQTB_WIN))
                fail_game(&game, wins ? "the last move wins" : "the last move does not win");
            game_take_back(&game);
            moves++;
            drawn += !wins;
        }
        game_free(&game);
    }
    print_message("%ld moves that win in the table, %ld of them drawn\n", moves, drawn);
    assert_true(drawn > 0 && drawn < moves);
}

/* Whichever side the limit favours, the other cannot change it, by either metric. */
static void too_late_foretells_the_game(void **state) {
    static const char *const MATERIALS[] = {"KNvKA", "KPPvKA", "KNPvKA", "KRvKAAB", "KCAvKAA"};
    uint64_t seed = 2;
    int late = 0;
    for (long i = 0; i < 4 * games_each * (long)COUNT(MATERIALS); i++) {
        Game game = sample_win(*state, MATERIALS[(size_t)i % COUNT(MATERIALS)], &seed);
        game.earlier_plies = XQTB_DEFAULT_MOVE_LIMIT + 1 - (unsigned)sample_below(&seed, 3) -
                             (unsigned)value_of(*state, &game.now).dtc;
        xqtb_options options = {.metric = (xqtb_metric)(i % 2), .flags = XQTB_RANK_BRIEFLY};
        bool too_late = policy_of(*state, &game, options).too_late;
        assert_int_equal(too_late, !any_play_wins(*state, &game));
        if (wins_from_here(*state, &game, options, i % 3 ? &seed : NULL) == too_late)
            fail_game(&game, too_late ? "the loser missed the limit" : "the winner was late");
        late += too_late;
        game_free(&game);
    }
    assert_true(late > 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        games_each = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_that_repeats_comes_after_the_others),
        cmocka_unit_test(a_loser_takes_a_drawn_repetition),
        cmocka_unit_test(a_forced_capture_needs_a_ply_of_its_own),
        cmocka_unit_test(tables_two_captures_away_may_be_absent),
        cmocka_unit_test(a_careless_winner_still_wins_what_can_be_won),
        cmocka_unit_test(every_move_of_a_careless_winner_has_its_true_outcome),
        cmocka_unit_test(too_late_foretells_the_game),
    };
    return cmocka_run_group_tests(tests, open_test_tables, close_test_tables);
}
