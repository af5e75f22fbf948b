/* Transposing bits and bytes, sixteen bytes at a time. */
#ifndef GEN_OUTPUT_BYTES_H
#define GEN_OUTPUT_BYTES_H

#include "board/scene/bitboard.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read as bytes, low end first");

typedef uint8_t Bytes __attribute__((vector_size(16)));

static inline Bytes bytes_load(const uint8_t *from) {
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline void bytes_store(uint8_t *to, Bytes bytes) {
    memcpy(to, &bytes, sizeof bytes);
}

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Bytes){__VA_ARGS__})
#endif

/* Reads `count` vectors, 8 or 16, as the rows of a matrix, and leaves its columns in their place,
 * one after another. Each round is a perfect shuffle of all the bytes. */
static inline void transpose_bytes(Bytes *rows, int count) {
#pragma GCC unroll 4
    for (int round = 1; round < count; round *= 2) {
        Bytes next[16];
#pragma GCC unroll 8
        for (int i = 0; i < count / 2; i++) {
            Bytes a = rows[i];
            Bytes b = rows[i + count / 2];
            next[2 * i] = SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            next[2 * i + 1] =
                SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
#pragma GCC unroll 16
        for (int i = 0; i < count; i++)
            rows[i] = next[i];
    }
}

/* Byte i of the 128 in `out` gets bit i of each plane: plane b gives its bit b. */
static inline void planes_to_bytes(const Bitboard planes[8], Bytes out[8]) {
    static const uint64_t LOW_BITS[] = {
        [1] = 0x5555555555555555U, [2] = 0x3333333333333333U, [4] = 0x0f0f0f0f0f0f0f0fU};
    Bitboard words[8];
    memcpy(words, planes, sizeof words);
#pragma GCC unroll 3
    for (int gap = 1; gap < 8; gap *= 2)
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            if (!(i & gap)) {
                Bitboard differ = (words[i] >> gap ^ words[i + gap]) & LOW_BITS[gap];
                words[i] ^= differ << gap;
                words[i + gap] ^= differ;
            }
    memcpy(out, words, sizeof words);
    transpose_bytes(out, 8);
}

/* Packs eight values of `bits` bits each, one from each byte, into the low end. */
static inline uint64_t pack_eight(uint64_t bytes, int bits) {
    bytes = (bytes | bytes >> (8 - bits)) & 0x00ff00ff00ff00ffU;
    bytes = (bytes | bytes >> (16 - 2 * bits)) & 0x0000ffff0000ffffU;
    return (bytes | bytes >> (32 - 4 * bits)) & 0xffffffffU;
}

#endif
