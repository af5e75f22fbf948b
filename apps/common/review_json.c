#include "apps/common/review_json.h"

#include "apps/common/answer.h"

static json_t *json_verdict(Verdict verdict) {
    return verdict == VERDICT_NONE ? json_null() : json_string(verdict_mark(verdict));
}

static json_t *json_source(VerdictSource source) {
    static const char *const names[] = {NULL, "result", "column", "title", "comment"};
    return source == SOURCE_NONE ? json_null() : json_string(names[source]);
}

static json_t *json_moves(const Move *moves, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_move(moves[i]));
    return array;
}

static json_t *json_path(const Record *record, int node) {
    Move moves[MAX_GAME_PLIES];
    return json_moves(moves, record_path(record, node, moves));
}

/* The main line's and the side lines' are listed apart, since `ply` indexes `moves` in the first.
 */
static json_t *mistakes_json(const Record *record, const Review *review, bool in_side_lines,
                             bool with_tree) {
    json_t *array = json_array();
    for (int i = 0; i < review->mistake_count; i++) {
        const Mistake *mistake = &review->mistakes[i];
        const RecordNode *node = &record->nodes[mistake->node];
        if ((node->depth > 0 && !record->only_suggests) != in_side_lines)
            continue;
        const Board *before = &record->nodes[node->parent].board;
        json_t *right = json_array();
        for (int k = 0; k < mistake->right_count; k++)
            json_array_append_new(right, with_tree ? named_move_json(before, mistake->right[k])
                                                   : json_move(mistake->right[k]));
        json_t *object = json_pack(
            "{si si so so so so so sb so*}", "ply", node->ply - 1, "number",
            record_move_number(record, mistake->node), "fen", json_fen(before), "move",
            json_move(node->move), "before", json_verdict(mistake->before), "after",
            json_verdict(mistake->after), "right", right, "marked", node->mark == MARK_MISTAKE,
            "node", with_tree ? json_integer(mistake->node) : NULL);
        if (in_side_lines)
            json_object_set_new(object, "moves", json_path(record, mistake->node));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *line_ends_json(const Record *record, const Review *review, bool with_tree) {
    json_t *array = json_array();
    for (int i = 0; i < review->line_end_count; i++) {
        const LineFlaw *end = &review->line_ends[i];
        json_array_append_new(
            array,
            json_pack("{so so sb so so sb sb so so*}", "moves", json_path(record, end->node), "fen",
                      json_fen(&record->nodes[end->node].board), "main", end->node == record->last,
                      "given", json_verdict(end->claimed), "found", json_verdict(end->reached),
                      "repetition", end->repeats, "contradicts", end->contradicts, "regained_at",
                      end->gift == NO_NODE ? json_null()
                                           : json_integer(record->nodes[end->gift].ply - 1),
                      "node", with_tree ? json_integer(end->node) : NULL));
    }
    return array;
}

static void add_game(json_t *object, const Record *record, const Review *review, bool with_tree) {
    json_object_update_new(
        object, json_pack("{so so si si so so so}", "start", json_fen(&record->start), "moves",
                          json_moves(record->moves, record->count), "variations",
                          record->variations, "variations_not_covered", review->unchecked_lines,
                          "start_found", json_verdict(review->verdicts[ROOT]), "side_mistakes",
                          mistakes_json(record, review, true, with_tree), "line_ends",
                          line_ends_json(record, review, with_tree)));
    if (review->unlisted > 0)
        json_object_set_new(object, "unlisted", json_integer(review->unlisted));
    if (review->entry != NO_NODE)
        json_object_set_new(object, "covered_from", json_integer(record->nodes[review->entry].ply));
}

static json_t *nodes_json(const Record *record, const Review *review) {
    json_t *nodes = json_array();
    for (int i = ROOT; i < record->node_count; i++) {
        const RecordNode *node = &record->nodes[i];
        json_t *object = json_pack("{si so}", "parent", node->parent, "found",
                                   json_verdict(review->verdicts[i]));
        if (i != ROOT)
            json_object_set_new(object, "named",
                                named_move_json(&record->nodes[node->parent].board, node->move));
        if (node->comment)
            json_object_set_new(object, "comment", json_text(node->comment));
        json_array_append_new(nodes, object);
    }
    return nodes;
}

json_t *review_json(const char *file, const Record *record, const Review *review, bool with_tree) {
    bool is_game = record_is_game(record);
    int shown = is_game ? record->last : ROOT;
    const Board *board = &record->nodes[shown].board;
    Material material = material_of(board);
    json_t *object = json_pack(
        "{ss so si so ss so so so so}", "type", is_game ? "game" : "diagram", "file",
        json_text(file), "line", record->line, "title", json_text(record->title), "status",
        status_name(review->status), "given", json_verdict(record->verdict), "given_by",
        json_source(record->source), "fen", json_fen(board), "material", json_material(&material));
    if (record->title_verdict != VERDICT_NONE && record->title_verdict != record->verdict)
        json_object_set_new(object, "title_says", json_verdict(record->title_verdict));
    if (record->count > 0)
        add_game(object, record, review, with_tree);
    if (review->missing_at != NO_NODE)
        json_object_set_new(object, "table", json_material(&review->missing));
    if (with_tree)
        json_object_set_new(object, "nodes", nodes_json(record, review));
    if (review->verdicts[shown] != VERDICT_NONE) {
        json_object_set_new(object, "found", json_verdict(review->verdicts[shown]));
        json_add_value(object, is_game ? review->last_value : review->first_value);
    }
    if (record->node_count > 1 &&
        (review->entry != NO_NODE || review->status != STATUS_NOT_COVERED))
        json_object_set_new(object, "mistakes", mistakes_json(record, review, false, with_tree));
    return object;
}

json_t *unused_json(const char *file, const Unused *unused) {
    return json_pack("{so so ss so so}", "file", json_text(file), "line",
                     unused->line ? json_integer(unused->line) : json_null(), "kind",
                     unused_kind_name(unused->kind), "name", json_text(unused->name), "count",
                     json_count(unused->count));
}
