/* Between a pass's planes and the results: what may be lost in each tier, and what was. */
#ifndef GEN_SOLVER_CANDIDATES_H
#define GEN_SOLVER_CANDIDATES_H

#include "gen/sweep/analysis.h"

/* Records a row's solver->candidates. Exits are captures, and advances out of the pass's rows. */
void list_candidates(const Pass *pass, Worker *worker, uint32_t row);

/* At the end of a tier, each records what the planes have gained in it. */
void record_won(const Pass *pass, Worker *worker, uint32_t row, Tier tier);
void record_lost(const Pass *pass, Worker *worker, uint32_t row, Tier tier);

#endif
