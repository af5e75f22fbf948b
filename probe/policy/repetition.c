#include "probe/policy/repetition.h"

#include "probe/policy/history.h"

bool occurrences_count(Occurrences *occurrences, const Game *game, Fault *fault) {
    *occurrences = (Occurrences){0};
    Board board = game->start;
    for (size_t ply = 0; game->count > 0 && ply <= game->count; ply++) {
        int times = position_map_get(&occurrences->times, &board) + 1;
        if (!position_map_set(&occurrences->times, &board, times, fault))
            return false;
        if (times > occurrences->most)
            occurrences->most = times;
        if (ply < game->count)
            board_play(&board, game->moves[ply]);
    }
    return true;
}

void occurrences_free(Occurrences *occurrences) {
    position_map_free(&occurrences->times);
}

/* The ruling for `side`, now that the position stands for the third time. */
static Fate fate_by_ruling(const Game *game, Rules rules, Side side) {
    size_t first = 0;
    game_repetitions(game, &first);
    Ruling ruling = rules == RULES_SIMPLE
                        ? CYCLE_DRAWN
                        : judge_cycle(&game->now, game->moves + first, game->count - first);
    if (ruling == CYCLE_DRAWN)
        return FATE_DRAWN;
    return (ruling == CYCLE_RED_LOSES) == (side == RED) ? FATE_FORFEITED : FATE_AWARDED;
}

/* The worst that a reply can make of the last move by repeating a position. */
static bool find_fate_by_reply(Game *game, const Occurrences *occurrences, Rules rules, Fate *fate,
                               Fault *fault) {
    Side side = opponent(game->now.to_move);
    Move replies[MAX_MOVES];
    for (int i = board_moves(&game->now, replies); i-- > 0 && *fate != FATE_FORFEITED;) {
        Board next = position_after(&game->now, replies[i]);
        if (!has_stood_twice(occurrences, &next))
            continue;
        if (!game_play(game, replies[i], fault))
            return false;
        Fate ruled = fate_by_ruling(game, rules, side);
        if (ruled != FATE_AWARDED)
            *fate = ruled == FATE_DRAWN ? FATE_DRAWABLE : ruled;
        history_take_back(game);
    }
    return true;
}

static bool mark_quiet_move(Game *game, const Occurrences *occurrences, Rules rules,
                            RankedMove *ranked, Fault *fault) {
    Side side = game->now.to_move;
    if (!game_play(game, ranked->move, fault))
        return false;
    ranked->times_seen = position_map_get(&occurrences->times, &game->now);
    ranked->banned = rules == RULES_ASIAN && ranked->offences && ranked->times_seen > 0 &&
                     history_bans(game, side);
    bool ok = true;
    if (ranked->times_seen >= 2)
        ranked->fate = fate_by_ruling(game, rules, side);
    else if (occurrences->most >= 2 && ranked->value.result >= DRAW)
        ok = find_fate_by_reply(game, occurrences, rules, &ranked->fate, fault);
    history_take_back(game);
    return ok;
}

bool mark_repetitions(const Game *game, const Occurrences *occurrences, Rules rules,
                      RankedMove *moves, int count, Fault *fault) {
    if (game->count == 0)
        return true;
    Game trial;
    bool ok = history_copy(&trial, game, fault);
    for (int i = 0; ok && i < count; i++)
        if (!is_capture(&game->now, moves[i].move))
            ok = mark_quiet_move(&trial, occurrences, rules, &moves[i], fault);
    game_free(&trial);
    return ok;
}
