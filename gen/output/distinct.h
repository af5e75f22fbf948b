/* For one placement of the attackers, the many placements of a king and its guards fall into few
 * classes. So most rows of a file are the same as an earlier one, but for their free entries.
 *
 * This makes a block from such rows. One that agrees with a recent row, wherever neither is free,
 * is merged into it. Any other is kept, and zstd finds what that has in common with the rest. */
#ifndef GEN_OUTPUT_DISTINCT_H
#define GEN_OUTPUT_DISTINCT_H

#include "gen/output/sheet.h"

/* One worker's block in the making. It starts as zero. */
typedef struct {
    Worker *worker;
    const Sheet *sheet;
    uint32_t window; /* how many of the distinct rows that were used last are tried */
    uint32_t period; /* rows so far apart differ in the digit after the next, and are often alike */
    uint32_t rows, distinct;
    Bitboard *planes;  /* of the distinct rows, as the sheet gives them */
    uint16_t *numbers; /* by row, that of its distinct row */
    uint8_t *codes;
    uint16_t recent[MOST_ROWS_BACK + 1];
    uint32_t recent_count;
    uint32_t telling; /* the vector in which two rows last differed, which is tried first */
    uint8_t *bytes;   /* with block_room for the most rows */
} BlockMaker;

/* For blocks of up to the section's block_rows. maker_free is needed even on a fault. */
bool maker_init(BlockMaker *maker, Worker *worker, const Sheet *sheet, uint32_t window);
void maker_free(BlockMaker *maker);

void maker_begin(BlockMaker *maker);
void maker_add_row(BlockMaker *maker, SheetReader *reader);

/* Begins a block of the file, and adds all its rows. */
void maker_take_block(BlockMaker *maker, uint64_t block);

/* Leaves the content of the block's frame in maker->bytes, after the room for the numbers. Returns
 * its size. */
size_t maker_finish(BlockMaker *maker);

#endif
