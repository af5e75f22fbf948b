/* A History's running counts, against those found by going through the game again. */
#include "probe/policy/history.h"
#include "tests/probe/sampling.h"

enum { GAMES = 40, PLIES = 150 };

static void check_against_the_game(const History *history) {
    const Game *game = &history->game;
    HistoryTotals expected = {0};
    for (size_t ply = 1; ply <= game->count; ply++) {
        Game part = *game;
        part.count = ply;
        part.now = game_position(game, ply);
        int times = game_repetitions(&part, NULL) + 1;
        expected.most_times = times > expected.most_times ? times : expected.most_times;
        expected.last_repetition = times > 1 ? ply : expected.last_repetition;
        Board before = game_position(game, ply - 1);
        streaks_extend(&expected.streaks[before.to_move],
                       move_offences(&before, game->moves[ply - 1]));
    }
    assert_int_equal(history->totals.most_times, expected.most_times);
    assert_int_equal(history->totals.last_repetition, expected.last_repetition);
    assert_memory_equal(history->totals.streaks, expected.streaks, sizeof expected.streaks);
    assert_int_equal(has_stood_twice(history, &game->now), game_repetitions(game, NULL) > 0);
}

static void the_counts_follow_moves_captures_and_take_backs(void **state) {
    (void)state;
    uint64_t seed = 1;
    int repeated = 0;
    for (int i = 0; i < GAMES; i++) {
        Board start = sample_position(&seed, i % 2 ? "KPvKA" : "KRvKN");
        Game game;
        game_start(&game, &start);
        History history;
        assert_true(history_start(&history, &game, NULL));
        Move moves[MAX_MOVES];
        int count = board_moves(&start, moves);
        for (int ply = 0; ply < PLIES && count > 0; ply++) {
            HistoryTotals before = history.totals;
            assert_true(history_play(&history, moves[sample_below(&seed, count)], NULL));
            if (history.game.count > 0 && sample_below(&seed, 4) == 0)
                assert_true(history_take_back(&history, &before, NULL));
            check_against_the_game(&history);
            repeated += history.totals.most_times > 2;
            count = board_moves(&history.game.now, moves);
        }
        history_free(&history);
    }
    assert_true(repeated > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counts_follow_moves_captures_and_take_backs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
