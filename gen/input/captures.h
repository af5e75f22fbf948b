/* Reads values from finished tables into the solver's ledgers. */
#ifndef GEN_INPUT_CAPTURES_H
#define GEN_INPUT_CAPTURES_H

#include "gen/input/subtable.h"
#include "gen/storage/solution.h"

/* Fills in one side's legal and losable positions and its captures, from row solution->stage.row
 * on. Without DTM, a capture costs 1 if it wins and 0 if it loses by rule, and a plain loss is left
 * out. So is any loss whose table omits the wins, unless they were restored. */
bool read_captures(Solution *solution, Side mover, Subtable tables[KINDS], Fault *fault);

#endif
