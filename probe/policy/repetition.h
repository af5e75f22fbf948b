/* What each move means for the repetitions of the game so far. An arbiter rules when a position
 * stands for the third time, on the play since it first stood. */
#ifndef PROBE_POLICY_REPETITION_H
#define PROBE_POLICY_REPETITION_H

#include "probe/policy/history.h"
#include "probe/policy/ranked_move.h"

/* Whether the position stands for the third time; if so, with what ruling. */
bool ends_by_repetition(const Game *game, Rules rules, Ruling *ruling);

static inline Result outcome_of_ruling(Ruling ruling, Side side) {
    return ruling == CYCLE_DRAWN ? DRAW : (ruling == CYCLE_RED_LOSES) == (side == RED) ? LOSS : WIN;
}

/* Sets `times_seen`, `banned` and `fate` of the present position's moves, which have their values.
 * It tries them on the history's game, and takes them back. */
bool mark_repetitions(History *history, Rules rules, RankedMove *moves, int count, Fault *fault);

#endif
