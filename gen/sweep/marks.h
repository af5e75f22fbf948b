/* Un-moves reach the positions of a row in any order, and many of them more than once. But each
 * should be looked at once, and a ledger wants them by rising column.
 *
 * So a task first ORs what it reaches into its worker's marks, which are a whole row of words. It
 * then takes the marked words in order, and adds those that it wants to the worker's draft, which
 * is the word list in the making. */
#ifndef GEN_SWEEP_MARKS_H
#define GEN_SWEEP_MARKS_H

#include "gen/sweep/sweep.h"

/* The caller sets worker->any_marked. The spare bits of `lanes` may be junk. */
static inline void worker_mark(Worker *worker, uint32_t column, Bitboard lanes) {
    worker->marks[column] |= lanes;
    worker->marked[column] = 1;
}

/* For words_visit. */
static inline void worker_mark_word(void *worker, Bitboard word) {
    worker_mark(worker, listed_column(word), word);
}

void worker_mark_list(Worker *worker, WordList list);

/* Lists the marked columns in worker->columns, in order, and returns their number. The caller must
 * take the marks of each. */
uint32_t worker_list_marks(Worker *worker, uint32_t width);

static inline Bitboard worker_take_marks(Worker *worker, uint32_t column) {
    Bitboard lanes = worker->marks[column] & HALF_POINTS;
    worker->marks[column] = NO_POINTS;
    return lanes;
}

void worker_drop_marks(Worker *worker, uint32_t width);

/* Adds to the draft, unless `lanes` is empty. At most once for each column. */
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

/* Each of these makes a whole draft and ends it: of all marks, or of a row of words. */
WordList worker_draft_marks(Worker *worker, uint32_t width);
WordList worker_draft_row(Worker *worker, const Bitboard *row, uint32_t width);

/* Likewise, of the marks that are in a row of words or, with all points for `flip`, are not. */
WordList worker_sift_marks(Worker *worker, uint32_t width, const Bitboard *row, Bitboard flip);

#endif
