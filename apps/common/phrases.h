/* Values in plain words, in the language that is spoken. */
#ifndef APPS_COMMON_PHRASES_H
#define APPS_COMMON_PHRASES_H

#include "board/game.h"
#include "probe/policy/limit.h"
#include "probe/policy/outcome.h"
#include "study/delays.h"

enum { WORDS_SIZE = 384 };

/* "Red" or "Black". */
const char *side_title(Side side);

/* "win", "draw" or "loss", by rule or not. It is English, for JSON. */
const char *result_word(Result result);

/* "17 moves (33 plies)". Like the rest, it returns `text`. */
char *distance_words(int plies, char text[WORDS_SIZE]);

/* The value of a position as a sentence with no full stop: "Red mates in 17 moves (33 plies)",
 * "Red wins: Black can only delay by perpetual check", "Draw". */
char *value_words(const Board *board, Value value, Delays delays, char text[WORDS_SIZE]);

/* What the game comes to, likewise. With an upset, that is followed by its cause and the value. */
char *outcome_words(const Board *board, Value value, Delays delays, Result outcome, Upset upset,
                    char text[WORDS_SIZE]);

/* The cause of an upset in brief: "third repetition". It is English, and NULL for none. */
const char *upset_brief(Upset upset);

/* A value in brief, for a list of moves: "win, mate in 33 plies", "loss by rule", "draw". */
char *value_brief(Value value, char text[WORDS_SIZE]);

/* The warning for a position that limit_check finds too late. */
char *move_limit_words(const Game *game, Value value, int32_t move_limit, char text[WORDS_SIZE]);

#endif
