/* The options that are our own. They start as the command line has them. */
#ifndef APPS_ENGINE_SETTINGS_H
#define APPS_ENGINE_SETTINGS_H

#include "apps/common/command.h"
#include "apps/engine/option.h"
#include "apps/engine/reply.h"
#include "probe/policy/ranking.h"

/* The session applies this one. */
#define WRAPPED_ENGINE_OPTION "WrappedEngine"

typedef struct {
    const Invocation *call;
    char *given_folders; /* those of the command line, as EGTBPaths writes them */
    Tables *tables;
    bool use_tables;
    bool tables_play_draws; /* even in front of a wrapped engine */
    Rules rules;
    TableKind metric;
    int32_t move_limit; /* at which the interface ends a game; in plies, as xqtb_options has it */
    int line_count;     /* MultiPV */
} Settings;

/* Takes the options `metric` and `draws` and the common ones, and opens the tables. */
bool settings_open(Settings *settings, const Invocation *call, Fault *fault);
void settings_close(Settings *settings);

void settings_offer(const Settings *settings, const Gui *gui);

/* Whether settings_offer lists the option, so that a wrapped engine's must not be listed too. */
bool settings_offers(const char *name, Protocol protocol);

/* Puts back the whole of a default that the interface has cut, and tells the user. */
void settings_mend(const Settings *settings, const Gui *gui, EngineOption *setting);

/* Applies a setting if it is ours, and tells the user of a bad value. Returns whether it may
 * concern a wrapped engine. */
bool settings_apply(Settings *settings, Gui *gui, const EngineOption *setting);

#endif
