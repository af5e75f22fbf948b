/* The writer's choices that trade time for a file's size. */
#ifndef GEN_OUTPUT_PACKING_H
#define GEN_OUTPUT_PACKING_H

#include "gen/output/distinct.h"

#include <zstd.h>

typedef struct {
    bool thorough;        /* it is pack's, and not gen's */
    int level;            /* zstd's */
    int least_match;      /* in bytes; 0 for that level's own */
    uint32_t window;      /* see BlockMaker */
    uint32_t block_bytes; /* what a block should decode to, on average */
} Effort;

Effort effort_for(const Material *material, TableKind kind, bool thorough);

/* Whether a material's distance files leave out the wins. That halves them, and costs a probe of a
 * win a look at each move, so small tables are kept whole. */
bool omits_wins(const Material *material);

/* One worker's means to make and compress blocks. It starts as zero, and is set up when first used.
 */
typedef struct {
    BlockMaker maker;
    ZSTD_CCtx *zstd;
    uint8_t *frame;
    char apart[64]; /* from the next worker's, in the cache */
} Compressor;

/* These two give any fault to the worker. */
bool compressor_ready(Compressor *compressor, Worker *worker, const Sheet *sheet, uint32_t window);

/* Finishes the maker's block as a zstd frame. Returns its size, or 0. */
size_t compress_block(Compressor *compressor, Worker *worker, int level, int least_match);

/* Frees one for each worker, and the array. */
void compressors_free(Compressor *compressors, const Team *team);

#endif
