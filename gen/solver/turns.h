/* An early iteration can find so many losses that their frontier would be as large as a plane.
 * Results do not depend on the order, so once the frontier is full a row may wait for a later
 * iteration. This decides which rows do. It bounds memory, and changes no value. */
#ifndef GEN_SOLVER_TURNS_H
#define GEN_SOLVER_TURNS_H

#include "gen/sweep/analysis.h"

typedef struct {
    bool waits, had_turn;
} RowTurn;

/* While it is zero, as for distances, no row ever waits. */
typedef struct {
    const Analysis *analysis;
    RowTurn *rows;                             /* from the analysis's first row on */
    size_t quota;                              /* of a worker's words in the frontier */
    atomic_bool any_waiting, any_without_turn; /* in this iteration */
} Turns;

bool turns_init(Turns *turns, const Analysis *analysis, Fault *fault);
void turns_free(Turns *turns);
void turns_begin_iteration(Turns *turns);

/* Whether a row may look for losses now. Only one that is to be tried `*whole` is made to wait. Its
 * marks do not last, so when its turn comes it is tried whole in any case. */
bool turns_admit(Turns *turns, Worker *worker, uint32_t row, bool *whole);

#endif
