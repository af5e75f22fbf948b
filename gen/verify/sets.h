/* Whether a position lies in a set S of docs/rules.md, given the values that the tables claim. It
 * searches outwards from the position, so it serves a sample as well as a whole table. The solver
 * finds its sets with other code. */
#ifndef GEN_VERIFY_SETS_H
#define GEN_VERIFY_SETS_H

#include "board/offence.h"
#include "gen/verify/move_value.h"

/* Step n of a metric's pass 2, among the positions claimed lost by rule in n or n + 2. With
 * TABLE_WDL and n = 0, a step after the last, among the drawn ones. docs/verifying.md shows why no
 * others need be looked at. */
typedef struct {
    TableKind kind;
    int n;
} SetEdge;

typedef struct Sets Sets;

/* NULL if memory is short. One thread at a time may use it. */
Sets *sets_new(Values values);
Values sets_values(const Sets *sets);
void sets_free(Sets *sets);

/* Whether the position, loser to move, is in the set of some offence. `values` are those of its
 * `count` legal moves. */
bool sets_hold(Sets *sets, const Board *board, const Move *moves, const Value *values, int count,
               SetEdge step, bool *held, Fault *fault);

#endif
