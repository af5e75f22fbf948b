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
    unsigned groups_across_rows; /* a bit for each whose digit moves an entry by whole rows */
    uint32_t forgettings;        /* how often they were dropped */
    _Atomic(uint8_t *) *blocks;  /* layer after layer; NULL until decoded */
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

/* The row that has an entry, in a section of one layer. */
static inline const uint8_t *decoded_row(const Decoded *decoded, Decoder decoder,
                                         EntryPlace place) {
    return block_row(decoded->section, decoded_block(decoded, decoder, 0, place.block), place.row);
}

/* The codes of many entries of a section that has layers. It is quickest if neighbours are mostly
 * in one row. */
void decoded_codes(const Decoded *decoded, Decoder decoder, const uint64_t *numbers, uint32_t count,
                   uint16_t *codes);

#endif
