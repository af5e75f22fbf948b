/* The command that generates some tables, written so that it can be pasted into a shell. */
#ifndef APPS_COMMON_GEN_COMMAND_H
#define APPS_COMMON_GEN_COMMAND_H

#include "apps/common/command.h"

/* "xqtb gen KRvKN -d 'my tables'". The caller frees it; NULL if memory is short. */
char *gen_command_for(const Invocation *call, const Material *materials, size_t count);

/* The same with these folders, whether or not the user named them. */
char *gen_command_in(const char *const *folders, int folder_count, const Material *materials,
                     size_t count);

#endif
