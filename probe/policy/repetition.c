#include "probe/policy/repetition.h"

bool ends_by_repetition(const Game *game, Rules rules, Ruling *ruling) {
    size_t first = 0;
    if (game_repetitions(game, &first) < 2)
        return false;
    *ruling = rules == RULES_SIMPLE
                  ? CYCLE_DRAWN
                  : judge_cycle(&game->now, game->moves + first, game->count - first);
    return true;
}

/* The ruling for `side`, now that the position stands for the third time. */
static Fate fate_by_ruling(const Game *game, Rules rules, Side side) {
    Ruling ruling = CYCLE_DRAWN;
    ends_by_repetition(game, rules, &ruling);
    Result outcome = outcome_of_ruling(ruling, side);
    return outcome == DRAW ? FATE_DRAWN : outcome == LOSS ? FATE_FORFEITED : FATE_AWARDED;
}

/* The worst that a reply can make of the last move by repeating a position. */
static bool find_fate_by_reply(History *history, Rules rules, Fate *fate, Fault *fault) {
    Game *game = &history->game;
    Side side = opponent(game->now.to_move);
    Move replies[MAX_MOVES];
    for (int i = board_moves(&game->now, replies); i-- > 0 && *fate != FATE_FORFEITED;) {
        Board next = position_after(&game->now, replies[i]);
        if (!has_stood_twice(history, &next))
            continue;
        if (!game_play(game, replies[i], fault))
            return false;
        Fate ruled = fate_by_ruling(game, rules, side);
        if (ruled != FATE_AWARDED)
            *fate = ruled == FATE_DRAWN ? FATE_DRAWABLE : ruled;
        game_take_back(game);
    }
    return true;
}

static bool mark_quiet_move(History *history, Rules rules, RankedMove *ranked, Fault *fault) {
    Game *game = &history->game;
    Side side = game->now.to_move;
    if (!game_play(game, ranked->move, fault))
        return false;
    ranked->times_seen = position_map_get(&history->times, &game->now);
    ranked->banned = rules == RULES_ASIAN && ranked->offences && ranked->times_seen > 0 &&
                     history_bans(game, side);
    bool ok = true;
    if (ranked->times_seen >= 2)
        ranked->fate = fate_by_ruling(game, rules, side);
    else if (history->totals.most_times >= 2 && ranked->value.result >= DRAW)
        ok = find_fate_by_reply(history, rules, &ranked->fate, fault);
    game_take_back(game);
    return ok;
}

bool mark_repetitions(History *history, Rules rules, RankedMove *moves, int count, Fault *fault) {
    for (int i = 0; history->game.count > 0 && i < count; i++)
        if (!is_capture(&history->game.now, moves[i].move) &&
            !mark_quiet_move(history, rules, &moves[i], fault))
            return false;
    return true;
}
