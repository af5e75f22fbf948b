/* What the tables say a move is worth. */
#ifndef GEN_VERIFY_MOVE_VALUE_H
#define GEN_VERIFY_MOVE_VALUE_H

#include "probe/tables.h"

/* A value as one kind of file gives it: for a move, the mover's result and the move's cost. The
 * distance is 0 in a draw, and in a WDL file. */
typedef struct {
    Result result;
    int distance;
} Reading;

static inline Reading outcome_of(Value value, TableKind kind) {
    if (kind == TABLE_WDL || value.result == DRAW)
        return (Reading){value.result, 0};
    if (kind == TABLE_DTM)
        return (Reading){value.result, value.dtm};
    Result win = value.dtc_by_rule ? WIN_BY_RULE : WIN;
    return (Reading){value.result > DRAW ? win : result_reversed(win), value.dtc};
}

/* A source of values. It gives a legal position's result, and if that is `most` or worse, the
 * distances of `kinds`. */
typedef struct {
    bool (*look_up)(void *context, const Board *board, unsigned kinds, Result most, Value *value,
                    Fault *fault);
    void *context;
} Values;

/* The values as a probe finds them. */
Values probed_values(Tables *tables);

/* Looks up the value of a legal move for its maker. Distances are dear, so it finds those of
 * `kinds` only, and only if the result is `least` or better. It does not use tables_move_value,
 * since the wins that a file leaves out come from that, and are among the things to be checked. */
bool move_value(Values values, const Board *board, Move move, unsigned kinds, Result least,
                Value *value, Fault *fault);

#endif
