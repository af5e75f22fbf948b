/* What the tables say of a position: the answer that probe prints and the web page is sent. */
#ifndef APPS_COMMON_ANSWER_H
#define APPS_COMMON_ANSWER_H

#include "apps/common/json.h"
#include "board/notation/notation.h"
#include "probe/policy/policy.h"

typedef struct {
    Rules rules;
    TableKind metric; /* orders the moves */
    bool moves;
    int32_t move_limit;
} Question;

/* Fills in what policy_judge does, and the rest if the question asks for moves. Thread-safe. */
bool answer_find(Tables *tables, const Game *game, Question question, xqtb_ranking *answer,
                 Fault *fault);

/* The object of `probe --json`, which docs/cli.md describes. */
json_t *answer_json(const Game *game, Question question, const xqtb_ranking *answer);

/* An object with "fen", "material" and the value's fields. */
json_t *valued_position_json(const Board *board, Value value);

/* "repetition", "perpetual", "move_limit" or null. */
json_t *upset_json(Upset upset);

/* Adds "outcome" and "outcome_reason". */
void json_add_outcome(json_t *object, Result outcome, Upset upset);

json_t *notation_json(const Board *board, Move move, Notation notation);

/* {"move", "wxf", "chinese"} */
json_t *named_move_json(const Board *board, Move move);

/* "check" or "chase" by a ranked move's flags, or NULL if it is idle. */
const char *offence_word(unsigned flags);

#endif
