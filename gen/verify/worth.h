/* A move's value for its maker as one small number, ordered so that the best move has the greatest.
 * From the top: plain wins and then wins by rule, each shortest first; draws; losses, longest first
 * whether by rule or not. A position is kept as the worth of a quiet move to it. */
#ifndef GEN_VERIFY_WORTH_H
#define GEN_VERIFY_WORTH_H

#include "gen/verify/move_value.h"

typedef int16_t Worth;

enum {
    WORTH_BY_RULE = 1, /* set only in a loss */
    WORTH_NO_DELAY =
        2,          /* the move can be no delay of a set: it captures, is idle or loses plainly */
    WORTH_TURN = 4, /* a move of each side. A WDL file's worths have no turns */
    WORTH_ILLEGAL = INT16_MIN,
    WORTH_LOSS = INT16_MIN + WORTH_TURN,
    WORTH_DRAW = 0,
    WORTH_WIN_BY_RULE = (1 << 14) - WORTH_TURN,
    WORTH_WIN = (1 << 15) - WORTH_TURN,
    LONGEST_WORTH_PLIES = 8000,
};

static inline Worth worth_of_move(Reading move) {
    int turns = (move.distance + 1) / 2 * WORTH_TURN;
    if (move.result > DRAW)
        return (Worth)((move.result == WIN ? WORTH_WIN : WORTH_WIN_BY_RULE) - turns);
    if (move.result == DRAW)
        return WORTH_DRAW;
    return (Worth)(WORTH_LOSS + turns + (move.result == LOSS ? WORTH_NO_DELAY : WORTH_BY_RULE));
}

static inline Worth worth_of_position(Reading position, TableKind kind) {
    return worth_of_move(
        (Reading){result_reversed(position.result), kind == TABLE_WDL ? 0 : position.distance + 1});
}

static inline bool worth_wins(Worth worth) {
    return worth >= WORTH_DRAW + WORTH_TURN;
}

static inline Worth worth_unmarked(Worth worth) {
    return (Worth)(worth & -WORTH_TURN);
}

/* The result and cost of a legal move. */
static inline Reading move_of_worth(Worth worth, TableKind kind) {
    int rank = worth_unmarked(worth);
    if (worth < WORTH_DRAW)
        return (Reading){worth & WORTH_BY_RULE ? LOSS_BY_RULE : LOSS, (rank - WORTH_LOSS) / 2};
    if (rank == WORTH_DRAW)
        return (Reading){DRAW, 0};
    bool plain = rank > WORTH_WIN_BY_RULE;
    return (Reading){plain ? WIN : WIN_BY_RULE,
                     ((plain ? WORTH_WIN : WORTH_WIN_BY_RULE) - rank) / 2 - (kind != TABLE_WDL)};
}

static inline Reading position_of_worth(Worth worth, TableKind kind) {
    Reading move = move_of_worth(worth, kind);
    return (Reading){result_reversed(move.result), move.distance - (move.distance > 0)};
}

#endif
