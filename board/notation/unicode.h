/* UTF-8 from outside: reading it, and making it safe to show. */
#ifndef BOARD_NOTATION_UNICODE_H
#define BOARD_NOTATION_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Rune; /* a Unicode code point */

enum { RUNE_INVALID = 0xFFFD, RUNE_TEXT_SIZE = 5, QUOTE_SIZE = 64 };

/* Reads a character and steps past it. A byte that is no UTF-8 reads as RUNE_INVALID. At the end
 * of the string it returns 0 and stays there. */
Rune rune_next(const char **text);

/* Writes a character, and returns `text`. */
char *rune_write(Rune rune, char text[RUNE_TEXT_SIZE]);

/* The place of a character among those of `set`, or -1. */
int rune_index(const char *set, Rune rune);

/* The ASCII that an input method or a word processor made this character of, or else itself. */
Rune rune_plain(Rune rune);

/* The simplified form of a character that verdicts and headings use, or else itself. */
Rune rune_simplified(Rune rune);

/* Copies text as valid UTF-8 with no control character, fit for a terminal or for JSON. What does
 * not fit in `size`, which is at least 4, gives way to "...". Returns `safe`, which may be `text`
 * itself. */
char *text_safe(const char *text, char *safe, size_t size);

/* The same, cut to a length that suits an error message. */
#define QUOTED(text) text_safe(text, (char[QUOTE_SIZE]){0}, QUOTE_SIZE)

/* Turns full-width characters into ASCII and each run of spaces of any kind into one, and drops
 * BOMs and the spaces at either end. It works in place, and returns `text`. */
char *text_tidy(char *text);

/* The same, and drops the spaces within it too. */
char *text_compact(char *text);

/* Ends `*rest` at its first `separator`, steps past that or to NULL, and returns the part before.
 */
char *text_cut(char **rest, char separator);

/* Steps past the first of the words that the text starts with. Each has a space after it, and
 * the first may have one before it. */
bool text_skip_any(const char **text, const char *words);

/* These take ASCII letters in either case. The first compares at most `length` bytes. */
bool text_matches_for(const char *one, const char *other, size_t length);

static inline bool text_matches(const char *one, const char *other) {
    return text_matches_for(one, other, SIZE_MAX);
}

/* The columns that text takes on a terminal, where Chinese characters take two. */
int text_width(const char *text);

#endif
