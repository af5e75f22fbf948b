/* Options: the `option` lines that offer them and the `setoption` lines that set them. */
#ifndef APPS_ENGINE_OPTION_H
#define APPS_ENGINE_OPTION_H

#include "apps/engine/protocol.h"

#define EMPTY_STRING "<empty>" /* how "" is written */

typedef struct {
    char name[WORD_SIZE];
    const char *text; /* an offer's words after `type`, or a value. Empty for a button's */
} EngineOption;

/* These read what follows the first word of the line, and point into it. */
EngineOption option_read_offer(const char *text, Protocol protocol);
EngineOption option_read_setting(const char *text, Protocol protocol);

/* These read a value. One that is none of the option's is refused, and changes nothing. */
bool option_read_check(const char *text, bool *on);
bool option_read_spin(const char *text, int least, int most, int *value);

/* Whether two names mean one option: "Skill Level" and "skill_level", or "Hash" and "hashsize". */
bool option_names_match(const char *a, const char *b);

/* The default of an offer of a string, as it is written; NULL for any other offer. */
const char *option_string_default(const EngineOption *offer);

/* Whether a value is the start of a default, up to where an interface may have cut it. */
bool option_is_cut_default(const char *value, const char *whole);

/* Writes "option ... type", with the name as the protocol `to` would spell it. */
void option_begin_offer(FILE *out, Protocol to, const char *name, Protocol from);
void option_write_offer(FILE *out, Protocol to, const EngineOption *offer, Protocol from);
void option_write_setting(FILE *out, Protocol protocol, const EngineOption *setting);

/* Options that own their text, in the order in which they were last put. Starts zeroed. */
typedef struct {
    EngineOption *options;
    size_t count;
} OptionList;

const EngineOption *option_list_find(const OptionList *list, const char *name);

/* Replaces any option of that name. False if memory is short, or the list absurdly long. */
bool option_list_put(OptionList *list, const EngineOption *option);
void option_list_clear(OptionList *list);

#endif
