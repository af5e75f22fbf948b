#include "board/notation/algebraic.h"

#include "board/fen.h"

#include <ctype.h>
#include <string.h>

/* These read backwards from `*end`, since only the end of a move is sure to be a whole point. */
static int take_rank(const char *start, const char **end) {
    if (*end == start || !isdigit((unsigned char)(*end)[-1]))
        return NOT_GIVEN;
    bool ten = *end - start >= 2 && (*end)[-2] == '1' && (*end)[-1] == '0';
    *end -= ten ? 2 : 1;
    return ten ? RANKS : **end - '0';
}

static int take_file(const char *start, const char **end) {
    if (*end == start || (*end)[-1] < 'a' || (*end)[-1] >= 'a' + FILES)
        return NOT_GIVEN;
    return *--*end - 'a';
}

bool algebraic_parse(const char *text, AlgebraicMove *written) {
    Piece piece = isupper((unsigned char)*text) ? piece_read(*text) : NO_PIECE;
    written->kind = piece == NO_PIECE ? SOLDIER : piece_kind(piece);
    text += piece != NO_PIECE;
    const char *end = text + strlen(text);
    written->to_rank = take_rank(text, &end);
    written->to_file = take_file(text, &end);
    written->captures = end > text && end[-1] == 'x';
    end -= written->captures || (end > text + 1 && end[-1] == '-');
    written->from_rank = take_rank(text, &end);
    written->from_file = take_file(text, &end);
    bool is_coordinates =
        piece == NO_PIECE && written->from_file != NOT_GIVEN && written->from_rank != NOT_GIVEN;
    return end == text && written->to_file != NOT_GIVEN && written->to_rank != NOT_GIVEN &&
           !is_coordinates;
}

static bool fits(const Board *board, const AlgebraicMove *written, int first_rank, Move move) {
    return piece_kind(board->at[move.from]) == written->kind &&
           file_of(move.to) == written->to_file &&
           rank_of(move.to) + first_rank == written->to_rank &&
           (written->from_file == NOT_GIVEN || file_of(move.from) == written->from_file) &&
           (written->from_rank == NOT_GIVEN ||
            rank_of(move.from) + first_rank == written->from_rank) &&
           (!written->captures || is_capture(board, move));
}

bool algebraic_find(const Board *board, const AlgebraicMove *written, RankBase ranks,
                    const char *text, Move *move, Fault *fault) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    int found = 0;
    for (int i = 0; i < count; i++)
        if (fits(board, written, ranks == RANKS_FROM_1, moves[i]))
            moves[found++] = moves[i];
    if (found == 0)
        return FAIL(fault, FAULT_ILLEGAL, "%s: %s is to move, and has no %s that can play this",
                    text, AS_SIDE(board->to_move),
                    AS_PIECE(piece_of(board->to_move, written->kind)));
    *move = moves[0];
    return found == 1 || FAIL(fault, FAULT_INPUT, "%s: ambiguous, since both %s and %s fit", text,
                              move_write(moves[0], (char[MOVE_TEXT_SIZE]){0}),
                              move_write(moves[1], (char[MOVE_TEXT_SIZE]){0}));
}
