/* Reads a finished table back into a solution of its own material: to pack it, or to work out the
 * wins that it omits. */
#ifndef GEN_INPUT_STORED_H
#define GEN_INPUT_STORED_H

#include "gen/input/subtable.h"
#include "gen/storage/solution.h"

typedef struct {
    /* By decision, where the values go, with their distances as labels. NULL for nowhere. */
    Ledger *ledgers;
    Ledger *legal;    /* likewise for the legal positions */
    Tally *tally;     /* NULL, or an empty one for their sums */
    bool both_images; /* where the file has a position's mirror image too, it must agree */
} StoredUse;

/* Reads the distances that the table was opened with, or else its results. Omitted wins are left
 * out. */
bool read_stored(Solution *solution, Side to_move, Subtable *table, StoredUse use, Fault *fault);

#endif
