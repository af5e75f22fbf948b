/* An exit is a move that leaves the analysis: a capture, or a soldier's advance out of the slice.
 * Its value is known, but it must count at the right time. A winning exit that counted too soon
 * would give too short a distance, or call a result plain that is by rule. So would a position that
 * was lost before its last exit is. This brings exits into steps 2 and 3 when they are due. */
#ifndef GEN_SOLVER_EXITS_H
#define GEN_SOLVER_EXITS_H

#include "gen/solver/pass.h"

/* Marks the winner's positions that an exit wins in this step. */
void mark_winning_exits(const Pass *pass, Worker *worker, uint32_t row);

/* Makes the loser's positions pending whose last exit loses in this step. set_up.c has listed them.
 * Unless the row is tried `whole`, it marks them too. */
void add_newly_pending(const Pass *pass, Worker *worker, uint32_t row, bool whole);

/* Whether either has anything for a later step. */
bool exits_are_to_come(const Pass *pass);

#endif
