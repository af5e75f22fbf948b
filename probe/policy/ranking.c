#include "probe/policy/ranking.h"

#include "probe/policy/choice.h"
#include "probe/policy/repetition.h"

static bool value_moves(Tables *tables, const Board *board, unsigned kinds, bool briefly,
                        Rules rules, Ranking *ranking, Fault *fault) {
    if (!tables_value(tables, board, kinds, &ranking->value, fault))
        return false;
    unsigned loss_kinds = briefly && value_under(rules, ranking->value).result >= DRAW ? 0 : kinds;
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    Result best = LOSS;
    for (int i = 0; i < count; i++) {
        RankedMove *ranked = &ranking->moves[i];
        *ranked = (RankedMove){.move = moves[i], .offences = move_offences(board, moves[i])};
        if (!tables_move_value(tables, board, moves[i], kinds, loss_kinds, &ranked->value, fault))
            return false;
        if (ranked->value.result > best)
            best = ranked->value.result;
        ranked->value = value_under(rules, ranked->value);
    }
    if (best != ranking->value.result)
        return FAIL_CONTRADICTION(board, fault);
    ranking->value = value_under(rules, ranking->value);
    ranking->count = count;
    return true;
}

bool tables_lack_dtm(const Tables *tables, const Material *material, Material *lacking) {
    Material needed[1 + MAX_CAPTURED_MATERIALS] = {*material};
    int count = 1 + material_captured(material, needed + 1);
    for (int i = 0; i < count; i++) {
        unsigned kinds = tables_kinds(tables, &needed[i]);
        if (kinds >> TABLE_WDL & 1 && !(kinds >> TABLE_DTM & 1)) {
            *lacking = needed[i];
            return true;
        }
    }
    return false;
}

/* It depends on the material alone: play that changed metric from move to move could go round. */
static unsigned usable_kinds(const Tables *tables, const Board *board, Rules rules) {
    Material material = material_of(board);
    Material lacking;
    unsigned kinds = tables_kinds(tables, &material);
    if (rules == RULES_SIMPLE)
        kinds &= ~(1U << TABLE_DTC);
    if (tables_lack_dtm(tables, &material, &lacking))
        kinds &= ~(1U << TABLE_DTM);
    return kinds;
}

static TableKind other_metric(TableKind metric) {
    return metric == TABLE_DTM ? TABLE_DTC : TABLE_DTM;
}

/* The winner wants a plain win, then a short one. The loser wants a long loss, then one by rule. */
static uint64_t metric_priority(Value value, TableKind metric) {
    uint64_t cost = (uint64_t)(value_distance(value, metric) - NO_DISTANCE);
    uint64_t by_rule = value_by_rule(value, metric);
    if (value.result > DRAW)
        return by_rule << 17 | cost;
    return value.result == DRAW ? 0 : (0x1ffff - cost) << 1 | !by_rule;
}

/* Moves of one outcome go by their result, and those that a repetition spoils come last among
 * theirs. One that forfeits the game is worse than any draw. */
static uint64_t standing_of(const RankedMove *ranked) {
    enum { DRAWS = FATE_DRAWN + 1, FORFEITS, LOSSES };
    if (ranked->value.result < DRAW)
        return LOSSES;
    if (ranked->fate == FATE_FORFEITED)
        return FORFEITS;
    if (ranked->value.result == DRAW)
        return DRAWS;
    return ranked->fate > FATE_OPEN ? (uint64_t)ranked->fate : 0;
}

static uint64_t value_priority(const RankedMove *ranked, TableKind metric) {
    uint64_t shortfall = (uint64_t)(WIN - ranked->outcome);
    return shortfall << 28 | standing_of(ranked) << 24 | metric_priority(ranked->value, metric);
}

/* Among moves of one value in the metric: the other metric, then captures, then idle moves. */
static void sort_by_value(const Board *board, Ranking *ranking) {
    uint64_t priorities[MAX_MOVES];
    for (int i = 0; i < ranking->count; i++) {
        const RankedMove *ranked = &ranking->moves[i];
        uint64_t manner = is_capture(board, ranked->move) ? 0 : ranked->offences ? 2 : 1;
        priorities[i] = value_priority(ranked, ranking->metric) << 24 |
                        metric_priority(ranked->value, other_metric(ranking->metric)) << 2 | manner;
    }
    sort_moves(ranking->moves, priorities, ranking->count);
}

/* How many moves lead the ranking with one value in its metric. */
static int count_best(const Ranking *ranking) {
    uint64_t best = value_priority(&ranking->moves[0], ranking->metric);
    int count = 1;
    while (count < ranking->count &&
           value_priority(&ranking->moves[count], ranking->metric) == best)
        count++;
    return count;
}

/* Where a careless choice could repeat an offence for ever, tells the best moves apart. */
static bool heed_offences(const Choice *choice, TableKind metric, uint64_t *priorities,
                          Fault *fault) {
    Value best = choice->moves[0].value;
    bool draws = best.result == DRAW;
    bool wins = best.result > DRAW && metric != TABLE_WDL && value_by_rule(best, metric);
    if (choice->rules == RULES_SIMPLE || choice->count < 2 || !(draws || wins))
        return true;
    /* A capture needs no care, since nothing before it can come round again. Nor does an idle
     * move in a draw. */
    bool carefree = false;
    for (int i = 0; i < choice->count; i++) {
        const RankedMove *ranked = &choice->moves[i];
        priorities[i] = !is_capture(choice->board, ranked->move) && (wins || ranked->offences);
        carefree |= priorities[i] == 0;
    }
    if (carefree)
        return true;
    return draws ? choose_drawing(choice, priorities, fault)
                 : choose_winning(choice, metric, priorities, fault);
}

/* Settles the order of the moves that the tables value best, and marks those that are safe. */
static bool choose_among_best(Tables *tables, const History *history, Rules rules, Ranking *ranking,
                              Fault *fault) {
    RankedMove *moves = ranking->moves;
    const Board *board = &history->game.now;
    Choice choice = {
        tables, rules, board, history->totals.streaks[board->to_move], moves, count_best(ranking)};
    uint64_t priorities[MAX_MOVES] = {0};
    if (!heed_offences(&choice, ranking->metric, priorities, fault))
        return false;
    sort_moves(moves, priorities, choice.count);
    int safe = 0;
    while (safe < choice.count && priorities[safe] == priorities[0])
        moves[safe++].safe = true;
    if (moves[0].value.result != DRAW || safe < 2)
        return true;
    choice.count = safe;
    if (!choose_pressing(&choice, priorities, fault))
        return false;
    sort_moves(moves, priorities, safe);
    return true;
}

static bool heed_repetitions(History *history, Rules rules, Ranking *ranking, Fault *fault) {
    bool ok = mark_repetitions(history, rules, ranking->moves, ranking->count, fault);
    /* A game that goes on after a third repetition has an arbiter who judges endless play. There a
     * result that rests on the rules is kept only by never leaving its course. */
    bool endless = history->totals.most_times > 2 && rules == RULES_ASIAN;
    for (RankedMove *move = ranking->moves; endless && move < ranking->moves + ranking->count;
         move++)
        if (move->value.result == WIN_BY_RULE ||
            (move->value.result == DRAW && move->fate == FATE_FORFEITED))
            move->fate = FATE_OPEN;
    return ok;
}

static bool find_outcomes(Tables *tables, History *history, RankingQuestion question,
                          unsigned kinds, Ranking *ranking, Fault *fault) {
    OutcomeQuestion asked = {tables,
                             question.rules,
                             kinds >> TABLE_DTC & 1 ? TABLE_DTC : ranking->metric,
                             question.plies_left,
                             .skips_losses = question.briefly && ranking->value.result >= DRAW,
                             .stops_at_two_wins = question.first_only};
    if (!limit_mark_moves(tables, &history->game, question.plies_left, ranking->moves,
                          ranking->count, fault))
        return false;
    /* The search for outcomes does least work if it meets the best moves first. */
    if (history->totals.most_times >= 2 || question.first_only)
        sort_by_value(&history->game.now, ranking);
    return mark_outcomes(&asked, history, ranking->moves, ranking->count, fault);
}

bool history_rank(Tables *tables, History *history, RankingQuestion question, Ranking *ranking,
                  Fault *fault) {
    const Board *board = &history->game.now;
    Rules rules = question.rules;
    TableKind metric = question.metric;
    unsigned kinds = usable_kinds(tables, board, rules);
    ranking->count = 0;
    ranking->metric = kinds >> metric & 1                 ? metric
                      : kinds >> other_metric(metric) & 1 ? other_metric(metric)
                                                          : TABLE_WDL;
    if (!value_moves(tables, board, kinds, question.briefly, rules, ranking, fault) ||
        !heed_repetitions(history, rules, ranking, fault) ||
        !find_outcomes(tables, history, question, kinds, ranking, fault))
        return false;
    sort_by_value(board, ranking);
    return ranking->count == 0 || choose_among_best(tables, history, rules, ranking, fault);
}

bool tables_rank(Tables *tables, const Game *game, Rules rules, TableKind metric, bool briefly,
                 Ranking *ranking, Fault *fault) {
    History history;
    RankingQuestion question = {rules, metric, UNLIMITED_PLIES, .briefly = briefly};
    bool ok = history_start(&history, game, fault) &&
              history_rank(tables, &history, question, ranking, fault);
    history_free(&history);
    return ok;
}
