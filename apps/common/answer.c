#include "apps/common/answer.h"

#include "apps/common/phrases.h"

bool answer_find(Tables *tables, const Game *game, Question question, xqtb_ranking *answer,
                 Fault *fault) {
    xqtb_options options =
        policy_options(question.rules, question.metric, question.move_limit, XQTB_RANK_BY_VALUE);
    if ((question.moves ? policy_rank : policy_judge)(tables, game, options, answer, fault))
        return true;
    /* Generating the position's own table mends every gap below it, not just the first. */
    if (fault->kind == FAULT_MISSING) {
        Material material = material_of(&game->now);
        material = material_stored(&material);
        fault_name_table(fault, &material);
    }
    return false;
}

const char *offence_word(unsigned flags) {
    return flags & XQTB_MOVE_CHECK ? N_("check") : flags & XQTB_MOVE_CHASE ? N_("chase") : NULL;
}

json_t *notation_json(const Board *board, Move move, Notation notation) {
    return json_string(notation_write(board, move, notation, (char[NOTATION_SIZE]){0}));
}

json_t *named_move_json(const Board *board, Move move) {
    return json_pack("{so so so}", "move", json_move(move), "wxf",
                     notation_json(board, move, NOTATION_WXF), "chinese",
                     notation_json(board, move, NOTATION_CHINESE));
}

json_t *valued_position_json(const Board *board, Value value) {
    Material material = material_of(board);
    json_t *object =
        json_pack("{so so}", "fen", json_fen(board), "material", json_material(&material));
    json_add_value(object, value);
    return object;
}

json_t *upset_json(Upset upset) {
    static const char *const REASONS[] = {NULL, "repetition", "perpetual", "move_limit"};
    return upset == UPSET_NONE ? json_null() : json_string(REASONS[upset]);
}

void json_add_outcome(json_t *object, Result outcome, Upset upset) {
    json_object_set_new(object, "outcome", json_string(result_word(outcome)));
    json_object_set_new(object, "outcome_reason", upset_json(upset));
}

static json_t *ranked_move_json(const Board *board, const xqtb_ranked_move *ranked) {
    Move move = move_from_public(ranked->move);
    const char *offence = offence_word(ranked->flags);
    json_t *object = json_pack("{so}", "move", json_move(move));
    json_add_value(object, value_from_public(ranked->value));
    json_add_outcome(object, (Result)ranked->outcome, move_upset(ranked));
    json_object_set_new(object, "capture", json_boolean(ranked->flags & XQTB_MOVE_CAPTURE));
    json_object_set_new(object, "offence", json_string(offence ? offence : "idle"));
    json_object_set_new(object, "banned", json_boolean(ranked->flags & XQTB_MOVE_BANNED));
    json_object_set_new(object, "safe", json_boolean(ranked->flags & XQTB_MOVE_SAFE));
    json_object_set_new(object, "repeats", json_boolean(ranked->flags & XQTB_MOVE_REPEATS));
    json_object_set_new(object, "too_late", json_boolean(ranked->flags & XQTB_MOVE_TOO_LATE));
    json_object_set_new(object, "drawn_by_repetition",
                        json_boolean(ranked->flags & XQTB_MOVE_DRAWN_BY_REPETITION));
    json_object_set_new(object, "wxf", notation_json(board, move, NOTATION_WXF));
    json_object_set_new(object, "chinese", notation_json(board, move, NOTATION_CHINESE));
    return object;
}

json_t *answer_json(const Game *game, Question question, const xqtb_ranking *answer) {
    json_t *object = valued_position_json(&game->now, value_from_public(answer->value));
    json_add_outcome(object, (Result)answer->outcome, ranking_upset(answer));
    json_object_set_new(object, "beyond_move_limit", json_boolean(answer->too_late));
    if (question.moves) {
        json_t *moves = json_array();
        for (unsigned i = 0; i < answer->count; i++)
            json_array_append_new(moves, ranked_move_json(&game->now, &answer->moves[i]));
        TableKind metric = metric_from_public(answer->metric);
        json_object_set_new(object, "ordered_by", json_string(table_kind_name(metric)));
        json_object_set_new(object, "progress_assured", json_boolean(metric != TABLE_WDL));
        json_object_set_new(object, "moves", moves);
    }
    return object;
}
