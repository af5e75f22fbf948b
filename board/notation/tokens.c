#include "board/notation/tokens.h"

#include "board/notation/notation.h"
#include "board/notation/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MOVE_NUMBER = 100000, SHORT_MOVE_RUNES = 4, LONG_MOVE_RUNES = 5 };

/* A word in its plain form, with the place in the source of each character. */
typedef struct {
    char text[MOVE_WORD_SIZE];
    const char *sources[MOVE_WORD_SIZE];
} PlainWord;

static bool is_footnote(Rune rune) {
    return (rune >= 0x2460 && rune <= 0x249B) || (rune >= 0x2776 && rune <= 0x2793) ||
           (rune >= 0x3220 && rune <= 0x3229);
}

static Rune book_plain(Rune rune) {
    return rune < 0x80 ? rune_plain(rune) : rune_index("、…", rune) >= 0 ? '.' : rune_plain(rune);
}

/* Files in the WXF's format may mark a move's number, as in "!2." */
static bool marks_number(const char *text) {
    size_t marks = *text != '!' ? 0 : text[1] == '!' ? 2 : 1;
    size_t digits = marks > 0 ? strspn(text + marks, "0123456789") : 0;
    return digits > 0 && text[marks + digits] == '.' &&
           !isdigit((unsigned char)text[marks + digits + 1]);
}

const char *words_skip_gap(const char *text) {
    for (const char *next = text; *text != '\n'; text = next) {
        Rune rune = rune_plain(rune_next(&next));
        if (rune_index(" ,。、", rune) < 0 && !is_footnote(rune) && !marks_number(text))
            break;
    }
    return text;
}

static void copy_plain(const char *text, PlainWord *word) {
    size_t length = 0;
    for (const char *next = text; *text && length + RUNE_TEXT_SIZE <= MOVE_WORD_SIZE; text = next) {
        Rune rune = book_plain(rune_next(&next));
        if (length > 0 && (rune_index(" ,。{}();[$", rune) >= 0 || is_footnote(rune)))
            break;
        word->sources[length] = text;
        length += strlen(rune_write(rune, word->text + length));
    }
    word->text[length] = '\0';
    word->sources[length] = text;
}

/* The length of the move, with its marks, that a longer word starts with; or 0. */
static size_t leading_move(const char *word) {
    const char *end = word;
    for (int runes = 1; runes <= LONG_MOVE_RUNES && rune_next(&end); runes++) {
        char move[MOVE_WORD_SIZE] = "";
        size_t length = (size_t)(end - word);
        if (runes < SHORT_MOVE_RUNES || !notation_has_form(memcpy(move, word, length), SCRIPT_ANY))
            continue;
        const char *rest = end + strspn(end, "!?+#");
        bool in_ascii = length == (size_t)runes;
        if (!in_ascii || !isdigit((unsigned char)*rest))
            return (size_t)(rest - word);
    }
    return 0;
}

void words_take(const char **text, MoveWord *word) {
    PlainWord plain;
    copy_plain(*text, &plain);
    size_t start = move_number_length(plain.text);
    long number = start > 0 ? strtol(plain.text, NULL, 10) : 0;
    word->number = number < MAX_MOVE_NUMBER ? (int)number : 0;

    const char *rest = plain.text + start;
    size_t length = strlen(rest);
    size_t move = length > SHORT_MOVE_RUNES && !notation_is_move(rest) ? leading_move(rest) : 0;
    word->runs_on = move > 0 && rest[move] != '.';
    length = move > 0 ? move : length;
    memcpy(word->text, rest, length);
    word->text[length] = '\0';
    *text = plain.sources[start + length];
}

bool words_start_with_move(const char *text, bool any_script) {
    for (int words = 0; words < 3; words++) { /* as in "1. ... h9g7" */
        text = words_skip_gap(text);
        if (*text == '\0' || *text == '\n')
            break;
        MoveWord word;
        words_take(&text, &word);
        any_script |= word.number > 0;
        if (*word.text)
            return any_script ? notation_is_move(word.text)
                              : notation_has_form(word.text, SCRIPT_ANY);
    }
    return false;
}
