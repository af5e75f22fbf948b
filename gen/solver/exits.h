/* The values of exits are known from the start of a visit, but each must count at the right time.
 * If a winning exit counted too soon, a distance would be too short, or a result by rule would pass
 * for plain. The same would happen if a position could be lost while one of its losing exits did
 * not count yet. This brings exits into steps 2 and 3 at their time. */
#ifndef GEN_SOLVER_EXITS_H
#define GEN_SOLVER_EXITS_H

#include "gen/solver/pass.h"

/* Puts the rows on the agenda in which exits may join in, in this iteration. */
void add_rows_with_exits(Pass *pass);

/* Marks the winner's positions that an exit wins in this iteration. */
void mark_winning_exits(const Pass *pass, Worker *worker, uint32_t row);

/* Makes the loser's positions pending whose last capture loses in this iteration. Unless the row is
 * tried `whole`, it marks them, and those with a move out of the block that has come to lose. */
void mark_losing_exits(const Pass *pass, Worker *worker, uint32_t row, bool whole);

/* Whether either has anything for a later iteration. */
bool exits_are_to_come(const Pass *pass);

#endif
