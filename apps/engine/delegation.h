/* One search that is handed to the wrapped engine. It ends whatever that engine does. */
#ifndef APPS_ENGINE_DELEGATION_H
#define APPS_ENGINE_DELEGATION_H

#include "apps/engine/watchdog.h"
#include "apps/engine/wrapped.h"

/* The caller fills in the first group, and keeps the position as it is until the end. */
typedef struct {
    Wrapped *wrapped;
    const Gui *gui;
    const Position *position;
    SearchLimits search;
    BestMove best;     /* the best known so far, which may be none; at the end, the answer */
    Score known_score; /* if the tables have one for all the allowed moves */
    /* Outside the tables, captures into them are not searched. If one draws, it is played unless
     * the engine scores its own move at least as well. */
    MoveList withheld;
    bool has_drawing_capture;
    Move drawing_capture;

    bool running;
    bool prefers_draw;             /* the engine's last line was worse than the drawing capture */
    int64_t time_told, nodes_told; /* the last that the engine told, or ABSENT */
    int attempts;
    int64_t clock_started;
    Watchdog watchdog;
} Delegation;

/* The clock has run since `started`. It may have ended by the time this returns. */
void delegation_start(Delegation *delegation, int64_t started);

/* The rest are for a delegation that is running. */
void delegation_stop(Delegation *delegation);
void delegation_ponder_hit(Delegation *delegation, bool draw_offered);

/* Deals with the lines that have come, and with the time. It is due again when more come, or at
 * watchdog.due. */
void delegation_attend(Delegation *delegation);

#endif
