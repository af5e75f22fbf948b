/* What the moves so far mean for the next one. */
#ifndef PROBE_POLICY_HISTORY_H
#define PROBE_POLICY_HISTORY_H

#include "board/game.h"
#include "board/offence.h"

/* For each offence, by its bit: how many of a side's last moves in a row committed it. */
typedef struct {
    size_t length[MAX_PIECES];
} Streaks;

/* Those of the side to move. */
Streaks streaks_of(const Game *game);

void streaks_extend(Streaks *streaks, Offences committed);

/* The side's streak: the one offence that it has kept up longest, or none. */
Offences streaks_longest(const Streaks *streaks);

/* Makes a game of its own, for game_free, on which moves can be tried. */
bool history_copy(Game *copy, const Game *game, Fault *fault);

/* Takes back the last move, which must not have captured. */
void history_take_back(Game *game);

/* Whether the present position has stood before; if so, after how many moves it last did. */
bool history_last_stood(const Game *game, size_t *plies);

/* Whether the last move completed a cycle that `side` would lose by repeating. */
bool history_bans(const Game *game, Side side);

#endif
