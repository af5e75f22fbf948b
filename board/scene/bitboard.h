/* A bitboard is a set of points. One that stands for the positions with the lane on those points is
 * called a word. It is folded along the middle file: one half has files a to e, the other
 * i to e, with ten bits for each file. File e stands in both. The mirror image is then a swap of
 * halves, and no shift crosses from one half to the other. Each half has 14 bits to spare. */
#ifndef BOARD_SCENE_BITBOARD_H
#define BOARD_SCENE_BITBOARD_H

#include "board/piece.h"

typedef uint64_t Bitboard __attribute__((vector_size(16)));

/* For the few functions of inner loops that a compiler would think too large to inline, and for
 * those that only prefetch, whose calls GCC would drop. */
#define INLINE static inline __attribute__((always_inline))

enum { BITBOARD_BITS = 128, HALF_BITS = 50, MIDDLE_FILE = 4 };

#define HALF_POINTS ((UINT64_C(1) << HALF_BITS) - 1)
#define HALF_MIDDLE (UINT64_C(1023) << (MIDDLE_FILE * RANKS))
#define HALF_RANK_0 (HALF_POINTS / 1023)
#define HALF_RANK_9 (HALF_RANK_0 << 9)
#define NO_POINTS ((Bitboard){0, 0})
#define ALL_POINTS ((Bitboard){HALF_POINTS, HALF_POINTS})

static inline bool bitboard_any(Bitboard word) {
    return (word[0] | word[1]) != 0;
}

static inline Bitboard bitboard_mirrored(Bitboard word) {
    return (Bitboard){word[1], word[0]};
}

/* Every bit if a word with no spare bit set has any point, and else none. It takes no branch. */
static inline Bitboard all_if_any(Bitboard word) {
    return -(-(word | bitboard_mirrored(word)) >> 63);
}

static inline int half_bit(Point point) {
    int file = file_of(point);
    return (file <= MIDDLE_FILE ? file : FILES - 1 - file) * RANKS + rank_of(point);
}

/* Where a point is among the 128 bits; file e is taken from the first half. */
static inline int bitboard_bit(Point point) {
    return BITBOARD_BITS / 2 * (file_of(point) > MIDDLE_FILE) + half_bit(point);
}

static inline Bitboard bitboard_of(Point point) {
    uint64_t bit = UINT64_C(1) << half_bit(point);
    return (Bitboard){file_of(point) <= MIDDLE_FILE ? bit : 0,
                      file_of(point) >= MIDDLE_FILE ? bit : 0};
}

/* Each point once: without the spare bits, or the second copy of file e. */
static inline Bitboard bitboard_distinct(Bitboard word) {
    return word & (Bitboard){HALF_POINTS, HALF_POINTS & ~HALF_MIDDLE};
}

/* Removes and returns a point of a word that is distinct and not empty. */
static inline Point bitboard_pop(Bitboard *word) {
    uint64_t left = (*word)[0];
    uint64_t right = (*word)[1];
    int bit = __builtin_ctzll(left ? left : right);
    *word = (Bitboard){left & (left - 1), left ? right : right & (right - 1)};
    return point_at(left ? bit / RANKS : FILES - 1 - bit / RANKS, bit % RANKS);
}

static inline int bitboard_count(Bitboard word) {
    Bitboard n = bitboard_distinct(word);
    n -= n >> 1 & 0x5555555555555555U;
    n = (n & 0x3333333333333333U) + (n >> 2 & 0x3333333333333333U);
    n = (n + (n >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    return (int)((n[0] + n[1]) * 0x0101010101010101U >> 56);
}

/* One rank's points as nine bits, files a to e and then i to f, and back again. The product moves
 * each of a half's five bits by a different multiple of nine places. */
#define NINE_APART UINT64_C(0x1008040201)

static inline unsigned rank_to_bits(Bitboard word, int rank) {
    uint64_t first = (word[0] >> rank & HALF_RANK_0) * NINE_APART >> 36 & 31;
    uint64_t second = (word[1] >> rank & HALF_RANK_0) * NINE_APART >> 36 & 15;
    return (unsigned)(first | second << 5);
}

static inline Bitboard bits_to_rank(unsigned bits, int rank) {
    Bitboard halves = {(bits & 31) * NINE_APART, (bits >> 5 | (bits & 16)) * NINE_APART};
    return (halves & HALF_RANK_0) << rank;
}

/* The ranks in reverse order. */
static inline Bitboard bitboard_turned(Bitboard word) {
    word = (word & HALF_RANK_0 * 31) << 5 | (word >> 5 & HALF_RANK_0 * 31);
    uint64_t first = HALF_RANK_0 * 33; /* of each run of five */
    return (word & first) << 4 | (word & first << 1) << 2 | (word & first << 2) |
           (word >> 2 & first << 1) | (word >> 4 & first);
}

#endif
