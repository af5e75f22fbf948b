/* The planes only say that a position is decided, and not when. So step 5 puts distances into
 * ledgers as they are found. Results wait for the end of the visit, which takes far fewer lists:
 * they are what the planes have gained in it. */
#ifndef GEN_SOLVER_RECORDING_H
#define GEN_SOLVER_RECORDING_H

#include "gen/solver/pass.h"

/* These take what an iteration has found in a row. The second returns the losses that belong to
 * this pass, which may be fewer. */
void record_wins(Pass *pass, Worker *worker, uint32_t row, WordList wins);
WordList record_losses(Pass *pass, Worker *worker, uint32_t row, WordList losses);

/* For results, notes that a plane has gained these. The delaying one may have had some already. */
void record_gain(Pass *pass, Worker *worker, PlaneKind kind, uint32_t row, WordList list);

/* At the end of each iteration, and of each visit. */
bool record_iteration(const Pass *pass, Fault *fault);
bool record_visit(Pass *pass, Fault *fault);

/* A visit's results so far, for a checkpoint. It takes a Pass. */
void record_gains(void *context);

#endif
