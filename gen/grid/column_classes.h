/* Who attacks a piece depends only on the pieces that are in line with it, and most guards are not.
 * So the columns fall into a few classes, within which a row's words all have the same answer:
 *
 *      columns     0   1   2   3   4   5   6
 *      classes     0   0   1   0   1   2   2        so only columns 0, 2 and 5 need be asked
 *
 * A king is attacked by any attacker or by the other king. Of other pieces, the question is whether
 * the lane attacks them. */
#ifndef GEN_GRID_COLUMN_CLASSES_H
#define GEN_GRID_COLUMN_CLASSES_H

#include "gen/grid/axis.h"
#include "gen/grid/word_list.h"

#include <stdatomic.h>

enum { MOST_CLASSES = 2048 };

typedef struct {
    WordList examples; /* a column of each class, with no lanes; none if they were too many */
    uint16_t of_column[];
} ColumnClasses;

/* The classes around each piece, by its slot and by its point in a row. Most are never needed, so
 * each is worked out by the first thread that asks. */
typedef struct {
    const Axis *columns;
    const Cast *cast;
    int lane_slot;
    _Atomic(ColumnClasses *) known[MAX_SLOTS][POINTS];
} ClassCache;

/* NULL if memory is short. */
ClassCache *class_cache_new(const Axis *columns, const Cast *cast, int lane_slot);
void class_cache_free(ClassCache *cache);

/* Those for attacks on a slot's piece, in a row. NULL if there are too many to be of use, or if
 * memory is short. */
const ColumnClasses *classes_around(ClassCache *cache, const Place *row, int prey);

#endif
