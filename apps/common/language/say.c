#include "apps/common/language/say.h"

#include "apps/common/language/catalogue.h"
#include "board/notation/unicode.h"
#include "platform/environment.h"
#include "platform/terminal.h"

#include <string.h>

static Language spoken = ENGLISH;

bool locale_is_utf8(void) {
    const char *locale = environment_value("LC_ALL");
    locale = locale ? locale : environment_value("LC_CTYPE");
    locale = locale ? locale : environment_value("LANG");
    if (!locale)
        return true;
    const char *dot = strchr(locale, '.');
    const char *charset = dot ? dot + 1 : locale;
    return text_matches_for(charset, "UTF-8", 5) || text_matches_for(charset, "utf8", 4);
}

Language default_language(void) {
    const char *name = user_language((char[LANGUAGE_SIZE]){0});
    bool chinese = strcmp(name, "zh") == 0 || strncmp(name, "zh_", 3) == 0;
    return chinese && is_terminal(stdout) && locale_is_utf8() ? CHINESE : ENGLISH;
}

void language_set(Language language) {
    spoken = language;
}

bool speaking_chinese(void) {
    return spoken == CHINESE;
}

const char *in_chinese(const char *english) {
    for (const Translation *entry = translations; entry->english; entry++)
        if (*entry->english == *english && strcmp(entry->english, english) == 0)
            return entry->chinese;
    return english;
}

const char *translated(const char *english) {
    return spoken == CHINESE ? in_chinese(english) : english;
}

/* Prints the format as far as `end`, and returns the length. */
PRINTF_LIKE(2, 0)
static size_t print_start(char text[SAYING_SIZE], const char *format, const char *end,
                          va_list arguments) {
    char start[SAYING_SIZE];
    snprintf(start, sizeof start, "%.*s", (int)(end - format), format);
    va_list copy;
    va_copy(copy, arguments);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* the whole was checked, at its caller */
    vsnprintf(text, SAYING_SIZE, start, copy);
#pragma GCC diagnostic pop
    va_end(copy);
    return strlen(text);
}

/* printf reads the arguments by the English format, and each one's text is cut from its result. */
char *vsay_into(char *text, size_t size, const char *format, va_list arguments) {
    char english[SAYING_SIZE];
    if (spoken == ENGLISH) {
        vsnprintf(english, sizeof english, format, arguments);
        *text = '\0';
        text_append(text, size, (Excerpt){english, strlen(english)});
        return text;
    }
    Excerpt parts[MOST_ARGUMENTS + 1] = {0};
    for (Slot slot = {.end = format}; slot_next(&slot);) {
        size_t start = print_start(english, format, slot.start, arguments);
        size_t end = print_start(english, format, slot.end, arguments);
        parts[slot.argument] = (Excerpt){english + start, end - start};
    }
    return template_fill(translated(format), parts, text, size);
}

char *say_into(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsay_into(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void say(FILE *out, const char *format, ...) {
    char text[SAYING_SIZE];
    va_list arguments;
    va_start(arguments, format);
    fputs(vsay_into(text, sizeof text, format, arguments), out);
    va_end(arguments);
}
