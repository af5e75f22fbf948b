/* The tables of a command's folders. */
#ifndef APPS_COMMON_FOLDERS_H
#define APPS_COMMON_FOLDERS_H

#include "apps/common/command.h"
#include "platform/paths.h"
#include "study/ending.h"

/* Opens the folders, with a cache that suits a command. */
Tables *open_tables(const Invocation *call, Fault *fault);

/* "'tables', 'more'", in a buffer that lasts to the end of the caller's block. */
#define FOLDERS_TEXT(call) folders_words(call, (char[PATH_SIZE]){0})
char *folders_words(const Invocation *call, char text[PATH_SIZE]);

/* The tables_count materials that have files, for the caller to free. NULL if memory is short. */
Material *list_materials(const Tables *tables);

#endif
