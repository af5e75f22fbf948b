#include "apps/engine/lookup.h"

#include "apps/common/phrases.h"
#include "apps/engine/lines.h"
#include "probe/policy/line.h"

/* Milliseconds on the clock, or for this move, below which a tenth of a second is too much. */
enum { SHORT_CLOCK = 20000, SHORT_MOVE_TIME = 1000 };

static bool is_short_of_time(const SearchLimits *search) {
    return (search->own.time != ABSENT && search->own.time < SHORT_CLOCK) ||
           (search->move_time != ABSENT && search->move_time < SHORT_MOVE_TIME);
}

bool lookup_find(const Settings *settings, const Game *game, const SearchLimits *search,
                 AllowedRanking *lookup, Fault *fault) {
    const MoveList *allowed = &search->allowed;
    Move legal[MAX_MOVES];
    bool best_only = settings->line_count == 1 && allowed->count == board_moves(&game->now, legal);
    xqtb_options options = policy_options(
        settings->rules, settings->metric, settings->move_limit,
        XQTB_RANK_WITHIN_LIMIT | (best_only ? XQTB_RANK_BRIEFLY | RANK_FIRST_ONLY : 0) |
            (is_short_of_time(search) ? RANK_SEARCHING_HASTILY : RANK_SEARCHING));
    xqtb_ranking *ranking = &lookup->ranking;
    if (!policy_rank(settings->tables, game, options, ranking, fault))
        return false;
    lookup->hits = ranking->count;
    ranking->count = 0;
    for (unsigned i = 0; i < lookup->hits; i++)
        if (move_list_has(allowed, move_from_public(ranking->moves[i].move)))
            ranking->moves[ranking->count++] = ranking->moves[i];
    return true;
}

bool lookup_is_perfect(const AllowedRanking *lookup) {
    const xqtb_ranked_move *first = &lookup->ranking.moves[0];
    return lookup->ranking.metric != XQTB_METRIC_WDL || first->value.result == XQTB_DRAW ||
           move_upset(first) == UPSET_PERPETUAL;
}

Score lookup_score(const xqtb_ranked_move *ranked) {
    Value value = value_from_public(ranked->value);
    if (move_upset(ranked) == UPSET_PERPETUAL)
        value = (Value){ranked->outcome == XQTB_WIN ? WIN_BY_RULE : LOSS_BY_RULE, NO_DISTANCE,
                        NO_DISTANCE, false};
    return ranked->outcome == XQTB_DRAW ? score_near_draw(value) : score_of(value);
}

/* If the interface has banned all that are safe, the first of the rest stands alone. */
MoveList lookup_safe_moves(const AllowedRanking *lookup) {
    const xqtb_ranked_move *moves = lookup->ranking.moves;
    MoveList safe = {.count = 0};
    for (unsigned i = 0; i < lookup->ranking.count; i++)
        if (i == 0 || (moves[i].flags & XQTB_MOVE_SAFE && moves[i].outcome == moves[0].outcome &&
                       moves[i].value.result == moves[0].value.result))
            safe.moves[safe.count++] = move_from_public(moves[i].move);
    return safe;
}

/* The move can be played without the line, so a line that cannot be had is only left short. */
static void find_pv(const Settings *settings, const Game *game, TableKind metric, Move move,
                    Info *info) {
    info->pv[0] = move;
    info->pv_count = 1;
    Game after;
    Line line = {0};
    if (game_copy(&after, game, NULL) && game_play(&after, move, NULL) && metric != TABLE_WDL &&
        tables_line(settings->tables, &after, settings->rules, metric, settings->move_limit,
                    MAX_PV_PLIES - 1, &line, NULL))
        for (size_t i = 0; i < line.count; i++)
            info->pv[info->pv_count++] = line.moves[i].move;
    line_free(&line);
    game_free(&after);
}

void lookup_explain(const Settings *settings, const Gui *gui, const AllowedRanking *lookup) {
    const xqtb_ranked_move *first = &lookup->ranking.moves[0];
    Upset upset = move_upset(first);
    int plies = limit_plies(settings->move_limit);
    if (first->value.result < XQTB_DRAW && first->outcome == XQTB_DRAW)
        TELL(gui, "the table has a loss, but the %s comes first", upset_brief(upset));
    else if (upset == UPSET_MOVE_LIMIT)
        TELL(gui, "against the best defence, the %d-%s limit comes before the next capture",
             plies % 2 ? plies : plies / 2, plies % 2 ? "ply" : "move");
    else if (upset == UPSET_REPETITION)
        TELL(gui, "against the best defence, the table's win cannot get past a third repetition");
    else if (upset == UPSET_PERPETUAL)
        TELL(gui, "a check or chase has been repeated too often, which overrules the table");
    else if (!lookup_is_perfect(lookup))
        TELL(gui, "with no distance files progress is not assured; generate DTC for play");
}

BestMove lookup_report(const Settings *settings, const Gui *gui, const Game *game,
                       const AllowedRanking *lookup, int64_t started) {
    const xqtb_ranking *ranking = &lookup->ranking;
    BestMove best = {.has_move = true, .move = move_from_public(ranking->moves[0].move)};
    lookup_explain(settings, gui, lookup);
    for (int i = 0; i < (int)ranking->count && i < settings->line_count; i++) {
        const xqtb_ranked_move *ranked = &ranking->moves[i];
        Info info = info_empty();
        find_pv(settings, game, metric_from_public(ranking->metric), move_from_public(ranked->move),
                &info);
        info.depth = (int64_t)info.pv_count;
        info.line_number = i + 1;
        info.score = lookup_score(ranked);
        info.shows_wdl = gui->shows_wdl;
        info.nodes = info.table_hits = lookup->hits;
        info.time = clock_now() - started;
        info_write(gui->out, gui->dialect, &info);
        if (i == 0 && info.pv_count > 1) {
            best.has_ponder = true;
            best.ponder = info.pv[1];
        }
    }
    return best;
}
