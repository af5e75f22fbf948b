#include "probe/policy/history.h"

#include <stdlib.h>
#include <string.h>

Streaks streaks_of(const Game *game) {
    Streaks streaks = {0};
    Board board = game->start;
    for (size_t i = 0; i < game->count; i++) {
        if (board.to_move == game->now.to_move)
            streaks_extend(&streaks, move_offences(&board, game->moves[i]));
        board_play(&board, game->moves[i]);
    }
    return streaks;
}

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

bool history_copy(Game *copy, const Game *game, Fault *fault) {
    *copy = *game;
    copy->capacity = game->count + 2;
    copy->moves = malloc(copy->capacity * sizeof *copy->moves);
    if (!copy->moves)
        return FAIL_MEMORY(fault);
    if (game->count > 0)
        memcpy(copy->moves, game->moves, game->count * sizeof *copy->moves);
    return true;
}

void history_take_back(Game *game) {
    Move move = game->moves[--game->count];
    Side mover = opponent(game->now.to_move);
    board_play(&game->now, (Move){move.to, move.from});
    game->now.to_move = (uint8_t)mover;
}

bool history_last_stood(const Game *game, size_t *plies) {
    Game earlier = *game;
    while (earlier.count > 0) {
        history_take_back(&earlier);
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
