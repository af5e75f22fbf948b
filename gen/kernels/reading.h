/* A kernel that reads a word from a file, in which each lane has a row of its own. */
#ifndef GEN_KERNELS_READING_H
#define GEN_KERNELS_READING_H

#include "gen/kernels/vectors.h"

typedef uint8_t WideBytes __attribute__((vector_size(sizeof(Wide))));

/* A byte for each bit of a word. */
typedef union {
    uint8_t of_bit[BITBOARD_BITS];
    WideBytes vectors[BITBOARD_BITS / sizeof(WideBytes)];
} LaneBytes;

/* The lanes whose bytes have these bits under a mask. */
INLINE Bitboard lanes_with(const LaneBytes *bytes, uint8_t mask, uint8_t bits) {
    LaneBytes flags;
    UNROLLED
    for (size_t v = 0; v < sizeof flags.vectors / sizeof *flags.vectors; v++)
        flags.vectors[v] = (WideBytes)((bytes->vectors[v] & mask) == bits) & 1;
    return (Bitboard){flags_as_bits(flags.of_bit), flags_as_bits(flags.of_bit + 64)};
}

/* Sorts lanes by the entry of `width` bits that begins at the same bit of each one's row. Returns
 * the number of different entries. */
static int sort_by_entry(const uint8_t *const rows[BITBOARD_BITS], uint32_t bit, int width,
                         Bitboard lanes, uint8_t *entries, Bitboard *words) {
    LaneBytes bytes = {{0}};
    Bitboard left = bitboard_distinct(lanes);
    UNROLLED
    for (int half = 0; half < 2; half++)
        for (uint64_t bits = left[half]; bits; bits &= bits - 1) {
            size_t lane = 64U * (size_t)half + lowest_bit(bits);
            bytes.of_bit[lane] = rows[lane][bit / 8];
        }
    uint8_t mask = (uint8_t)(((1U << width) - 1) << bit % 8);
    int count = 0;
    while (bitboard_any(left)) {
        uint8_t found =
            bytes.of_bit[left[0] ? lowest_bit(left[0]) : 64 + lowest_bit(left[1])] & mask;
        Bitboard alike = lanes_with(&bytes, mask, found) & left;
        left ^= alike;
        entries[count] = (uint8_t)(found >> bit % 8);
        words[count++] = alike | (bitboard_mirrored(alike) & HALF_MIDDLE);
    }
    return count;
}

#endif
