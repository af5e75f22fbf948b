/* What the programs xqtb and xqtb-engine share: all but the source of their arguments. */
#ifndef APPS_CLI_PROGRAM_H
#define APPS_CLI_PROGRAM_H

#include "apps/common/command.h"

/* The first thing that a main does, with its own arguments. */
bool program_start(int *count, char ***arguments);

/* Runs the command that the arguments name. */
ExitCode program_run(int count, const char *const *arguments);

#endif
