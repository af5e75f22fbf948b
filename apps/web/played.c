#include "apps/web/played.h"

#include "board/fen.h"
#include "board/notation/position.h"
#include "board/notation/unicode.h"

#include <string.h>

json_t *counted_fen_json(const Board *board, size_t quiet_plies) {
    if (quiet_plies == 0)
        return json_fen(board);
    return json_sprintf("%s - - %u 1", fen_write(board, (char[FEN_SIZE]){0}),
                        (unsigned)quiet_plies);
}

bool played_extend(PlayedGame *played, Move move, Fault *fault) {
    Board before = played->game.now;
    if (!game_play(&played->game, move, fault))
        return false;
    json_array_append_new(played->moves, named_move_json(&before, move));
    return true;
}

bool played_until(const PlayedGame *played, size_t plies, Game *game, Fault *fault) {
    *game = played->first;
    for (size_t i = 0; i < plies; i++) {
        Move move;
        json_t *named = json_array_get(played->moves, i);
        if (!move_read(json_string_value(json_object_get(named, "move")), &move) ||
            !game_play(game, move, fault))
            return false;
    }
    return true;
}

bool played_replies(const PlayedGame *played, const Game *game, xqtb_ranking *replies,
                    Fault *fault) {
    const Question *question = &played->question;
    xqtb_options options = policy_options(question->rules, question->metric, question->move_limit,
                                          XQTB_RANK_BRIEFLY | XQTB_RANK_WITHIN_LIMIT);
    return policy_rank(played->tables, game, options, replies, fault);
}

static void follow_reader(void *context, const Game *game, const Move *move) {
    PlayedGame *played = context;
    if (move) {
        if (played->flaw.kind == FAULT_NONE)
            played_extend(played, *move, &played->flaw);
        return;
    }
    game_start(&played->first, &game->now);
    played->first.earlier_plies = game->earlier_plies;
    played->game = played->first;
    played->moves = json_array();
}

static bool play_all(PlayedGame *played, const char *moves, Fault *fault) {
    while (moves && *(moves += strspn(moves, " "))) {
        int length = (int)strcspn(moves, " ");
        char word[QUOTE_SIZE];
        snprintf(word, sizeof word, "%.*s", length, moves);
        Move move;
        if (!move_read(word, &move))
            return FAIL(fault, FAULT_INPUT, "'%s' is no move", QUOTED(word));
        if (!played_extend(played, move, fault))
            return false;
        moves += length;
    }
    return true;
}

static json_t *read_and_answer(const HttpRequest *request, bool whole, PlayedAnswer *answer,
                               Fault *fault) {
    const Invocation *call = request->site->call;
    PlayedGame played = {
        .tables = request->tables,
        .question = {.rules = call->rules, .move_limit = call->move_limit, .moves = true}};
    const char *text = request_needs(request, "fen", fault);
    if (!text || !request_metric(request, "metric", &played.question.metric, fault))
        return NULL;
    Game read;
    GameWitness witness = {follow_reader, &played};
    if (position_read_witnessed(text, call->ranks, &witness, &read, &played.flaw))
        game_free(&read);
    if (played.flaw.kind == FAULT_NONE)
        play_all(&played, request_value(request, "moves"), &played.flaw);
    json_t *object = NULL;
    if (played.flaw.kind == FAULT_NONE || (played.moves && !whole))
        object = answer(request, &played, fault);
    else
        *fault = played.flaw;
    game_free(&played.game);
    json_decref(played.moves);
    return object;
}

json_t *answer_played(const HttpRequest *request, PlayedAnswer *answer, Fault *fault) {
    return read_and_answer(request, true, answer, fault);
}

json_t *answer_playable_part(const HttpRequest *request, PlayedAnswer *answer, Fault *fault) {
    return read_and_answer(request, false, answer, fault);
}
