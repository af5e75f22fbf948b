/* Most of the loser's positions can never be lost, and the others not before their exits are. To
 * try them all in every iteration would be slow, so step 1 lists those that may be lost.
 *
 * For results, those are the candidates: positions whose exits all lose. Each is listed under the
 * tier of its last exit to lose, and becomes pending in that tier's pass.
 *
 * For distances the results are known, so only lost positions are pending. But one whose longest
 * capture costs 30 plies is not lost in fewer, so for DTM it is held back until then. */
#ifndef GEN_SOLVER_SET_UP_H
#define GEN_SOLVER_SET_UP_H

#include "gen/solver/pass.h"

/* It leaves the planes of a resumed pass as they are. */
void set_up_pass(Pass *pass);

/* Only sets the analysis's `won` to the illegal positions. */
void set_up_won(Solution *solution);

#endif
