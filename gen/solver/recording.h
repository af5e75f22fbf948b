/* The planes only say that a position is decided, and not when. So step 5 puts distances into
 * ledgers as they are found. Results wait for the end of the pass, which takes far fewer
 * lists: they are what the planes have gained in it. */
#ifndef GEN_SOLVER_RECORDING_H
#define GEN_SOLVER_RECORDING_H

#include "gen/solver/pass.h"

/* These take what an iteration has found in a row. The second returns the losses that belong to
 * this pass, which may be fewer. */
void record_wins(const Pass *pass, Worker *worker, uint32_t row, WordList wins);
WordList record_losses(const Pass *pass, Worker *worker, uint32_t row, WordList losses);

/* At the end of each. */
bool record_iteration(const Pass *pass, Fault *fault);
bool record_pass(Pass *pass, Fault *fault);

#endif
