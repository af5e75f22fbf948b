/* Runs as the store keeps them. A run is read several times and soon thrown away, so speed counts
 * for more than size: zstd's quickest levels would add half to the time of a build that spills.
 *
 * An entry is eight pieces of 16 bits, of which only those that are not zero are kept, with a byte
 * that says which. Its column is given as the gap after the last. Its lanes are given as they are
 * or, in a run of like words, as the change from the last. */
#ifndef GEN_STORAGE_PACKED_LIST_H
#define GEN_STORAGE_PACKED_LIST_H

#include "gen/grid/grid.h"
#include "gen/storage/ledger.h"

enum { MOST_PACKED_BYTES = 1 + MAX_COLUMNS * (1 + sizeof(Bitboard)) };

/* Returns the number of bytes. */
size_t pack_run(Run run, uint8_t bytes[MOST_PACKED_BYTES]);

/* Returns the number of bytes that `count` entries, at most MAX_COLUMNS, took up. */
size_t unpack_run(const uint8_t bytes[MOST_PACKED_BYTES], uint32_t count, Bitboard *entries);

#endif
