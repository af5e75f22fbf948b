#include "probe/policy/policy.h"

#include "probe/policy/repetition.h"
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
    bool drawn = ranked->value.result != DRAW && ranked->outcome == DRAW &&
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
                              .value = value_to_public(ranked->value),
                              .outcome = (xqtb_result)ranked->outcome};
}

static bool is_banned_loss(const RankedMove *ranked) {
    return ranked->banned && ranked->outcome == LOSS;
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

static uint32_t search_positions(xqtb_options options) {
    enum { LEISURELY = 30000, HASTY = 3000 };
    if (options.flags & RANK_SEARCHING)
        return LEISURELY;
    return options.flags & RANK_SEARCHING_HASTILY ? HASTY : 0;
}

static Rules rules_of(xqtb_options options) {
    return options.rules == XQTB_RULES_SIMPLE ? RULES_SIMPLE : RULES_ASIAN;
}

/* The position's outcome: `otherwise`, unless a third repetition has just ended the game. */
static xqtb_result unless_ruled(const History *history, Rules rules, Result otherwise) {
    Ruling ruling = CYCLE_DRAWN;
    const Game *game = &history->game;
    bool ended = history->totals.most_times > 2 && ends_by_repetition(game, rules, &ruling);
    return (xqtb_result)(ended ? outcome_of_ruling(ruling, (Side)game->now.to_move) : otherwise);
}

bool policy_rank_history(Tables *tables, History *history, xqtb_options options,
                         xqtb_ranking *ranking, Fault *fault) {
    const Game *game = &history->game;
    Rules rules = rules_of(options);
    TableKind metric = options.metric == XQTB_METRIC_DTM ? TABLE_DTM : TABLE_DTC;
    int32_t limit = options.move_limit;
    if (options.flags & XQTB_RANK_WITHIN_LIMIT && limit != XQTB_NO_MOVE_LIMIT &&
        !heed_limit(tables, game, rules, limit, &metric, fault))
        return false;
    RankingQuestion question = {rules, metric, limit_plies_left(game, limit),
                                options.flags & XQTB_RANK_BRIEFLY, options.flags & RANK_FIRST_ONLY};
    Ranking found;
    bool too_late = false;
    if (!history_rank(tables, history, question, &found, fault) ||
        !limit_check(tables, game, found.value, limit, &too_late, fault) ||
        !steer(tables, history, question.plies_left, search_positions(options), &found, fault))
        return false;
    Result outcome = found.count > 0 ? found.moves[0].outcome : LOSS;
    /* With no DTC, the position's own line may be late where another move's is not. */
    if (found.value.dtc == NO_DISTANCE && found.count > 0)
        too_late = found.value.result != DRAW && found.moves[0].too_late;
    if (!(options.flags & XQTB_RANK_BY_VALUE))
        put_banned_losses_last(&found);
    /* If the first move is a banned loss, no other can be worse. */
    for (int i = 0; i < found.count; i++)
        found.moves[i].safe |= is_banned_loss(&found.moves[0]);
    *ranking = (xqtb_ranking){
        .value = value_to_public(found.value),
        .metric = metric_to_public(found.metric),
        .plies_left = limit == XQTB_NO_MOVE_LIMIT ? limit : limit_plies_left(game, limit),
        .too_late = too_late,
        .outcome = unless_ruled(history, rules, outcome)};
    for (int i = 0; i < found.count; i++)
        ranking->moves[ranking->count++] = flag_move(&game->now, &found.moves[i]);
    return true;
}

/* Without the moves, only the limit and a repetition that has ended the game are seen. */
static bool judge_by_value(Tables *tables, const History *history, xqtb_options options,
                           xqtb_ranking *ranking, Fault *fault) {
    const Game *game = &history->game;
    Value value;
    if (!tables_value(tables, &game->now, ALL_KINDS, &value, fault))
        return false;
    value = value_under(rules_of(options), value);
    if (!limit_check(tables, game, value, options.move_limit, &ranking->too_late, fault))
        return false;
    ranking->value = value_to_public(value);
    ranking->outcome =
        unless_ruled(history, rules_of(options), outcome_by_table(value.result, ranking->too_late));
    return true;
}

static bool judge_history(Tables *tables, History *history, xqtb_options options,
                          xqtb_ranking *ranking, Fault *fault) {
    if (!judge_by_value(tables, history, options, ranking, fault))
        return false;
    bool in_doubt = history->totals.most_times >= 2 ||
                    (history->game.count > 0 && is_by_rule((Result)ranking->value.result)) ||
                    (ranking->value.dtc == XQTB_NO_DISTANCE &&
                     (ranking->too_late ||
                      ranking->value.dtm > limit_plies_left(&history->game, options.move_limit)));
    xqtb_ranking ranked;
    options.flags = XQTB_RANK_BRIEFLY | RANK_FIRST_ONLY;
    if (!in_doubt)
        return true;
    if (!policy_rank_history(tables, history, options, &ranked, fault))
        return fault->kind == FAULT_MISSING;
    ranking->outcome = ranked.outcome;
    ranking->too_late = ranked.too_late;
    return true;
}

bool policy_judge(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
                  Fault *fault) {
    History history;
    ranking->count = 0;
    bool ok = history_start(&history, game, fault) &&
              judge_history(tables, &history, options, ranking, fault);
    history_free(&history);
    return ok;
}

bool policy_rank(Tables *tables, const Game *game, xqtb_options options, xqtb_ranking *ranking,
                 Fault *fault) {
    History history;
    bool ok = history_start(&history, game, fault) &&
              policy_rank_history(tables, &history, options, ranking, fault);
    history_free(&history);
    return ok;
}
