/* queryrule and rulecheck: the rulings on repetitions in a list of moves. */
#include "apps/web/chessdb/answers.h"

#include "board/fen.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_LISTED = 3, MOST_LISTED = 2046, MOST_REPETITIONS = 10 };

/* The numbers are those of rulecheck. */
typedef enum { RULED_NONE, RULED_DRAW, RULED_MOVER_BANNED, RULED_LAST_BANNED } CloudRuling;

/* Plays "c3c4|g6g5", and returns how many moves that was, or 0 if any is not legal. */
static int play_list(Game *game, const char *list) {
    for (int count = 1; count <= MOST_LISTED; count++) {
        size_t length = strcspn(list, "|");
        char text[MOVE_TEXT_SIZE];
        snprintf(text, sizeof text, "%s", list);
        Move move;
        if (length != sizeof text - 1 || !move_read(text, &move) || !game_play(game, move, NULL))
            return 0;
        if (!list[length])
            return count;
        list += length + 1;
    }
    return 0;
}

/* Judges the moves since the position stood `repetitions` times ago. */
static CloudRuling rule_on(const Query *query, const Game *game, long repetitions) {
    Board board = game->start;
    int earlier = game_repetitions(game, NULL) - (int)repetitions;
    if (earlier < 0)
        return RULED_NONE;
    size_t first = 0;
    while (!board_equals(&board, &game->now) || earlier-- > 0)
        board_play(&board, game->moves[first++]);
    Ruling ruling = judge_cycle(&board, game->moves + first, game->count - first);
    if (ruling == CYCLE_DRAWN || query->request->site->call->rules == RULES_SIMPLE)
        return RULED_DRAW;
    Side loser = ruling == CYCLE_RED_LOSES ? RED : BLACK;
    return loser == board.to_move ? RULED_MOVER_BANNED : RULED_LAST_BANNED;
}

static const char *rule_of_move(Query *query, Move move, long repetitions, Fault *fault) {
    if (is_capture(&query->game.now, move))
        return "none";
    if (!game_play(&query->game, move, fault))
        return NULL;
    CloudRuling ruling = rule_on(query, &query->game, repetitions);
    game_take_back(&query->game);
    return ruling == RULED_DRAW ? "draw" : ruling == RULED_LAST_BANNED ? "ban" : "none";
}

json_t *chessdb_rules(Query *query, Fault *fault) {
    const char *list = request_value(query->request, "movelist");
    const char *times = request_value(query->request, "reptimes");
    long repetitions = times ? strtol(times, NULL, 10) : 1;
    if (repetitions < 1 || repetitions > MOST_REPETITIONS)
        repetitions = 1;
    if (!list || !*list)
        return json_object();
    if (play_list(&query->game, list) < FEWEST_LISTED)
        return chessdb_status("invalid movelist");
    Move moves[MAX_MOVES];
    int count = board_moves(&query->game.now, moves);
    if (count == 0)
        return chessdb_mated(&query->game.now);
    json_t *ruled = json_array();
    for (int i = 0; i < count; i++) {
        const char *rule = rule_of_move(query, moves[i], repetitions, fault);
        if (!rule) {
            json_decref(ruled);
            return NULL;
        }
        json_array_append_new(ruled,
                              json_pack("{so ss}", "uci", json_move(moves[i]), "rule", rule));
    }
    return json_pack("{ss so}", "status", "ok", "moves", ruled);
}

json_t *chessdb_rule(Query *query, Fault *fault) {
    (void)fault;
    const char *list = request_value(query->request, "movelist");
    if (!list || play_list(&query->game, list) == 0)
        return json_object();
    return json_pack("{ss si}", "status", "ok", "ruling", (int)rule_on(query, &query->game, 1));
}
