/* Most sets of positions leave most of a row's words empty. A word list has the others alone, each
 * with its column in the spare bits. */
#ifndef GEN_GRID_WORD_LIST_H
#define GEN_GRID_WORD_LIST_H

#include "board/scene/bitboard.h"

static inline Bitboard listed_word(uint32_t column, Bitboard lanes) {
    return lanes | (Bitboard){(uint64_t)column << HALF_BITS, 0};
}

static inline uint32_t listed_column(Bitboard word) {
    return (uint32_t)(word[0] >> HALF_BITS);
}

static inline Bitboard listed_lanes(Bitboard word) {
    return word & HALF_POINTS;
}

/* Positions of one row. In a ledger the words are by rising column. */
typedef struct {
    const Bitboard *words;
    uint32_t count;
} WordList;

enum { BATCH_WORDS = 8 };

/* Visits a list's words in order; `visit` must be an inline function. They are read a batch ahead
 * of the visits: with speculative store bypass off, as on many virtual machines, a load waits until
 * the address of every earlier store is known, and each visit would wait for the one before. */
INLINE void words_visit(WordList list, void (*visit)(void *context, Bitboard word), void *context) {
    uint32_t i = 0;
    for (; i + BATCH_WORDS <= list.count; i += BATCH_WORDS) {
        Bitboard batch[BATCH_WORDS];
#pragma GCC unroll 8
        for (uint32_t b = 0; b < BATCH_WORDS; b++)
            batch[b] = list.words[i + b];
#pragma GCC unroll 8
        for (uint32_t b = 0; b < BATCH_WORDS; b++)
            visit(context, batch[b]);
    }
    for (; i < list.count; i++)
        visit(context, list.words[i]);
}

/* Whether most of a row's words have some lanes, by a sample. */
bool row_is_dense(const Bitboard *row, uint32_t width);

/* What a set of positions can do to a row of words. */
typedef enum { SET_BITS, CLEAR_BITS, COPY_BITS, COPY_INVERSE } Effect;

/* Sets, clears or toggles a list's positions in its row of a plane. */
void words_set(WordList list, Bitboard *row);
void words_clear(WordList list, Bitboard *row);
void words_toggle(WordList list, Bitboard *row);

#endif
