/* The page's routes for practice: hints, and studies to set. */
#include "apps/web/played.h"
#include "apps/web/routes.h"

#include "study/theory/findings.h"

enum { STUDIES_OFFERED = 12 };

typedef struct {
    Move move;
    bool keeps; /* the result that the tables give */
} Hint;

static bool find_hint(const PlayedGame *played, size_t plies, Hint *hint, Fault *fault) {
    Game game;
    xqtb_ranking ranking;
    bool found = played_until(played, plies, &game, fault) &&
                 played_replies(played, &game, &ranking, fault) &&
                 (ranking.count > 0 || FAIL(fault, FAULT_INPUT, "the game is over"));
    if (found) {
        bool is_present = plies == json_array_size(played->moves);
        *hint = (Hint){move_from_public(ranking.moves[0].move),
                       ranking.outcome == XQTB_WIN ||
                           (is_present && ranking.value.result <= XQTB_DRAW)};
    }
    game_free(&game);
    return found;
}

/* "back" is how many of the pupil's moves must be taken back before hints keep the result, or null
 * if no turn since the ply `from` will do. */
static json_t *hint_json(const HttpRequest *request, PlayedGame *played, Fault *fault) {
    size_t plies = json_array_size(played->moves);
    size_t from = 0;
    Hint now;
    if (!request_count(request, "from", &from, fault) || !find_hint(played, plies, &now, fault))
        return NULL;
    size_t back = 0;
    Hint hint = now;
    while (!hint.keeps && from <= plies && 2 * (back + 1) <= plies - from)
        if (!find_hint(played, plies - 2 * ++back, &hint, fault))
            return NULL;
    return json_pack("{so so}", "move", json_move(now.move), "back",
                     hint.keeps ? json_count(back) : json_null());
}

json_t *page_hint(const HttpRequest *request, Fault *fault) {
    return answer_played(request, hint_json, fault);
}

/* Those that `theory --studies` gives. */
json_t *page_studies(const HttpRequest *request, Fault *fault) {
    const Invocation *call = request->site->call;
    Inquiry inquiry = {.tables = request->tables,
                       .rules = call->rules,
                       .threads = 1,
                       .move_limit = call->move_limit};
    Studies studies;
    if (!request_material(request, &inquiry.material, fault) ||
        !stronger_side(inquiry.tables, &inquiry.material, &inquiry.attacker, fault) ||
        !find_studies(&inquiry, STUDIES_OFFERED, 0, &studies, fault))
        return NULL;
    json_t *list = json_array();
    for (size_t i = 0; i < studies.count; i++) {
        const Specimen *start = &studies.list[i].start;
        json_array_append_new(list, valued_position_json(&start->board, start->value));
    }
    studies_free(&studies);
    return json_pack("{so so}", "material", ending_json(request, &inquiry.material), "studies",
                     list);
}
