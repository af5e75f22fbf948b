/* The writer's choices that decide a file's size. */
#ifndef GEN_OUTPUT_PACKING_H
#define GEN_OUTPUT_PACKING_H

#include "gen/grid/grid.h"
#include "index/layout.h"
#include "probe/value.h"

#include <zstd.h>

/* The order that is quickest to paint and to read a word from: lane, columns, rows. */
Ordering ordering_of_grid(const Grid *grid);

/* The order for a file. A good one halves its size. */
Ordering ordering_for_size(const Grid *grid, TableKind kind);

/* Whether a material's distance files leave out the wins. That halves them, and costs a probe of a
 * win a look at each move, so small tables are kept whole. */
bool omits_wins(const Material *material);

/* Sets a new compressor up for the blocks of a file. */
void tune_compressor(ZSTD_CCtx *zstd, const Material *material, TableKind kind);

#endif
