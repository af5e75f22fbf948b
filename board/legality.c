/* Which positions are legal, and why the others are not. */
#include "board/board.h"

static bool refuse_point(Piece piece, Point point, Fault *fault) {
    static const char *const REASONS[KINDS] = {[KING] = "outside the palace",
                                               [SOLDIER] = "not a point that a soldier can reach",
                                               [ADVISOR] = "not an advisor point",
                                               [ELEPHANT] = "not an elephant point"};
    Kind kind = piece_kind(piece);
    return FAIL(fault, FAULT_ILLEGAL, "%s %s on %s: %s", AS_SIDE(piece_side(piece)),
                AS_PIECE(piece), AS_POINT(piece_side(piece), point), AS_WORD(REASONS[kind]));
}

static bool refuse_count(const Board *board, Piece piece, Fault *fault) {
    int count = 0;
    for (int point = 0; point < POINTS; point++)
        count += board->at[point] == piece;
    Kind kind = piece_kind(piece);
    return FAIL(fault, FAULT_ILLEGAL, "%s has %d %ss: a side has at most %d",
                AS_SIDE(piece_side(piece)), count, AS_PIECE(piece), kind_limit(kind));
}

static bool side_is_legal(const Board *board, Side side, Fault *fault) {
    if (board->count[side] == 0 || board->at[board->points[side][0]] != piece_of(side, KING))
        return FAIL(fault, FAULT_ILLEGAL, "%s has no king", AS_SIDE(side));
    uint8_t counts[KINDS] = {0};
    unsigned soldier_files = 0;
    for (int slot = 0; slot < board->count[side]; slot++) {
        Point point = board->points[side][slot];
        Piece piece = board->at[point];
        Kind kind = piece_kind(piece);
        if (++counts[kind] > kind_limit(kind))
            return refuse_count(board, piece, fault);
        if (!piece_fits(piece, point))
            return refuse_point(piece, point, fault);
        if (kind == SOLDIER && !across_river(side, point)) {
            unsigned file = 1U << file_of(point);
            if (soldier_files & file)
                return FAIL(fault, FAULT_ILLEGAL,
                            "two %s soldiers on file %s: neither has crossed the river",
                            AS_SIDE(side), AS_FILE(side, file_of(point)));
            soldier_files |= file;
        }
    }
    return true;
}

bool board_is_legal(const Board *board, Fault *fault) {
    if (!side_is_legal(board, RED, fault) || !side_is_legal(board, BLACK, fault))
        return false;
    Side waiting = opponent(board->to_move);
    if (!board_in_check(board, waiting))
        return true;
    if (board_kings_face(board))
        return FAIL(fault, FAULT_ILLEGAL, "the kings face each other on file %s",
                    AS_FILE(RED, file_of(board->points[RED][0])));
    return FAIL(fault, FAULT_ILLEGAL, "%s is in check, but it is %s's move", AS_SIDE(waiting),
                AS_SIDE(board->to_move));
}
