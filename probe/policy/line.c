#include "probe/policy/line.h"

#include "platform/amounts.h"
#include "probe/policy/repetition.h"

#include <stdlib.h>

/* Best play in a draw can wander for ever, and a few moves show as much as many. */
enum { DRAWN_LINE_PLIES = 20 };

typedef struct {
    Tables *tables;
    Rules rules;
    TableKind metric;
    int32_t move_limit;
    History history;
    size_t earlier_moves; /* how many of the game's moves came before the line */
    Fault *fault;
} Play;

static bool rank_moves(Play *play, xqtb_ranking *ranking) {
    /* By value, since choose_move sees a repetition coming a move before it would be banned. */
    xqtb_options options = policy_options(play->rules, play->metric, play->move_limit,
                                          XQTB_RANK_BRIEFLY | XQTB_RANK_BY_VALUE | RANK_FIRST_ONLY);
    if (!policy_rank_history(play->tables, &play->history, options, ranking, play->fault))
        return false;
    if (ranking->metric != XQTB_METRIC_WDL || ranking->value.result == XQTB_DRAW ||
        ranking->count == 0)
        return true;
    Material lacking = material_of(&play->history.game.now);
    if (play->metric == TABLE_DTC && play->rules == RULES_ASIAN)
        tables_report_missing(&lacking, TABLE_DTC, play->fault);
    else if (tables_lack_dtm(play->tables, &lacking, &lacking))
        tables_report_missing(&lacking, TABLE_DTM, play->fault);
    return false;
}

/* Whether the last move brought back a position of the line, or one of the game before it in a way
 * that `side` may not keep up. */
static bool came_round(const Play *play, Side side) {
    const Game *game = &play->history.game;
    size_t plies = 0;
    return play->history.totals.last_repetition == game->count &&
           history_last_stood(game, &plies) &&
           (plies >= play->earlier_moves || history_bans(game, side));
}

/* Whether a quiet move of `side`, or the reply to one, brings a position round again. With
 * `answered`, the best reply is tried too. */
static bool try_move(Play *play, Side side, Move move, bool answered, bool *repeats) {
    HistoryTotals before = play->history.totals;
    if (!history_play(&play->history, move, play->fault))
        return false;
    *repeats = came_round(play, side);
    if (answered && !*repeats) {
        xqtb_ranking replies;
        if (!rank_moves(play, &replies))
            return false;
        if (replies.count > 0 && !(replies.moves[0].flags & XQTB_MOVE_CAPTURE) &&
            !try_move(play, side, move_from_public(replies.moves[0].move), false, repeats))
            return false;
    }
    return history_take_back(&play->history, &before, play->fault);
}

/* A delay is a loser's move that the distance does not count. */
static bool is_delay(const xqtb_ranking *ranking, const xqtb_ranked_move *ranked) {
    TableKind metric = metric_from_public(ranking->metric);
    return ranking->value.result < XQTB_DRAW &&
           value_distance(value_from_public(ranked->value), metric) >
               value_distance(value_from_public(ranking->value), metric);
}

static bool turns_on_repetition(const xqtb_ranking *ranking) {
    Upset upset = ranking_upset(ranking);
    return upset == UPSET_REPETITION || upset == UPSET_PERPETUAL;
}

/* Leaves `*chosen` NULL if the line must end here. */
static bool choose_move(Play *play, const xqtb_ranking *ranking, const xqtb_ranked_move **chosen) {
    bool drawn = ranking->value.result == XQTB_DRAW;
    Side side = play->history.game.now.to_move;
    *chosen = turns_on_repetition(ranking) ? &ranking->moves[0] : NULL;
    for (unsigned i = 0; i < (drawn ? 1 : ranking->count) && !*chosen; i++) {
        const xqtb_ranked_move *ranked = &ranking->moves[i];
        bool may_repeat =
            (drawn || is_delay(ranking, ranked)) && !(ranked->flags & XQTB_MOVE_CAPTURE);
        bool repeats = false;
        if (may_repeat && !try_move(play, side, move_from_public(ranked->move), !drawn, &repeats))
            return false;
        if (!repeats)
            *chosen = ranked;
    }
    return true;
}

/* A line goes on past the move limit, so that takes nothing from a move. */
static Result worth_in_a_line(const xqtb_ranked_move *ranked) {
    bool late = move_upset(ranked) == UPSET_MOVE_LIMIT;
    return result_as_outcome((Result)(late ? ranked->value.result : ranked->outcome));
}

static bool is_only_move(const xqtb_ranking *ranking) {
    for (unsigned i = 1; i < ranking->count; i++)
        if (worth_in_a_line(&ranking->moves[i]) >= worth_in_a_line(&ranking->moves[0]))
            return false;
    return ranking->count > 1;
}

static bool extend(Play *play, Line *line, const xqtb_ranking *ranking,
                   const xqtb_ranked_move *chosen) {
    if (!MAKE_ROOM(line->moves, line->count))
        return FAIL_MEMORY(play->fault);
    Move move = move_from_public(chosen->move);
    line->moves[line->count++] = (LineMove){move, is_only_move(ranking)};
    if (chosen->flags & XQTB_MOVE_CAPTURE)
        play->earlier_moves = 0;
    return history_play(&play->history, move, play->fault);
}

static bool draw_is_shown(const Board *board, const Line *line) {
    Material material = material_of(board);
    return line->count >= DRAWN_LINE_PLIES || material_armed_sides(&material) == 0;
}

static bool play_out(Play *play, size_t max_plies, Line *line) {
    const Board *board = &play->history.game.now;
    xqtb_ranking ranking;
    while (rank_moves(play, &ranking)) {
        if (line->count == 0) {
            line->value = value_from_public(ranking.value);
            line->outcome = (Result)ranking.outcome;
            line->upset = ranking_upset(&ranking);
            line->metric = metric_from_public(ranking.metric);
        }
        Ruling ruling = CYCLE_DRAWN;
        line->ruled = play->history.totals.most_times > 2 &&
                      ends_by_repetition(&play->history.game, play->rules, &ruling);
        if (line->ruled) {
            line->end = ruling == CYCLE_DRAWN ? LINE_DRAW : LINE_BANNED;
            return true;
        }
        if (ranking.count == 0) {
            line->end = board_in_check(board, board->to_move) ? LINE_CHECKMATE : LINE_STALEMATE;
            return true;
        }
        bool drawn = ranking.outcome == XQTB_DRAW && ranking_upset(&ranking) != UPSET_MOVE_LIMIT;
        const xqtb_ranked_move *chosen = NULL;
        if (!(drawn && draw_is_shown(board, line)) && !choose_move(play, &ranking, &chosen))
            return false;
        if (!chosen || line->count == max_plies) {
            line->end = drawn ? LINE_DRAW : chosen ? LINE_CUT : LINE_BANNED;
            return true;
        }
        if (!extend(play, line, &ranking, chosen))
            return false;
    }
    return false;
}

bool tables_line(Tables *tables, const Game *game, Rules rules, TableKind metric,
                 int32_t move_limit, size_t max_plies, Line *line, Fault *fault) {
    *line = (Line){.move_limit = move_limit};
    Play play = {tables, rules, metric, move_limit, .earlier_moves = game->count, .fault = fault};
    bool ok = history_start(&play.history, game, fault) && play_out(&play, max_plies, line);
    history_free(&play.history);
    if (!ok)
        line_free(line);
    return ok;
}

void line_free(Line *line) {
    free(line->moves);
    *line = (Line){0};
}

const char *line_end_name(LineEnd end) {
    static const char *const NAMES[] = {"checkmate", "stalemate", "banned", "draw", "cut"};
    return NAMES[end];
}
