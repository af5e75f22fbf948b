/* What a command is, and what it is called with. Each apps/cli/commands/NAME.c defines
 * `const Command NAME_command`, and the Makefile lists them. */
#ifndef APPS_COMMON_COMMAND_H
#define APPS_COMMON_COMMAND_H

#include "apps/common/diagram.h"
#include "board/notation/notation.h"
#include "probe/policy/ranking.h"

typedef enum {
    EXIT_DONE = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_MISSING = 3,
    EXIT_SYSTEM = 4,
} ExitCode;

typedef struct {
    const char *name;  /* without the dashes; NULL ends a list */
    char letter;       /* the short form, or 0 */
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;
} Option;

typedef struct {
    const char *command; /* whole: "xqtb stats KRvKN". NULL ends a list */
    const char *purpose;
} Example;

typedef struct {
    const Option *option;
    const char *value; /* "" if it takes none */
} GivenOption;

typedef struct Command Command;

typedef struct {
    const Command *command;
    const char **operands; /* the arguments that are no options */
    int operand_count;
    GivenOption *given; /* in the order given; see options.h */
    int given_count;

    /* The common options: */
    const char **folders; /* at least one */
    int folder_count;
    Rules rules;
    int32_t move_limit; /* in plies, as in xqtb_options; set by OPTION_MOVE_LIMIT */
    bool json;
    Notation notation;
    Script script; /* set by OPTION_SCRIPT */
    RankBase ranks;
    DiagramStyle style; /* for standard output */

    char *path_copy; /* of $XQTB_PATH, which `folders` may point into */
} Invocation;

/* The help and the man page are made from these texts, which are wrapped when shown. */
struct Command {
    const char *name;
    const char *operands; /* for the usage line: "MATERIAL...". NULL if it accepts none */
    const char *summary;  /* one short line, with no full stop */
    /* Paragraphs, with "\n\n" between them. A line that starts with a space is shown as it is. */
    const char *help;
    const Option *options;   /* besides the common ones; may be NULL */
    const Example *examples; /* may be NULL */
    /* The caller flushes standard output afterwards, and turns a failed write into EXIT_SYSTEM. */
    ExitCode (*run)(const Invocation *call);
};

/* Sorted by name, and ended by NULL. */
extern const Command *const all_commands[];

#endif
