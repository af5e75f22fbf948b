/* The parents of newly decided positions lie in many rows, and a worker may write only to its own.
 * So it asks which positions of that row have a quiet move into those, and marks them. */
#ifndef GEN_SWEEP_UNMOVES_H
#define GEN_SWEEP_UNMOVES_H

#include "gen/sweep/frontier.h"
#include "gen/sweep/sparse.h"

/* Each marks the positions of a row from which a quiet move leads into a set. They may mark
 * illegal positions too. */

/* The set is a list of the row that one move of the row's pieces leads to. */
void mark_through_move(const Grid *grid, Worker *worker, AxisMove move, WordList list);

/* The set is a list of the same row. */
void mark_within_row(const Grid *grid, Worker *worker, Side mover, uint32_t row, WordList list);

/* The set is a frontier's other rows. Marks nothing, and returns false, if one that `mover` can
 * reach is crowded. */
bool mark_from_other_rows(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                          const Frontier *frontier);

/* The set is a whole frontier, with no crowded row. */
void mark_unmoves(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                  const Frontier *frontier);

/* The set is a sparse plane of depth 1. */
void mark_sparse_unmoves(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                         const SparsePlane *plane);

/* Whether the frontier has positions in this row, or in one that `mover` can reach from it. */
bool leads_near(const Grid *grid, Side mover, uint32_t row, const Frontier *frontier);

#endif
