#include "probe/policy/history.h"

void streaks_extend(Streaks *streaks, Offences committed) {
    for (int bit = 0; bit < MAX_PIECES; bit++)
        streaks->length[bit] = committed >> bit & 1 ? streaks->length[bit] + 1 : 0;
}

Offences streaks_longest(const Streaks *streaks) {
    int longest = 0;
    for (int bit = 1; bit < MAX_PIECES; bit++)
        if (streaks->length[bit] > streaks->length[longest])
            longest = bit;
    return (Offences)(streaks->length[longest] > 0 ? 1U << longest : 0);
}

bool history_start(History *history, const Game *game, Fault *fault) {
    *history = (History){0};
    game_start(&history->game, &game->start);
    history->game.earlier_plies = game->earlier_plies;
    for (size_t i = 0; i < game->count; i++)
        if (!history_play(history, game->moves[i], fault))
            return false;
    return true;
}

void history_free(History *history) {
    game_free(&history->game);
    position_map_free(&history->times);
}

bool history_play(History *history, Move move, Fault *fault) {
    Game *game = &history->game;
    HistoryTotals *totals = &history->totals;
    Board before = game->now;
    if (!game_play(game, move, fault))
        return false;
    if (game->count == 0) { /* a capture, so nothing before it can come round again */
        position_map_free(&history->times);
        *totals = (HistoryTotals){0};
        return true;
    }
    if (game->count == 1 && !position_map_set(&history->times, &before, 1, fault))
        return false;
    streaks_extend(&totals->streaks[before.to_move], move_offences(&before, move));
    int times = position_map_get(&history->times, &game->now) + 1;
    if (times > totals->most_times)
        totals->most_times = times;
    if (times > 1)
        totals->last_repetition = game->count;
    return position_map_set(&history->times, &game->now, times, fault);
}

bool history_take_back(History *history, const HistoryTotals *before, Fault *fault) {
    Board left = history->game.now;
    game_take_back(&history->game);
    history->totals = *before;
    int times = position_map_get(&history->times, &left) - 1;
    return position_map_set(&history->times, &left, times, fault);
}

bool history_last_stood(const Game *game, size_t *plies) {
    Game earlier = *game;
    while (earlier.count > 0) {
        game_take_back(&earlier);
        if (board_equals(&earlier.now, &game->now)) {
            *plies = earlier.count;
            return true;
        }
    }
    return false;
}

bool history_bans(const Game *game, Side side) {
    size_t plies = 0;
    return history_last_stood(game, &plies) &&
           judge_cycle(&game->now, game->moves + plies, game->count - plies) ==
               (side == RED ? CYCLE_RED_LOSES : CYCLE_BLACK_LOSES);
}
