/* Reads the command line. Options may stand anywhere before a "--". */
#ifndef APPS_COMMON_OPTIONS_H
#define APPS_COMMON_OPTIONS_H

#include "apps/common/command.h"
#include "apps/common/language/say.h"
#include "probe/policy/limit.h"

extern const Option common_options[];

/* Entries for the option lists of the commands that take them. */
#define OPTION_METRIC                                                                              \
    { "metric", 0, "dtm|dtc", "play for the fastest mate (the default) or the fastest capture" }
#define OPTION_MOVE_LIMIT                                                                          \
    {                                                                                              \
        "move-limit", 0, "MOVES",                                                                  \
            "the moves without a capture that draw a game (default: 60; 0 for no limit)"           \
    }
#define OPTION_SCRIPT                                                                              \
    {                                                                                              \
        "notation", 0, "algebraic|vietnamese",                                                     \
            "how to read a record whose moves fit several notations"                               \
    }
#define OPTION_ENCODING                                                                            \
    {                                                                                              \
        "encoding", 0, "NAME",                                                                     \
            "the books' encoding, as iconv names it (default: UTF-8, UTF-16 with a BOM, GBK or "   \
            "Big5, whichever fits)"                                                                \
    }
#define OPTION_GENERATE                                                                            \
    { "generate", 0, NULL, "first generate any table that is missing" }

enum { MAX_MOVE_LIMIT = 1000 };

/* A move limit as people give it, in moves and with 0 for none, to one as in xqtb_options. */
static inline int32_t move_limit_from_moves(int moves) {
    return moves > 0 ? 2 * moves : XQTB_NO_MOVE_LIMIT;
}

static inline int move_limit_in_moves(int32_t move_limit) {
    return move_limit == XQTB_NO_MOVE_LIMIT ? 0 : limit_plies(move_limit) / 2;
}

/* By the last --lang, or else by default. It is found even among arguments that have a mistake. */
Language language_asked_for(int count, const char *const *arguments);

/* Reads the arguments after the program's name, which must outlive `call`. With no command among
 * them, call->command is NULL. invocation_free is due even after a failure. */
bool invocation_read(Invocation *call, const Command *const *commands, int count,
                     const char *const *arguments, Fault *fault);
void invocation_free(Invocation *call);

/* The last value given to the option of this long name, or NULL. */
const char *option_value(const Invocation *call, const char *name);

static inline bool option_given(const Invocation *call, const char *name) {
    return option_value(call, name) != NULL;
}

/* Steps through the values of a repeated option, from `*cursor` = 0. NULL after the last. */
const char *option_next(const Invocation *call, const char *name, int *cursor);

/* These leave the result as it is if the option was not given. A bad value is a FAULT_INPUT. */
bool option_number(const Invocation *call, const char *name, long least, long most, long *number,
                   Fault *fault);

/* --max-positions, which may be written 1e9. */
bool option_max_positions(const Invocation *call, uint64_t *positions, Fault *fault);

/* `*choice` is the place of the value in `choices`, which are written "asian|simple". */
bool option_choice(const Invocation *call, const char *name, const char *choices, int *choice,
                   Fault *fault);

/* OPTION_METRIC: TABLE_DTM unless given. It refuses DTC under the simple rules, which have none. */
bool option_metric(const Invocation *call, TableKind *metric, Fault *fault);

/* Whether the option of this name is among the command's own. */
bool command_takes(const Command *command, const char *name);

#endif
