/* The result that a book or a game record states. */
#ifndef STUDY_RECORDS_VERDICT_H
#define STUDY_RECORDS_VERDICT_H

#include "board/piece.h"
#include "probe/value.h"

typedef enum {
    VERDICT_NONE,
    VERDICT_RED_WINS,
    VERDICT_DRAW,
    VERDICT_BLACK_WINS,
} Verdict;

typedef struct {
    Verdict verdict;
    int mate_in; /* the winner's moves, or 0 if the claim does not count them */
} BookClaim;

/* Reads 1-0, 红先胜, draw and the like; "*" and empty text are VERDICT_NONE. If `bare` is not NULL
 * it is told whether the text names no side, as "win" does, and so was taken to speak of Red. */
bool verdict_read(const char *text, Verdict *verdict, bool *bare);

/* Whether the text is a verdict other than VERDICT_NONE. */
bool verdict_is_stated(const char *text);

/* Reads only the four marks that end a game in PGN. */
bool verdict_read_mark(const char *text, Verdict *verdict);

Verdict verdict_of(Result result, Side to_move);

/* "1-0", "1/2-1/2", "0-1" or "*". */
const char *verdict_mark(Verdict verdict);

/* "a win for Red", "a draw", "a win for Black" or "unknown". */
const char *verdict_words(Verdict verdict);

#endif
