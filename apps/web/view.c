/* The page's routes for a game: all that it would otherwise need the rules for. */
#include "apps/web/played.h"
#include "apps/web/routes.h"

#include "apps/common/options.h"
#include "probe/policy/line.h"

enum { MAX_LINE_PLIES = 1000 }; /* more would not fit in a link */

static json_t *ended_json(const char *how, const char *winner) {
    return json_pack("{ss ss?}", "how", how, "winner", winner);
}

static json_t *repetition_json(const Game *game, Rules rules) {
    Ruling ruling;
    if (!ends_by_repetition(game, rules, &ruling))
        return json_null();
    Side winner = ruling == CYCLE_RED_LOSES ? BLACK : RED;
    return ended_json("repetition", ruling == CYCLE_DRAWN ? NULL : side_name(winner));
}

/* How the game is over, or null. */
static json_t *end_json(const Game *game, Rules rules) {
    Side mover = (Side)game->now.to_move;
    if (board_moves(&game->now, (Move[MAX_MOVES]){0}) == 0)
        return ended_json(board_in_check(&game->now, mover) ? "checkmate" : "stalemate",
                          side_name(opponent(mover)));
    Material material = material_of(&game->now);
    if (material_armed_sides(&material) == 0)
        return ended_json("unarmed", NULL);
    return repetition_json(game, rules);
}

/* A move that would end the game by repetition has the "end" that it brings. */
static json_t *legal_json(Game *game, Rules rules) {
    Move moves[MAX_MOVES];
    int count = board_moves(&game->now, moves);
    json_t *legal = json_array();
    for (int i = 0; i < count; i++) {
        json_t *named = named_move_json(&game->now, moves[i]);
        if (!is_capture(&game->now, moves[i]) && game_play(game, moves[i], NULL)) {
            json_t *end = repetition_json(game, rules);
            if (!json_is_null(end))
                json_object_set_new(named, "end", end);
            game_take_back(game);
        }
        json_array_append_new(legal, named);
    }
    return legal;
}

/* The distances that the page may offer. */
static json_t *metrics_json(const Tables *tables, const Material *material, Rules rules) {
    unsigned distances = 1U << TABLE_DTM | (rules == RULES_SIMPLE ? 0 : 1U << TABLE_DTC);
    return json_kinds(tables_kinds(tables, material) & distances);
}

static bool find_line(const PlayedGame *played, size_t max_plies, Line *line, Fault *fault) {
    const Question *question = &played->question;
    return tables_line(played->tables, &played->game, question->rules, question->metric,
                       question->move_limit, max_plies, line, fault);
}

/* "best" starts the best line, which may pass over the first of the ranked moves. A by-rule
 * distance is not the length of that line, so "line_plies" gives it. */
static bool add_best_line(json_t *view, const PlayedGame *played, bool by_rule, Fault *fault) {
    Line line;
    if (!find_line(played, by_rule ? MAX_LINE_PLIES : 1, &line, fault))
        return fault->kind == FAULT_MISSING;
    if (line.count > 0)
        json_object_set_new(view, "best", json_move(line.moves[0].move));
    if (by_rule && (line.end == LINE_CHECKMATE || line.end == LINE_STALEMATE))
        json_object_set_new(view, "line_plies", json_count(line.count));
    line_free(&line);
    return true;
}

static bool add_values(json_t *view, const PlayedGame *played, Fault *fault) {
    xqtb_ranking ranking;
    xqtb_ranking replies;
    if (!answer_find(played->tables, &played->game, played->question, &ranking, fault) ||
        !played_replies(played, &played->game, &replies, fault)) {
        json_object_set_new(view, "missing", json_text(fault->table));
        return fault->kind == FAULT_MISSING;
    }
    json_object_set_new(view, "probe", answer_json(&played->game, played->question, &ranking));
    if (replies.count > 0)
        json_object_set_new(view, "reply", json_move(move_from_public(replies.moves[0].move)));
    return add_best_line(
        view, played,
        is_by_rule((Result)ranking.value.result) && ranking_upset(&ranking) == UPSET_NONE, fault);
}

static json_t *view_json(const HttpRequest *request, PlayedGame *played, Fault *fault) {
    Game *game = &played->game;
    const Board *board = &game->now;
    Rules rules = played->question.rules;
    int32_t limit = played->question.move_limit;
    Material material = material_of(board);
    json_t *view = json_pack(
        "{so sO so so so sb so so so si sb sn sn sn sn sn}", "start", played_start_json(played),
        "played", played->moves, "fen", json_fen(board), "counted_fen", played_now_json(played),
        "material", ending_json(request, &material), "check",
        board_in_check(board, (Side)board->to_move), "legal", legal_json(game, rules), "end",
        end_json(game, rules), "metrics", metrics_json(request->tables, &material, rules),
        "move_limit", move_limit_in_moves(limit), "at_limit", limit_plies_left(game, limit) == 0,
        "missing", "probe", "reply", "best", "line_plies");
    if (add_values(view, played, fault))
        return view;
    if (fault->kind == FAULT_DAMAGED) { /* the rest of the page still works */
        json_object_update_new(view, json_pack("{sn sn sn}", "probe", "reply", "missing"));
        json_object_update_new(view, public_fault_json(request, fault));
        return view;
    }
    json_decref(view);
    return NULL;
}

/* The game so far, and best play after it. */
static json_t *line_json(const HttpRequest *request, PlayedGame *played, Fault *fault) {
    (void)request;
    Line line;
    bool found = find_line(played, MAX_LINE_PLIES, &line, fault);
    for (size_t i = 0; found && i < line.count; i++)
        found = played_extend(played, line.moves[i].move, fault);
    json_t *object =
        found ? json_pack("{sO ss}", "moves", played->moves, "end", line_end_name(line.end)) : NULL;
    line_free(&line);
    return object;
}

/* What was typed or linked to, in the clean form, as far as it makes sense. With no legal position
 * "start" is null, and "illegal" is the diagram if it could be read at all. */
static json_t *reading_json(const HttpRequest *request, PlayedGame *played, Fault *fault) {
    (void)fault;
    const TypedFen *typed = &played->typed;
    bool illegal = !played->moves && played->flaw.kind == FAULT_ILLEGAL;
    return json_pack(
        "{so sO? so? sb so}", "start", played->moves ? played_start_json(played) : json_null(),
        "moves", played->moves, "illegal",
        illegal ? json_sprintf("%s %c", typed->placement, typed->side == 'b' ? 'b' : 'w') : NULL,
        "side_assumed", (played->moves || illegal) && !typed->side, "flaw",
        played->flaw.kind == FAULT_NONE ? json_null()
                                        : reason_json(request, &played->flaw.message));
}

json_t *page_view(const HttpRequest *request, Fault *fault) {
    return answer_played(request, view_json, fault);
}

json_t *page_line(const HttpRequest *request, Fault *fault) {
    return answer_played(request, line_json, fault);
}

json_t *page_read(const HttpRequest *request, Fault *fault) {
    return answer_playable_part(request, reading_json, fault);
}
