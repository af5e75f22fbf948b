/* What the two protocols are made of: words, numbers and moves. */
#ifndef APPS_ENGINE_PROTOCOL_H
#define APPS_ENGINE_PROTOCOL_H

#include "board/notation/notation.h"

#include <stdio.h>

typedef enum { PROTOCOL_UCI, PROTOCOL_UCCI } Protocol;

/* How one end of a connection speaks. */
typedef struct {
    Protocol protocol;
    RankBase ranks;
    bool milliseconds; /* UCCI's clocks are in seconds unless both ends agree otherwise */
} Dialect;

typedef struct {
    Move moves[MAX_MOVES];
    int count;
} MoveList;

enum { WORD_SIZE = 128 };

/* A number that was not given. Those that are read lie within NUMBER_LIMIT of 0, so that they can
 * be scaled and added. */
#define ABSENT INT64_MIN
#define NUMBER_LIMIT INT64_C(1000000000000000)

/* "uci" or "ucci", which is also the greeting. */
const char *protocol_name(Protocol protocol);

/* The functions that take `*text` advance it past what they read, and leave it where it was if
 * they return false. A word too long for WORD_SIZE is cut. */
bool take_word(const char **text, char word[WORD_SIZE]);
bool take_keyword(const char **text, const char *keyword);
bool take_number(const char **text, int64_t *number);
bool take_move(const char **text, RankBase ranks, Move *move);

/* Adds the moves that come next to `list`. Those for which there is no room are skipped. */
void take_moves(const char **text, RankBase ranks, MoveList *list);

/* Takes a name of any number of words, and the `keyword` that ends it, if that comes. */
void take_name(const char **text, const char *keyword, char name[WORD_SIZE]);

const char *skip_spaces(const char *text);

bool move_list_has(const MoveList *list, Move move);

/* The moves of `list` that are in `other`, or those that are not. */
MoveList move_list_select(const MoveList *list, const MoveList *other, bool in_other);

/* Each of these writes a space first. */
void put_move(FILE *out, RankBase ranks, Move move);
void put_moves(FILE *out, RankBase ranks, const Move *moves, size_t count);

/* Writes " name number", unless the number is ABSENT. */
void put_field(FILE *out, const char *name, int64_t number);

#endif
