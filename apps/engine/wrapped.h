/* The engine that plays what the tables do not hold: starting it, learning how it speaks, and
 * giving it its options again after it has died. No call waits for it for ever. */
#ifndef APPS_ENGINE_WRAPPED_H
#define APPS_ENGINE_WRAPPED_H

#include "apps/engine/lines.h"
#include "apps/engine/option.h"
#include "apps/engine/reply.h"
#include "platform/paths.h"

/* Zero all but the first group, and fill in as much of `dialect` as is known. */
typedef struct {
    char **command;       /* ended by NULL, with room for two; empty if none is named */
    int64_t patience;     /* milliseconds that it may take to start, or to be ready */
    int64_t uci_patience; /* those for which a UCI interface's greeting waits for it, or NEVER */
    Dialect dialect;
    bool knows_protocol, knows_ranks;

    char path[PATH_SIZE]; /* of one that the interface has named */
    Child child;
    bool starting;    /* it has been greeted, and has yet to answer */
    bool last_chance; /* no other protocol will be tried after this greeting */
    Lines output;
    char name[WORD_SIZE];
    OptionList offers;
    OptionList settings;
    Fault failure; /* why it would not start. It is not tried again until the next game */
    int pings;     /* unanswered */
    bool answers_pings, ignores_pings; /* each is true once it has shown so */
    bool has_work; /* it was sent an option or a new game, and has not been ready since */
} Wrapped;

static inline bool wrapped_is_running(const Wrapped *wrapped) {
    return wrapped->child.input != NULL && !wrapped->starting;
}

/* Puts another program in its place, or none for "". The settings are kept for that one. */
void wrapped_replace(Wrapped *wrapped, const Gui *gui, const char *path);

/* Starts it unless it is running. False, with `failure` filled in, if it cannot be; or with
 * `starting` set if `deadline` comes first, and then the next call carries on. */
bool wrapped_start(Wrapped *wrapped, const Gui *gui, int64_t deadline);

/* Starts it, and makes sure that it is idle and its ranks are known. Tells the user if not. */
bool wrapped_prepare(Wrapped *wrapped, const Gui *gui);

/* Tells the user what became of it, and kills it. */
void wrapped_lose(Wrapped *wrapped, const Gui *gui, const char *what_it_did);

/* Asks it to quit, and frees everything. */
void wrapped_close(Wrapped *wrapped);

/* Sends one line, if it is running. */
void wrapped_send(Wrapped *wrapped, const char *line);

/* Sends `isready`; wrapped_notice counts the answer. */
void wrapped_ping(Wrapped *wrapped);

/* Deals with a line that is no part of a search. */
void wrapped_notice(Wrapped *wrapped, const Gui *gui, const char *line);

/* These are for an engine that is not searching. The first deals with the lines that have come,
 * and the second waits until it has worked through all that it was sent. */
void wrapped_attend(Wrapped *wrapped, const Gui *gui);
void wrapped_settle(Wrapped *wrapped, const Gui *gui);
void wrapped_set(Wrapped *wrapped, const Gui *gui, const EngineOption *setting);
void wrapped_new_game(Wrapped *wrapped);

/* Whether an option would cut us off from the engine, and so is kept from the interface. */
bool wrapped_hides(const char *option);

#endif
