/* The values of one side of a solution, as a file's symbols and digest. */
#ifndef GEN_OUTPUT_SYMBOLS_H
#define GEN_OUTPUT_SYMBOLS_H

#include "gen/storage/solution.h"
#include "probe/format.h"

typedef struct {
    Side side;
    bool of_results;       /* then the labels are no distances, and all count as 0 */
    const Ledger *ledgers; /* by decision */
    uint16_t *codes;       /* by tally_place of a decision and a label: its symbol's number */
    Cell *examples;        /* by symbol */
} SideValues;

/* Lists the symbols of a section, draws first and wins last, and adds their
 * share to the digest. They are the results for WDL, and else the present phase's distances. The
 * caller frees them, and calls side_values_free, even on a fault. */
bool list_symbols(Solution *solution, Side side, TableKind kind, Section *section,
                  SideValues *values, uint64_t *digest, Fault *fault);

void side_values_free(SideValues *values);

/* Fills in the symbols' examples, once the section has its layout. */
void number_examples(const Solution *solution, const SideValues *values, Section *section);

#endif
