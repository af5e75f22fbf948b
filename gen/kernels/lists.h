/* Kernels that make word lists. */
#ifndef GEN_KERNELS_LISTS_H
#define GEN_KERNELS_LISTS_H

#include "gen/kernels/vectors.h"

/* Lists a row's words that have any lanes. Its padding may be junk. */
static uint32_t list_row(const Bitboard *row, uint32_t width, Bitboard *out) {
    uint32_t count = 0;
    Wide tags = FIRST_COLUMNS;
    for (uint32_t first = 0; first < width; first += ROW_ALIGNMENT) {
        Wide batch[BATCH];
        Wide any = {0};
        UNROLLED
        for (int b = 0; b < BATCH; b++, tags += NEXT_COLUMNS) {
            Wide lanes = wide_load(row + first + b * WIDE_WORDS) & HALF_POINTS;
            batch[b] = lanes | tags;
            any |= lanes;
        }
        if (filled_halves(any))
            count = append_batch(batch, out, count);
    }
    while (count > 0 && listed_column(out[count - 1]) >= width)
        count--;
    return count;
}

/* Closes up a list around its words that have no lanes left. To do that in the loop that empties
 * them would make each word wait for the last. */
static uint32_t drop_empty_words(Bitboard *words, uint32_t count) {
    uint32_t kept = 0;
    uint32_t i = 0;
    for (; i + ROW_ALIGNMENT <= count; i += ROW_ALIGNMENT) {
        Wide batch[BATCH];
        UNROLLED
        for (int b = 0; b < BATCH; b++)
            batch[b] = wide_load(words + i + b * WIDE_WORDS);
        kept = append_batch(batch, words, kept);
    }
    for (; i < count; i++) {
        Bitboard word = words[i];
        words[kept] = word;
        kept += bitboard_any(listed_lanes(word));
    }
    return kept;
}

/* Lists the marked columns, and clears their flags. It writes eight at a time, whether there are so
 * many or not, since a loop over each would be mispredicted at its end. */
static uint32_t take_flags(Marks *marks, uint32_t width, uint16_t columns[MAX_COLUMNS + 8]) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < width; first += 64) {
        uint64_t bits = flags_as_bits(marks->flags + first);
        if (!bits)
            continue;
        memset(marks->flags + first, 0, 64);
        uint16_t *out = columns + count;
        count += count_bits(bits);
        for (; bits; out += 8)
            UNROLLED
        for (int i = 0; i < 8; i++, bits &= bits - 1)
            out[i] = (uint16_t)(first + lowest_bit(bits));
    }
    marks->any = false;
    return count;
}

static void clear_words(Bitboard *row, const uint16_t *columns, uint32_t count) {
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4) {
        uint64_t four;
        memcpy(&four, columns + i, sizeof four);
        UNROLLED
        for (int shift = 0; shift < 64; shift += 16)
            row[(uint16_t)(four >> shift)] = NO_POINTS;
    }
    for (; i < count; i++)
        row[columns[i]] = NO_POINTS;
}

/* For marks that are in nearly every column, it is quicker to take all. */
INLINE uint32_t take_all_marks(Marks *marks, uint32_t width, const Bitboard *row, Bitboard flip,
                               Bitboard *out) {
    for (uint32_t column = 0; column < width; column += WIDE_WORDS) {
        Wide lanes = wide_load(marks->words + column);
        wide_store(marks->words + column, (Wide){0});
        wide_store(out + column, row ? lanes & (wide_load(row + column) ^ wide_of(flip)) : lanes);
    }
    return list_row(out, width, out);
}

static bool are_dense(const Marks *marks, uint32_t width) {
    uint32_t count = 0;
    uint32_t sampled = 0;
    for (uint32_t first = 0; first < width; first += 4 * 64, sampled += 64)
        count += count_bits(flags_as_bits(marks->flags + first));
    return WIDE_WORDS > 1 && 5 * count > 2 * (sampled < width ? sampled : width);
}

INLINE uint32_t take_marks_in(Marks *marks, uint32_t width, const Bitboard *row, Bitboard flip,
                              Bitboard *out) {
    if (are_dense(marks, width)) {
        memset(marks->flags, 0, width);
        marks->any = false;
        return take_all_marks(marks, width, row, flip, out);
    }
    uint16_t columns[MAX_COLUMNS + 8];
    uint32_t count = take_flags(marks, width, columns);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        Bitboard lanes = marks->words[columns[i]] & HALF_POINTS;
        out[i] = listed_word(columns[i], row ? lanes & (row[columns[i]] ^ flip) : lanes);
    }
    clear_words(marks->words, columns, count);
    return drop_empty_words(out, count);
}

/* Clears the marks, and lists those that are in a row or, with all points for `flip`, are not. With
 * no row it lists all. */
static uint32_t take_marks(Marks *marks, uint32_t width, const Bitboard *row, Bitboard flip,
                           Bitboard *out) {
    return row ? take_marks_in(marks, width, row, flip, out)
               : take_marks_in(marks, width, NULL, flip, out);
}

static void clear_marks(Marks *marks, uint32_t width) {
    uint16_t columns[MAX_COLUMNS + 8];
    if (marks->any)
        clear_words(marks->words, columns, take_flags(marks, width, columns));
}

/* Moves a list's marked positions to `out` or, with all points for `flip`, the others. Then it
 * clears the marks. */
static WordList split_list(Marks *marks, uint32_t width, Bitboard flip, Bitboard *words,
                           uint32_t *count, Bitboard *out) {
    uint32_t before = *count;
    for (uint32_t i = 0; i < before; i++) {
        Bitboard moved = (marks->words[column_at(words + i)] ^ flip) & HALF_POINTS;
        out[i] = words[i] & (moved | ~ALL_POINTS);
        words[i] &= ~moved;
    }
    clear_marks(marks, width);
    WordList list = {out, drop_empty_words(out, before)};
    if (list.count > 0)
        *count = drop_empty_words(words, before);
    return list;
}

#endif
