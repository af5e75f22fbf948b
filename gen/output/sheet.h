/* The solver has a word of lanes for each placement of the other pieces. A file wants the kings'
 * placements side by side, and the lane as a slower digit. A sheet turns the one into the other,
 * for a band of the file at a time.
 *
 * Each word is painted into its slot, and the slots go in the file's order. A slot has a word
 * for each bit plane (splitting.h). Then slots and lanes are transposed, so that each lane's bits
 * follow each other, and a row of the file is a stretch of them. */
#ifndef GEN_OUTPUT_SHEET_H
#define GEN_OUTPUT_SHEET_H

#include "gen/output/splitting.h"

/* What the pieces of a row or a column of the grid say about a word's slot. */
typedef struct {
    uint64_t term[2]; /* as it stands, and mirrored */
    bool stored[2];   /* whether the file has that image, as far as these pieces decide it */
} SlotShare;

typedef struct {
    Solution *solution;
    const SideValues *values;
    const Section *section;
    KeptRows *kept; /* NULL unless the caller sets it */
    int planes;
    /* A row of the file is read as so many vectors of 128 entries, each with all its planes. */
    uint32_t row_vectors;
    Bitboard last_entries; /* those of the last vector that the row has */
    /* A tile is the slots of the groups that come before the lane's in the file's order. The next
     * digit of a slot's number is the placement of the lane's twins. */
    uint32_t tile_slots;
    uint64_t tiles;
    Group twins;
    /* By the twins' placement, where its lanes begin among the digits of the lane's group. Of the
     * ways to tell twins apart, the file has the one whose lane has the lowest point. */
    uint32_t *first_lane;
    uint8_t lane_bits[POINTS]; /* by the file's number of a point, its bit in a word */
    uint64_t slot_stride[MAX_GROUPS];
    SlotShare *rows, *columns;
    uint64_t row_span; /* from a grid row's first slot to past its last */

    /* The band. */
    int layer;
    uint64_t first_tile, end_tile;
    uint64_t first_row, end_row; /* of the file */
    Bitboard *words;
    uint64_t capacity,
        band_tiles;      /* the tiles that there is room for, and that a band should have */
    uint32_t *band_rows; /* those of the grid that have a slot in it */

    /* The file's rows from here up to the band, which the last band left over. */
    uint64_t first_carried;
    Bitboard *carried;
} Sheet;

/* The section's rows must lie before the lane's group, and that must not be the halved one.
 * sheet_free is needed even on a fault. */
bool sheet_init(Sheet *sheet, Solution *solution, const SideValues *values, const Section *section,
                Fault *fault);
void sheet_free(Sheet *sheet);

static inline size_t sheet_row_size(const Sheet *sheet) {
    return (size_t)sheet->row_vectors * (unsigned)sheet->planes;
}

/* Paints these tiles with the values that have a symbol in use. */
bool sheet_paint(Sheet *sheet, int layer, uint64_t first_tile, uint64_t end_tile, Fault *fault);

/* Paints a layer from start to end, in as many bands as suit the memory. Given the first block that
 * is yet to be made, it paints on until that is whole, and sets *end to the first that is not. */
bool sheet_advance(Sheet *sheet, int layer, uint64_t block, uint64_t *end, Fault *fault);

/* Reads the file's rows one after another. */
typedef struct {
    const Sheet *sheet;
    uint64_t row, tile;
    uint32_t lane, lanes, slot;
} SheetReader;

SheetReader sheet_reader(const Sheet *sheet, uint64_t row);

/* Gives sheet_row_size vectors. What lies beyond the row's end is free. */
void sheet_read_row(SheetReader *reader, Bitboard *row);

#endif
