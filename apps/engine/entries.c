#include "apps/engine/entries.h"

static bool judge_entry(const Settings *settings, const Board *reached, xqtb_ranked_move *entry,
                        Fault *fault) {
    Game game;
    game_start(&game, reached);
    xqtb_options options = policy_options(settings->rules, TABLE_DTC, settings->move_limit, 0);
    xqtb_ranking judged;
    if (!policy_judge(settings->tables, &game, options, &judged, fault)) {
        /* A distance may need a table that the result does not. */
        Value value;
        if (fault->kind != FAULT_MISSING ||
            !tables_value(settings->tables, reached, 0, &value, fault))
            return false;
        value = value_under(settings->rules, value);
        judged = (xqtb_ranking){.value = value_to_public(value),
                                .outcome = (xqtb_result)result_as_outcome(value.result)};
    }
    entry->flags = XQTB_MOVE_CAPTURE | (judged.too_late ? XQTB_MOVE_TOO_LATE : 0);
    entry->outcome = (xqtb_result)result_reversed((Result)judged.outcome);
    entry->value = judged.value;
    entry->value.result = (xqtb_result)result_reversed((Result)judged.value.result);
    entry->value.dtm += judged.value.dtm != XQTB_NO_DISTANCE;
    entry->value.dtc += judged.value.dtc != XQTB_NO_DISTANCE;
    return true;
}

/* A win with a distance is sure to be won, and the shortest is best. The longest loss is. */
static bool is_better(const xqtb_ranked_move *a, const xqtb_ranked_move *b) {
    if (a->outcome != b->outcome || a->value.result != b->value.result)
        return a->outcome != b->outcome ? a->outcome > b->outcome
                                        : a->value.result > b->value.result;
    bool by_dtm = a->value.dtm != XQTB_NO_DISTANCE && b->value.dtm != XQTB_NO_DISTANCE;
    uint32_t first = (uint32_t)(by_dtm ? a->value.dtm : a->value.dtc);
    uint32_t second = (uint32_t)(by_dtm ? b->value.dtm : b->value.dtc);
    return a->value.result > XQTB_DRAW ? first < second : first > second;
}

void entries_find(const Settings *settings, const Gui *gui, const Game *game,
                  const MoveList *allowed, AllowedRanking *entries) {
    xqtb_ranking *ranking = &entries->ranking;
    *ranking = (xqtb_ranking){.metric = metric_to_public(settings->metric)};
    for (int i = 0; i < allowed->count; i++) {
        Move move = allowed->moves[i];
        Board reached = position_after(&game->now, move);
        if (!is_capture(&game->now, move) ||
            !(tables_board_kinds(settings->tables, &reached) >> TABLE_WDL & 1))
            continue;
        xqtb_ranked_move entry = {.move = {move.from, move.to}};
        Fault fault;
        if (!judge_entry(settings, &reached, &entry, &fault)) {
            TELL(gui, "%s", FAULT_TEXT(&fault));
            continue;
        }
        unsigned place = ranking->count++;
        for (; place > 0 && is_better(&entry, &ranking->moves[place - 1]); place--)
            ranking->moves[place] = ranking->moves[place - 1];
        ranking->moves[place] = entry;
    }
    entries->hits = ranking->count;
}

MoveList entries_others(const AllowedRanking *entries, const MoveList *allowed) {
    MoveList known = {.count = 0};
    for (unsigned i = 0; i < entries->ranking.count; i++)
        known.moves[known.count++] = move_from_public(entries->ranking.moves[i].move);
    return move_list_select(allowed, &known, false);
}
