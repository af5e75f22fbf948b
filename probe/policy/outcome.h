/* What a game comes to under best play, given the moves so far, the third repetition and the move
 * limit. docs/values.md has the meaning, and docs/rules.md the bounds of the search.
 *
 * An outcome is WIN, DRAW or LOSS. It is the table's result unless the win comes too late, or some
 * position has stood twice. Then each side is asked whether it can force a win:
 *
 * - A plain win with a distance never needs a position again, so it stands if there is a way round
 *   those that have stood twice. deadline.h finds that way.
 * - Elsewhere the ruling depends on the path, so the game itself is played on before the arbiter:
 *   in a win by rule, with results alone, and while the opponent keeps up a check or chase that a
 *   third repetition would punish. */
#ifndef PROBE_POLICY_OUTCOME_H
#define PROBE_POLICY_OUTCOME_H

#include "probe/policy/history.h"
#include "probe/policy/ranked_move.h"
#include "probe/tables.h"

static inline Result result_as_outcome(Result result) {
    return result > DRAW ? WIN : result < DRAW ? LOSS : DRAW;
}

/* The outcome where no repetition has a say. */
static inline Result outcome_by_table(Result result, bool too_late) {
    return too_late ? DRAW : result_as_outcome(result);
}

/* Why an outcome is not the table's result. */
typedef enum {
    UPSET_NONE,
    UPSET_REPETITION, /* the winner cannot get past a third repetition */
    UPSET_PERPETUAL,  /* a check or chase has gone on until the opponent can claim the game */
    UPSET_MOVE_LIMIT,
} Upset;

static inline Upset upset_of(Result result, Result outcome, bool too_late) {
    if (outcome == result_as_outcome(result))
        return UPSET_NONE;
    return outcome != DRAW ? UPSET_PERPETUAL : too_late ? UPSET_MOVE_LIMIT : UPSET_REPETITION;
}

typedef struct {
    Tables *tables;
    Rules rules;
    TableKind metric; /* a distance that the moves have, DTC if they have both, or TABLE_WDL */
    int plies_left;
    bool skips_losses;      /* moves that the tables lose are judged by their `fate` alone */
    bool stops_at_two_wins; /* and so are the rest, once a win is known not to be the only one */
} OutcomeQuestion;

/* Sets `outcome` of the present position's moves, which have all else but `safe`, and makes their
 * `fate` agree. The history comes back as it was. */
bool mark_outcomes(const OutcomeQuestion *question, History *history, RankedMove *moves, int count,
                   Fault *fault);

#endif
