/* Word lists on disk should be small. But one is read several times and soon thrown away, so speed
 * counts for more than size: zstd's quickest levels would add half to the time of a build that
 * spills.
 *
 * A word is eight pieces of 16 bits, of which only those that are not zero are kept, with a byte
 * that says which. Its column is given as the gap after the last. Its lanes are given as they are
 * or, in a list of like words, as the change from the last. */
#ifndef GEN_STORAGE_PACKED_LIST_H
#define GEN_STORAGE_PACKED_LIST_H

#include "gen/grid/grid.h"
#include "gen/grid/word_list.h"

enum { MOST_PACKED_BYTES = 1 + MAX_COLUMNS * (1 + sizeof(Bitboard)) };

/* Returns the number of bytes. */
size_t pack_list(WordList list, uint8_t bytes[MOST_PACKED_BYTES]);

/* Returns the number of bytes that `count` words, at most MAX_COLUMNS, took up. */
size_t unpack_list(const uint8_t bytes[MOST_PACKED_BYTES], uint32_t count, Bitboard *words);

#endif
