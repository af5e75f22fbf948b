#include "board/scene/geometry.h"

#include "board/board.h"
#include "board/scene/steps.h"
#include "platform/thread.h"

#include <stdlib.h>

Geometry geometry;

/* On a board that is otherwise empty. */
static bool can_move(Piece piece, Point from, Point to) {
    Board alone = {0};
    alone.at[from] = piece;
    return piece_fits(piece, to) && board_reaches(&alone, (Move){from, to});
}

/* Paths of one point are numbered by that point; longer ones are added at `*count`. */
static uint16_t find_path(Point from, Point to, uint16_t *count) {
    int files = file_of(to) - file_of(from);
    int ranks = rank_of(to) - rank_of(from);
    int longer = abs(files) > abs(ranks) ? abs(files) : abs(ranks);
    if (longer <= 1)
        return OPEN_PATH;
    int step = files / longer + ranks / longer * FILES;
    if (longer == 2)
        return (uint16_t)(1 + from + step);
    for (int point = from + step; point != to; point += step)
        geometry.paths[*count] |= bitboard_of((Point)point);
    return (*count)++;
}

static PointLines lines_through(Point point) {
    Point foot = point_at(file_of(point), 0);
    return (PointLines){bitboard_of(foot) * 1023, (uint8_t)file_of(point), (uint8_t)rank_of(point),
                        (uint8_t)half_bit(foot)};
}

static Bitboard reach_from(LineReach reach, Point from, Bitboard occupied) {
    Bitboard empty = ALL_POINTS & ~occupied;
    return reach == LIKE_ROOK ? slide(bitboard_of(from), empty)
                              : cannon_jumps(bitboard_of(from), empty);
}

static void tabulate_lines(LineReach reach) {
    for (int rank = 0; rank < RANKS; rank++)
        for (uint64_t pieces = 0; pieces < 1 << RANKS; pieces++)
            geometry.along_file[reach][rank][pieces] =
                reach_from(reach, point_at(0, rank), (Bitboard){pieces, 0})[0] & 1023;
    for (int file = 0; file < FILES; file++)
        for (unsigned pieces = 0; pieces < 1 << FILES; pieces++)
            geometry.along_rank[reach][file][pieces] = (uint16_t)rank_to_bits(
                reach_from(reach, point_at(file, 0), bits_to_rank(pieces, 0)), 0);
}

static void work_out_geometry(void) {
    geometry.paths[SHUT_PATH] = ~NO_POINTS;
    tabulate_lines(LIKE_ROOK);
    tabulate_lines(LIKE_CANNON);
    uint16_t path_count = 1 + POINTS;
    for (Point from = 0; from < (Point)POINTS; from++) {
        geometry.point[from] = geometry.paths[1 + from] = bitboard_of(from);
        geometry.lines[from] = lines_through(from);
        geometry.bit_point[bitboard_bit(from)] = from;
        for (int code = 0; code < SIDES * KINDS; code++) {
            Piece piece = piece_of((Side)(code / KINDS), (Kind)(code % KINDS));
            if (!piece_fits(piece, from))
                continue;
            geometry.homes[piece] |= bitboard_of(from);
            for (Point to = 0; to < (Point)POINTS; to++)
                if (can_move(piece, from, to)) {
                    geometry.links[to][from].pieces |= (uint16_t)(1U << piece);
                    geometry.targets[piece][from] |= bitboard_of(to);
                }
        }
        for (Point to = 0; to < (Point)POINTS; to++)
            if (geometry.links[to][from].pieces)
                geometry.links[to][from].path = find_path(from, to, &path_count);
    }
}

void geometry_init(void) {
    static atomic_bool done;
    run_once(&done, work_out_geometry);
}
