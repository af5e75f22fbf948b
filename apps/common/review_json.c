#include "apps/common/review_json.h"

#include "apps/common/answer.h"
#include "apps/common/language/reason.h"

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
        if (mistake->disputed)
            json_object_set_new(object, "rulings_differ", json_true());
        json_object_set_new(object, "outcome_reason", upset_json(review->upsets[mistake->node]));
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
        const RecordNode *node = &record->nodes[end->node];
        json_t *object = json_pack(
            "{so so sb so so sb sb so so*}", "moves", json_path(record, end->node), "fen",
            json_fen(&node->board), "main", end->node == record->last, "given",
            json_verdict(end->claimed), "found", json_verdict(end->reached), "repetition",
            end->repeats, "contradicts", end->contradicts, "regained_at",
            end->gift == NO_NODE ? json_null() : json_integer(record->nodes[end->gift].ply - 1),
            "node", with_tree ? json_integer(end->node) : NULL);
        if (node->claim_in_comment)
            json_object_set_new(object, "comment", json_text(node->comment));
        if (end->other_ruling != VERDICT_NONE)
            json_object_update_new(object,
                                   json_pack("{sb so}", "rulings_differ", true, "other_ruling",
                                             json_verdict(end->other_ruling)));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *line_errors_json(const Record *record, bool with_tree) {
    json_t *array = json_array();
    for (int i = 0; i < record->line_error_count; i++) {
        const LineError *error = &record->line_errors[i];
        char chinese[REASON_SIZE];
        json_array_append_new(
            array, json_pack("{so so so so so*}", "moves", json_path(record, error->node), "fen",
                             json_fen(&record->nodes[error->node].board), "error",
                             json_text(FAULT_TEXT(&error->fault)), "error_in_chinese",
                             json_text(reason_in_chinese(&error->fault.message, chinese)), "node",
                             with_tree ? json_integer(error->node) : NULL));
    }
    return array;
}

static json_t *entry_json(const Record *record, int entry, bool with_tree) {
    const RecordNode *node = &record->nodes[entry];
    return json_pack("{si si ss so so*}", "ply", node->ply - 1, "number",
                     record_move_number(record, entry), "side",
                     side_name(opponent(node->board.to_move)), "move", json_move(node->move),
                     "node", with_tree ? json_integer(entry) : NULL);
}

static void add_game(json_t *object, const Record *record, const Review *review, bool with_tree) {
    json_object_update_new(
        object, json_pack("{so so si si so so so}", "start", json_fen(&record->start), "moves",
                          json_moves(record->moves, record->count), "variations",
                          record->variations, "variations_not_covered", review->unchecked_lines,
                          "start_found", json_verdict(review->verdicts[ROOT]), "side_mistakes",
                          mistakes_json(record, review, true, with_tree), "line_ends",
                          line_ends_json(record, review, with_tree)));
    if (record->line_error_count > 0)
        json_object_set_new(object, "line_errors", line_errors_json(record, with_tree));
    if (review_is_of_end_only(review))
        json_object_set_new(object, "end_only", entry_json(record, review->entry, with_tree));
    if (review->rulings_differ)
        json_object_set_new(object, "rulings_differ", json_true());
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

static json_t *preface_json(const char *file, const Record *record) {
    const char *text = record->nodes[ROOT].comment;
    return json_pack("{ss so si so so}", "type", "preface", "file", json_text(file), "line",
                     record->line, "title", json_text(record->title), "text",
                     json_text(text ? text : ""));
}

static void add_claims(json_t *object, const Record *record, const Review *review) {
    if (record->title_verdict != VERDICT_NONE && record->title_verdict != record->verdict)
        json_object_set_new(object, "title_says", json_verdict(record->title_verdict));
    if (record->misnamed)
        json_object_set_new(object, "title_names", json_material(&record->title_material));
    if (record->source == SOURCE_COMMENT)
        json_object_set_new(object, "comment", json_text(record->nodes[ROOT].comment));
    if (record->mate_in == 0)
        return;
    int plies = review->verdicts[ROOT] == record->verdict ? review->first_value.dtm : NO_DISTANCE;
    json_object_set_new(
        object, "mate",
        json_pack("{si so sb sb}", "given", record->mate_in, "found",
                  plies == NO_DISTANCE ? json_null() : json_integer((plies + 1) / 2), "by_rule",
                  is_by_rule(review->first_value.result), "contradicts",
                  review->wrong_mate || review->wrong_verdict));
}

json_t *review_json(const char *file, const Record *record, const Review *review, bool with_tree) {
    if (record->is_preface)
        return preface_json(file, record);
    bool is_game = record_is_game(record);
    int shown = is_game ? record->last : ROOT;
    const Board *board = &record->nodes[shown].board;
    Material material = material_of(board);
    json_t *object = json_pack(
        "{ss so si so ss so so so so}", "type", is_game ? "game" : "diagram", "file",
        json_text(file), "line", record->line, "title", json_text(record->title), "status",
        status_name(review->status), "given", json_verdict(record->verdict), "given_by",
        json_source(record->source), "fen", json_fen(board), "material", json_material(&material));
    add_claims(object, record, review);
    if (record->count > 0)
        add_game(object, record, review, with_tree);
    if (review->missing_at != NO_NODE)
        json_object_set_new(object, "table", json_material(&review->missing));
    if (with_tree)
        json_object_set_new(object, "nodes", nodes_json(record, review));
    if (review->verdicts[shown] != VERDICT_NONE) {
        json_object_set_new(object, "found", json_verdict(review->verdicts[shown]));
        json_add_value(object, is_game ? review->last_value : review->first_value);
        json_object_set_new(object, "outcome_reason", upset_json(review->upsets[shown]));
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
