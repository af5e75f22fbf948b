/* Choosing among moves that the tables value alike. Each function gives the moves priorities: the
 * lowest is the one to play. */
#ifndef PROBE_POLICY_CHOICE_H
#define PROBE_POLICY_CHOICE_H

#include "probe/policy/history.h"
#include "probe/policy/ranked_move.h"
#include "probe/tables.h"

typedef struct {
    Tables *tables;
    Rules rules;
    const Board *board;
    Streaks streaks; /* of the side to move */
    const RankedMove *moves;
    int count;
} Choice;

/* Among quiet moves that win by rule at the least cost in `metric`. */
bool choose_winning(const Choice *choice, TableKind metric, uint64_t *priorities, Fault *fault);

/* Among the drawing moves, when each of them checks or chases. */
bool choose_drawing(const Choice *choice, uint64_t *priorities, Fault *fault);

/* Among moves that hold a draw equally well. */
bool choose_pressing(const Choice *choice, uint64_t *priorities, Fault *fault);

#endif
