#include "apps/cli/present/theory.h"

#include "apps/common/json.h"
#include "board/fen.h"
#include "study/theory/formation.h"

static json_t *json_specimen(const Specimen *specimen) {
    if (!specimen->found)
        return json_null();
    json_t *object = json_pack("{so}", "fen", json_fen(&specimen->board));
    json_add_value(object, specimen->value);
    return object;
}

static json_t *json_defence(const Inquiry *inquiry, const Defence *defence) {
    Board board = defence_board(inquiry, defence);
    return json_pack("{so so so}", "formation", json_string(PIECES_TEXT(&board)), "placements",
                     json_count(defence->placements), "held", json_count(defence->held));
}

static void add_summary(json_t *object, const Inquiry *inquiry, const Summary *summary,
                        Reason reason) {
    json_object_set_new(object, "verdict",
                        json_string(verdict_name(reason_verdict(reason), inquiry->attacker)));
    json_object_set_new(object, "reason", json_string(reason_name(reason)));
    json_object_set_new(object, "positions", json_count(summary->positions));
    json_add_results(object, summary->results, inquiry->attacker == BLACK);
    json_object_set_new(object, "formations", json_count(summary->formations));
    json_object_set_new(object, "fortress_count", json_count(summary->fortresses));
    json_object_set_new(object, "best_defence", json_defence(inquiry, &summary->best));
    json_object_set_new(object, "fair_placements", json_count(summary->fair_weight));
    json_object_set_new(object, "following_share", json_real(summary->following_share));
}

static json_t *json_filter(const Filter *filter) {
    json_t *conditions = json_array();
    for (int i = 0; i < filter->count; i++)
        json_array_append_new(conditions, json_string(filter->conditions[i].text));
    const char *to_move = filter->to_move[RED] && filter->to_move[BLACK]
                              ? "both"
                              : side_name(filter->to_move[RED] ? RED : BLACK);
    return json_pack("{sb ss so}", "calm", filter->calm, "to_move", to_move, "at", conditions);
}

static json_t *json_by_soldier(const Inquiry *inquiry, const FormationSurvey *survey) {
    json_t *rows = json_array();
    for (int i = 0; i < SOLDIER_RANKS; i++) {
        const Summary *summary = &survey->by_soldier[i];
        if (summary->positions == 0)
            continue;
        json_t *row = json_pack("{si ss}", "rank", soldier_board_rank(inquiry, i), "height",
                                height_name(FIRST_SOLDIER_RANK + i));
        add_summary(row, inquiry, summary, reason_for(summary, NULL));
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *json_split(const Split *split) {
    json_t *zones = json_array();
    for (int i = 0; split->found && i < 2; i++) {
        char lines[ZONE_TEXT_SIZE];
        json_t *condition =
            json_sprintf("%c=%s", piece_letter(split->piece), zone_write(split, i, lines));
        json_array_append_new(zones, json_pack("{so so so}", "at", condition, "placements",
                                               json_count(split->zones[i].placements), "held",
                                               json_count(split->zones[i].held)));
    }
    return zones;
}

static json_t *json_key_line(const KeyLine *key) {
    if (!key->found)
        return json_null();
    return json_pack(
        "{so so so}", "at", json_sprintf("%c=%c", piece_letter(key->piece), key_line_name(key)),
        "placements", json_count(key->on.placements), "held", json_count(key->on.held));
}

static json_t *json_late_wins(const LateWins *late) {
    if (!late->known)
        return json_null();
    return json_pack("{so so}", "count", json_count(late->count), "furthest",
                     json_specimen(&late->furthest));
}

static json_t *json_exceptions(const Findings *findings) {
    json_t *list = json_array();
    for (int i = 0; i < findings->exception_count; i++)
        json_array_append_new(list, json_specimen(&findings->exceptions[i]));
    return list;
}

static json_t *json_fortresses(const Inquiry *inquiry, const Findings *findings, size_t limit) {
    json_t *list = json_array();
    for (uint64_t i = 0; i < findings->survey.whole.fortresses && i < limit; i++)
        json_array_append_new(list, json_defence(inquiry, &findings->fortresses.each[i]));
    return list;
}

static json_t *json_group(const FortressGroup *group, Side side) {
    const Board *example = &group->example;
    json_t *pieces = json_array();
    for (int slot = 0; slot < example->count[side]; slot++) {
        char letter[] = {piece_letter(example->at[example->points[side][slot]]), '\0'};
        const Post *post = &group->posts[slot];
        json_array_append_new(pieces, json_pack("{ss ss sb}", "piece", letter, "at",
                                                post_write(post, (char[POST_TEXT_SIZE]){0}), "free",
                                                post->free));
    }
    return json_pack("{ss so sb so so}", "formation", PIECES_TEXT(example), "pieces", pieces,
                     "mirrored", group->mirrored, "fortress_count", json_count(group->fortresses),
                     "placements", json_count(group->placements));
}

static json_t *json_groups(const Inquiry *inquiry, const Fortresses *fortresses) {
    json_t *list = json_array();
    for (size_t i = 0; i < fortresses->group_count; i++)
        json_array_append_new(list,
                              json_group(&fortresses->groups[i], opponent(inquiry->attacker)));
    return list;
}

static json_t *json_replies(const Inquiry *inquiry, const FormationSurvey *survey) {
    json_t *list = json_array();
    for (int point = 0; point < POINTS; point++) {
        if (survey->replies[point].placements == 0)
            continue;
        json_t *reply = json_defence(inquiry, &survey->replies[point]);
        json_object_set_new(reply, "soldier",
                            json_sprintf("%c%d", 'a' + point % FILES, point / FILES));
        json_array_append_new(list, reply);
    }
    return list;
}

static json_t *json_zugzwangs(const Zugzwangs *zugzwangs) {
    json_t *list = json_array();
    for (size_t i = 0; i < zugzwangs->count; i++) {
        const Specimen *to_move = zugzwangs->first[i].to_move;
        json_array_append_new(list,
                              json_pack("{so so}", "red_to_move", json_specimen(&to_move[RED]),
                                        "black_to_move", json_specimen(&to_move[BLACK])));
    }
    return list;
}

static json_t *json_study(const Study *study) {
    const Line *solution = &study->solution;
    json_t *moves = json_array();
    json_t *only_moves = json_array();
    for (size_t ply = 0; ply < solution->count; ply++) {
        json_array_append_new(moves, json_move(solution->moves[ply].move));
        if (solution->moves[ply].only)
            json_array_append_new(only_moves, json_count(ply));
    }
    json_t *object = json_specimen(&study->start);
    json_object_update_new(object,
                           json_pack("{so so so}", "move", json_move(solution->moves[0].move),
                                     "moves", moves, "only_moves", only_moves));
    return object;
}

static json_t *json_studies(const Studies *studies) {
    json_t *list = json_array();
    for (size_t i = 0; i < studies->count; i++)
        json_array_append_new(list, json_study(&studies->list[i]));
    return list;
}

void findings_print_json(const Inquiry *inquiry, const TheoryRequest *request,
                         const Findings *findings) {
    const FormationSurvey *survey = &findings->survey;
    json_t *object =
        json_pack("{so ss ss so}", "material", json_material(&inquiry->material), "rules",
                  inquiry->rules == RULES_ASIAN ? "asian" : "simple", "attacker",
                  side_name(inquiry->attacker), "filter", json_filter(&inquiry->filter));
    add_summary(object, inquiry, &survey->whole, findings->reason);
    json_object_set_new(object, "by_soldier_rank", json_by_soldier(inquiry, survey));
    json_object_set_new(object, "by_soldier_point", json_replies(inquiry, survey));
    json_object_set_new(object, "depends_on", json_split(&findings->split));
    json_object_set_new(object, "key_line", json_key_line(&findings->key_line));
    json_object_set_new(object, "longest_win", json_specimen(&findings->longest));
    json_object_set_new(object, "beyond_move_limit", json_late_wins(&findings->late));
    json_object_set_new(object, "exceptions", json_exceptions(findings));
    if (request->fortresses) {
        json_object_set_new(object, "fortresses",
                            json_fortresses(inquiry, findings, request->limit));
        json_object_set_new(object, "fortress_groups", json_groups(inquiry, &findings->fortresses));
    }
    if (request->zugzwangs) {
        json_object_set_new(object, "zugzwang_count", json_count(findings->zugzwangs.total));
        json_object_set_new(object, "zugzwangs", json_zugzwangs(&findings->zugzwangs));
    }
    if (request->studies > 0)
        json_object_set_new(object, "studies", json_studies(&findings->studies));
    if (request->expected != EXPECT_NOTHING)
        json_object_set_new(object, "expect",
                            json_pack("{ss sb sb so}", "result",
                                      expectation_name(request->expected), "strict",
                                      request->strict, "met", findings->as_expected,
                                      "counterexample", json_specimen(&findings->counterexample)));
    json_print_line(object);
}
