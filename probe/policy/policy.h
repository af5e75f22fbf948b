/* The move policy: the ranking, with the ban and the move limit. The programs and xqtb_rank_moves
 * both choose their moves here, so it speaks in the types of xqtb.h. */
#ifndef PROBE_POLICY_POLICY_H
#define PROBE_POLICY_POLICY_H

#include "probe/policy/ranking.h"

/* Flags for the programs alone, beside XQTB_RANK_*. */
enum {
    RANK_FIRST_ONLY = 1 << 28, /* the caller plays the first move, and shows no other */
    /* With results alone, a winner searches for the next capture or mate: for about a tenth of a
     * second, or for a hundredth. */
    RANK_SEARCHING = 1 << 29,
    RANK_SEARCHING_HASTILY = 1 << 30,
};

/* `flags` are XQTB_RANK_*. */
xqtb_options policy_options(Rules rules, TableKind metric, int32_t move_limit, unsigned flags);

bool policy_rank(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
                 Fault *fault);

/* The same for a caller that ranks move after move of one game. It gets `history` back as it was.
 */
bool policy_rank_history(Tables *tables, History *history, xqtb_options options,
                         xqtb_ranking *ranking, Fault *fault);

/* Fills in only `value`, `too_late` and `outcome`, and lists no moves. It does without the tables
 * that the moves capture into, if they are absent. `fault` may not be NULL. */
bool policy_judge(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
                  Fault *fault);

static inline Upset ranking_upset(const xqtb_ranking *ranking) {
    return upset_of((Result)ranking->value.result, (Result)ranking->outcome, ranking->too_late);
}

static inline Upset move_upset(const xqtb_ranked_move *ranked) {
    unsigned causes = ranked->flags & (XQTB_MOVE_TOO_LATE | XQTB_MOVE_DRAWN_BY_REPETITION);
    return upset_of((Result)ranked->value.result, (Result)ranked->outcome,
                    causes == XQTB_MOVE_TOO_LATE);
}

static inline xqtb_value value_to_public(Value value) {
    return (xqtb_value){(xqtb_result)value.result, value.dtm, value.dtc, value.dtc_by_rule, {0}};
}

static inline xqtb_metric metric_to_public(TableKind metric) {
    return metric == TABLE_DTM   ? XQTB_METRIC_DTM
           : metric == TABLE_DTC ? XQTB_METRIC_DTC
                                 : XQTB_METRIC_WDL;
}

static inline Move move_from_public(xqtb_move move) {
    return (Move){move.from, move.to};
}

static inline Value value_from_public(xqtb_value value) {
    return (Value){(Result)value.result, value.dtm, value.dtc, value.dtc_by_rule};
}

static inline TableKind metric_from_public(xqtb_metric metric) {
    return metric == XQTB_METRIC_DTM   ? TABLE_DTM
           : metric == XQTB_METRIC_DTC ? TABLE_DTC
                                       : TABLE_WDL;
}

#endif
