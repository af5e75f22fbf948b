/* The parents of newly decided positions lie in many rows, and a worker may write only to its own.
 * So it asks which positions of that row have a quiet move into those, and marks them. */
#ifndef GEN_SWEEP_UNMOVES_H
#define GEN_SWEEP_UNMOVES_H

#include "gen/sweep/frontier.h"

/* Each marks the positions of a row from which a quiet move leads into a set. They may mark
 * illegal positions too. */

/* The set is a list of the row that one move of the row's pieces leads to. */
static inline void mark_through_move(const Grid *grid, Worker *worker, AxisMove move,
                                     WordList list) {
    if (list.count > 0)
        worker->kernels->mark_through_move(grid, worker->marks, move, list);
}

/* The set is a list of the same row. */
static inline void mark_within_row(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                                   WordList list) {
    if (list.count > 0)
        worker->kernels->mark_within_row(grid, worker->marks, mover, row, list);
}

/* The set is a frontier's other rows. Marks nothing, and returns false, if one that `mover` can
 * reach is crowded. */
static inline bool mark_from_other_rows(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                                        const Frontier *frontier) {
    return frontier->filled_count == 0 ||
           worker->kernels->mark_from_rows(grid, worker->marks, mover, row, frontier->rows);
}

/* The set is a whole frontier, with no crowded row. */
static inline void mark_unmoves(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                                const Frontier *frontier) {
    mark_from_other_rows(grid, worker, mover, row, frontier);
    mark_within_row(grid, worker, mover, row, frontier_list(frontier, row));
}

/* Whether the frontier has positions in this row, or in one that `mover` can reach from it. */
static inline bool leads_near(const Grid *grid, Side mover, uint32_t row,
                              const Frontier *frontier) {
    uint32_t counts = frontier->rows[row].count;
    FOR_MOVES (move, &grid->rows, mover, row)
        counts |= frontier->rows[move->target.place].count;
    return counts > 0;
}

#endif
