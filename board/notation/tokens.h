/* Cuts the text of a game into words, as books punctuate it. */
#ifndef BOARD_NOTATION_TOKENS_H
#define BOARD_NOTATION_TOKENS_H

#include <stdbool.h>

enum { MOVE_WORD_SIZE = 128 };

typedef struct {
    char text[MOVE_WORD_SIZE]; /* in its plain form, less its number and footnotes; may be empty */
    int number;                /* the move number before it, or 0 */
    bool runs_on;              /* it is a move, and more follows with no space between */
} MoveWord;

/* Steps past the spaces and commas between words, but not past the end of the line. */
const char *words_skip_gap(const char *text);

/* Takes the word that the text starts with, and steps past it. It ends before a space, a comma or
 * a bracket, or with a move that is run together with what follows. */
void words_take(const char **text, MoveWord *word);

/* Whether the line starts with a move, leaving aside a move number. A short one such as c4 could be
 * anything, so algebraic and Vietnamese moves count only after a number, or if `any_script`. */
bool words_start_with_move(const char *text, bool any_script);

#endif
