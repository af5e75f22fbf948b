/* A capture by the lane, or of it, leaves a position with no lane. Each word has just one of those
 * for each prey, so a whole row's are looked up together, and their cache misses overlap. */
#ifndef GEN_INPUT_LANELESS_H
#define GEN_INPUT_LANELESS_H

#include "gen/input/ratings.h"

/* What some groups add to a position's number in a file. */
typedef struct {
    uint64_t term[2]; /* as they stand, and mirrored */
    bool mirrors;     /* whether the halved group is among them, and asks for the mirror image */
} NumberShare;

enum { WDL_CODES = 256 }; /* as many as an entry of one layer could have */

typedef enum { OF_WDL, OF_DTM, OF_WINS, NUMBERINGS } Numbering;

/* The positions in which the lane has taken the place of one prey or, if it is the prey itself, is
 * gone. It is set up by laneless_init, and then only read. */
typedef struct {
    const Grid *grid;
    const Subtable *table;
    int prey;
    unsigned row_groups, column_groups, split_groups; /* the table's, by where their pieces are */
    int split_slot; /* the one slot in the columns that a split group depends on, or NO_SLOT */
    NumberShare *columns[NUMBERINGS];
    /* What each code of the WDL file stands for. */
    ShortKey keys[WDL_CODES];
    int8_t results[WDL_CODES];
} Laneless;

/* laneless_free is needed even on a fault. */
bool laneless_init(Laneless *laneless, const Grid *grid, const Subtable *table, int prey,
                   Fault *fault);
void laneless_free(Laneless *laneless);

/* One worker's view of a row of them. */
typedef struct {
    const Laneless *laneless;
    Decoder decoder;
    uint32_t row;
    NumberShare shares[NUMBERINGS];
    NumberShare split_shares[NUMBERINGS][POINTS]; /* by the point of the split slot */
    /* For each column, the capture's key as far as the result tells it, and that result. */
    ShortKey keys[MAX_COLUMNS];
    int8_t results[MAX_COLUMNS];
} LanelessRow;

/* For a view whose first two members are set. Where the position is illegal, a key means nothing,
 * since the files hold anything there. Returns false if every key is LEFT_OUT. */
bool laneless_read_row(LanelessRow *view, uint32_t row);

Key laneless_read_distance(const LanelessRow *view, uint32_t column);

/* The key of a capture that leads to a legal position. It is CONTRADICTED if the files disagree. */
static inline Key laneless_key(const LanelessRow *view, uint32_t column) {
    return view->keys[column] == BY_DISTANCE ? laneless_read_distance(view, column)
                                             : view->keys[column];
}

#endif
