/* A kernel that turns words of lanes into stretches of one lane's bits. */
#ifndef GEN_KERNELS_TRANSPOSING_H
#define GEN_KERNELS_TRANSPOSING_H

#include "gen/kernels/vectors.h"

/* Exchanges the blocks of `gap` by `gap` bits that lie off the diagonal, among eight vectors of
 * which those `step` apart are `gap` apart in the matrix. */
INLINE void exchange_blocks(Wide rows[8], int step, int gap) {
    uint64_t low = UINT64_MAX / ((UINT64_C(1) << gap) + 1);
    UNROLLED
    for (int i = 0; i < 8; i++)
        if (!(i & step)) {
            Wide differ = (rows[i] >> gap ^ rows[i + step]) & low;
            rows[i] ^= differ << gap;
            rows[i + step] ^= differ;
        }
}

/* Transposes squares of 8 by 8 cells, each `cell` bits wide, and stores their rows. */
INLINE void transpose_cells(Wide rows[8], int cell, Bitboard *out, size_t stride) {
    exchange_blocks(rows, 4, 4 * cell);
    exchange_blocks(rows, 2, 2 * cell);
    exchange_blocks(rows, 1, cell);
    UNROLLED
    for (size_t i = 0; i < 8; i++)
        wide_store(out + i * stride, rows[i]);
}

/* A part is 64 words, `stride` apart, and a matrix of bits in each half. This transposes as many
 * parts as a Wide has words, into out[lane][part]. Returns whether any bit is set. */
static bool transpose_parts(const Bitboard *in, size_t stride, Bitboard *out) {
    Wide rows[8];
    Wide any = {0};
    for (size_t first = 0; first < 8; first++) {
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
#define WORD(w) in[(64 * (w) + 8 * i + first) * stride]
            any |= rows[i] = wide_join((Bitboard[]){FOR_EACH_WORD(WORD)});
#undef WORD
        }
        transpose_cells(rows, 8, out + first * LINE_PARTS, 8 * LINE_PARTS);
    }
    if (!filled_halves(any))
        return false;
    for (size_t first = 0; first < HALF_BITS; first += 8) { /* the rest would be spare bits */
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            rows[i] = wide_load(out + (first + i) * LINE_PARTS);
        transpose_cells(rows, 1, out + first * LINE_PARTS, LINE_PARTS);
    }
    return true;
}

/* From [slot][plane], in words of lanes, to [lane][plane][part], in parts of 64 slots. `spare` has
 * as many words. */
static void transpose_square(Bitboard *words, size_t planes, Bitboard *spare) {
    bool any = false;
    for (size_t plane = 0; plane < planes; plane++)
        for (size_t part = 0; part < LINE_PARTS; part += WIDE_WORDS)
            any |= transpose_parts(words + part * 64 * planes + plane, planes,
                                   spare + plane * SQUARE_SLOTS + part);
    for (size_t lane = 0; any && lane < HALF_BITS; lane++)
        for (size_t plane = 0; plane < planes; plane++) {
            const Bitboard *parts = spare + plane * SQUARE_SLOTS + lane * LINE_PARTS;
            Bitboard *first = words + (lane * planes + plane) * LINE_PARTS / 2;
            Bitboard *second = first + 64 * planes * LINE_PARTS / 2;
            UNROLLED
            for (size_t pair = 0; pair < LINE_PARTS / 2; pair++) {
                Bitboard even = parts[2 * pair];
                Bitboard odd = parts[2 * pair + 1];
                first[pair] = (Bitboard){even[0], odd[0]};
                second[pair] = (Bitboard){even[1], odd[1]};
            }
        }
}

#endif
