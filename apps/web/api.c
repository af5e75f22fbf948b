/* The routes under /api. */
#include "apps/web/routes.h"

#include "apps/common/census_json.h"
#include "board/notation/unicode.h"

#include <string.h>

static bool read_question(const HttpRequest *request, Question *question, Fault *fault) {
    question->moves = true;
    question->move_limit = request->site->call->move_limit;
    if (!request_rules(request, &question->rules, fault) ||
        !request_metric(request, "metric", &question->metric, fault))
        return false;
    if (question->rules == RULES_SIMPLE && question->metric == TABLE_DTC)
        return FAIL(fault, FAULT_INPUT, "the tables hold no DTC for the simple rules");
    return true;
}

json_t *api_probe(const HttpRequest *request, Fault *fault) {
    Question question;
    Game game;
    if (!read_question(request, &question, fault) || !request_game(request, &game, fault))
        return NULL;
    xqtb_ranking answer;
    json_t *object = NULL;
    if (answer_find(request->tables, &game, question, &answer, fault))
        object = answer_json(&game, question, &answer);
    game_free(&game);
    return object;
}

static bool read_piece_point(const HttpRequest *request, const Board *board, Point *point,
                             Fault *fault) {
    const char *name = request_needs(request, "point", fault);
    if (!name)
        return false;
    if (strlen(name) != 2 || name[0] < 'a' || name[0] > 'i' || name[1] < '0' || name[1] > '9')
        return FAIL(fault, FAULT_INPUT, "'%s' is no point: they go from a0 to i9", QUOTED(name));
    *point = point_at(name[0] - 'a', name[1] - '0');
    return board->at[*point] != NO_PIECE ||
           FAIL(fault, FAULT_INPUT, "no piece is on %s", AS_POINT(RED, *point));
}

/* Puts the piece on `to` with the same side to move, and returns whether that is legal. */
static bool relocate(Board *board, Point from, Point to) {
    if (to == from)
        return true;
    if (board->at[to] != NO_PIECE)
        return false;
    uint8_t to_move = board->to_move;
    board_play(board, (Move){from, to});
    board->to_move = to_move;
    return board_is_legal(board, NULL);
}

json_t *api_map(const HttpRequest *request, Fault *fault) {
    Rules rules;
    Game game;
    if (!request_rules(request, &rules, fault) || !request_game(request, &game, fault))
        return NULL;
    const Board given = game.now;
    game_free(&game);
    Point from;
    if (!read_piece_point(request, &given, &from, fault))
        return NULL;

    json_t *points = json_object();
    for (int to = 0; to < POINTS; to++) {
        Board board = given;
        if (!relocate(&board, from, (Point)to))
            continue;
        Value value;
        if (!tables_value(request->tables, &board, ALL_KINDS, &value, fault)) {
            json_decref(points);
            return NULL;
        }
        json_t *position = json_pack("{so}", "fen", json_fen(&board));
        json_add_value(position, value_under(rules, value));
        char name[] = {(char)('a' + to % FILES), (char)('0' + to / FILES), '\0'};
        json_object_set_new(points, name, position);
    }
    return json_pack("{so so}", "fen", json_fen(&given), "points", points);
}

/* Either side's longest win, by DTM or failing that by DTC; or null. Headers alone give it, which
 * keeps a list of many tables quick. */
static json_t *longest_win_json(const Census *census) {
    TableKind metric = census->to_move[RED].distances[TABLE_DTM].known ? TABLE_DTM : TABLE_DTC;
    const Bin *bin = NULL;
    int longest = 0;
    for (int side = 0; side < SIDES; side++) {
        const Histogram *histogram = &census->to_move[side].distances[metric];
        for (int plies = 1; plies < histogram->length; plies += 2)
            if (plies > longest && histogram->bins[plies].count > 0) {
                longest = plies;
                bin = &histogram->bins[plies];
            }
    }
    if (!bin)
        return json_null();
    return json_pack("{so ss si}", "fen", json_fen(&bin->example), "metric",
                     table_kind_name(metric), "plies", longest);
}

/* One bad table does not hide the others: its entry carries the error. */
static json_t *table_json(const HttpRequest *request, const Material *material, Rules rules) {
    Tables *tables = request->tables;
    json_t *kinds = json_kinds(tables_kinds(tables, material));
    Fault fault;
    Census census;
    bool taken = census_take(&census, tables, material, rules, &fault);
    json_t *object = json_pack("{so so so}", "material", json_material(material), "kinds", kinds,
                               "longest_win", taken ? longest_win_json(&census) : json_null());
    if (!taken)
        json_object_update_new(object, public_fault_json(request, &fault));
    census_free(&census);
    return object;
}

json_t *api_tables(const HttpRequest *request, Fault *fault) {
    Rules rules;
    if (!request_rules(request, &rules, fault))
        return NULL;
    json_t *list = json_array();
    for (size_t i = 0; i < tables_count(request->tables); i++) {
        Material material = tables_material(request->tables, i);
        json_array_append_new(list, table_json(request, &material, rules));
    }
    return json_pack("{so}", "tables", list);
}

json_t *api_stats(const HttpRequest *request, Fault *fault) {
    Rules rules;
    Material material;
    if (!request_material(request, &material, fault) || !request_rules(request, &rules, fault))
        return NULL;
    Census census;
    bool taken = census_take(&census, request->tables, &material, rules, fault);
    json_t *object = taken ? census_json(&census) : NULL;
    census_free(&census);
    return object;
}
