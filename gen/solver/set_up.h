/* Most of the loser's positions can never be lost, and the others not before their exits are. To
 * try them all in every iteration would be slow, so only those that may be lost are pending.
 *
 * For results, that is all that step 1 comes to, and each row gets it when it is woken.
 *
 * For distances the results are known, so only lost positions are pending. But one whose longest
 * capture costs 30 plies is not lost in fewer, so for DTM it is held back until then. */
#ifndef GEN_SOLVER_SET_UP_H
#define GEN_SOLVER_SET_UP_H

#include "gen/solver/pass.h"

/* Wakes the whole table for a pass of distances. It leaves the planes of a resumed one as they are.
 */
void set_up_distances(Pass *pass);

/* Only sets the analysis's `won` to the illegal positions. */
void set_up_won(Solution *solution);

#endif
