#include "probe/public/public.h"

#include "board/fen.h"
#include "board/game.h"
#include "probe/public/setup.h"

_Static_assert(sizeof(Board) < sizeof((xqtb_position){0}.opaque) && _Alignof(Board) == 1,
               "a position holds a board and its mark");
_Static_assert((int)XQTB_POINTS == POINTS && (int)XQTB_MAX_MOVES == MAX_MOVES &&
                   (int)XQTB_MOVE_TEXT_SIZE == MOVE_TEXT_SIZE && (int)XQTB_BLACK == BLACK,
               "the public constants are the board's");

/* The position stays unusable until it is finished. */
static Board *begin(xqtb_position *position) {
    position->quiet_plies = 0;
    position->opaque[sizeof(Board)] = 0;
    return (Board *)position->opaque;
}

static xqtb_status finish(xqtb_position *position, bool legal, const Fault *fault,
                          xqtb_error *error) {
    if (!legal)
        return public_fault(fault, error);
    position->opaque[sizeof(Board)] = POSITION_MARK;
    return XQTB_OK;
}

static bool add_piece(Board *board, char letter, Point point, Fault *fault) {
    Piece piece = piece_read(letter);
    if (point >= POINTS)
        return FAIL(fault, FAULT_INPUT, "point %d is off the board: points are 0 to 89", point);
    if (piece == NO_PIECE)
        return FAIL(fault, FAULT_INPUT, "character %d on %s is not a piece letter",
                    (unsigned char)letter, AS_POINT(RED, point));
    if (board->at[point] != NO_PIECE)
        return FAIL(fault, FAULT_ILLEGAL, "two pieces stand on %s", AS_POINT(RED, point));
    if (board->count[piece_side(piece)] == MAX_PIECES)
        return FAIL(fault, FAULT_ILLEGAL, "%s has more than %d pieces", AS_SIDE(piece_side(piece)),
                    MAX_PIECES);
    board_put(board, piece, point);
    return true;
}

static bool set_up(Board *board, const xqtb_piece *pieces, size_t count, Side to_move,
                   Fault *fault) {
    if (board_set_up_quickly(board, pieces, count, to_move))
        return true;
    board_clear(board, to_move);
    for (size_t i = 0; i < count; i++)
        if (!add_piece(board, pieces[i].letter, pieces[i].point, fault))
            return false;
    return board_is_legal(board, fault);
}

xqtb_status xqtb_position_from_pieces(xqtb_position *position, const xqtb_piece *pieces,
                                      size_t count, xqtb_side to_move, xqtb_error *error) {
    Board *board = position ? begin(position) : NULL;
    if (!board || !pieces)
        return REFUSE_NULL(error);
    if (to_move != XQTB_RED && to_move != XQTB_BLACK)
        return REFUSE("the side to move is neither XQTB_RED nor XQTB_BLACK", error);
    Fault fault;
    return finish(position, set_up(board, pieces, count, (Side)to_move, &fault), &fault, error);
}

xqtb_status xqtb_position_from_board(xqtb_position *position, const char *board, xqtb_side to_move,
                                     xqtb_error *error) {
    /* Listed without a branch, since where the pieces stand cannot be predicted. */
    xqtb_piece pieces[POINTS] = {0};
    size_t count = 0;
    for (int point = 0; board && point < POINTS; point++) {
        pieces[count] = (xqtb_piece){board[point], (uint8_t)point};
        count += (board[point] != 0) & (board[point] != ' ') & (board[point] != '.');
    }
    xqtb_status status = xqtb_position_from_pieces(position, pieces, count, to_move, error);
    return position && board ? status : REFUSE_NULL(error);
}

xqtb_status xqtb_position_from_fen(xqtb_position *position, const char *fen, xqtb_error *error) {
    Board *board = position ? begin(position) : NULL;
    if (!board || !fen)
        return REFUSE_NULL(error);
    Fault fault;
    unsigned quiet_plies = 0;
    bool ok = fen_read_counted(fen, board, &quiet_plies, &fault);
    position->quiet_plies = quiet_plies;
    return finish(position, ok, &fault, error);
}

size_t xqtb_legal_moves(const xqtb_position *position, xqtb_move moves[XQTB_MAX_MOVES]) {
    const Board *board = position_board(position);
    Move legal[MAX_MOVES];
    int count = board && moves ? board_moves(board, legal) : 0;
    for (int i = 0; i < count; i++)
        moves[i] = (xqtb_move){legal[i].from, legal[i].to};
    return (size_t)count;
}

xqtb_status xqtb_play(xqtb_position *position, xqtb_move move, xqtb_error *error) {
    if (!position_board(position))
        return REFUSE_POSITION(error);
    /* A game words the refusal; given room for the move, it does not allocate. */
    Board *board = (Board *)position->opaque;
    Move room;
    Game game = {.now = *board, .moves = &room, .capacity = 1};
    Fault fault;
    if (!game_play(&game, (Move){move.from, move.to}, &fault))
        return public_fault(&fault, error);
    if (game.count == 0)
        position->quiet_plies = 0;
    else if (position->quiet_plies < UINT32_MAX)
        position->quiet_plies++;
    *board = game.now;
    return XQTB_OK;
}

xqtb_status xqtb_move_from_text(xqtb_move *move, const char *text, xqtb_error *error) {
    if (!move || !text)
        return REFUSE_NULL(error);
    Move read;
    if (!move_read(text, &read))
        return REFUSE("a move is written as in h2e2, with files a-i and ranks 0-9", error);
    *move = (xqtb_move){read.from, read.to};
    return XQTB_OK;
}

char *xqtb_move_text(xqtb_move move, char text[XQTB_MOVE_TEXT_SIZE]) {
    if (text && move.from < POINTS && move.to < POINTS)
        return move_write((Move){move.from, move.to}, text);
    if (text)
        text[0] = '\0';
    return text;
}
