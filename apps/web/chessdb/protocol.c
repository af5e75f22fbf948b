/* /chessdb.php: the actions of chessdb.cn's cloud book, and the two forms of its replies. Clients
 * read "invalid board" and "unknown" from the body, so those are answers like any other. */
#include "apps/web/chessdb/answers.h"
#include "apps/web/routes.h"

#include "board/notation/position.h"
#include "board/notation/unicode.h"
#include "platform/stream.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    json_t *(*answer)(Query *query, Fault *fault);
} CloudAction;

/* PHP's reading of a boolean. */
static bool is_on(const HttpRequest *request, const char *name) {
    const char *value = request_value(request, name);
    return value && (text_matches(value, "1") || text_matches(value, "true") ||
                     text_matches(value, "on") || text_matches(value, "yes"));
}

/* With `endgame`, the cloud book says nothing of a position that its tables lack. */
static json_t *answer_choice(Query *query, Fault *fault) {
    if (is_on(query->request, "endgame") &&
        !tables_board_kinds(query->request->tables, &query->game.now))
        return json_object();
    return chessdb_choice(query, fault);
}

static json_t *refuse_engine(Query *query, Fault *fault) {
    (void)query, (void)fault;
    return chessdb_status("invalid parameters");
}

/* Any other action with a board, store and queue among them, is met with silence. */
static const CloudAction actions[] = {
    {"queryall", chessdb_all},      {"queryscore", chessdb_score}, {"querypv", chessdb_line},
    {"querybest", answer_choice},   {"query", answer_choice},      {"querylearn", answer_choice},
    {"querysearch", answer_choice}, {"queryrule", chessdb_rules},  {"rulecheck", chessdb_rule},
    {"queryengine", refuse_engine},
};

static const CloudAction *action_named(const char *name) {
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        if (strcmp(name, actions[i].name) == 0)
            return &actions[i];
    return NULL;
}

static void write_scalar(FILE *out, const json_t *value) {
    if (json_is_string(value))
        fputs(json_string_value(value), out);
    else
        fprintf(out, "%d", (int)json_integer_value(value));
}

/* "score:1,pv:a0a1|b0b1". A move, which the JSON calls "uci", gets `move_label`. */
static void write_fields(FILE *out, json_t *object, const char *move_label) {
    const char *comma = "";
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        if (strcmp(name, "status") == 0)
            continue;
        fprintf(out, "%s%s:", comma, strcmp(name, "uci") == 0 ? move_label : name);
        comma = ",";
        if (!json_is_array(value))
            write_scalar(out, value);
        for (size_t i = 0; i < json_array_size(value); i++)
            fprintf(out, "%s%s", i ? "|" : "", json_string_value(json_array_get(value, i)));
    }
}

static void write_plain(FILE *out, json_t *answer) {
    json_t *status = json_object_get(answer, "status");
    json_t *ruling = json_object_get(answer, "ruling");
    json_t *searched = json_object_get(answer, "search_moves");
    json_t *moves = searched ? searched : json_object_get(answer, "moves");
    if (ruling || json_object_size(answer) == 1)
        write_scalar(out, ruling ? ruling : status);
    else if (!moves)
        write_fields(out, answer, NULL);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        fputs(i ? "|" : "", out);
        write_fields(out, json_array_get(moves, i), searched ? "search" : "move");
    }
}

/* Releases `answer`. */
static HttpReply reply_with(const HttpRequest *request, json_t *answer, bool with_nul) {
    HttpReply reply = {MHD_HTTP_OK, "text/plain; charset=utf-8", NULL, with_nul};
    if (is_on(request, "json")) {
        reply =
            (HttpReply){MHD_HTTP_OK, "application/json", json_dumps(answer, JSON_COMPACT), false};
    } else {
        TextStream stream;
        if (text_stream_open(&stream)) {
            write_plain(stream.out, answer);
            reply.body = text_stream_close(&stream);
        }
    }
    json_decref(answer);
    return reply;
}

/* The actions of the cloud book's own workers need a token, and none is good here. */
static HttpReply reply_without_board(const HttpRequest *request, const char *name) {
    static const char *const WORKERS[] = {"getqueue", "ackqueue", "getsel", "acksel"};
    for (size_t i = 0; i < sizeof WORKERS / sizeof *WORKERS; i++)
        if (strcmp(name, WORKERS[i]) == 0)
            return reply_with(request, chessdb_status("tokenerror"), false);
    return reply_with(request, chessdb_status("invalid parameters"), false);
}

HttpReply chessdb_reply(const HttpRequest *request) {
    const char *name = request_value(request, "action");
    const char *board = request_value(request, "board");
    if (!name)
        return reply_text(MHD_HTTP_OK, "text/plain; charset=utf-8", "");
    const CloudAction *action = action_named(name);
    Query query = {.request = request, .metric = TABLE_DTM};
    request_metric(request, "egtbmetric", &query.metric, NULL); /* any other word means DTM */
    if (!board || !*board)
        return reply_without_board(request, name);

    Fault fault;
    json_t *answer = NULL;
    if (position_read(board, RANKS_FROM_0, &query.game, &fault)) {
        answer = action ? action->answer(&query, &fault) : json_object();
        game_free(&query.game);
    } else if (fault.kind != FAULT_MEMORY) {
        answer = chessdb_status("invalid board");
    }
    return answer ? reply_with(request, answer, true) : reply_fault(request, &fault);
}
