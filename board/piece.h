/* Sides, pieces and points. */
#ifndef BOARD_PIECE_H
#define BOARD_PIECE_H

#include "platform/fault.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { RED, BLACK } Side;

/* In the order in which a material's name lists them. */
typedef enum { KING, ROOK, HORSE, CANNON, SOLDIER, ADVISOR, ELEPHANT } Kind;

enum { SIDES = 2, KINDS = 7, FILES = 9, RANKS = 10, POINTS = 90, MAX_PIECES = 16 };

#define KIND_LETTERS "KRNCPAB"

/* rank * 9 + file: a0 is 0, i0 is 8 and i9 is 89. */
typedef uint8_t Point;

/* A side and a kind, or NO_PIECE. */
typedef uint8_t Piece;
enum { NO_PIECE = 0, PIECE_CODES = 16 };

static inline Side opponent(Side side) {
    return side == RED ? BLACK : RED;
}

static inline Piece piece_of(Side side, Kind kind) {
    return (Piece)(side * 8 + kind + 1);
}

static inline Side piece_side(Piece piece) {
    return (Side)(piece >> 3);
}

static inline Kind piece_kind(Piece piece) {
    return (Kind)((piece & 7) - 1);
}

static inline const char *side_name(Side side) {
    return side == RED ? N_("red") : N_("black");
}

static inline const char *kind_name(Kind kind) {
    static const char *const NAMES[KINDS] = {N_("king"),    N_("rook"),    N_("horse"),
                                             N_("cannon"),  N_("soldier"), N_("advisor"),
                                             N_("elephant")};
    return NAMES[kind];
}

/* Arguments of a message. Chinese counts files and ranks from a player's own side. */
#define AS_SIDE(side) AS_WORD(side_name(side))
#define AS_PIECE(piece) ((MessageArgument){PART_PIECE, piece, kind_name(piece_kind(piece))})
#define AS_PLACE(side, ...) ((MessageArgument){PART_PLACE, side, (char[]){__VA_ARGS__, 0}})
#define AS_FILE(side, file) AS_PLACE(side, (char)('a' + (file)))
#define AS_RANK(side, rank) AS_PLACE(side, (char)('0' + (rank)))
#define AS_POINT(side, point)                                                                      \
    AS_PLACE(side, (char)('a' + file_of(point)), (char)('0' + rank_of(point)))

static inline bool is_attacker(Kind kind) {
    return kind >= ROOK && kind <= SOLDIER;
}

/* How many pieces of this kind a side starts with. */
static inline int kind_limit(Kind kind) {
    return kind == KING ? 1 : kind == SOLDIER ? 5 : 2;
}

static inline Point point_at(int file, int rank) {
    return (Point)(rank * FILES + file);
}

static inline int file_of(Point point) {
    return point % FILES;
}

static inline int rank_of(Point point) {
    return point / FILES;
}

/* Left and right exchanged. */
static inline Point point_mirrored(Point point) {
    return point_at(FILES - 1 - file_of(point), rank_of(point));
}

/* The point as `side` counts ranks, from its own edge. It is its own inverse. */
static inline Point point_seen_by(Side side, Point point) {
    return side == RED ? point : point_at(file_of(point), RANKS - 1 - rank_of(point));
}

static inline bool across_river(Side side, Point point) {
    return (point >= POINTS / 2) == (side == RED);
}

/* Whether the piece can ever stand on the point. */
static inline bool piece_fits(Piece piece, Point point) {
    Point own = point_seen_by(piece_side(piece), point);
    int file = file_of(own);
    int rank = rank_of(own);
    bool in_palace = file >= 3 && file <= 5 && rank <= 2;
    switch (piece_kind(piece)) {
    case KING:
        return in_palace;
    case ADVISOR:
        return in_palace && (file + rank) % 2 == 1;
    case ELEPHANT:
        return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case SOLDIER:
        return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default:
        return true;
    }
}

#endif
