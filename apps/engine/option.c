#include "apps/engine/option.h"

#include "board/notation/unicode.h"
#include "platform/amounts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 1024 };

EngineOption option_read_offer(const char *text, Protocol protocol) {
    EngineOption offer;
    if (protocol == PROTOCOL_UCI)
        take_keyword(&text, "name");
    take_name(&text, "type", offer.name);
    offer.text = skip_spaces(text);
    return offer;
}

/* Some interfaces use UCI's form under UCCI too. */
EngineOption option_read_setting(const char *text, Protocol protocol) {
    EngineOption setting;
    if (take_keyword(&text, "name") || protocol == PROTOCOL_UCI)
        take_name(&text, "value", setting.name);
    else
        take_word(&text, setting.name);
    text = skip_spaces(text);
    setting.text = strcmp(text, EMPTY_STRING) == 0 ? "" : text;
    return setting;
}

/* ElephantEye and its interfaces write `on` and `off`. */
bool option_read_check(const char *text, bool *on) {
    bool yes = text_matches(text, "true") || text_matches(text, "on");
    if (!yes && !text_matches(text, "false") && !text_matches(text, "off"))
        return false;
    *on = yes;
    return true;
}

bool option_read_spin(const char *text, int least, int most, int *value) {
    int64_t number = 0;
    if (!take_number(&text, &number) || *text || number < least || number > most)
        return false;
    *value = (int)number;
    return true;
}

/* UCCI's names are one word in lower case. */
static const char *ucci_name(const char *name, char spelt[WORD_SIZE]) {
    size_t length = 0;
    for (; name[length] && length < WORD_SIZE - 1; length++)
        spelt[length] = (char)(name[length] == ' ' ? '_' : tolower((unsigned char)name[length]));
    spelt[length] = '\0';
    return strcmp(spelt, "hash") == 0 ? "hashsize" : spelt;
}

bool option_names_match(const char *a, const char *b) {
    char spelt_a[WORD_SIZE];
    char spelt_b[WORD_SIZE];
    return strcmp(ucci_name(a, spelt_a), ucci_name(b, spelt_b)) == 0;
}

const char *option_string_default(const EngineOption *offer) {
    const char *text = offer->text;
    if (!take_keyword(&text, "string"))
        return NULL;
    return take_keyword(&text, "default") ? skip_spaces(text) : "";
}

/* TCHESS sends every default back, cut at a space or where a keyword stands even within a word, as
 * in /home/username. */
bool option_is_cut_default(const char *value, const char *whole) {
    static const char *const cuts[] = {" ", "name", "type", "default"};
    size_t length = strlen(value);
    if (strncmp(value, whole, length) != 0)
        return false;
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++)
        if (strncmp(whole + length, cuts[i], strlen(cuts[i])) == 0)
            return true;
    return false;
}

static const char *uci_name(const char *name) {
    static const char *const known_to_interfaces[] = {"Hash", "Threads"};
    for (size_t i = 0; i < sizeof known_to_interfaces / sizeof *known_to_interfaces; i++)
        if (option_names_match(name, known_to_interfaces[i]))
            return known_to_interfaces[i];
    return name;
}

void option_begin_offer(FILE *out, Protocol to, const char *name, Protocol from) {
    char spelt[WORD_SIZE];
    if (to != from)
        name = to == PROTOCOL_UCI ? uci_name(name) : ucci_name(name, spelt);
    fprintf(out, "option %s%s type", to == PROTOCOL_UCI ? "name " : "", name);
}

/* UCI has no labels, and no `on` and `off`. */
static void write_ucci_offer_as_uci(FILE *out, const EngineOption *offer) {
    const char *text = offer->text;
    char type[WORD_SIZE];
    if (!take_word(&text, type) || strcmp(type, "label") == 0)
        return;
    option_begin_offer(out, PROTOCOL_UCI, offer->name, PROTOCOL_UCCI);
    const char *value = text;
    take_keyword(&value, "default");
    if (strcmp(type, "check") == 0) {
        bool on = take_keyword(&value, "on") || take_keyword(&value, "true");
        fprintf(out, " check default %s\n", on ? "true" : "false");
    } else {
        fprintf(out, " %s\n", offer->text);
    }
}

void option_write_offer(FILE *out, Protocol to, const EngineOption *offer, Protocol from) {
    const char *string = option_string_default(offer);
    /* TCHESS stops reading at a default that is nothing. */
    bool empty = string && !*string;
    if (!empty && to == PROTOCOL_UCI && from == PROTOCOL_UCCI) {
        write_ucci_offer_as_uci(out, offer);
        return;
    }
    option_begin_offer(out, to, offer->name, from);
    fprintf(out, " %s\n", empty ? "string default " EMPTY_STRING : offer->text);
}

void option_write_setting(FILE *out, Protocol protocol, const EngineOption *setting) {
    bool uci = protocol == PROTOCOL_UCI;
    fprintf(out, "setoption %s%s", uci ? "name " : "", setting->name);
    if (*setting->text)
        fprintf(out, " %s%s", uci ? "value " : "", setting->text);
    fputc('\n', out);
}

const EngineOption *option_list_find(const OptionList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (option_names_match(list->options[i].name, name))
            return &list->options[i];
    return NULL;
}

static void remove_option(OptionList *list, const char *name) {
    const EngineOption *found = option_list_find(list, name);
    if (!found)
        return;
    size_t place = (size_t)(found - list->options);
    free((char *)found->text);
    list->count--;
    memmove(&list->options[place], &list->options[place + 1],
            (list->count - place) * sizeof *found);
}

bool option_list_put(OptionList *list, const EngineOption *option) {
    remove_option(list, option->name);
    if (list->count == MAX_OPTIONS || !MAKE_ROOM(list->options, list->count))
        return false;
    list->options[list->count] = *option;
    list->options[list->count].text = strdup(option->text);
    if (!list->options[list->count].text)
        return false;
    list->count++;
    return true;
}

void option_list_clear(OptionList *list) {
    for (size_t i = 0; i < list->count; i++)
        free((char *)list->options[i].text);
    free(list->options);
    *list = (OptionList){0};
}
