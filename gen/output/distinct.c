#include "gen/output/distinct.h"

#include "gen/output/bytes.h"
#include "probe/block.h"

#include <stdlib.h>

/* A block's rows lie all over the sheet, which may be paged. */
enum { ROWS_PER_TRIM = 8 };

enum { FIRST_PLANES = 3 };

bool maker_init(BlockMaker *maker, Worker *worker, const Sheet *sheet, uint32_t window) {
    const Section *section = sheet->section;
    const Layout *layout = &section->layout;
    size_t rows = section->block_rows;
    *maker = (BlockMaker){
        .worker = worker,
        .sheet = sheet,
        .window = window,
        .period = layout->radix[layout->ordering.order[section->row_digits]],
        .planes = malloc(rows * sheet_row_size(sheet) * sizeof(Bitboard)),
        .numbers = malloc(rows * sizeof(uint16_t)),
        .codes = malloc(rows),
        .bytes = malloc(section->numbers_bytes + rows * (section->row_bytes + 1) + BITBOARD_BITS),
    };
    return worker_check(worker, (maker->planes && maker->numbers && maker->codes && maker->bytes) ||
                                    FAIL_MEMORY(&worker->fault));
}

void maker_free(BlockMaker *maker) {
    free(maker->planes);
    free(maker->numbers);
    free(maker->codes);
    free(maker->bytes);
}

void maker_begin(BlockMaker *maker) {
    maker->rows = maker->distinct = maker->recent_count = maker->telling = 0;
}

static Bitboard *planes_of(const BlockMaker *maker, uint32_t distinct) {
    return maker->planes + distinct * sheet_row_size(maker->sheet);
}

/* ---- Comparing rows. `planes` is a constant where that pays. ---- */

/* The entries of one vector that differ, and are free in neither row. */
INLINE Bitboard conflicts(const Bitboard *a, const Bitboard *b, size_t planes) {
    Bitboard in_a = NO_POINTS;
    Bitboard in_b = NO_POINTS;
    Bitboard differ = NO_POINTS;
#pragma GCC unroll 8
    for (size_t plane = 0; plane < planes; plane++) {
        in_a |= a[plane];
        in_b |= b[plane];
        differ |= a[plane] ^ b[plane];
    }
    return in_a & in_b & differ;
}

INLINE bool rows_agree(BlockMaker *maker, const Bitboard *a, const Bitboard *b, size_t planes) {
    /* The first planes show nearly every conflict, in far less time than all. */
    if (planes > FIRST_PLANES && bitboard_any(conflicts(a + maker->telling * planes,
                                                        b + maker->telling * planes, FIRST_PLANES)))
        return false;
    uint32_t vectors = maker->sheet->row_vectors;
    for (uint32_t left = vectors, v = maker->telling; left > 0;
         left--, v = v + 1 < vectors ? v + 1 : 0)
        if (bitboard_any(conflicts(a + v * planes, b + v * planes, planes))) {
            maker->telling = v;
            return false;
        }
    return true;
}

/* ---- Adding a row ---- */

static bool is_in_reach(const BlockMaker *maker, uint32_t distinct) {
    return maker->distinct - distinct <= MOST_ROWS_BACK;
}

/* Moves a distinct row to the front of the recent ones, from `place` or from nowhere. */
static void note_use(BlockMaker *maker, uint32_t distinct, uint32_t place) {
    if (place == maker->recent_count && place < maker->window)
        maker->recent_count++;
    memmove(maker->recent + 1, maker->recent, place * sizeof *maker->recent);
    maker->recent[0] = (uint16_t)distinct;
    maker->numbers[maker->rows++] = (uint16_t)distinct;
}

/* The recent rows, and then the one of a period ago. That may be among them too. */
INLINE uint32_t list_candidates(BlockMaker *maker) {
    if (maker->rows < maker->period)
        return maker->recent_count;
    maker->recent[maker->recent_count] = maker->numbers[maker->rows - maker->period];
    return maker->recent_count + 1;
}

INLINE void place_row(BlockMaker *maker, size_t planes) {
    const Bitboard *row = planes_of(maker, maker->distinct);
    uint32_t candidates = list_candidates(maker);
    for (uint32_t place = 0; place < candidates; place++) {
        uint32_t other = maker->recent[place];
        Bitboard *merged = planes_of(maker, other);
        if (!is_in_reach(maker, other) || !rows_agree(maker, row, merged, planes))
            continue;
        for (size_t i = 0, size = sheet_row_size(maker->sheet); i < size; i++)
            merged[i] |= row[i];
        maker->codes[maker->rows] = (uint8_t)(maker->distinct - other);
        note_use(maker, other, place);
        return;
    }
    maker->codes[maker->rows] = NEW_ROW;
    note_use(maker, maker->distinct++, maker->recent_count);
}

void maker_add_row(BlockMaker *maker, SheetReader *reader) {
    if (maker->rows % ROWS_PER_TRIM == 0)
        worker_trim(maker->worker);
    sheet_read_row(reader, planes_of(maker, maker->distinct));
    if (maker->sheet->planes == 2)
        place_row(maker, 2);
    else if (maker->sheet->planes == 3)
        place_row(maker, 3);
    else
        place_row(maker, (size_t)maker->sheet->planes);
}

void maker_take_block(BlockMaker *maker, uint64_t block) {
    const Section *section = maker->sheet->section;
    SheetReader reader = sheet_reader(maker->sheet, block * section->block_rows);
    maker_begin(maker);
    for (uint32_t rows = section_rows_in(section, block); maker->rows < rows;)
        maker_add_row(maker, &reader);
}

/* ---- Finishing ---- */

/* Each entry that is still free copies the one before, which makes for long matches. Adding a
 * plane's bits, one place higher, to the free entries carries through just those that follow a set
 * bit. `last` has each plane's bit of the entry before the vector. */
INLINE void fill_free_entries(Bitboard *vector, size_t planes, uint64_t *last) {
    Bitboard open = ~NO_POINTS;
#pragma GCC unroll 8
    for (size_t plane = 0; plane < planes; plane++)
        open &= ~vector[plane];
#pragma GCC unroll 8
    for (size_t plane = 0; plane < planes; plane++) {
        uint64_t low = vector[plane][0];
        uint64_t high = vector[plane][1];
        low |= open[0] & ~(open[0] + ((low << 1 | last[plane]) & open[0]));
        high |= open[1] & ~(open[1] + ((high << 1 | low >> 63) & open[1]));
        last[plane] = high >> 63;
        vector[plane] = (Bitboard){low, high};
    }
}

/* It may write up to a vector's entries beyond the row. */
INLINE void write_row(const Sheet *sheet, const Bitboard *row, size_t planes, uint8_t *out) {
    int bits = sheet->section->bits;
    uint64_t last[MAX_PLANES] = {1};
    for (uint32_t v = 0; v < sheet->row_vectors; v++, row += planes, out += bits * sizeof *row) {
        Bitboard entries[MAX_PLANES] = {0};
#pragma GCC unroll 8
        for (size_t plane = 0; plane < planes; plane++)
            entries[plane] = row[plane];
        fill_free_entries(entries, planes, last);
        Bitboard borrow = ~NO_POINTS; /* the sheet has 1 + each entry */
#pragma GCC unroll 8
        for (size_t plane = 0; plane < planes; plane++) {
            entries[plane] ^= borrow;
            borrow &= entries[plane];
        }
        interleave_planes(entries, bits, out);
    }
}

size_t maker_finish(BlockMaker *maker) {
    const Sheet *sheet = maker->sheet;
    uint8_t *start = maker->bytes + sheet->section->numbers_bytes;
    uint8_t *out = start;
    for (uint32_t i = 0; i < maker->distinct; i++, out += sheet->section->row_bytes)
        if (sheet->planes == 2)
            write_row(sheet, planes_of(maker, i), 2, out);
        else if (sheet->planes == 3)
            write_row(sheet, planes_of(maker, i), 3, out);
        else
            write_row(sheet, planes_of(maker, i), (size_t)sheet->planes, out);
    memcpy(out, maker->codes, maker->rows);
    return (size_t)(out - start) + maker->rows;
}
