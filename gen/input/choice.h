/* Weighs the captures of each position of a row against each other, and files the choice. */
#ifndef GEN_INPUT_CHOICE_H
#define GEN_INPUT_CHOICE_H

#include "gen/input/ratings.h"
#include "gen/input/row_sorter.h"

/* Without distances there are only six keys: LEFT_OUT, DRAWS, and those of the costs 0 and 1. Each
 * of them has a row of words, and the captures with any other key are listed. */
enum { KEY_ROWS = 6 };

static inline uint32_t key_row(Key key) {
    return (ShortKey)(key - LEFT_OUT);
}

typedef struct {
    const Grid *grid;
    Bitboard *rows[KEY_ROWS]; /* that of DRAWS has the listed wins too */
    RowSorter sorter;
    Model legal, losable, wins; /* for ledger_add_like */
    bool short_of_memory;
} CaptureChoice;

/* choice_free is needed even on failure, which is for want of memory. */
bool choice_init(CaptureChoice *choice, const Grid *grid, Key key_limit);
void choice_free(CaptureChoice *choice);

/* The lanes may be illegal positions too. */
static inline void choice_add(CaptureChoice *choice, uint32_t column, Rating rating) {
    if (key_row(rating.key) < KEY_ROWS) {
        choice->rows[key_row(rating.key)][column] |= rating.lanes;
    } else if (!sorter_reserve(&choice->sorter, 1)) {
        choice->short_of_memory = true;
    } else {
        sorter_add(&choice->sorter, rating.key, column, rating.lanes);
        if (key_decision(rating.key) >= WON)
            choice->rows[key_row(DRAWS)][column] |= rating.lanes;
    }
}

/* The lanes that have a capture that draws or wins. */
static inline Bitboard choice_safe(const CaptureChoice *choice, uint32_t column) {
    return choice->rows[key_row(DRAWS)][column] | choice->rows[key_row(QUICKEST_WIN)][column] |
           choice->rows[key_row(QUICKEST_WIN + 1)][column];
}

/* The lanes whose choice another capture could change: all but those that win at the least cost. */
static inline Bitboard choice_open(const CaptureChoice *choice, uint32_t column) {
    return ~choice->rows[key_row(QUICKEST_WIN)][column];
}

/* Files each legal position's shortest win, a plain one if it has any, or else its longest loss,
 * and the positions that are legal and losable. It is then empty for the next row. A fault is the
 * worker's. */
void choice_end_row(CaptureChoice *choice, Solution *solution, Worker *worker, Side mover,
                    uint32_t row, const Bitboard *legal);

#endif
