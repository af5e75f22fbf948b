/* What a command does about a missing table: it generates it if asked, or else says how to. */
#ifndef APPS_COMMON_GENERATING_H
#define APPS_COMMON_GENERATING_H

#include "apps/common/folders.h"

/* Does nothing unless OPTION_GENERATE was given. Then it generates what is missing of `material`
 * and the tables below it, and if there was any, replaces `*tables`. */
bool generate_if_asked(const Invocation *call, const Material *material, Tables **tables,
                       Fault *fault);

/* Prints what generating the material would cost, and the command that does it. */
void print_how_to_generate(FILE *out, const Invocation *call, const Material *material);
void print_how_to_generate_all(FILE *out, const Invocation *call, const Material *materials,
                               size_t count, bool offer_generate);

#endif
