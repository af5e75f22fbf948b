/* Positions as people type and paste them. docs/input.md has the forms. */
#ifndef BOARD_NOTATION_POSITION_H
#define BOARD_NOTATION_POSITION_H

#include "board/game.h"
#include "board/notation/notation.h"

#define OPENING_FEN "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"

enum { MAX_POSITION_BYTES = 1 << 16 };

/* Reads a position, with any moves after it in any notation, and starts `game` from it. The
 * caller frees the game after success only. The fault's text is safe to show. */
bool position_read(const char *text, RankBase ranks, Game *game, Fault *fault);

/* The same, for a position that the shell split into several arguments. */
bool position_read_words(const char *const *words, int count, RankBase ranks, Game *game,
                         Fault *fault);

/* A game forgets all before its last capture, and a failed one is gone. A witness sees it all: the
 * FEN in its plain form, good or not; the game as it starts, with a NULL move; and then the game
 * after each move. */
typedef struct {
    void (*see_fen)(void *context, const char *fen);
    void (*see)(void *context, const Game *game, const Move *move);
    void *context;
} GameWitness;

bool position_read_witnessed(const char *text, RankBase ranks, const GameWitness *witness,
                             Game *game, Fault *fault);

/* Whether the text starts with an operation of EPD, such as `bm h2e2;` or `c0 "1-0";`. */
bool epd_starts_operation(const char *text);

#endif
