/* The moves of all of a bitboard's points at once, by shifts. They take words with no spare bit
 * set, and give such words. They are written for a Wide, which in most files is just a Bitboard. */
#ifndef BOARD_SCENE_STEPS_H
#define BOARD_SCENE_STEPS_H

#include "board/scene/wide.h"

INLINE Wide step_up(Wide word) {
    return (word & ~HALF_RANK_9) << 1;
}

INLINE Wide step_down(Wide word) {
    return (word & ~HALF_RANK_0) >> 1;
}

/* Away from file e, which goes both ways. */
INLINE Wide step_out(Wide word) {
    return word >> RANKS;
}

/* Towards file e. What arrives there is in one half only, until joined. */
INLINE Wide step_in(Wide word) {
    return (word & ~HALF_MIDDLE) << RANKS;
}

/* What the other half has on file e. */
INLINE Wide from_across(Wide word) {
    return wide_mirrored(word) & HALF_MIDDLE;
}

INLINE Wide joined(Wide word) {
    return word | from_across(word);
}

INLINE Wide step_sideways(Wide word) {
    return joined(step_in(word)) | step_out(word);
}

INLINE Wide step_vertically(Wide word) {
    return step_up(word) | step_down(word);
}

/* Two steps in a line, over an empty point. */
INLINE Wide leap_vertically(Wide word, Wide empty) {
    return step_up(step_up(word) & empty) | step_down(step_down(word) & empty);
}

INLINE Wide leap_sideways(Wide word, Wide empty) {
    Wide inner = step_in(word) & empty;
    return joined(step_in(inner)) | step_out((step_out(word) & empty) | from_across(inner));
}

INLINE Wide horse_targets(Wide from, Wide empty) {
    return step_sideways(leap_vertically(from, empty)) |
           step_vertically(leap_sideways(from, empty));
}

INLINE Wide horse_sources(Wide to, Wide empty) {
    return leap_vertically(step_sideways(to), empty) | leap_sideways(step_vertically(to), empty);
}

/* Kogge-Stone fills: each round doubles how far `word` has spread through `open`. */
INLINE Wide fill_higher(Wide word, Wide open, int shift, int rounds) {
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++, shift *= 2) {
        word |= open & word << shift;
        open &= open << shift;
    }
    return word;
}

INLINE Wide fill_lower(Wide word, Wide open, int shift, int rounds) {
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++, shift *= 2) {
        word |= open & word >> shift;
        open &= open >> shift;
    }
    return word;
}

/* All points that a rook sees from these, the first piece in its way included. */
INLINE Wide slide(Wide word, Wide empty) {
    Wide up = fill_higher(word, empty & ~HALF_RANK_0, 1, 4);
    Wide down = fill_lower(word, empty & ~HALF_RANK_9, 1, 4);
    Wide in = fill_higher(word, empty, RANKS, 3);
    Wide out = fill_lower(word | from_across(in), empty, RANKS, 2);
    return step_up(up) | step_down(down) | joined(step_in(in)) | step_out(out);
}

/* All points behind one screen, as seen from these, the next piece in the way included. */
INLINE Wide cannon_jumps(Wide word, Wide empty) {
    Wide up = word;
    Wide down = word;
    Wide in = word;
    Wide out = word;
#pragma GCC unroll 2
    for (int leg = 0; leg < 2; leg++) {
        Wide starts = leg == 0 ? wide_of(ALL_POINTS) : ~empty;
        up = step_up(fill_higher(up & starts, empty & ~HALF_RANK_0, 1, 4));
        down = step_down(fill_lower(down & starts, empty & ~HALF_RANK_9, 1, 4));
        in = fill_higher(in & starts, empty, RANKS, 3);
        out = step_out(fill_lower((out & starts) | from_across(in), empty, RANKS, 2));
        in = step_in(in);
    }
    return up | down | joined(in) | out;
}

INLINE Wide soldier_sources(Wide to, Side side) {
    uint64_t red_bank = HALF_RANK_0 * 31;
    return side == RED ? step_down(to) | step_sideways(to & ~red_bank)
                       : step_up(to) | step_sideways(to & red_bank);
}

/* Where an attacker could stand to make a quiet move to one of these points. */
INLINE Wide quiet_sources(Piece piece, Wide to, Wide empty) {
    switch (piece_kind(piece)) {
    case HORSE:
        return horse_sources(to, empty);
    case SOLDIER:
        return soldier_sources(to, piece_side(piece));
    default:
        return slide(to, empty);
    }
}

#endif
