/* The move policy behind xqtb_rank_moves: the ranking, with the ban and the move limit. */
#ifndef PROBE_POLICY_POLICY_H
#define PROBE_POLICY_POLICY_H

#include "probe/policy/limit.h"
#include "probe/policy/ranking.h"

bool policy_rank(Tables *tables, const Game *game, const xqtb_options *options,
                 xqtb_ranking *ranking, Fault *fault);

static inline xqtb_value value_to_public(Value value) {
    return (xqtb_value){(xqtb_result)value.result, value.dtm, value.dtc, value.dtc_by_rule, {0}};
}

#endif
