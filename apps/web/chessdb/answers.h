/* What each action of /chessdb.php answers, as the JSON that chessdb.cn gives for json=1. An empty
 * object is that server's silence. They return NULL on a fault. */
#ifndef APPS_WEB_CHESSDB_ANSWERS_H
#define APPS_WEB_CHESSDB_ANSWERS_H

#include "apps/web/request.h"

typedef struct {
    const HttpRequest *request;
    TableKind metric;
    Game game; /* an answer may play on in it */
} Query;

/* scores.c, from the tables: */
json_t *chessdb_all(Query *query, Fault *fault);
json_t *chessdb_choice(Query *query, Fault *fault);
json_t *chessdb_score(Query *query, Fault *fault);
json_t *chessdb_line(Query *query, Fault *fault);

/* rulings.c, from the rules alone: */
json_t *chessdb_rules(Query *query, Fault *fault);
json_t *chessdb_rule(Query *query, Fault *fault);

static inline json_t *chessdb_status(const char *status) {
    return json_pack("{ss}", "status", status);
}

/* For a position with no legal move. */
static inline json_t *chessdb_mated(const Board *board) {
    return chessdb_status(board_in_check(board, (Side)board->to_move) ? "checkmate" : "stalemate");
}

#endif
