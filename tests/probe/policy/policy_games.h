/* What the tests of the move policy share. */
#ifndef TESTS_PROBE_POLICY_GAMES_H
#define TESTS_PROBE_POLICY_GAMES_H

#include "board/fen.h"
#include "probe/policy/policy.h"
#include "tests/probe/sampling.h"

static inline xqtb_ranking policy_of(Tables *tables, const Game *game, xqtb_options options) {
    xqtb_ranking ranking;
    Fault fault;
    ASSERT_OK(policy_rank(tables, game, options, &ranking, &fault), fault);
    return ranking;
}

static inline void play_ranked(Game *game, const xqtb_ranked_move *ranked) {
    assert_true(game_play(game, move_from_public(ranked->move), NULL));
}

static inline const xqtb_ranked_move *any_safe_move(const xqtb_ranking *ranking, uint64_t *seed) {
    assert_true(ranking->moves[0].flags & XQTB_MOVE_SAFE);
    const xqtb_ranked_move *ranked;
    do
        ranked = &ranking->moves[sample_below(seed, ranking->count)];
    while (!(ranked->flags & XQTB_MOVE_SAFE));
    return ranked;
}

/* Whether a position stands for the third time; if so, with what ruling. */
static inline bool arbiter_rules(const Game *game, Ruling *ruling) {
    size_t first = 0;
    if (game_repetitions(game, &first) < 2)
        return false;
    *ruling = judge_cycle(&game->now, game->moves + first, game->count - first);
    return true;
}

static inline Ruling defeat_of(Side side) {
    return side == RED ? CYCLE_RED_LOSES : CYCLE_BLACK_LOSES;
}

static inline void fail_game(const Game *game, const char *what) {
    print_error("%s - - %u 1 moves", fen_write(&game->start, (char[FEN_SIZE]){0}),
                game->earlier_plies);
    for (size_t i = 0; i < game->count; i++)
        print_error(" %s", move_write(game->moves[i], (char[MOVE_TEXT_SIZE]){0}));
    fail_msg("\n%s", what);
}

#endif
