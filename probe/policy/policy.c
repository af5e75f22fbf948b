#include "probe/policy/policy.h"

#include "probe/policy/steering.h"

/* A winner heads for the next capture unless it is sure to mate within the move limit. Once it is
 * sure it stays so, and so the two metrics cannot take turns and lead it round in a circle. */
static bool heed_limit(Tables *tables, const Game *game, Rules rules, int32_t move_limit,
                       TableKind *metric, Fault *fault) {
    Value value;
    if (!tables_value(tables, &game->now, 1U << TABLE_DTM, &value, fault))
        return false;
    value = value_under(rules, value);
    if (value.result == WIN_BY_RULE ||
        (value.result == WIN && value.dtm > limit_plies_left(game, move_limit)))
        *metric = TABLE_DTC;
    return true;
}

static xqtb_ranked_move flag_move(const Board *board, const RankedMove *ranked) {
    bool drawn = ranked->value.result != DRAW &&
                 (ranked->fate == FATE_DRAWN || ranked->fate == FATE_DRAWABLE);
    unsigned flags =
        (is_capture(board, ranked->move) ? XQTB_MOVE_CAPTURE : 0) |
        (ranked->offences & OFFENCE_CHECK ? XQTB_MOVE_CHECK : 0) |
        (ranked->offences & ~OFFENCE_CHECK ? XQTB_MOVE_CHASE : 0) |
        (ranked->banned ? XQTB_MOVE_BANNED : 0) | (ranked->too_late ? XQTB_MOVE_TOO_LATE : 0) |
        (ranked->safe ? XQTB_MOVE_SAFE : 0) | (ranked->times_seen >= 2 ? XQTB_MOVE_REPEATS : 0) |
        (drawn ? XQTB_MOVE_DRAWN_BY_REPETITION : 0);
    return (xqtb_ranked_move){.move = {ranked->move.from, ranked->move.to},
                              .flags = (uint16_t)flags,
                              .value = value_to_public(ranked->value)};
}

static bool is_banned_loss(const RankedMove *ranked) {
    return ranked->banned && ranked->value.result < DRAW;
}

/* The longest defence is no use to a player if the arbiter ends it at once. */
static void put_banned_losses_last(Ranking *ranking) {
    uint64_t priorities[MAX_MOVES];
    for (int i = 0; i < ranking->count; i++)
        priorities[i] = is_banned_loss(&ranking->moves[i]);
    sort_moves(ranking->moves, priorities, ranking->count);
}

xqtb_options policy_options(Rules rules, TableKind metric, int32_t move_limit, unsigned flags) {
    return (xqtb_options){.metric = metric == TABLE_DTC ? XQTB_METRIC_DTC : XQTB_METRIC_DTM,
                          .rules = rules == RULES_SIMPLE ? XQTB_RULES_SIMPLE : XQTB_RULES_ASIAN,
                          .move_limit = move_limit,
                          .flags = flags};
}

bool policy_rank_history(Tables *tables, History *history, xqtb_options options,
                         xqtb_ranking *ranking, Fault *fault) {
    const Game *game = &history->game;
    Rules rules = options.rules == XQTB_RULES_SIMPLE ? RULES_SIMPLE : RULES_ASIAN;
    TableKind metric = options.metric == XQTB_METRIC_DTM ? TABLE_DTM : TABLE_DTC;
    int32_t limit = options.move_limit;
    if (options.flags & XQTB_RANK_WITHIN_LIMIT && limit != XQTB_NO_MOVE_LIMIT &&
        !heed_limit(tables, game, rules, limit, &metric, fault))
        return false;
    Ranking found;
    if (!history_rank(tables, history, rules, metric, options.flags & XQTB_RANK_BRIEFLY, &found,
                      fault))
        return false;
    bool too_late = false;
    if (!limit_check(tables, game, found.value, limit, &too_late, fault) ||
        !limit_mark_moves(tables, game, limit, found.moves, found.count, fault) ||
        !steer(tables, history, limit_plies_left(game, limit), &found, fault))
        return false;
    if (!(options.flags & XQTB_RANK_BY_VALUE))
        put_banned_losses_last(&found);
    /* If the first move is a banned loss, no other can be worse. */
    for (int i = 0; i < found.count; i++)
        found.moves[i].safe |= is_banned_loss(&found.moves[0]);
    *ranking = (xqtb_ranking){
        .value = value_to_public(found.value),
        .metric = metric_to_public(found.metric),
        .plies_left = limit == XQTB_NO_MOVE_LIMIT ? limit : limit_plies_left(game, limit),
        .too_late = too_late};
    for (int i = 0; i < found.count; i++)
        ranking->moves[ranking->count++] = flag_move(&game->now, &found.moves[i]);
    return true;
}

bool policy_rank(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
                 Fault *fault) {
    History history;
    bool ok = history_start(&history, game, fault) &&
              policy_rank_history(tables, &history, options, ranking, fault);
    history_free(&history);
    return ok;
}
