/* A file may number its positions in any order of digits, and cut them into rows after any digit. A
 * good choice can halve its size, but which is good differs from table to table. Here are the
 * shapes that the writer can make: a first guess, and the small changes that lead from one to
 * another. */
#ifndef GEN_OUTPUT_SHAPES_H
#define GEN_OUTPUT_SHAPES_H

#include "gen/grid/grid.h"
#include "probe/format.h"

typedef struct {
    Ordering ordering;
    int row_digits;
} Shape;

Shape shape_first_guess(const Grid *grid);

/* The changes are numbered from the most promising. */
enum { SHAPE_CHANGES = 4 + 3 * MAX_GROUPS };

/* Returns false, and leaves the shape as it is, if the change makes no sense for it. */
bool shape_change(Shape *shape, const Grid *grid, int change);

/* Gives a section, whose symbols are counted, that layout and those rows, and blocks of as many
 * rows as `most_bytes` hold if all are distinct. */
void shape_apply(Shape shape, const Grid *grid, TableKind kind, size_t most_bytes,
                 Section *section);

#endif
