/* Turning bit planes into the entries of a file, sixteen bytes at a time. */
#ifndef GEN_OUTPUT_BYTES_H
#define GEN_OUTPUT_BYTES_H

#include "board/scene/bitboard.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read as bytes, low end first");

typedef uint8_t Bytes __attribute__((vector_size(16)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Bytes){__VA_ARGS__})
#endif

/* Reads `count` vectors as the rows of a matrix of bytes, and leaves its columns in their place,
 * one after another. Each round is a perfect shuffle of all the bytes. */
INLINE void transpose_bytes(Bytes *rows, int count) {
#pragma GCC unroll 3
    for (int round = 1; round < count; round *= 2) {
        Bytes next[8];
#pragma GCC unroll 4
        for (int i = 0; i < count / 2; i++) {
            Bytes a = rows[i];
            Bytes b = rows[i + count / 2];
            next[2 * i] = SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            next[2 * i + 1] =
                SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
#pragma GCC unroll 8
        for (int i = 0; i < count; i++)
            rows[i] = next[i];
    }
}

/* Exchanges each bit of `mask` with the one `gap` places higher. */
INLINE Bitboard swap_bits(Bitboard word, uint64_t mask, int gap) {
    Bitboard differ = (word ^ word >> gap) & mask;
    return word ^ differ ^ differ << gap;
}

/* For a constant `bits`. Once the planes' bytes alternate, each group of `bits` bytes has eight
 * entries plane by plane, and needs only to be transposed within itself. */
INLINE void interleave_as(const Bitboard *planes, int bits, uint8_t *out) {
    Bytes bytes[8];
    memcpy(bytes, planes, (size_t)bits * sizeof *bytes);
    transpose_bytes(bytes, bits);
#pragma GCC unroll 8
    for (int i = 0; i < bits; i++) {
        Bitboard word = (Bitboard)bytes[i];
        if (bits == 2) {
            word = swap_bits(word, 0x00f000f000f000f0U, 4);
            word = swap_bits(word, 0x0c0c0c0c0c0c0c0cU, 2);
            word = swap_bits(word, 0x2222222222222222U, 1);
        } else if (bits == 4) {
            word = swap_bits(word, 0x00aa00aa00aa00aaU, 7);
            word = swap_bits(word, 0x0000cccc0000ccccU, 14);
            word = swap_bits(word, 0x00f000f000f000f0U, 4);
            word = swap_bits(word, 0x0000ff000000ff00U, 8);
        } else if (bits == 8) {
            word = swap_bits(word, 0x00aa00aa00aa00aaU, 7);
            word = swap_bits(word, 0x0000cccc0000ccccU, 14);
            word = swap_bits(word, 0x00000000f0f0f0f0U, 28);
        }
        memcpy(out + (size_t)i * sizeof word, &word, sizeof word);
    }
}

/* Writes 128 entries of `bits` bits each, from the low end of each byte. Plane b gives their bit b.
 */
static inline void interleave_planes(const Bitboard planes[8], int bits, uint8_t *out) {
    if (bits == 1)
        interleave_as(planes, 1, out);
    else if (bits == 2)
        interleave_as(planes, 2, out);
    else if (bits == 4)
        interleave_as(planes, 4, out);
    else
        interleave_as(planes, 8, out);
}

#endif
