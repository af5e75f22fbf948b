#include "apps/web/played.h"

#include "board/notation/position.h"
#include "board/notation/unicode.h"
#include "study/records/verdict.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

json_t *counted_fen_json(const Board *board, size_t quiet_plies, int move_number) {
    return json_sprintf("%s - - %u %d", fen_write(board, (char[FEN_SIZE]){0}),
                        (unsigned)quiet_plies, move_number);
}

static json_t *fen_after_json(const PlayedGame *played, const Game *game, size_t plies) {
    if (!played->typed.has_counters)
        return json_fen(&game->now);
    size_t moves = (plies + (played->first.now.to_move == BLACK)) / 2;
    return counted_fen_json(&game->now, game->earlier_plies + game->count,
                            played->typed.move_number + (int)moves);
}

json_t *played_start_json(const PlayedGame *played) {
    return fen_after_json(played, &played->first, 0);
}

json_t *played_now_json(const PlayedGame *played) {
    return fen_after_json(played, &played->game, json_array_size(played->moves));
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
                                          XQTB_RANK_BRIEFLY | XQTB_RANK_WITHIN_LIMIT |
                                              RANK_FIRST_ONLY | RANK_SEARCHING_HASTILY);
    return policy_rank(played->tables, game, options, replies, fault);
}

/* The reader judges the fields, so this need only be right where it finds them good. */
static void note_fen(void *context, const char *fen) {
    TypedFen *typed = &((PlayedGame *)context)->typed;
    if (text_matches(fen, "startpos"))
        fen = OPENING_FEN;
    *typed = (TypedFen){.move_number = 1};
    size_t length = strcspn(fen, " ");
    if (length < sizeof typed->placement)
        memcpy(typed->placement, fen, length);
    const char *state = fen + length + (fen[length] == ' ');
    if (isalpha((unsigned char)*state))
        typed->side = (char)tolower((unsigned char)*state);
    const char *counters = strpbrk(state, "0123456789");
    typed->has_counters = counters != NULL;
    const char *second = counters ? strchr(counters, ' ') : NULL;
    int number = second ? (int)strtol(second, NULL, 10) : 0;
    if (number > 0)
        typed->move_number = number;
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

/* Any earlier reading is forgotten. */
static bool read_text(PlayedGame *played, const char *text, RankBase ranks) {
    game_free(&played->game);
    json_decref(played->moves);
    *played = (PlayedGame){.tables = played->tables, .question = played->question};
    Game read;
    Fault fault;
    if (position_read_witnessed(text, ranks, &(GameWitness){note_fen, follow_reader, played}, &read,
                                &fault))
        game_free(&read);
    else
        played->flaw = fault;
    return played->flaw.kind == FAULT_NONE;
}

/* The length of the text without the result that ends it, as 1-0 or 红胜 does; or 0 if none does.
 */
static size_t length_before_result(const char *text) {
    const char *result = text;
    while (*result && !verdict_read(result, &(Verdict){0}, NULL))
        rune_next(&result);
    size_t length = *result ? (size_t)(result - text) : 0;
    while (length > 0 && strchr(" ,;|", text[length - 1]))
        length--;
    return length;
}

/* The text is tried whole first, since a move may end as a result does. If it fails either way,
 * the flaw is that of the whole, which quotes the bad word in full. */
static void read_past_result(PlayedGame *played, const char *text, RankBase ranks) {
    if (read_text(played, text, ranks))
        return;
    char *tidy = strdup(text);
    size_t length = tidy ? length_before_result(text_tidy(tidy)) : 0;
    if (length > 0) {
        tidy[length] = '\0';
        if (!read_text(played, tidy, ranks) && played->flaw.kind != FAULT_ILLEGAL)
            read_text(played, text, ranks);
    }
    free(tidy);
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
    read_past_result(&played, text, call->ranks);
    if (played.flaw.kind == FAULT_NONE)
        play_all(&played, request_value(request, "moves"), &played.flaw);
    json_t *object = NULL;
    if (played.flaw.kind == FAULT_NONE || !whole)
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
