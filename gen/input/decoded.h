/* A section whose blocks are decoded as they are asked for, and shared by all threads. */
#ifndef GEN_INPUT_DECODED_H
#define GEN_INPUT_DECODED_H

#include "gen/storage/ledger.h"
#include "probe/section.h"

typedef struct {
    const Section *section; /* NULL if there is none */
    /* The blocks come from one side of a file, or else from a ledger with a row for each. */
    const TableFile *file;
    Side side;
    Ledger restored;
    uint32_t forgettings;       /* how often they were dropped */
    _Atomic(uint8_t *) *blocks; /* layer after layer; NULL until decoded */
} Decoded;

/* For one whose section is set. decoded_free is needed even on a fault. */
bool decoded_init(Decoded *decoded, Fault *fault);
void decoded_free(Decoded *decoded);

/* Forgets the blocks, so that their arenas can be rewound. */
void decoded_forget(Decoded *decoded);

/* A worker, the arena that it decodes into, and its means to decode, which are NULL until needed.
 */
typedef struct {
    Worker *worker;
    Arena *arena;
    BlockDecoder **tools;
} Decoder;

/* On a fault, which is the worker's, the block has no meaning. */
uint8_t *decode_block(const Decoded *decoded, Decoder decoder, int layer, uint64_t block);

static inline uint8_t *decoded_block(const Decoded *decoded, Decoder decoder, int layer,
                                     uint64_t block) {
    uint8_t *bytes = atomic_load_explicit(
        &decoded->blocks[(uint64_t)layer * decoded->section->blocks + block], memory_order_acquire);
    return bytes ? bytes : decode_block(decoded, decoder, layer, block);
}

static inline unsigned decoded_code(const Decoded *decoded, Decoder decoder, uint64_t number) {
    EntryPlace place = entry_place(decoded->section, number);
    uint8_t *layers[MAX_LAYERS];
    for (int layer = 0; layer < decoded->section->layers; layer++)
        layers[layer] = decoded_block(decoded, decoder, layer, place.block);
    return section_code(decoded->section, layers, place);
}

/* The row of a file that was last read. The next word's entries are mostly in the same rows. */
typedef struct {
    uint64_t first;       /* its first entry's number */
    const uint8_t *bytes; /* NULL for none */
} RecentRow;

/* One for each bit of a word, all from one Decoded. It starts as zero. */
typedef struct {
    uint32_t forgettings;
    RecentRow rows[BITBOARD_BITS];
} RecentRows;

/* These give the codes of many entries of a section that has layers: of a row of the grid, and of
 * some bits of a word. */
void decoded_codes(const Decoded *decoded, Decoder decoder, const uint64_t *numbers, uint32_t count,
                   uint16_t *codes);
void decoded_lane_codes(const Decoded *decoded, Decoder decoder, const uint64_t *numbers,
                        const uint8_t *bits, uint32_t count, RecentRows *recent, uint16_t *codes);

#endif
