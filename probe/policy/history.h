/* What the moves so far mean for the next one: which positions have stood, and which offences each
 * side has kept up. A History keeps count as the moves are played, so that one more move of a long
 * line costs no more than the first. */
#ifndef PROBE_POLICY_HISTORY_H
#define PROBE_POLICY_HISTORY_H

#include "board/game.h"
#include "board/offence.h"
#include "probe/policy/position_map.h"

/* For each offence, by its bit: how many of a side's last moves in a row committed it. */
typedef struct {
    size_t length[MAX_PIECES];
} Streaks;

void streaks_extend(Streaks *streaks, Offences committed);

/* The side's streak: the one offence that it has kept up longest, or none. */
Offences streaks_longest(const Streaks *streaks);

typedef struct {
    Streaks streaks[SIDES];
    int most_times;         /* that any one position has stood */
    size_t last_repetition; /* the number of moves at which one last stood again, or 0 */
} HistoryTotals;

typedef struct {
    Game game;
    PositionMap times; /* how often each position has stood; empty until a move is played */
    HistoryTotals totals;
} History;

/* Plays `game` through, in a copy. history_free is due even after a failure. */
bool history_start(History *history, const Game *game, Fault *fault);
void history_free(History *history);

bool history_play(History *history, Move move, Fault *fault);

/* Takes back the last move, which must not have captured. `before` are the totals that it found. */
bool history_take_back(History *history, const HistoryTotals *before, Fault *fault);

static inline bool has_stood_twice(const History *history, const Board *board) {
    return history->totals.most_times >= 2 && position_map_get(&history->times, board) >= 2;
}

/* Whether the present position has stood before; if so, after how many moves it last did. */
bool history_last_stood(const Game *game, size_t *plies);

/* Whether the last move completed a cycle that `side` would lose by repeating. */
bool history_bans(const Game *game, Side side);

#endif
