#include "apps/engine/lookup.h"

#include "apps/common/options.h"
#include "apps/engine/lines.h"
#include "probe/policy/line.h"

bool lookup_find(const Settings *settings, const Game *game, const MoveList *allowed,
                 AllowedRanking *lookup, Fault *fault) {
    Move legal[MAX_MOVES];
    bool best_only = settings->line_count == 1 && allowed->count == board_moves(&game->now, legal);
    xqtb_options options = policy_options(
        settings->rules, settings->metric, move_limit_from_moves(settings->move_limit),
        XQTB_RANK_WITHIN_LIMIT | (best_only ? XQTB_RANK_BRIEFLY : 0));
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
    return lookup->ranking.metric != XQTB_METRIC_WDL ||
           lookup->ranking.moves[0].value.result == XQTB_DRAW;
}

/* If the interface has banned all that are safe, the first of the rest stands alone. */
MoveList lookup_safe_moves(const AllowedRanking *lookup) {
    const xqtb_ranked_move *moves = lookup->ranking.moves;
    MoveList safe = {.count = 0};
    for (unsigned i = 0; i < lookup->ranking.count; i++)
        if (i == 0 ||
            (moves[i].flags & XQTB_MOVE_SAFE && moves[i].value.result == moves[0].value.result))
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
        tables_line(settings->tables, &after, settings->rules, metric,
                    move_limit_from_moves(settings->move_limit), MAX_PV_PLIES - 1, &line, NULL))
        for (size_t i = 0; i < line.count; i++)
            info->pv[info->pv_count++] = line.moves[i].move;
    line_free(&line);
    game_free(&after);
}

static bool line_outlasts_limit(const Game *game, const Info *info, int32_t plies_left) {
    if (plies_left == XQTB_NO_MOVE_LIMIT || info->pv_count <= (size_t)plies_left)
        return false;
    Board board = game->now;
    for (int ply = 0; ply < plies_left; ply++) {
        if (is_capture(&board, info->pv[ply]))
            return false;
        board_play(&board, info->pv[ply]);
    }
    return true;
}

/* With no DTC, as under the simple rules, only the line can show it. */
static bool is_too_late(const Game *game, const xqtb_ranking *ranking,
                        const xqtb_ranked_move *ranked, const Info *info) {
    if (ranked->value.dtc != XQTB_NO_DISTANCE)
        return ranked->flags & XQTB_MOVE_TOO_LATE;
    return ranked->value.result != XQTB_DRAW &&
           line_outlasts_limit(game, info, ranking->plies_left);
}

BestMove lookup_report(const Settings *settings, const Gui *gui, const Game *game,
                       const AllowedRanking *lookup, int64_t started) {
    const xqtb_ranking *ranking = &lookup->ranking;
    BestMove best = {.has_move = true, .move = move_from_public(ranking->moves[0].move)};
    if (!lookup_is_perfect(lookup))
        TELL(gui, "with no distance files the result is kept, but progress is not assured");
    for (int i = 0; i < (int)ranking->count && i < settings->line_count; i++) {
        const xqtb_ranked_move *ranked = &ranking->moves[i];
        Value value = value_from_public(ranked->value);
        Info info = info_empty();
        find_pv(settings, game, metric_from_public(ranking->metric), move_from_public(ranked->move),
                &info);
        bool too_late = is_too_late(game, ranking, ranked, &info);
        if (i == 0 && too_late && value.result > DRAW)
            TELL(gui, "against the best defence, the %d-move limit comes before the next capture",
                 settings->move_limit);
        info.depth = (int64_t)info.pv_count;
        info.line_number = i + 1;
        info.score = too_late || ranked->flags & XQTB_MOVE_DRAWN_BY_REPETITION
                         ? score_near_draw(value)
                         : score_of(value);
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
