/* A move with its value. */
#ifndef PROBE_POLICY_RANKED_MOVE_H
#define PROBE_POLICY_RANKED_MOVE_H

#include "board/offence.h"
#include "probe/value.h"

/* What a third repetition makes of a move, whatever the tables say; the worse for its side, the
 * greater. */
typedef enum {
    FATE_AWARDED = -1, /* the opponent has kept up an offence, and loses now */
    FATE_OPEN,
    FATE_DRAWABLE,  /* the side that wants a draw can bring one about */
    FATE_DRAWN,     /* the game is drawn now */
    FATE_FORFEITED, /* the mover has kept up an offence, and loses now or by the reply */
} Fate;

typedef struct {
    Move move;
    Value value;    /* for the side that makes the move; the distances are its costs */
    Result outcome; /* likewise: what the game comes to, as outcome.h has it */
    Offences offences;
    int times_seen; /* how often the position that it reaches has stood before */
    Fate fate;
    bool banned; /* it completes a cycle of the game so far that its side would lose by repeating */
    bool too_late, safe; /* as their XQTB_MOVE_ flags */
} RankedMove;

/* Sorts moves with their priorities, the lowest first. An earlier order settles ties. */
static inline void sort_moves(RankedMove *moves, uint64_t *priorities, int count) {
    for (int i = 1; i < count; i++) {
        RankedMove move = moves[i];
        uint64_t priority = priorities[i];
        int place = i;
        for (; place > 0 && priorities[place - 1] > priority; place--) {
            moves[place] = moves[place - 1];
            priorities[place] = priorities[place - 1];
        }
        moves[place] = move;
        priorities[place] = priority;
    }
}

static inline Board position_after(const Board *board, Move move) {
    Board after = *board;
    board_play(&after, move);
    return after;
}

/* Of a position, or of one of its moves, that is no draw. */
static inline Side winner_of(const Board *board, Value value) {
    return value.result > DRAW ? (Side)board->to_move : opponent(board->to_move);
}

/* A value's distance in one metric; NO_DISTANCE for TABLE_WDL. */
static inline int value_distance(Value value, TableKind metric) {
    return metric == TABLE_DTM ? value.dtm : metric == TABLE_DTC ? value.dtc : NO_DISTANCE;
}

/* A value as the rules see it: the simple ones draw by-rule results, and have no DTC. */
static inline Value value_under(Rules rules, Value value) {
    if (rules == RULES_ASIAN)
        return value;
    if (is_by_rule(value.result))
        return (Value){DRAW, NO_DISTANCE, NO_DISTANCE, false};
    return (Value){value.result, value.dtm, NO_DISTANCE, false};
}

static inline bool value_by_rule(Value value, TableKind metric) {
    return metric == TABLE_DTC ? value.dtc_by_rule : is_by_rule(value.result);
}

#endif
