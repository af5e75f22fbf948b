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

/* The steps below take words with no spare bit set, and give such words. */

static inline Bitboard step_up(Bitboard word) {
    return (word & ~HALF_RANK_9) << 1;
}

static inline Bitboard step_down(Bitboard word) {
    return (word & ~HALF_RANK_0) >> 1;
}

/* Away from file e, which goes both ways. */
static inline Bitboard step_out(Bitboard word) {
    return word >> RANKS;
}

/* Towards file e. What arrives there is in one half only, until joined. */
static inline Bitboard step_in(Bitboard word) {
    return (word & ~HALF_MIDDLE) << RANKS;
}

/* What the other half has on file e. */
static inline Bitboard from_across(Bitboard word) {
    return bitboard_mirrored(word) & HALF_MIDDLE;
}

static inline Bitboard joined(Bitboard word) {
    return word | from_across(word);
}

static inline Bitboard step_sideways(Bitboard word) {
    return joined(step_in(word)) | step_out(word);
}

static inline Bitboard step_vertically(Bitboard word) {
    return step_up(word) | step_down(word);
}

/* Two steps in a line, over an empty point. */
static inline Bitboard leap_vertically(Bitboard word, Bitboard empty) {
    return step_up(step_up(word) & empty) | step_down(step_down(word) & empty);
}

static inline Bitboard leap_sideways(Bitboard word, Bitboard empty) {
    Bitboard inner = step_in(word) & empty;
    return joined(step_in(inner)) | step_out((step_out(word) & empty) | from_across(inner));
}

static inline Bitboard horse_targets(Bitboard from, Bitboard empty) {
    return step_sideways(leap_vertically(from, empty)) |
           step_vertically(leap_sideways(from, empty));
}

static inline Bitboard horse_sources(Bitboard to, Bitboard empty) {
    return leap_vertically(step_sideways(to), empty) | leap_sideways(step_vertically(to), empty);
}

/* Kogge-Stone fills: each round doubles how far `word` has spread through `open`. */
static inline Bitboard fill_higher(Bitboard word, Bitboard open, int shift, int rounds) {
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++, shift *= 2) {
        word |= open & word << shift;
        open &= open << shift;
    }
    return word;
}

static inline Bitboard fill_lower(Bitboard word, Bitboard open, int shift, int rounds) {
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++, shift *= 2) {
        word |= open & word >> shift;
        open &= open >> shift;
    }
    return word;
}

/* All points that a rook sees from these, the first piece in its way included. */
INLINE Bitboard slide(Bitboard word, Bitboard empty) {
    Bitboard up = fill_higher(word, empty & ~HALF_RANK_0, 1, 4);
    Bitboard down = fill_lower(word, empty & ~HALF_RANK_9, 1, 4);
    Bitboard in = fill_higher(word, empty, RANKS, 3);
    Bitboard out = fill_lower(word | from_across(in), empty, RANKS, 2);
    return step_up(up) | step_down(down) | joined(step_in(in)) | step_out(out);
}

/* All points behind one screen, as seen from these, the next piece in the way included. */
static inline Bitboard cannon_jumps(Bitboard word, Bitboard empty) {
    Bitboard up = word;
    Bitboard down = word;
    Bitboard in = word;
    Bitboard out = word;
#pragma GCC unroll 2
    for (int leg = 0; leg < 2; leg++) {
        Bitboard starts = leg == 0 ? ALL_POINTS : ~empty;
        up = step_up(fill_higher(up & starts, empty & ~HALF_RANK_0, 1, 4));
        down = step_down(fill_lower(down & starts, empty & ~HALF_RANK_9, 1, 4));
        in = fill_higher(in & starts, empty, RANKS, 3);
        out = step_out(fill_lower((out & starts) | from_across(in), empty, RANKS, 2));
        in = step_in(in);
    }
    return up | down | joined(in) | out;
}

static inline Bitboard soldier_sources(Bitboard to, Side side) {
    uint64_t red_bank = HALF_RANK_0 * 31;
    return side == RED ? step_down(to) | step_sideways(to & ~red_bank)
                       : step_up(to) | step_sideways(to & red_bank);
}

/* Where an attacker could stand to make a quiet move to one of these points. */
INLINE Bitboard quiet_sources(Piece piece, Bitboard to, Bitboard empty) {
    switch (piece_kind(piece)) {
    case HORSE:
        return horse_sources(to, empty);
    case SOLDIER:
        return soldier_sources(to, piece_side(piece));
    default:
        return slide(to, empty);
    }
}

/* The ranks in reverse order. */
static inline Bitboard bitboard_turned(Bitboard word) {
    word = (word & HALF_RANK_0 * 31) << 5 | (word >> 5 & HALF_RANK_0 * 31);
    uint64_t first = HALF_RANK_0 * 33; /* of each run of five */
    return (word & first) << 4 | (word & first << 1) << 2 | (word & first << 2) |
           (word >> 2 & first << 1) | (word >> 4 & first);
}

#endif
