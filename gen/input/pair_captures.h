/* The captures of one piece by another that leave the lane on the board, and those of the lane by a
 * cannon. Each leads to a whole word of a sub-table, whose lanes are looked up one by one. */
#ifndef GEN_INPUT_PAIR_CAPTURES_H
#define GEN_INPUT_PAIR_CAPTURES_H

#include "gen/input/choice.h"

typedef struct RatedScene RatedScene;

/* One worker's, for one pair. It starts as zero but for the first three members. */
typedef struct {
    int hunter, prey;
    SubtableLookup lookup;
    /* An attacker of the columns takes a guard from many points, and each time the same scene
     * follows. So its ratings are remembered, by the placement of the guard's group. */
    const Part *guards;
    RatedScene *rated;
} PairCaptures;

/* It fails for want of memory. pair_captures_free is needed even then. */
bool pair_captures_init(PairCaptures *pair, const Grid *grid);
void pair_captures_free(PairCaptures *pair);

/* Adds a row's captures to the choice. A fault is the worker's. */
bool add_pair_captures(PairCaptures *pair, const Grid *grid, CaptureChoice *choice, uint32_t row,
                       const Bitboard *legal);

#endif
