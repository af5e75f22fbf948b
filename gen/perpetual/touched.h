/* For results, many plain iterations lie between two searches for sets. The next search must start
 * from every position that lost a move in any of them. One bit for each word remembers where those
 * are. */
#ifndef GEN_PERPETUAL_TOUCHED_H
#define GEN_PERPETUAL_TOUCHED_H

#include "gen/sweep/marks.h"

/* While it is zero, it notes nothing. */
typedef struct {
    uint64_t *bits;
    Range rows; /* while no bit is set, these may be exchanged for as many others, or fewer */
    uint32_t width, parts_per_row;
} Touched;

bool touched_init(Touched *touched, Range rows, uint32_t width, Fault *fault);
void touched_free(Touched *touched);

/* Notes a list's words, or all. */
void touched_note(const Touched *touched, uint32_t row, WordList list);
void touched_note_all(const Touched *touched);

size_t touched_count(const Touched *touched);
bool touched_any(const Touched *touched, uint32_t row);

/* Each is for the words of a row that were noted: to mark all their lanes, to note them in another
 * for the same rows, and to forget them. */
void touched_mark(const Touched *touched, Worker *worker, uint32_t row);
void touched_hand_on(const Touched *touched, const Touched *other, uint32_t row);
void touched_forget(const Touched *touched, uint32_t row);

/* Drafts those words of a list that any of so many has noted, and ends the draft. */
WordList touched_select(const Touched *each, int count, Worker *worker, uint32_t row,
                        WordList list);

#endif
