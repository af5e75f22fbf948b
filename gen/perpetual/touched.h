/* For results, many plain iterations lie between two searches for sets. The next search must start
 * from every position that lost a move in any of them. One bit for each word remembers where those
 * are.
 */
#ifndef GEN_PERPETUAL_TOUCHED_H
#define GEN_PERPETUAL_TOUCHED_H

#include "gen/sweep/analysis.h"

/* While it is zero, it notes nothing. */
typedef struct {
    uint64_t *bits;
    uint32_t first_row, parts_per_row;
} Touched;

bool touched_init(Touched *touched, const Analysis *analysis, Fault *fault);
void touched_free(Touched *touched);

/* Notes the words of the worker's draft. */
void touched_note(const Touched *touched, const Worker *worker, uint32_t row);

/* Marks all of each word that was noted, and forgets them. */
void touched_mark(const Touched *touched, Worker *worker, uint32_t row);

#endif
