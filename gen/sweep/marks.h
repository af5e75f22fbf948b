/* Un-moves reach the positions of a row in any order, and many of them more than once. But each
 * should be looked at once, and a ledger wants them by rising column.
 *
 * So a task first ORs what it reaches into its worker's marks, which are a whole row of words. It
 * then takes the marked words in order, and adds those that it wants to the worker's draft, which
 * is the word list in the making. */
#ifndef GEN_SWEEP_MARKS_H
#define GEN_SWEEP_MARKS_H

#include "gen/sweep/sweep.h"

/* The spare bits of `lanes` may be junk. */
static inline void worker_mark(Worker *worker, uint32_t column, Bitboard lanes) {
    worker->marks->words[column] |= lanes;
    worker->marks->flags[column] = 1;
    worker->marks->any = true;
}

static inline void worker_mark_list(Worker *worker, const Grid *grid, WordList list) {
    if (list.count > 0)
        worker->kernels->mark_list(grid, worker->marks, list);
}

/* Adds to the draft, unless `lanes` is empty. At most once for each column, and in their order. */
static inline void worker_draft(Worker *worker, uint32_t column, Bitboard lanes) {
    worker->draft[worker->draft_count] = listed_word(column, lanes);
    worker->draft_count += bitboard_any(lanes);
}

/* Ends the draft. The list lasts until the next is begun, and may be worked into that one a word at
 * a time. */
static inline WordList worker_finish_draft(Worker *worker) {
    WordList list = {worker->draft, worker->draft_count};
    worker->draft_count = 0;
    return list;
}

/* Each of the rest makes a whole draft and ends it: first, of a row of words. */
static inline WordList worker_draft_row(Worker *worker, const Bitboard *row, uint32_t width) {
    return (WordList){worker->draft, worker->kernels->list_row(row, width, worker->draft)};
}

/* Of the marks that are in a row of words or, with all points for `flip`, are not. It clears all.
 */
static inline WordList worker_sift_marks(Worker *worker, uint32_t width, const Bitboard *row,
                                         Bitboard flip) {
    return (WordList){worker->draft, worker->marks->any
                                         ? worker->kernels->take_marks(worker->marks, width, row,
                                                                       flip, worker->draft)
                                         : 0};
}

/* Of all marks. */
static inline WordList worker_draft_marks(Worker *worker, uint32_t width) {
    return worker_sift_marks(worker, width, NULL, NO_POINTS);
}

#endif
