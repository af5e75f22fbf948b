/* A kernel that adds up the digest's weights of a list's positions. */
#ifndef GEN_KERNELS_WEIGHING_H
#define GEN_KERNELS_WEIGHING_H

#include "gen/kernels/vectors.h"

enum { SECOND_HALF_BYTES = 5 /* without file e */ };

/* `bytes` is a constant: so many of each half can have a point. */
INLINE Weights lane_weights(const Scales *scales, const uint64_t halves[2], int bytes) {
    Weights first = {0, 0};
    Weights second = {0, 0};
    UNROLLED
    for (int byte = 0; byte < bytes; byte++) {
        first += scales->lanes[byte][(uint8_t)(halves[0] >> 8 * byte)];
        if (byte < SECOND_HALF_BYTES)
            second += scales->lanes[byte][(uint8_t)(halves[1] >> 8 * byte)];
    }
    return first + (Weights){second[1], second[0]}; /* that half is the first one's mirror image */
}

/* With no `bytes` it only counts. That and `has_twins` are constants. */
INLINE Images weigh_as(const Scales *scales, const Twins *in_row, WordList list, int bytes,
                       bool has_twins) {
    Bitboard counted = bitboard_distinct(in_row->counted);
    uint64_t count = 0;
    Weights tied = {0, 0};
    uint64_t sums[2] = {0, 0};
    for (const Bitboard *word = list.words; word < list.words + list.count; word++) {
        uint32_t column = column_at(word);
        const Twins *twins = &scales->twins[has_twins ? column * scales->twins_step : 0];
        uint64_t halves[2];
        UNROLLED
        for (int half = 0; half < 2; half++) {
            halves[half] = (*word)[half] & counted[half];
            halves[half] &= has_twins ? twins->counted[half] : UINT64_MAX;
        }
        count += count_bits(halves[0]) + count_bits(halves[1]);
        Weights weights = lane_weights(scales, halves, bytes);
        if (has_twins) {
            Weights tie = all_if_any(*word & (in_row->tie | twins->tie)) &
                          (in_row->tie_weights | twins->tie_weights);
            weights += tie;
            tied += tie & 1; /* every weight is odd */
        }
        if (bytes > 0) {
            sums[0] += scales->columns[column][0] * weights[0];
            sums[1] += scales->columns[column][1] * weights[1];
        }
    }
    return (Images){tied + count, {sums[0], sums[1]}};
}

static Images weigh_words(const Scales *scales, const Twins *in_row, WordList list) {
    if (!scales->has_twins)
        return weigh_as(scales, in_row, list, HALF_BYTES, false);
    /* Twins leave few lanes to count, and those at the low end of each half. */
    uint64_t counted = in_row->counted[0] | in_row->counted[1];
    return counted >> 32   ? weigh_as(scales, in_row, list, HALF_BYTES, true)
           : counted >> 16 ? weigh_as(scales, in_row, list, 4, true)
                           : weigh_as(scales, in_row, list, 2, true);
}

static Images count_words(const Scales *scales, const Twins *in_row, WordList list) {
    return scales->has_twins ? weigh_as(scales, in_row, list, 0, true)
                             : weigh_as(scales, in_row, list, 0, false);
}

#endif
