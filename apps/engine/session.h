/* The conversation with an interface. Every `go` gets exactly one answer. */
#ifndef APPS_ENGINE_SESSION_H
#define APPS_ENGINE_SESSION_H

#include "apps/engine/delegation.h"
#include "apps/engine/settings.h"

/* The caller fills in the first group, and zeroes the rest. */
typedef struct {
    Gui gui;
    Settings *settings;
    Wrapped *wrapped; /* NULL if no engine may be named */

    Position position;
    bool has_position;
    Delegation delegation;     /* holds the search and its answer, whether or not it is handed on */
    bool owes_move;            /* a `go` has not been answered */
    bool holds_move;           /* until `stop` or `ponderhit` */
    bool would_draw;           /* the tables show no win */
    char rule_told[WORD_SIZE]; /* for compare_repetition_rules */
    bool quit;
} EngineSession;

void session_begin(EngineSession *session);

/* Obeys one line from the interface. */
void session_obey(EngineSession *session, const char *line);

/* Obeys lines until `quit`, the end of the input, or a failure to write. */
void session_run(EngineSession *session, Lines *input);

/* Answers any `go` that is still open, closes the wrapped engine and frees the position. */
void session_end(EngineSession *session);

#endif
