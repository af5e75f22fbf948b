/* The phases of a solution. Each goes on from solver->stage, and needs the captures. */
#ifndef GEN_SOLVER_RETROGRADE_H
#define GEN_SOLVER_RETROGRADE_H

#include "gen/storage/solution.h"

/* Fills in solver->results. */
bool solve_results(Solver *solver, Fault *fault);

/* Fills in solver->decided and the tallies, for DTC or DTM. Where both sides are armed, the results
 * must be known. Otherwise they come of it. */
bool solve_distances(Solver *solver, Phase metric, Fault *fault);

/* The same for one side's DTM wins alone, given the other side's losses in solver->decided. */
bool solve_wins_from_losses(Solver *solver, Side winner, Fault *fault);

#endif
