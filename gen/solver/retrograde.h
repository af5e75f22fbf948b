/* A position's value depends on those of its moves, and quiet moves lead round in circles. So a
 * table is solved backwards, from its mates and from the captures, whose values the sub-tables
 * give. retrograde.c has the algorithm. */
#ifndef GEN_SOLVER_RETROGRADE_H
#define GEN_SOLVER_RETROGRADE_H

#include "gen/storage/solution.h"

/* Goes on from solution->stage. PHASE_RESULTS fills in solution->results, and PHASE_DTC or
 * PHASE_DTM solution->decided and the tallies. Where both sides are armed, distances need the
 * results. Otherwise the results come of them. */
bool solve(Solution *solution, Phase phase, Fault *fault);

/* Fills in one side's DTM wins alone, given the other side's losses in solution->decided. */
bool solve_wins_from_losses(Solution *solution, Side winner, Fault *fault);

#endif
