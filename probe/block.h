/* A block of a file, decoded. Its rows are mostly copies of each other, so it stays in the form
 * that has each distinct row once, which lets a cache hold many times more positions:
 *
 *      [ a number for each row, 16 bits ][ distinct row 0 ][ distinct row 1 ] ...
 *
 * A block of format 1 is one long row with no numbers, so the same code reads both formats. */
#ifndef PROBE_BLOCK_H
#define PROBE_BLOCK_H

#include "probe/format.h"

#include <string.h>

/* Where an entry is. */
typedef struct {
    uint64_t block;
    uint32_t row; /* in the block */
    uint32_t bit; /* in the row */
} EntryPlace;

/* A multiplication takes a fraction of a division's time. The header's checks make it exact. */
static inline uint64_t divided(uint64_t number, Divisor divisor) {
    __extension__ typedef unsigned __int128 Product;
    return divisor.value == 1 ? number : (uint64_t)((Product)number * divisor.reciprocal >> 64);
}

static inline EntryPlace entry_place(const Section *section, uint64_t number) {
    uint64_t row = divided(number, section->by_row);
    uint64_t block = divided(row, section->by_block);
    return (EntryPlace){block, (uint32_t)(row - block * section->block_rows),
                        (uint32_t)(number - row * section->row_entries) * (unsigned)section->bits};
}

/* Where a distinct row begins in its block. */
static inline size_t distinct_row_offset(const Section *section, uint32_t distinct) {
    return section->numbers_bytes + (size_t)distinct * section->row_bytes;
}

static inline const uint8_t *block_row(const Section *section, const uint8_t *block, uint32_t row) {
    uint16_t distinct = 0;
    if (section->numbers_bytes > 0)
        memcpy(&distinct, block + row * sizeof distinct, sizeof distinct);
    return block + distinct_row_offset(section, distinct);
}

/* One layer's part of an entry, given the byte that its bit is in. */
static inline unsigned entry_in_byte(const Section *section, uint8_t byte, uint32_t bit) {
    return byte >> bit % 8 & ((1U << section->bits) - 1);
}

static inline unsigned block_entry(const Section *section, const uint8_t *block, EntryPlace place) {
    return entry_in_byte(section, block_row(section, block, place.row)[place.bit / 8], place.bit);
}

/* The most bytes that a block of the section has once it is decoded, and that decoding it takes. */
static inline size_t block_bytes(const Section *section) {
    return distinct_row_offset(section, section->most_distinct);
}

static inline size_t block_room(const Section *section) {
    return block_bytes(section) + section->block_rows + sizeof(uint64_t);
}

/* Decodes a block in place, from the `size` bytes of its frame's content, which stand after the
 * room for the numbers. Returns its decoded size, or 0 and an English cause if the content makes no
 * sense. */
size_t block_decode(const Section *section, uint64_t block, uint8_t *bytes, size_t size,
                    const char **cause);

#endif
