/* Best play for both sides, to its end. */
#ifndef PROBE_POLICY_LINE_H
#define PROBE_POLICY_LINE_H

#include "probe/policy/policy.h"

typedef enum {
    LINE_CHECKMATE,
    LINE_STALEMATE,
    LINE_BANNED, /* the loser has repeated an offence, or every move left to it does */
    LINE_DRAW,   /* from a won position too, if the game so far lets the loser repeat */
    LINE_CUT,    /* it was longer than the caller wanted */
} LineEnd;

typedef struct {
    Move move;
    bool only; /* there were other moves, and each gives away the win or the draw */
} LineMove;

typedef struct {
    Value value;    /* of the first position */
    Result outcome; /* likewise */
    Upset upset;
    TableKind metric;   /* as in Ranking, at the first position */
    int32_t move_limit; /* that it was played under */
    LineMove *moves;
    size_t count;
    LineEnd end;
    bool ruled; /* its last position stands for the third time */
} Line;

static inline bool line_turns_on_repetition(const Line *line) {
    return line->upset == UPSET_REPETITION || line->upset == UPSET_PERPETUAL;
}

#define WHOLE_LINE SIZE_MAX

/* Plays on from game->now for at most `max_plies`. The loser gives up an offence before a position
 * comes round again, so a line that ends in LINE_BANNED may be empty though there are legal moves.
 * A drawn line is a short sample: it stops before a repetition, or with the last attacker. A win
 * that is too late is played on past the move limit, to show it. A won or lost position without
 * distance files is a FAULT_MISSING. Thread-safe. */
bool tables_line(Tables *tables, const Game *game, Rules rules, TableKind metric,
                 int32_t move_limit, size_t max_plies, Line *line, Fault *fault);

/* Accepts a zeroed line, and one that tables_line failed to fill. */
void line_free(Line *line);

/* "checkmate", "stalemate", "banned", "draw" or "cut". */
const char *line_end_name(LineEnd end);

#endif
