/* Whether a win can be forced within so many plies, where a distance alone does not say: when the
 * DTC is just the plies that remain, since it leaves out a capture that the loser is forced to
 * make; and when the way leads past positions that have stood twice, and would draw. */
#ifndef PROBE_POLICY_DEADLINE_H
#define PROBE_POLICY_DEADLINE_H

#include "probe/policy/repetition.h"
#include "probe/tables.h"

/* A win that needs a longer way round the repetitions counts as none. */
enum { MAX_DETOUR_PLIES = 120 };

/* A plain win that must not stand again, with its distance. */
typedef struct {
    Board board;
    int distance;
} Obstacle;

/* A search that keeps what it learns from one question to the next. Its work is bounded: where
 * that runs out, or a table is absent, it takes the distances at their word. */
typedef struct {
    Tables *tables;
    TableKind metric; /* DTM asks for mate; DTC for mate or a capture by either side */
    Side winner;
    bool trusts_wins_by_rule; /* a plain win may go round by one, which is taken at its word */
    PositionMap avoided;      /* the positions that must not stand again */
    Obstacle *obstacles;      /* those of them that best play could meet */
    size_t obstacle_count;
    PositionMap met_within, missed_below; /* one more than the plies, so that 0 is unknown */
    int positions_left;
    Fault fault; /* FAULT_NONE, or the answers mean nothing */
} Deadline;

Deadline deadline_start(Tables *tables, TableKind metric, Side winner);

/* From now on a position that has stood twice in `history` counts as a draw. */
void deadline_avoid(Deadline *deadline, const History *history);

/* Whether the winner makes it within `plies`, from a position with this value. */
bool deadline_met(Deadline *deadline, const Board *board, Value value, int plies);

/* Likewise after a move of either side, which counts among the plies. */
bool deadline_met_after(Deadline *deadline, const Board *board, const RankedMove *ranked,
                        int plies);

/* Frees it, and returns whether the answers were sound. */
bool deadline_finish(Deadline *deadline, Fault *fault);

#endif
