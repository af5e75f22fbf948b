#include "board/notation/unicode.h"

#include <ctype.h>
#include <string.h>

static bool within(Rune rune, Rune first, Rune last) {
    return rune >= first && rune <= last;
}

Rune rune_next(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    if (bytes[0] == 0)
        return 0;
    ++*text;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (!within(bytes[0], 0xC2, 0xF4))
        return RUNE_INVALID;

    static const Rune least[] = {0, 0x80, 0x800, 0x10000};
    int more = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    Rune rune = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return RUNE_INVALID;
        rune = rune << 6 | (bytes[i] & 0x3FU);
    }
    if (!within(rune, least[more], 0x10FFFF) || within(rune, 0xD800, 0xDFFF))
        return RUNE_INVALID;
    *text += more;
    return rune;
}

char *rune_write(Rune rune, char text[RUNE_TEXT_SIZE]) {
    static const Rune lead[] = {0, 0xC0, 0xE0, 0xF0};
    int more = rune >= 0x10000 ? 3 : rune >= 0x800 ? 2 : rune >= 0x80 ? 1 : 0;
    text[more + 1] = '\0';
    for (int i = more; i > 0; i--, rune >>= 6)
        text[i] = (char)(0x80 | (rune & 0x3F));
    text[0] = (char)(lead[more] | rune);
    return text;
}

int rune_index(const char *set, Rune rune) {
    if (rune == 0)
        return -1;
    /* In UTF-8 no character's bytes occur within another's. */
    const char *found = rune < 0x80 ? strchr(set, (int)rune)
                                    : strstr(set, rune_write(rune, (char[RUNE_TEXT_SIZE]){0}));
    if (!found)
        return -1;
    int index = 0;
    for (; set < found; index++)
        rune_next(&set);
    return index;
}

/* Includes the marks that break a line or turn its direction round. */
static bool is_control(Rune rune) {
    return rune < ' ' || within(rune, 0x7F, 0x9F) || within(rune, 0x200E, 0x200F) ||
           within(rune, 0x2028, 0x202E) || within(rune, 0x2066, 0x2069);
}

static bool is_space(Rune rune) {
    return rune == ' ' || within(rune, '\t', '\r') || rune == 0xA0 ||
           within(rune, 0x2000, 0x200A) || rune == 0x202F || rune == 0x3000;
}

char *text_safe(const char *text, char *safe, size_t size) {
    static const char cut_mark[] = "...";
    size_t length = 0;
    size_t cut = 0; /* the last break between characters that leaves room for the mark */
    while (*text) {
        const char *start = text;
        Rune rune = rune_next(&text);
        size_t bytes = (size_t)(text - start);
        if (rune == RUNE_INVALID || is_control(rune)) {
            start = is_space(rune) ? " " : "?";
            bytes = 1;
        }
        if (length + bytes >= size) {
            memcpy(safe + cut, cut_mark, sizeof cut_mark);
            return safe;
        }
        memmove(safe + length, start, bytes);
        length += bytes;
        if (length + sizeof cut_mark <= size)
            cut = length;
    }
    safe[length] = '\0';
    return safe;
}

Rune rune_plain(Rune rune) {
    if (is_space(rune))
        return ' ';
    if (within(rune, 0xFF01, 0xFF5E))
        return rune - 0xFF01 + '!';
    if (within(rune, 0x2010, 0x2015) || rune == 0x2212)
        return '-';
    if (within(rune, 0x201C, 0x201D))
        return '"';
    return rune;
}

Rune rune_simplified(Rune rune) {
    const char *simple =
        "对单双两胜难红负则着败错软坏误应随过骑占残无结标题开称线变后图并还这优势为杀连绝将宽";
    const char *traditional =
        "對單雙兩勝難紅負則著敗錯軟壞誤應隨過騎佔殘無結標題開稱線變後圖並還這優勢為殺連絕將寬";
    while (rune >= 0x80 && *traditional) {
        Rune form = rune_next(&simple);
        if (rune_next(&traditional) == rune)
            return form;
    }
    return rune;
}

char *text_tidy(char *text) {
    char *end = text;
    bool space_due = false;
    for (const char *next = text; *next;) {
        const char *start = next;
        Rune rune = rune_plain(rune_next(&next));
        if (rune == 0xFEFF || rune == 0x200B)
            continue;
        if (rune == ' ') {
            space_due = end > text;
            continue;
        }
        if (space_due)
            *end++ = ' ';
        space_due = false;
        if (rune < 0x80)
            *end++ = (char)rune;
        else
            while (start < next)
                *end++ = *start++;
    }
    *end = '\0';
    return text;
}

char *text_compact(char *text) {
    char *end = text;
    for (const char *next = text_tidy(text); *next; next++)
        if (*next != ' ')
            *end++ = *next;
    *end = '\0';
    return text;
}

char *text_cut(char **rest, char separator) {
    char *part = *rest;
    *rest = strchr(part, separator);
    if (*rest)
        *(*rest)++ = '\0';
    return part;
}

bool text_matches_for(const char *one, const char *other, size_t length) {
    for (size_t i = 0; i < length && (one[i] || other[i]); i++)
        if (tolower((unsigned char)one[i]) != tolower((unsigned char)other[i]))
            return false;
    return true;
}

int text_width(const char *text) {
    int width = 0;
    while (*text) {
        Rune rune = rune_next(&text);
        bool wide = within(rune, 0x2E80, 0xD7A3) || within(rune, 0xF900, 0xFAFF) ||
                    within(rune, 0xFF01, 0xFF60) || within(rune, 0x20000, 0x3FFFD);
        width += wide ? 2 : 1;
    }
    return width;
}

bool text_skip_any(const char **text, const char *words) {
    words += *words == ' ';
    for (size_t length; *words; words += length + 1) {
        length = strcspn(words, " ");
        if (strncmp(*text, words, length) == 0) {
            *text += length;
            return true;
        }
    }
    return false;
}
