/* Constant tables about the empty board. */
#ifndef BOARD_SCENE_GEOMETRY_H
#define BOARD_SCENE_GEOMETRY_H

#include "board/scene/bitboard.h"

enum {
    NOWHERE = POINTS, /* the point of a piece that has none */
    OPEN_PATH = 0,    /* the path of a move that nothing can block */
    MAX_PATHS = 1 + POINTS + POINTS * (FILES + RANKS - 2),
    SHUT_PATH = MAX_PATHS, /* that of no move: every bit */
};

typedef struct {
    uint16_t pieces; /* bit p: piece p can make this move */
    uint16_t path;
} Link;

/* How a piece captures along a line: the first piece in its way, or the second. */
typedef enum { LIKE_ROOK, LIKE_CANNON, LINE_REACHES } LineReach;

/* The two lines through a point. */
typedef struct {
    Bitboard file_points;
    uint8_t file, rank;
    uint8_t file_start; /* its first bit in a half */
} PointLines;

typedef struct {
    Link links[POINTS][POINTS + 1]; /* [to][from], since most loops ask who reaches a point */
    Bitboard paths[MAX_PATHS + 1];  /* the points that a move passes over */
    Bitboard point[POINTS + 1];
    Point bit_point[BITBOARD_BITS]; /* by the bits of a distinct word */
    Bitboard targets[PIECE_CODES][POINTS];
    Bitboard homes[PIECE_CODES]; /* where a piece can stand */
    PointLines lines[POINTS];
    /* What is reached from a place on a line, by the line's pieces; see line_reach. */
    uint16_t along_file[LINE_REACHES][RANKS][1 << RANKS];
    uint16_t along_rank[LINE_REACHES][FILES][1 << FILES];
} Geometry;

/* Valid once geometry_init has been called, which any thread may do at any time. */
extern Geometry geometry;
void geometry_init(void);

static inline bool bitboard_has(Bitboard word, Point point) {
    return bitboard_any(word & geometry.point[point]);
}

/* What slide or cannon_jumps gives for a single point, in a fifth of the time. */
INLINE Bitboard line_reach(LineReach reach, Point from, Bitboard occupied) {
    const PointLines *lines = &geometry.lines[from];
    Bitboard in_file = occupied & lines->file_points;
    uint64_t on_file =
        geometry.along_file[reach][lines->rank][(in_file[0] | in_file[1]) >> lines->file_start];
    unsigned on_rank = geometry.along_rank[reach][lines->file][rank_to_bits(occupied, lines->rank)];
    return (lines->file_points & on_file << lines->file_start) | bits_to_rank(on_rank, lines->rank);
}

#endif
