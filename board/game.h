/* A position with the moves that led to it, as far back as they can matter: to the last capture. */
#ifndef BOARD_GAME_H
#define BOARD_GAME_H

#include "board/board.h"

#include <stddef.h>

typedef struct {
    Board start; /* after the last capture, or the first position known */
    Board now;
    Move *moves; /* from `start` to `now` */
    size_t count, capacity;
    unsigned earlier_plies; /* quiet plies before `start`, as a FEN's counter gives them */
} Game;

void game_start(Game *game, const Board *board);
void game_free(Game *game);

/* Plays a move. An illegal one is a FAULT_ILLEGAL, and leaves the game as it was. */
bool game_play(Game *game, Move move, Fault *fault);

/* Makes a game of its own, for game_free, on which moves can be tried. */
bool game_copy(Game *copy, const Game *game, Fault *fault);

/* Takes back the last move, which must not have captured. */
void game_take_back(Game *game);

/* How often the present position has stood before. If it has, `*first` is the number of moves
 * that had been played when it first stood, so that moves[*first..count) are a cycle. */
int game_repetitions(const Game *game, size_t *first);

/* The position after the first `plies` moves. */
Board game_position(const Game *game, size_t plies);

#endif
