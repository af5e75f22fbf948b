/* Works out the distances of wins that a DTM file omits. They follow from the other side's losses
 * and the winning captures alone, so this never reaches further down than one more table. */
#ifndef GEN_OMITTED_WINS_H
#define GEN_OMITTED_WINS_H

#include "gen/input/subtable.h"

/* Fills in table->wins, if the table's DTM was read and omits them. They are kept by
 * the team, FOR_PASS. */
bool restore_wins(Subtable *table, const SubtableSource *source, Team *team, Fault *fault);

#endif
