/* Which positions of a row are legal, all at once. */
#ifndef GEN_SWEEP_LEGALITY_H
#define GEN_SWEEP_LEGALITY_H

#include "gen/sweep/sweep.h"

/* A row of what scene_placings gives, with nothing where two pieces overlap. */
void find_placings(const Grid *grid, uint32_t row, Bitboard *placings);

/* A row of the legal positions with a side to move, given those placings. */
void find_legal(const Grid *grid, const Worker *worker, uint32_t row, Side to_move,
                const Bitboard *placings, Bitboard *legal);

/* For a word that the kernel find_checks has given. */
static inline bool checks_without_lane(Bitboard checks) {
    return checks[0] >> 63;
}

#endif
