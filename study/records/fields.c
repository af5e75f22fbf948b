#include "study/records/fields.h"

#include "board/notation/notation.h"
#include "study/records/verdict.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* Each list has a space on either side of each name. Names are lower-case, with no spaces. */
static const char *const names[] = {
    [FIELD_TITLE] = " title 标题 棋局标题 对局标题 ",
    [FIELD_EVENT] = " event 赛事 赛事名称 比赛名称 ",
    [FIELD_RED] = " red 红方 红方姓名 红方名称 红方棋手 ",
    [FIELD_BLACK] = " black 黑方 黑方姓名 黑方名称 黑方棋手 ",
    [FIELD_RESULT] = " result 结果 对局结果 棋局结果 比赛结果 ",
    [FIELD_FEN] = " fen 开局fen串 fen串 初始局面 开始局面 ",
    [FIELD_FORM] = " format game variant setup ",
    [FIELD_OTHER] =
        (" date site time round author 日期 地点 分类 轮次 组别 台次 布局 开局 评论 作者 "
         "备注 来源 比赛日期 比赛地点 红方团体 黑方团体 "),
};

static bool name_field(const char *text, size_t length, HeaderField *field) {
    field->kind = FIELD_OTHER;
    snprintf(field->name, sizeof field->name, "%.*s", (int)length, text);
    char key[3 * QUOTE_SIZE + 3] = " ";
    char *end = key + 1;
    for (const char *next = field->name; *next;) {
        Rune rune = rune_simplified(rune_plain(rune_next(&next)));
        if (rune != ' ')
            end += strlen(rune_write(rune < 0x80 ? (Rune)tolower((int)rune) : rune, end));
    }
    memcpy(end, " ", 2);
    for (FieldKind kind = FIELD_TITLE; kind <= FIELD_OTHER; kind++)
        if (strstr(names[kind], key)) {
            field->kind = kind;
            return true;
        }
    return false;
}

static const char *after_letters(const char *text) {
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return text;
}

bool starts_with_tag(const char *text) {
    if (*text != '[')
        return false;
    const char *name = after_spaces(text + 1);
    const char *end = after_letters(name);
    return end > name && plain_peek(after_spaces(end)) == '"';
}

/* Few programs escape the quotes within a value, so it ends at the quote before the bracket. */
static const char *read_tag(const char *text, HeaderField *field) {
    const char *name = after_spaces(text + 1);
    const char *next = after_letters(name);
    name_field(name, (size_t)(next - name), field);
    next = after_spaces(next);
    rune_next(&next);
    char *end = field->value;
    field->is_whole = false;
    while (*next && *next != '\n' && !field->is_whole) {
        next += next[0] == '\\' && (next[1] == '"' || next[1] == '\\');
        const char *start = next;
        field->is_whole = rune_plain(rune_next(&next)) == '"' && *after_spaces(next) == ']';
        while (start < next && !field->is_whole)
            *end++ = *start++;
    }
    *end = '\0';
    return field->is_whole ? after_spaces(next) + 1 : next;
}

/* "标题: ...", as dpxq.com and others write it. */
static const char *value_after_colon(const char *text, HeaderField *field) {
    for (const char *next = text; *next && *next != '\n' && next < text + QUOTE_SIZE / 2;) {
        size_t length = (size_t)(next - text);
        if (rune_plain(rune_next(&next)) == ':')
            return name_field(text, length, field) ? next : NULL;
    }
    return NULL;
}

/* "RESULT  1-0", as in the WXF's format, which PlayOK writes. Capitals tell it from a title. */
static const char *value_after_capitals(const char *text, HeaderField *field) {
    size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_row = text[strcspn(text, "\t\n")] == '\t';
    return text[length] == ' ' && !is_row && name_field(text, length, field) ? text + length : NULL;
}

const char *field_read(const char *text, HeaderField *field) {
    field->is_tag = starts_with_tag(text);
    if (field->is_tag)
        return read_tag(text, field);
    const char *value = value_after_colon(text, field);
    bool in_capitals = !value;
    value = value ? value : value_after_capitals(text, field);
    if (!value)
        return NULL;
    line_rest(after_spaces(value), field->value);
    /* A row of a list may start "FEN:" too, or with a title that has a colon. */
    if (text_matches(field->name, "fen") ||
        (field->kind != FIELD_FEN && text_has_position(field->value)))
        return NULL;
    if (in_capitals)
        field->value[strcspn(field->value, ";")] = '\0'; /* a rating follows the name */
    text_tidy(field->value);
    field->is_whole = true;
    return value + strcspn(value, "\n");
}

bool line_opens_record(const char *text) {
    HeaderField field;
    text = after_spaces(text);
    return field_read(text, &field) || text_has_position(line_rest(text, field.value)) ||
           strstr(field.value, "[DhtmlXQ") || strstr(field.value, "[DHJHtmlXQ");
}

/* A run of the characters that a FEN has. */
typedef struct {
    int slashes;
    int ranks; /* the words that are about as wide as the board */
    int width; /* of the word in hand */
    bool king;
} FenRun;

/* Dates and scores have slashes too, but few of their numbers add up to a rank. */
static bool is_placement(const FenRun *run) {
    if (run->king)
        return run->slashes >= 2 && run->ranks >= 2;
    return run->slashes >= 4 && 2 * run->ranks > run->slashes + 1;
}

bool text_has_position(const char *text) {
    if (strstr(text, "startpos"))
        return true;
    FenRun run = {0};
    for (Rune rune = ' '; rune;) {
        bool escaped = text_matches_for(text, "%2F", 3);
        rune = escaped ? '/' : rune_plain(rune_next(&text));
        text += escaped ? 3 : 0;
        if (rune > 0 && rune < 0x80 && strchr("krncpabhe123456789", tolower((int)rune))) {
            run.width += isdigit((int)rune) ? (int)rune - '0' : 1;
            run.king |= rune == 'k' || rune == 'K';
            continue;
        }
        run.ranks += abs(run.width - FILES) <= 1;
        run.width = 0;
        run.slashes += rune == '/';
        if (is_placement(&run))
            return true;
        if (rune != '/' && rune != ' ')
            run = (FenRun){0};
    }
    return false;
}

static bool is_fen_field(const char *word) {
    size_t length = strlen(word);
    while (length > 0 && strchr("\"]", word[length - 1]))
        length--;
    return (length == 1 && strchr("wrbWRB-", *word)) || strspn(word, "0123456789") == length ||
           strspn(word, "-") == length;
}

/* Taken for the start of a title, such a word would leave Red to move without a warning. */
static bool seems_a_side(const char *word) {
    return (isalpha((unsigned char)word[0]) && word[1] == '\0') || text_matches(word, "black");
}

size_t position_length(const char *text) {
    LineText word;
    int words_after = -1; /* the placement */
    bool in_moves = false;
    const char *next = text;
    for (size_t length; *next; next += length + strspn(next + length, " ")) {
        length = strcspn(next, " ");
        text_tidy(line_copy(next, length, word));
        in_moves |= text_matches(word, "moves");
        bool belongs = in_moves || is_fen_field(word) ||
                       (strchr(word, '/') && !notation_is_move(word + move_number_length(word))) ||
                       (words_after == 0 && seems_a_side(word) && !verdict_is_stated(next));
        if (words_after >= 0 && (!belongs || verdict_is_stated(word) || *word == '#'))
            break;
        if (strchr(word, '/') || text_has_position(word))
            words_after = 0;
        else if (words_after >= 0)
            words_after++;
    }
    return (size_t)(next - text);
}
