/* Moves as people write them. docs/input.md has the forms. */
#ifndef BOARD_NOTATION_NOTATION_H
#define BOARD_NOTATION_NOTATION_H

#include "board/board.h"

#include <stddef.h>

typedef enum { NOTATION_COORDINATES, NOTATION_WXF, NOTATION_CHINESE } Notation;

/* The number of Red's back rank in the coordinates that are read. Those written start at 0. */
typedef enum { RANKS_FROM_0, RANKS_FROM_1 } RankBase;

/* Any game may use coordinates, WXF and Chinese. The other two clash with some of their forms. */
typedef enum { SCRIPT_ANY, SCRIPT_ALGEBRAIC, SCRIPT_VIETNAMESE } Script;

typedef struct {
    Script script;
    RankBase ranks, algebraic_ranks;
} Spelling;

enum { NOTATION_SIZE = 16 };

/* Reads the name of a notation: "coordinates", "wxf" or "chinese". */
bool notation_named(const char *name, Notation *notation, Fault *fault);

/* Reads one move in one spelling. Text that is no move, or that fits several, is a FAULT_INPUT; a
 * move that cannot be played is a FAULT_ILLEGAL. spelling.h finds that of a whole game. */
bool notation_read_as(const Board *board, const char *text, Spelling spelling, Move *move,
                      Fault *fault);

/* Whether text has the form of a move in some position: in this script, or in any. */
bool notation_has_form(const char *text, Script script);
bool notation_is_move(const char *text);

/* The length of the "12." or "12..." that a word starts with, or of a bare "12"; else 0. */
size_t move_number_length(const char *word);

/* Writes a legal move as h2e2, C2=5 or 炮二平五, and returns `text`. */
char *notation_write(const Board *board, Move move, Notation notation, char text[NOTATION_SIZE]);

#endif
