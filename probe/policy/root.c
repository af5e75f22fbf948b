#include "probe/policy/root.h"

#include "probe/public/public.h"

#include <stdlib.h>
#include <string.h>

xqtb_options root_options(Rules rules, TableKind metric, int32_t move_limit, unsigned flags) {
    return (xqtb_options){.metric = metric == TABLE_DTC ? XQTB_METRIC_DTC : XQTB_METRIC_DTM,
                          .rules = rules == RULES_SIMPLE ? XQTB_RULES_SIMPLE : XQTB_RULES_ASIAN,
                          .move_limit = move_limit,
                          .flags = flags};
}

bool root_rank(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
               Fault *fault) {
    xqtb_position start = {.quiet_plies = game->earlier_plies,
                           .opaque[sizeof(Board)] = POSITION_MARK};
    memcpy(start.opaque, &game->start, sizeof(Board));
    xqtb_move *moves = calloc(game->count + 1, sizeof *moves);
    if (!moves)
        return FAIL_MEMORY(fault);
    for (size_t i = 0; i < game->count; i++)
        moves[i] = (xqtb_move){game->moves[i].from, game->moves[i].to};
    xqtb_error error;
    xqtb_status status = xqtb_rank_moves((xqtb_tables *)tables, &start, moves, game->count,
                                         &options, ranking, &error);
    free(moves);
    if (status != XQTB_OK && fault) {
        fault_record(fault, (FaultKind)status, "%s", error.message);
        memcpy(fault->table, error.table, sizeof fault->table);
    }
    return status == XQTB_OK;
}
