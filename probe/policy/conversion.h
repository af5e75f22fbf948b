/* Looks for the next capture or mate with results alone: the winner tries the moves that keep the
 * win, and the loser all. It stands in for the DTC, as far as a bounded search can see. */
#ifndef PROBE_POLICY_CONVERSION_H
#define PROBE_POLICY_CONVERSION_H

#include "probe/policy/history.h"
#include "probe/tables.h"

enum { MAX_CONVERSION_PLIES = 63 };

/* With results alone, or a DTC by rule, the move limit is looked for only this near, and among so
 * many positions. */
enum { VISIBLE_LIMIT_PLIES = 10, VISIBLE_LIMIT_POSITIONS = 2000 };

/* The caller fills in the first group, and zeroes the rest. What is learnt serves the next call. */
typedef struct {
    Tables *tables;
    Side winner;
    Result least;           /* the least result that the winner accepts */
    const History *avoided; /* its positions may not stand a third time; or NULL */
    int64_t positions_left; /* once this is negative, "no" means "not found" */

    PositionMap met_within, missed_below;       /* one more than the plies, so that 0 is unknown */
    Move refutations[MAX_CONVERSION_PLIES + 1]; /* by plies: the loser's last good defence */
    Fault fault;
} ConversionSearch;

/* Whether a capture by either side, or mate, can be forced within `plies` from a won position. */
bool conversion_within(ConversionSearch *search, const Board *board, int plies);

/* Likewise after a move that keeps the win, or any of the loser's. It counts among the plies. */
bool conversion_after(ConversionSearch *search, const Board *board, Move move, int plies);

/* Frees it, and returns whether the answers were sound. */
bool conversion_finish(ConversionSearch *search, Fault *fault);

#endif
