/* Kernels that make sets of positions small. Such a set is read several times and soon thrown away,
 * so speed counts for more than size: zstd's quickest levels would add half to a build's time.
 *
 * Neighbouring columns differ by a guard that mostly plays no part, so a full row is first turned
 * into its changes: how each word differs from the one before. A lane on an occupied point is no
 * position, and counts as unchanged. Most words then have no change, and are not listed.
 *
 *      row        0110  0110  x110  0x10  0111  0111          x: occupied
 *      changes    0110                    0001
 *
 * Any word list is then packed, as the pieces of its words that are not zero. */
#ifndef GEN_KERNELS_PACKING_H
#define GEN_KERNELS_PACKING_H

#include "gen/kernels/lists.h"

/* The lanes that are positions, legal or not, in the words from a column on. */
INLINE Wide vacant_lanes(const Bitboard *column_pieces, Wide row_pieces) {
    Wide pieces = wide_load(column_pieces);
    return ~(pieces | row_pieces | wide_all_if_any(pieces & row_pieces)) & HALF_POINTS;
}

static uint32_t list_changes(const Grid *grid, uint32_t row, const Bitboard *words, Bitboard *out) {
    Wide row_pieces = wide_of(grid->rows.places[row].occupied);
    const Bitboard *pieces = grid->column_pieces;
    Bitboard last = NO_POINTS;
    for (uint32_t column = 0, stride = grid->stride; column < stride; column += WIDE_WORDS) {
        Bitboard vacant[WIDE_WORDS];
        wide_split(vacant_lanes(pieces + column, row_pieces), vacant);
        UNROLLED
        for (int w = 0; w < WIDE_WORDS; w++) {
            Bitboard next = (last & ~vacant[w]) | (words[column + w] & vacant[w]);
            out[column + w] = next ^ last;
            last = next;
        }
    }
    return list_row(out, grid->columns.size, out);
}

INLINE Wide with_effect(Wide before, Effect effect, Wide lanes) {
    return effect == SET_BITS     ? before | lanes
           : effect == CLEAR_BITS ? before & ~lanes
           : effect == COPY_BITS  ? lanes
                                  : ~lanes;
}

INLINE void apply_changes_as(const Grid *grid, uint32_t row, Bitboard *changes, Effect effect,
                             Bitboard *words) {
    Wide row_pieces = wide_of(grid->rows.places[row].occupied);
    const Bitboard *pieces = grid->column_pieces;
    Bitboard last = NO_POINTS;
#pragma GCC unroll 2
    for (size_t column = 0, stride = grid->stride; column < stride; column += WIDE_WORDS) {
        Bitboard next[WIDE_WORDS];
        UNROLLED
        for (int w = 0; w < WIDE_WORDS; w++)
            next[w] = last ^= changes[column + w];
        wide_store(changes + column, (Wide){0});
        Wide lanes = wide_join(next) & vacant_lanes(pieces + column, row_pieces);
        wide_store(words + column, with_effect(wide_load(words + column), effect, lanes));
    }
}

/* The changes are given as a row, which is left empty. */
static void apply_changes(const Grid *grid, uint32_t row, Bitboard *changes, Effect effect,
                          Bitboard *words) {
    if (effect == SET_BITS)
        apply_changes_as(grid, row, changes, SET_BITS, words);
    else if (effect == CLEAR_BITS)
        apply_changes_as(grid, row, changes, CLEAR_BITS, words);
    else if (effect == COPY_BITS)
        apply_changes_as(grid, row, changes, COPY_BITS, words);
    else
        apply_changes_as(grid, row, changes, COPY_INVERSE, words);
}

/* A word is packed without its second copy of file e, and with its column as the gap after the
 * last. In a list whose words are `alike`, so are its lanes given as the change from the last. */
#define PACKED_BITS ((Bitboard){UINT64_MAX, HALF_POINTS & ~HALF_MIDDLE})
#define COLUMN_BITS ((Bitboard){~HALF_POINTS, 0})
#define ONE_COLUMN ((Bitboard){COLUMN_TAG(1)})

/* Returns the number of bytes: one for each word, and then their pieces. */
static size_t pack_list(const PieceOrders *orders, WordList list, bool alike, uint8_t *bytes) {
    Bitboard carried = alike ? ALL_POINTS : NO_POINTS;
    Bitboard last = NO_POINTS;
    uint8_t *out = bytes + list.count;
    for (uint32_t i = 0; i < list.count; i++) {
        Bitboard word = list.words[i] & PACKED_BITS;
        bytes[i] = squeeze_word(
            orders, (word ^ (last & carried)) - (last & COLUMN_BITS) - ONE_COLUMN, &out);
        last = word;
    }
    return (size_t)(out - bytes);
}

/* `alike` is a constant. */
INLINE void unpack_as(const PieceOrders *orders, const uint8_t *bytes, uint32_t count, bool alike,
                      Bitboard *words) {
    Bitboard lanes = NO_POINTS;
    Bitboard column = NO_POINTS;
    const uint8_t *in = bytes + count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        Bitboard coded = spread_word(orders, bytes[i], &in);
        column += (coded & COLUMN_BITS) + ONE_COLUMN;
        lanes = (alike ? lanes : NO_POINTS) ^ (coded & ALL_POINTS);
        words[i] = lanes | (bitboard_mirrored(lanes) & HALF_MIDDLE) | column;
    }
}

static void unpack_list(const PieceOrders *orders, const uint8_t *bytes, uint32_t count, bool alike,
                        Bitboard *words) {
    if (alike)
        unpack_as(orders, bytes, count, true, words);
    else
        unpack_as(orders, bytes, count, false, words);
}

#endif
