/* Reads a lone move in any notation, as the programs read the moves of a game. */
#ifndef TESTS_BOARD_NOTATION_ONE_MOVE_H
#define TESTS_BOARD_NOTATION_ONE_MOVE_H

#include "board/notation/spelling.h"

typedef struct {
    const Board *board;
    const char *text;
    Move *move;
} OneMove;

static inline bool read_one(void *context, Spelling spelling, SpellingTrial *trial, Fault *fault) {
    const OneMove *one = context;
    return spelling_read(trial, spelling, one->board, one->text, one->move, fault);
}

static inline bool notation_read(const Board *board, const char *text, RankBase ranks, Move *move,
                                 Fault *fault) {
    return spelling_settle(SCRIPT_ANY, ranks, true, read_one, &(OneMove){board, text, move}, fault);
}

#endif
