/* Generating moves for each position would cost more than all the rest. But a piece's moves depend
 * little on the pieces of other groups. So an axis lists the placements of some groups once, with
 * the quiet moves from each to the others, and for each move the path that other pieces must keep
 * clear.
 */
#ifndef GEN_GRID_AXIS_H
#define GEN_GRID_AXIS_H

#include "board/scene/scene.h"
#include "gen/memory/workspace.h"
#include "index/group.h"

/* A group without the lane, and where its pieces are in a cast. */
typedef struct {
    Group group;
    int first_slot;
    int number; /* in the order of material_groups */
} Part;

/* A place on an axis, with whether the mirror image stands there in its stead. */
typedef struct {
    uint32_t place : 31;
    uint32_t mirrored : 1;
} Image;

typedef struct {
    Image target;
    uint16_t path; /* what the other axis and the lane must keep clear */
    Point from, to;
} AxisMove;

/* The moves of place p are moves[first[p]] up to moves[first[p + 1]]. */
typedef struct {
    size_t *first;
    AxisMove *moves;
} AxisMoves;

typedef struct {
    Bitboard occupied;
    Point at[MAX_SLOTS]; /* 0 in the slots of other axes, so that two places merge by OR */
} Place;

/* The numbers from `first` up to `end`. */
typedef struct {
    uint32_t first, end;
} Range;

static inline uint32_t range_size(Range range) {
    return range.end - range.first;
}

typedef struct {
    int part_count;
    Part parts[MAX_GROUPS];
    bool folded; /* of two mirror images, only one has a place */
    uint32_t size;
    Place *places;
    Bitboard points;  /* those that some place occupies */
    uint32_t *mirror; /* the mirror image's place; if folded, NO_PLACE unless it is the same */
    Image *images;    /* by the parts' placements, as digits of a number */
    AxisMoves moves[SIDES];
    /* Soldiers never go back, so their ranks cut a folded axis into slices. An advance leads to an
     * earlier slice, and every other move stays in its own. */
    Range *slices;
    uint32_t slice_count;
} Axis;

enum { NO_PLACE = INT32_MAX };

/* Fills in an axis whose parts and folding are set. */
bool axis_build(Axis *axis, Fault *fault);
void axis_free(Axis *axis);

/* The most moves that a side can have from one place. */
size_t axis_most_moves(const Axis *axis, Side side);

/* About how many bytes axis_build takes. */
double axis_bytes(const Axis *axis);

/* About the share of the places that the largest slice has. */
double axis_slice_share(const Axis *axis);

/* The number of ways to place the parts, overlaps included. */
double axis_placements(const Axis *axis);

/* Finds the place of pieces that do not overlap, given their points by slot. */
Image axis_find(const Axis *axis, const Point at[MAX_SLOTS]);

#endif
