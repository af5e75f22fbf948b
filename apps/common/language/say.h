/* Text for people, in their language. JSON and the protocols must not go through it. */
#ifndef APPS_COMMON_LANGUAGE_SAY_H
#define APPS_COMMON_LANGUAGE_SAY_H

#include "apps/common/language/template.h"
#include "platform/fault.h"

#include <stdarg.h>
#include <stdio.h>

typedef enum { ENGLISH, CHINESE } Language;
#define LANGUAGE_NAMES "en|zh"

/* With no locale set, as in a container, a terminal is taken to be UTF-8, as nearly all are. */
bool locale_is_utf8(void);

/* The user's, if standard output is a terminal that can show it. Scripts get English. */
Language default_language(void);

/* For the whole program, so not while other threads run. It starts as English. */
void language_set(Language language);
bool speaking_chinese(void);

/* What the catalogue has for this text, or else the text itself. */
const char *in_chinese(const char *english);

/* The same if Chinese is spoken, and else the text itself. */
const char *translated(const char *english);

/* A lone word, marked for the catalogue. */
#define WORD(english) translated(N_(english))

/* Like fprintf and snprintf, but the format is translated, and widths are in columns. `text` may be
 * one of the arguments, and is returned. */
void say(FILE *out, const char *format, ...) PRINTF_LIKE(2, 3);
char *say_into(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
char *vsay_into(char *text, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

/* For a format of columns alone, which needs no translation. */
#define print_aligned say

/* A short phrase, in a buffer that lasts to the end of the caller's block. */
enum { PHRASE_SIZE = 256 };
#define SAID(...) say_into((char[PHRASE_SIZE]){0}, PHRASE_SIZE, __VA_ARGS__)

#endif
