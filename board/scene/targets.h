/* Where a piece can make a quiet move to. */
#ifndef BOARD_SCENE_TARGETS_H
#define BOARD_SCENE_TARGETS_H

#include "board/scene/geometry.h"
#include "board/scene/steps.h"

static inline Bitboard quiet_targets(Piece piece, Point from, Bitboard empty) {
    Bitboard origin = geometry.point[from];
    switch (piece_kind(piece)) {
    case ROOK:
    case CANNON:
        return line_reach(LIKE_ROOK, from, ~empty) & empty;
    case HORSE:
        return horse_targets(origin, empty) & empty;
    case ELEPHANT: {
        Bitboard eyes = step_sideways(step_vertically(origin)) & empty;
        return geometry.targets[piece][from] & step_sideways(step_vertically(eyes)) & empty;
    }
    default:
        return geometry.targets[piece][from] & empty;
    }
}

#endif
