#include "study/records/saved_page.h"

#include "study/records/lines.h"

#include <ctype.h>
#include <stdlib.h>

#define VARIABLE "DhtmlXQ_movelist"
#define BLOCK_END "[/DhtmlXQ]"
#define PIECES_TAG "[DhtmlXQ_binit]"
#define SPACES " \t\n"

/* A script's tag [0_1_0] becomes [DhtmlXQ_move_0_1_0], which is less than this many times as long.
 */
enum { TAG_GROWTH = 3 };

typedef struct {
    char *end;       /* of the copy */
    char *block_end; /* in the copy, of the last block, unless it has had its script */
    char *strings;   /* those of the script in hand, joined */
    char *moves;     /* as tags, until they have a block */
    size_t moves_length;
} Mending;

static bool starts_with(const char *text, const char *start) {
    return text_matches_for(text, start, strlen(start));
}

static void add_moves(Mending *page, const char *text, size_t length) {
    memcpy(page->moves + page->moves_length, text, length);
    page->moves_length += length;
}

static bool is_branch_name(const char *text) {
    size_t length = strspn(text, "0123456789_");
    return isdigit((unsigned char)*text) && length >= strlen("0_1_0") && text[length] == ']';
}

static void make_tags(Mending *page) {
    const char *text = page->strings;
    if (isdigit((unsigned char)*text))
        add_moves(page, "[" VARIABLE "]", strlen("[" VARIABLE "]"));
    for (; *text; text++) {
        add_moves(page, text, 1);
        bool opens_tag = *text == '[' || (*text == '/' && text > page->strings && text[-1] == '[');
        if (opens_tag && is_branch_name(text + 1))
            add_moves(page, "DhtmlXQ_move_", strlen("DhtmlXQ_move_"));
    }
}

static void place_moves(Mending *page, char *at) {
    memmove(at + page->moves_length, at, (size_t)(page->end - at));
    memcpy(at, page->moves, page->moves_length);
    page->end += page->moves_length;
    page->moves_length = 0;
    page->block_end = NULL;
}

/* Reads = 'one' + "another". Returns what follows, or NULL if the text is no such thing. */
static const char *read_strings(Mending *page, const char *text) {
    char *end = page->strings;
    const char *after = NULL;
    for (char sign = '='; *(text += strspn(text, SPACES)) == sign; sign = '+') {
        text += 1 + strspn(text + 1, SPACES);
        char quote = *text;
        if (quote != '\'' && quote != '"')
            break;
        for (text++; *text && *text != quote && *text != '\n'; text++) {
            text += text[0] == '\\' && (text[1] == '/' || text[1] == quote);
            *end++ = *text;
        }
        after = text += *text == quote;
    }
    *end = '\0';
    return after;
}

static void copy_line_ends(Mending *page, const char *text, const char *end) {
    for (; text < end; text++)
        if (*text == '\n')
            *page->end++ = '\n';
}

static const char *take_assignment(Mending *page, const char *text) {
    const char *after =
        starts_with(text, VARIABLE) ? read_strings(page, text + strlen(VARIABLE)) : NULL;
    if (!after)
        return NULL;
    make_tags(page);
    if (page->block_end && page->moves_length > 0)
        place_moves(page, page->block_end);
    copy_line_ends(page, text, after);
    return after;
}

/* Where the script or style that starts here ends, or NULL. One that holds a block is text. */
static const char *code_end(const char *text) {
    const char *name = starts_with(text, "<script") ? "script" : "style";
    if (!starts_with(++text, name))
        return NULL;
    for (; *text; text++) {
        if (starts_with(text, "</") && starts_with(text + 2, name))
            return text + strcspn(text, ">\n");
        bool starts_another = *text == '<' && starts_with(text + 1, name);
        if (starts_another ||
            (starts_with(text, PIECES_TAG) && isdigit((unsigned char)text[strlen(PIECES_TAG)])))
            return NULL;
    }
    return NULL;
}

static void mend(Mending *page, const char *text) {
    const char *code_ends = text;
    while (*text) {
        const char *after = take_assignment(page, text);
        if (after) {
            text = after;
            continue;
        }
        if (text >= code_ends && *text == '<' && code_end(text))
            code_ends = code_end(text);
        if (text >= code_ends && starts_with(text, BLOCK_END)) {
            page->block_end = page->end;
            if (page->moves_length > 0)
                place_moves(page, page->end);
        }
        if (text >= code_ends || *text == '\n')
            *page->end++ = *text;
        text++;
    }
    if (page->moves_length > 0) /* with no block of their own, they are one */
        place_moves(page, page->end);
    *page->end = '\0';
}

char *saved_page_mend(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(TAG_GROWTH * size);
    Mending page = {copy, .strings = malloc(size), .moves = malloc(TAG_GROWTH * size)};
    bool has_room = copy && page.strings && page.moves;
    if (has_room)
        mend(&page, text);
    else
        free(copy);
    free(page.strings);
    free(page.moves);
    return has_room ? copy : NULL;
}
