/* The cloud book's queries that the tables answer. */
#include "apps/web/chessdb/answers.h"

#include "board/fen.h"
#include "probe/policy/line.h"

#include <string.h>

enum { WIN_SCORE = 30000, BY_RULE_SCORE = 20000 };

/* There is at least one move, and every move has a score. */
typedef struct {
    Query *query;
    xqtb_ranking ranking; /* without the moves that the client bans */
} Scored;

static int distance_of(const Query *query, xqtb_value value) {
    return value.result == XQTB_DRAW ? 0 : value_distance(value_from_public(value), query->metric);
}

static int sign_of(xqtb_value value) {
    return (value.result > XQTB_DRAW) - (value.result < XQTB_DRAW);
}

static int score_of(const Query *query, xqtb_value value) {
    int base = value_by_rule(value_from_public(value), query->metric) ? BY_RULE_SCORE : WIN_SCORE;
    return sign_of(value) * (base - distance_of(query, value));
}

/* 2 for a best move, 1 for another that also wins, draws or loses, 0 for the rest. Clients choose
 * freely among the best, so a move that is not safe is not among them, whatever its score. */
static int rank_among(const Scored *scored, const xqtb_ranked_move *move) {
    const xqtb_ranked_move *best = &scored->ranking.moves[0];
    if (sign_of(move->value) != sign_of(best->value) || move->outcome != best->outcome)
        return 0;
    if (move == best)
        return 2;
    if (score_of(scored->query, move->value) != score_of(scored->query, best->value))
        return 1;
    if (move->value.result < XQTB_DRAW)
        return move->flags & XQTB_MOVE_BANNED ? 1 : 2;
    return move->flags & XQTB_MOVE_SAFE ? 2 : 1;
}

static json_t *uci_json(const xqtb_ranked_move *move) {
    return json_move(move_from_public(move->move));
}

static json_t *note_json(const Query *query, xqtb_value value, int rank) {
    char sign = "?*!"[rank];
    char result = "LDW"[sign_of(value) + 1];
    int distance = distance_of(query, value);
    if (query->metric == TABLE_DTC)
        return json_sprintf("%c (%c-%02d-%03d)", sign, result, value.dtc_by_rule, distance);
    return json_sprintf("%c (%c-M-%04d)", sign, result, distance);
}

static json_t *all_json(const Scored *scored, Fault *fault) {
    (void)fault;
    json_t *moves = json_array();
    for (unsigned i = 0; i < scored->ranking.count; i++) {
        const xqtb_ranked_move *move = &scored->ranking.moves[i];
        int rank = rank_among(scored, move);
        json_array_append_new(moves,
                              json_pack("{so si si so}", "uci", uci_json(move), "score",
                                        score_of(scored->query, move->value), "rank", rank, "note",
                                        note_json(scored->query, move->value, rank)));
    }
    return json_pack("{ss so}", "status", "ok", "moves", moves);
}

/* A side that draws and could still attack is given all its drawing moves, to search among. */
static json_t *choice_json(const Scored *scored, Fault *fault) {
    (void)fault;
    const Board *board = &scored->query->game.now;
    const xqtb_ranking *ranking = &scored->ranking;
    Material material = material_of(board);
    if (ranking->moves[0].value.result != XQTB_DRAW ||
        material_attackers(&material, (Side)board->to_move) == 0)
        return json_pack("{ss so}", "status", "ok", "egtb", uci_json(&ranking->moves[0]));
    json_t *moves = json_array();
    for (unsigned i = 0; i < ranking->count; i++)
        if (ranking->moves[i].value.result == XQTB_DRAW &&
            ranking->moves[i].outcome == ranking->moves[0].outcome)
            json_array_append_new(moves, json_pack("{so}", "uci", uci_json(&ranking->moves[i])));
    return json_pack("{ss so}", "status", "ok", "search_moves", moves);
}

static json_t *score_json(const Scored *scored, Fault *fault) {
    (void)fault;
    return json_pack("{ss si}", "status", "ok", "eval",
                     score_of(scored->query, scored->ranking.value));
}

static json_t *pv_json(const Scored *scored, Fault *fault) {
    Query *query = scored->query;
    const Invocation *call = query->request->site->call;
    const xqtb_ranked_move *first = &scored->ranking.moves[0];
    Line line;
    if (!game_play(&query->game, move_from_public(first->move), fault) ||
        !tables_line(query->request->tables, &query->game, call->rules, query->metric,
                     call->move_limit, WHOLE_LINE, &line, fault))
        return NULL;
    json_t *moves = json_pack("[o]", uci_json(first));
    for (size_t i = 0; i < line.count; i++)
        json_array_append_new(moves, json_move(line.moves[i].move));
    line_free(&line);
    return json_pack("{ss si so so}", "status", "ok", "score",
                     score_of(query, scored->ranking.value), "depth",
                     json_count(json_array_size(moves)), "pv", moves);
}

/* `bans` is written "move:c3c4|move:b2e2". The position keeps its own value unless the best move
 * goes: in a loss by rule, a delaying move costs more than the position's distance. */
static void drop_banned(xqtb_ranking *ranking, const char *bans) {
    Move best = move_from_public(ranking->moves[0].move);
    unsigned kept = 0;
    for (unsigned i = 0; i < ranking->count; i++)
        if (!bans ||
            !strstr(bans, xqtb_move_text(ranking->moves[i].move, (char[MOVE_TEXT_SIZE]){0})))
            ranking->moves[kept++] = ranking->moves[i];
    ranking->count = kept;
    if (!move_equals(best, move_from_public(ranking->moves[0].move)))
        ranking->value = ranking->moves[0].value;
}

/* Under DTC the cloud book counts on through a capture, by the DTC of the position that it reaches,
 * and orders captures by that. The policy holds them equal, so that order is as good as its own. */
static bool count_through_captures(const Query *query, xqtb_ranking *ranking, Fault *fault) {
    xqtb_ranked_move *moves = ranking->moves;
    for (unsigned i = 0; i < ranking->count; i++) {
        xqtb_ranked_move move = moves[i];
        if (!(move.flags & XQTB_MOVE_CAPTURE) || move.value.result == XQTB_DRAW)
            continue;
        Board next = position_after(&query->game.now, move_from_public(move.move));
        Value reached;
        if (!tables_value(query->request->tables, &next, 1U << TABLE_DTC, &reached, fault))
            return false;
        move.value.dtc = reached.dtc == NO_DISTANCE ? NO_DISTANCE : reached.dtc + 1;
        move.value.dtc_by_rule = reached.dtc_by_rule;
        unsigned place = i;
        for (; place > 0 && moves[place - 1].flags & XQTB_MOVE_CAPTURE &&
               score_of(query, moves[place - 1].value) < score_of(query, move.value);
             place--)
            moves[place] = moves[place - 1];
        moves[place] = move;
    }
    if (moves[0].flags & XQTB_MOVE_CAPTURE)
        ranking->value = moves[0].value;
    return true;
}

static bool can_score(const Query *query, const xqtb_ranking *ranking) {
    for (unsigned i = 0; i < ranking->count; i++)
        if (distance_of(query, ranking->moves[i].value) == NO_DISTANCE)
            return false;
    return ranking->count > 0 && distance_of(query, ranking->value) != NO_DISTANCE;
}

/* `no_move` is the action's one word for every case without a move, if it has one. */
static json_t *answer_scored(Query *query, json_t *(*answer)(const Scored *, Fault *),
                             const char *no_move, Fault *fault) {
    if (board_moves(&query->game.now, (Move[MAX_MOVES]){0}) == 0)
        return no_move ? chessdb_status(no_move) : chessdb_mated(&query->game.now);
    const char *unknown = no_move ? no_move : "unknown";
    const Invocation *call = query->request->site->call;
    xqtb_options options = policy_options(call->rules, query->metric, call->move_limit, 0);
    Scored scored = {.query = query};
    json_t *object = NULL;
    if (policy_rank(query->request->tables, &query->game, options, &scored.ranking, fault)) {
        drop_banned(&scored.ranking, request_value(query->request, "ban"));
        bool known = can_score(query, &scored.ranking);
        if (known && query->metric == TABLE_DTC) {
            if (!count_through_captures(query, &scored.ranking, fault))
                return fault->kind == FAULT_MISSING ? chessdb_status(unknown) : NULL;
            known = answer == choice_json || can_score(query, &scored.ranking);
        }
        object = known ? answer(&scored, fault) : chessdb_status(unknown);
    }
    return object || fault->kind != FAULT_MISSING ? object : chessdb_status(unknown);
}

json_t *chessdb_all(Query *query, Fault *fault) {
    return answer_scored(query, all_json, NULL, fault);
}

json_t *chessdb_choice(Query *query, Fault *fault) {
    return answer_scored(query, choice_json, "nobestmove", fault);
}

json_t *chessdb_score(Query *query, Fault *fault) {
    return answer_scored(query, score_json, NULL, fault);
}

json_t *chessdb_line(Query *query, Fault *fault) {
    return answer_scored(query, pv_json, NULL, fault);
}
