/* Which table files some folders hold, going by their names. It does not change once read. */
#ifndef PROBE_CATALOGUE_H
#define PROBE_CATALOGUE_H

#include "index/material.h"

/* A material as one number: four bits count the pieces of each code. */
typedef uint64_t MaterialKey;

static inline MaterialKey piece_key(Piece piece) {
    return (MaterialKey)1 << (4 * piece);
}

static inline MaterialKey board_key(const Board *board) {
    MaterialKey key = 0;
    for (int side = 0; side < SIDES; side++)
        for (int slot = 0; slot < board->count[side]; slot++)
            key += piece_key(board->at[board->points[side][slot]]);
    return key;
}

MaterialKey material_key(const Material *material);

static inline bool key_is_armed(MaterialKey key) {
    MaterialKey attackers = 0;
    for (int side = 0; side < SIDES; side++)
        attackers |= 0xffff * piece_key(piece_of((Side)side, ROOK));
    return (key & attackers) != 0;
}

typedef struct {
    Material material; /* as stored */
    unsigned kinds;
} Listing;

typedef struct {
    MaterialKey key; /* 0 if the slot is free */
    uint32_t listing;
    bool swapped; /* the key's colours are not those of the table */
} CatalogueSlot;

typedef struct {
    Listing *listings; /* sorted, so that the order of a folder does not show */
    size_t count;
    CatalogueSlot *slots; /* a hash table of 1 << slot_bits, with each material both ways round */
    int slot_bits;
} Catalogue;

/* A folder that does not exist counts as empty. Free the catalogue even if this fails. */
bool catalogue_read(Catalogue *catalogue, const char *const *folders, int folder_count,
                    Fault *fault);
void catalogue_free(Catalogue *catalogue);

/* The slot with this key, or else a free one. */
static inline CatalogueSlot *catalogue_slot(const Catalogue *catalogue, MaterialKey key) {
    size_t mask = ((size_t)1 << catalogue->slot_bits) - 1;
    size_t place = (size_t)(key * 0x9e3779b97f4a7c15U >> (64 - catalogue->slot_bits));
    while (catalogue->slots[place].key != key && catalogue->slots[place].key != 0)
        place = (place + 1) & mask;
    return &catalogue->slots[place];
}

#endif
