#include "tests/board/boards.h"

#include "tests/support/cmocka.h"

#include <stdio.h>

Board parsed_board(const char *fen) {
    Board board = {0};
    Fault fault;
    if (!fen_read(fen, &board, &fault))
        fail_msg("%s: %s", fen, FAULT_TEXT(&fault));
    return board;
}

Move parsed_move(const char *text) {
    Move move = {0};
    if (!move_read(text, &move))
        fail_msg("not a move: %s", text);
    return move;
}

int parsed_moves(const char *text, Move moves[MAX_MOVES]) {
    int count = 0;
    char word[8];
    for (int length = 0; sscanf(text, "%7s%n", word, &length) == 1; text += length) {
        assert_true(count < MAX_MOVES);
        moves[count++] = parsed_move(word);
    }
    return count;
}

uint32_t seeded_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

static void put_anywhere(Board *board, Piece piece, uint64_t *seed) {
    Point point;
    do
        point = (Point)seeded_below(seed, POINTS);
    while (!piece_fits(piece, point));
    if (board->at[point] == NO_PIECE)
        board_put(board, piece, point);
}

Board seeded_board(uint64_t *seed, int most_pieces) {
    Board board;
    do {
        board_clear(&board, seeded_below(seed, SIDES));
        put_anywhere(&board, piece_of(RED, KING), seed);
        put_anywhere(&board, piece_of(BLACK, KING), seed);
        int counts[PIECE_CODES] = {0};
        for (int pieces = 2; pieces < most_pieces; pieces++) {
            Side side = seeded_below(seed, SIDES);
            Kind kind = ROOK + seeded_below(seed, KINDS - 1);
            if (counts[piece_of(side, kind)]++ < kind_limit(kind))
                put_anywhere(&board, piece_of(side, kind), seed);
        }
    } while (!board_is_legal(&board, NULL));
    return board;
}
