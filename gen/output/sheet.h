/* A band of one layer of a section as plain bytes: for each placement of the other pieces, in the
 * file's order, a slot with one byte for each point of the lane. A byte is 1 + its entry, or 0 if
 * the entry is free. */
#ifndef GEN_OUTPUT_SHEET_H
#define GEN_OUTPUT_SHEET_H

#include "gen/output/symbols.h"

enum { MAX_SLOT_BYTES = 96 };

/* What the pieces of a row or a column say about a word's slot. */
typedef struct {
    uint64_t term[2]; /* as it stands, and mirrored */
    bool stored[2];   /* whether the file has that image, as far as these pieces decide it */
} SlotShare;

typedef struct {
    Solution *solution;
    const SideValues *values;
    const Section *section;
    uint32_t slot_bytes; /* the lane's points, rounded up to whole vectors */
    /* A tile is the slots of the groups that come before the lane's in the file's order. The next
     * digit of a slot's number is the placement of the lane's twins. */
    uint32_t tile_slots;
    Group twins;
    /* By the twins' placement, where its lanes begin among the digits of the lane's group. Of the
     * ways to tell twins apart, the file has the one whose lane has the lowest point. */
    uint32_t *first_lane;
    uint64_t slots;
    uint64_t slot_stride[MAX_GROUPS];
    SlotShare *rows, *columns;
    uint64_t row_span; /* from a row's first slot to past its last */
    /* Where each file's points begin among a word's 128 bytes, and in a slot. */
    uint8_t source[FILES], target[FILES];

    /* The band. */
    int layer;
    uint64_t first_slot, end_slot;
    uint8_t *bytes;
    uint64_t capacity;   /* in slots */
    uint32_t *band_rows; /* those that have a slot in it */
} Sheet;

/* The layout must not halve the lane's group. sheet_free is needed even on a fault. */
bool sheet_init(Sheet *sheet, Solution *solution, const SideValues *values, const Section *section,
                Fault *fault);
void sheet_free(Sheet *sheet);

/* Paints the values that have a symbol in use, for as many batches of `batch_entries` entries as
 * memory allows, and at least one: from number `first` up to *end. */
bool sheet_paint(Sheet *sheet, int layer, uint64_t batch_entries, uint64_t first, uint64_t *end,
                 Fault *fault);

/* The tile that holds an entry, and the first entry of a tile. */
uint64_t sheet_tile_of(const Sheet *sheet, uint64_t entry);
uint64_t sheet_tile_start(const Sheet *sheet, uint64_t tile);

#endif
