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

static inline bool range_has(Range range, uint32_t number) {
    return number - range.first < range_size(range);
}

/* Rows of words are padded to a multiple of this, so that no loop over one has an odd end. */
enum { ROW_ALIGNMENT = 8 };

/* Where each of some ranges ends. The first begins at 0, and each other where the last one ends. */
typedef struct {
    uint32_t *ends;
    uint32_t count;
} Cuts;

/* The end of the range that has this place. */
uint32_t cut_after(const Cuts *cuts, uint32_t place);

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

    /* The rest is for a folded axis, whose places are sorted so that few moves lead far.
     *
     * Soldiers never go back, so their ranks cut it into slices. An advance leads to an earlier
     * slice, and every other move stays in its own. Each slice is cut into formations, by where
     * Red's advisors and elephants stand, and each formation is in the order of Red's king. */
    Cuts slices, formations;
    uint32_t *by_number; /* the places in the order of their placements, which files share */
    /* A soldier's advance cannot be taken back, nor can a horse's move if the way back has a piece
     * on its leg. The places from which such moves lead to p are from one_way[first_one_way[p]] on.
     */
    size_t *first_one_way;
    uint32_t *one_way;
} Axis;

enum { NO_PLACE = INT32_MAX };

#define FOR_MOVES(move, axis, side, place)                                                         \
    for (const AxisMove *(move) = (axis)->moves[side].moves + (axis)->moves[side].first[place],    \
                        *end_of_moves =                                                            \
                            (axis)->moves[side].moves + (axis)->moves[side].first[(place) + 1];    \
         (move) < end_of_moves; (move)++)

/* Visits each place of a folded axis from which a side's move leads to this one, and a few others.
 * Most of them are where its own moves lead. */
INLINE void axis_visit_sources(const Axis *axis, Side side, uint32_t place,
                               void (*visit)(void *context, uint32_t place), void *context) {
    FOR_MOVES (move, axis, side, place)
        visit(context, move->target.place);
    for (size_t i = axis->first_one_way[place]; i < axis->first_one_way[place + 1]; i++)
        visit(context, axis->one_way[i]);
}

enum { MOST_ROW_MOVES = MAX_SLOTS * (FILES + RANKS - 2) };

/* Fills in an axis whose parts and folding are set. */
bool axis_build(Axis *axis, Fault *fault);
void axis_free(Axis *axis);

/* The most moves that a side can have from one place. */
size_t axis_most_moves(const Axis *axis, Side side);

/* About how many bytes axis_build takes. */
double axis_bytes(const Axis *axis);

/* About the share of the places that the largest slice has. */
double axis_slice_share(const Axis *axis);

/* Likewise the largest formation, of a slice's places. */
double axis_formation_share(const Axis *axis);

/* The number of ways to place the parts, overlaps included. */
double axis_placements(const Axis *axis);

/* A bound on those that do not overlap, which is close for a king's group and one attacker. */
double axis_most_places(const Axis *axis);

/* Finds the place of pieces that do not overlap, given their points by slot. */
Image axis_find(const Axis *axis, const Point at[MAX_SLOTS]);

#endif
