#include "probe/policy/reach.h"

#include <stdlib.h>

/* The moves that a piece needs at least, on an empty board. */
static int moves_between(Piece piece, Point from, Point to) {
    int files = abs(file_of(to) - file_of(from));
    int advance = (rank_of(to) - rank_of(from)) * (piece_side(piece) == RED ? 1 : -1);
    int ranks = abs(advance);
    int longer = files > ranks ? files : ranks;
    switch (piece_kind(piece)) {
    case ADVISOR:
        return longer;
    case ELEPHANT:
        return longer / 2;
    case ROOK:
    case CANNON:
        return (files > 0) + (ranks > 0);
    case HORSE: {
        /* Each step covers three lines, and so changes the parity of their sum. */
        int steps = files + ranks == 1 ? 3 : (files + ranks + 2) / 3;
        return steps + (steps + files + ranks) % 2;
    }
    case SOLDIER:
        return advance < 0 ? OUT_OF_REACH : files + ranks;
    default:
        return files + ranks;
    }
}

static int moves_to_reach(const Board *from, const Board *to, Side side) {
    int moves = 0;
    for (int slot = 0; slot < to->count[side]; slot++) {
        Point goal = to->points[side][slot];
        Piece piece = to->at[goal];
        int least = from->at[goal] == piece ? 0 : OUT_OF_REACH;
        for (int other = 0; least > 0 && other < from->count[side]; other++) {
            Point point = from->points[side][other];
            int needed = from->at[point] == piece ? moves_between(piece, point, goal) : least;
            least = needed < least ? needed : least;
        }
        moves += least;
    }
    return moves;
}

int plies_to_reach(const Board *from, const Board *to) {
    int first = moves_to_reach(from, to, (Side)from->to_move);
    int second = moves_to_reach(from, to, opponent(from->to_move));
    int plies = first > second ? 2 * first - 1 : 2 * second;
    return plies + (plies + (from->to_move != to->to_move)) % 2;
}
