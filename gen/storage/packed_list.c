#include "gen/storage/packed_list.h"

enum { PIECES = 8, PIECES_PER_HALF = 4, PIECE_BITS = 16, SAMPLES = 8 };

#define LANE_BITS ((Bitboard){HALF_POINTS, UINT64_MAX})
#define ONE_COLUMN ((Bitboard){HALF_POINTS + 1, 0})

INLINE uint16_t piece_of_word(Bitboard word, int piece) {
    return (uint16_t)(word[piece / PIECES_PER_HALF] >> piece % PIECES_PER_HALF * PIECE_BITS);
}

static bool has_like_words(WordList list) {
    int saved = 0;
    for (uint32_t i = 1; i < list.count; i += list.count / SAMPLES + 1) {
        Bitboard lanes = list.words[i] & LANE_BITS;
        Bitboard change = (list.words[i] ^ list.words[i - 1]) & LANE_BITS;
#pragma GCC unroll 8
        for (int piece = 0; piece < PIECES; piece++)
            saved += (piece_of_word(lanes, piece) != 0) - (piece_of_word(change, piece) != 0);
    }
    return saved > 0;
}

size_t pack_list(WordList list, uint8_t bytes[MOST_PACKED_BYTES]) {
    bytes[0] = has_like_words(list);
    Bitboard carried = bytes[0] ? LANE_BITS : NO_POINTS;
    Bitboard last = NO_POINTS;
    uint8_t *out = bytes + 1 + list.count;
    for (uint32_t i = 0; i < list.count; i++) {
        Bitboard word = list.words[i];
        Bitboard coded = (word ^ (last & carried)) - (last & ~LANE_BITS) - ONE_COLUMN;
        last = word;
        unsigned kept = 0;
#pragma GCC unroll 8
        for (int piece = 0; piece < PIECES; piece++) {
            uint16_t bits = piece_of_word(coded, piece);
            memcpy(out, &bits, sizeof bits);
            out += sizeof bits * (bits != 0);
            kept |= (unsigned)(bits != 0) << piece;
        }
        bytes[1 + i] = (uint8_t)kept;
    }
    return (size_t)(out - bytes);
}

size_t unpack_list(const uint8_t bytes[MOST_PACKED_BYTES], uint32_t count, Bitboard *words) {
    Bitboard carried = bytes[0] ? LANE_BITS : NO_POINTS;
    Bitboard last = NO_POINTS;
    const uint8_t *in = bytes + 1 + count;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t halves[2] = {0, 0};
#pragma GCC unroll 8
        for (int piece = 0; piece < PIECES; piece++) {
            uint64_t kept = bytes[1 + i] >> piece & 1;
            uint16_t bits;
            memcpy(&bits, in, sizeof bits);
            in += sizeof bits * kept;
            halves[piece / PIECES_PER_HALF] |= bits * kept << piece % PIECES_PER_HALF * PIECE_BITS;
        }
        Bitboard coded = {halves[0], halves[1]};
        words[i] = last = (coded + (last & ~LANE_BITS) + ONE_COLUMN) ^ (last & carried);
    }
    return (size_t)(in - bytes);
}
