/* The weights of probe/digest.h, laid out for a grid. A position's weight is the product of its
 * row's, its column's and its lane's. */
#ifndef GEN_GRID_SCALES_H
#define GEN_GRID_SCALES_H

#include "gen/grid/grid.h"

/* Of some pieces as they stand, and of their mirror image. */
typedef uint64_t Weights __attribute__((vector_size(16)));

/* The grid has each position once for every twin that could be the lane. So only the lanes count
 * that come before all their twins, in an order that runs from both edges to the middle. A lane
 * that is the mirror image of the first twin is tied with it, and counts in one image alone. */
typedef struct {
    Bitboard counted; /* in both images */
    Bitboard tie;
    Weights tie_weights; /* 0 for the image in which it does not count */
} Twins;

enum { HALF_BYTES = 7 };

typedef struct {
    const Grid *grid;
    Weights lanes[HALF_BYTES][256]; /* summed over the points of any byte of a word's first half */
    Weights *columns;
    bool has_twins;
    uint32_t twins_step; /* 1 if they are in the columns, and else 0: the first serves for all */
    Twins twins[];       /* by column */
} Scales;

/* For the caller to free; NULL if memory is short. */
Scales *scales_new(const Grid *grid);

/* For a place of either axis. */
Weights place_weights(const Grid *grid, const Axis *axis, uint32_t place);
Twins place_twins(const Grid *grid, const Axis *axis, uint32_t place);

/* Sums over some positions as they stand, and over their mirror images. */
typedef struct {
    Weights count, weight;
} Images;

#endif
