/* A large table's DTM file leaves out the distances of its wins, but the table above it needs them
 * for the cost of its own captures. They follow from the other side's losses and the winning
 * captures alone, so working them out never reaches further down than one more table. */
#ifndef GEN_OMITTED_WINS_H
#define GEN_OMITTED_WINS_H

#include "gen/input/subtable.h"
#include "gen/storage/solution.h"

/* Fills in table->wins, if the table's DTM was read and omits them. They are kept in the archive of
 * the table `above`, FOR_ANALYSIS. */
bool restore_wins(Subtable *table, const SubtableSource *source, Solution *above, Fault *fault);

#endif
