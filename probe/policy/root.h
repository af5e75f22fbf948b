/* xqtb_rank_moves for a Game: how the program chooses every move, as any engine would. */
#ifndef PROBE_POLICY_ROOT_H
#define PROBE_POLICY_ROOT_H

#include "probe/policy/policy.h"

/* `flags` are XQTB_RANK_*. */
xqtb_options root_options(Rules rules, TableKind metric, int32_t move_limit, unsigned flags);

bool root_rank(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
               Fault *fault);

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
