#include "board/game.h"

#include "board/fen.h"

#include <stdlib.h>
#include <string.h>

void game_start(Game *game, const Board *board) {
    *game = (Game){.start = *board, .now = *board};
}

void game_free(Game *game) {
    free(game->moves);
    game->moves = NULL;
    game->count = game->capacity = 0;
}

static bool refuse_move(const Board *board, Move move, Fault *fault) {
    if (move.from >= POINTS || move.to >= POINTS)
        return FAIL(fault, FAULT_ILLEGAL, "illegal move: it is off the board");
    char text[MOVE_TEXT_SIZE];
    move_write(move, text);
    Piece piece = board->at[move.from];
    if (piece == NO_PIECE)
        return FAIL(fault, FAULT_ILLEGAL, "illegal move %s: no piece stands on %s", text,
                    AS_POINT(RED, move.from));
    MessageArgument mover = AS_SIDE(board->to_move);

    if (piece_side(piece) != board->to_move)
        return FAIL(fault, FAULT_ILLEGAL, "illegal move %s: the %s is %s's, and it is %s's move",
                    text, AS_PIECE(piece), AS_SIDE(piece_side(piece)), mover);
    if (!board_reaches(board, move))
        return FAIL(fault, FAULT_ILLEGAL, "illegal move %s: the %s cannot go to %s", text,
                    AS_WORD(kind_name(piece_kind(piece))), AS_POINT(RED, move.to));
    Board after = *board;
    board_play(&after, move);
    if (board_kings_face(&after))
        return FAIL(fault, FAULT_ILLEGAL, "illegal move %s: the kings would face each other", text);
    return FAIL(fault, FAULT_ILLEGAL, "illegal move %s: %s would be in check", text, mover);
}

static bool remember(Game *game, Move move) {
    if (game->count == game->capacity) {
        size_t capacity = game->capacity > 0 ? 2 * game->capacity : 64;
        Move *moves = realloc(game->moves, capacity * sizeof *moves);
        if (moves == NULL)
            return false;
        game->moves = moves;
        game->capacity = capacity;
    }
    game->moves[game->count++] = move;
    return true;
}

bool game_play(Game *game, Move move, Fault *fault) {
    if (!board_allows(&game->now, move))
        return refuse_move(&game->now, move, fault);
    bool captures = is_capture(&game->now, move);
    if (!captures && !remember(game, move))
        return FAIL_MEMORY(fault);
    board_play(&game->now, move);
    if (captures) {
        game->start = game->now;
        game->count = 0;
        game->earlier_plies = 0;
    }
    return true;
}

bool game_copy(Game *copy, const Game *game, Fault *fault) {
    *copy = *game;
    copy->capacity = game->count + 2;
    copy->moves = malloc(copy->capacity * sizeof *copy->moves);
    if (!copy->moves)
        return FAIL_MEMORY(fault);
    if (game->count > 0)
        memcpy(copy->moves, game->moves, game->count * sizeof *copy->moves);
    return true;
}

void game_take_back(Game *game) {
    Move move = game->moves[--game->count];
    Side mover = opponent(game->now.to_move);
    board_play(&game->now, (Move){move.to, move.from});
    game->now.to_move = (uint8_t)mover;
}

int game_repetitions(const Game *game, size_t *first) {
    Board board = game->start;
    int repetitions = 0;
    for (size_t plies = 0; plies < game->count; plies++) {
        if (board_equals(&board, &game->now) && repetitions++ == 0 && first != NULL)
            *first = plies;
        board_play(&board, game->moves[plies]);
    }
    return repetitions;
}

Board game_position(const Game *game, size_t plies) {
    Board board = game->start;
    for (size_t i = 0; i < plies; i++)
        board_play(&board, game->moves[i]);
    return board;
}
