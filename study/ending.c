#include "study/ending.h"

#include "board/notation/characters.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NAME_BYTES = 128 };

static const struct {
    const char *name;
    int advisors, elephants;
} guards[] = {{"士象全", 2, 2}, {"单缺士", 1, 2}, {"单缺象", 2, 1}, {"孤将", 0, 0}, {"光将", 0, 0}};

/* One form of each character, so that words can be matched. */
static Rune simplified(Rune rune) {
    const char *simple = "士象将将将vs";
    for (const char *other = "仕相將帅帥VS"; *other;) {
        Rune form = rune_next(&simple);
        if (rune_next(&other) == rune)
            return form;
    }
    return rune_simplified(rune);
}

static bool skip(const char **text, const char *word) {
    const char *rest = *text;
    while (*word)
        if (simplified(rune_next(&rest)) != rune_next(&word))
            return false;
    *text = rest;
    return true;
}

/* What stands between the sides. Books put their verdict there, as in 必胜 or 不能守和. */
static bool skip_separator(const char **text) {
    if (skip(text, "对") || skip(text, "vs") || skip(text, "v"))
        return true;
    const char *rest = *text;
    Rune rune;
    do
        rune = simplified(rune_next(&rest));
    while (rune_index("例必巧难守正官可不能", rune) >= 0);
    if (rune_index("胜和擒", rune) < 0)
        return false;
    *text = rest;
    return true;
}

static bool read_guards(const char **text, uint8_t counts[KINDS]) {
    for (size_t i = 0; i < sizeof guards / sizeof *guards; i++)
        if (skip(text, guards[i].name)) {
            counts[ADVISOR] += (uint8_t)guards[i].advisors;
            counts[ELEPHANT] += (uint8_t)guards[i].elephants;
            return true;
        }
    return false;
}

/* 0 if the text starts with no count. */
static int read_count(const char **text) {
    if (skip(text, "单"))
        return 1;
    if (skip(text, "双") || skip(text, "两"))
        return 2;
    const char *rest = *text;
    Rune rune = rune_next(&rest);
    int count = rune >= '1' && rune <= '9' ? (int)(rune - '0') : character_number(rune);
    if (count != 0)
        *text = rest;
    return count;
}

/* Reads as in 高兵, or 高低兵 for two soldiers, and returns how many heights it named. */
static int read_heights(const char **text, int named[HEIGHTS]) {
    for (int total = 0;; total++)
        if (skip(text, "高"))
            named[HEIGHT_HIGH]++;
        else if (skip(text, "低"))
            named[HEIGHT_LOW]++;
        else if (skip(text, "底") || skip(text, "老"))
            named[HEIGHT_BOTTOM]++;
        else if (skip(text, "未过河"))
            named[HEIGHT_HOME]++;
        else if (skip(text, "骑河"))
            named[HEIGHT_BANK]++;
        else if (skip(text, "过河"))
            named[HEIGHT_ACROSS]++;
        else
            return total;
}

/* Reads a piece with its count and height, such as 双低兵. */
static bool read_pieces(const char **text, Side side, Ending *ending, Fault *fault) {
    const char *start = *text;
    int count = read_count(text);
    int named[HEIGHTS] = {0};
    int heights = read_heights(text, named);
    Kind kind = KING;
    if (!character_kind(rune_next(text), &kind))
        return FAIL(fault, FAULT_INPUT, "\"%s\" does not start with a piece", QUOTED(start));
    if (heights > 0 && kind != SOLDIER)
        return FAIL(fault, FAULT_INPUT, "only soldiers have a height, such as 高, 低 or 过河");
    if (heights > 1 && count != 0 && count != heights)
        return FAIL(fault, FAULT_INPUT, "it does not say how many soldiers are at each height");
    if (count == 2 && kind == ADVISOR && skip(&(const char *){*text}, "象"))
        return FAIL(fault, FAULT_INPUT, "双士象 is ambiguous: write 士象全 or 单缺象");

    int each = heights > 1 || count == 0 ? 1 : count;
    int total = ending->material.count[side][kind] + (heights > 1 ? heights : each);
    ending->material.count[side][kind] = (uint8_t)total;
    for (int height = 0; height < HEIGHTS; height++)
        ending->soldiers[side][height] += (uint8_t)(named[height] * each);
    /* In 车炮占中 it is the rook that holds the middle file. */
    if (skip(text, "占中"))
        ending->in_centre[side] = piece_of(side, ending->material.count[side][ROOK] ? ROOK : kind);
    return true;
}

static bool read_chinese(const char *text, Ending *ending, Fault *fault) {
    Side side = RED;
    const char *side_start = text;
    while (*text) {
        const char *start = text;
        if (skip_separator(&text)) {
            if (side == BLACK || start == side_start)
                return FAIL(fault, FAULT_INPUT, "name two sides, as in 车对士象全");
            side = BLACK;
            side_start = text;
            continue;
        }
        if (start != side_start)
            skip(&text, "有");
        if (!read_guards(&text, ending->material.count[side]) &&
            !read_pieces(&text, side, ending, fault))
            return false;
    }
    if (side == RED || text == side_start)
        return FAIL(fault, FAULT_INPUT, "name two sides, as in 车对士象全 or 马对单将");
    for (side = RED; side <= BLACK; side++)
        if (ending->material.count[side][KING] == 0)
            ending->material.count[side][KING] = 1;
    return material_is_legal(&ending->material, fault);
}

static const char *after_number(const char *text) {
    for (const char *next = text;
         rune_index("0123456789〇零一二三四五六七八九十百千", rune_next(&next)) >= 0;)
        text = next;
    return text;
}

/* Steps past the number of a heading, as in "12." or "第43局:", with any chapter before it. */
static const char *after_heading_number(const char *text) {
    const char *ordinal = strstr(text, "第");
    const char *digits = ordinal ? ordinal + strlen("第") : text;
    if (!ordinal && !skip(&digits, "例") && !skip(&digits, "图"))
        digits += *digits == '(';
    const char *rest = after_number(digits);
    const char *next = rest;
    bool marked = rune_index(ordinal ? "局例题图节" : ".、):", simplified(rune_next(&next))) >= 0;
    if (rest == digits)
        return text;
    if (!marked) /* in 12一车对单士, the 一 counts rooks */
        return isdigit((unsigned char)*digits) ? digits + strspn(digits, "0123456789") : text;
    rest = next;
    return rune_index(".、:,", rune_next(&next)) >= 0 ? next : rest;
}

/* Cuts off what books put in brackets after a heading: its number in a series, or a verdict. */
static void cut_brackets(char *text) {
    for (char *open; (open = strrchr(text, '('));) {
        const char *rest = after_number(open + 1);
        while (rune_index("红黑方先例必巧正官难胜和负",
                          simplified(rune_next(&(const char *){rest}))) >= 0)
            rune_next(&rest);
        if (strcmp(rest, ")") != 0)
            return;
        *open = '\0';
    }
}

static bool is_series_number(const char *text) {
    while (text_skip_any(&text, "- _ # . : , 之 其 第 例 图 圖 局 变 變 ")) {
    }
    const char *rest = text;
    Rune first = rune_next(&rest);
    if (first < 0x2460 || first > 0x249B) /* as is ① */
        rest = after_number(text);
    if (rest == text)
        return false;
    text_skip_any(&rest, "局 例 题 題 图 圖 式 型 a b c A B C ");
    return *rest == '\0';
}

/* Cuts off a number that follows a heading, as in 马胜双士03 or 马胜双士之二. */
static void cut_series_number(char *text) {
    for (const char *next = text; rune_next(&next);)
        if (is_series_number(next))
            text[next - text] = '\0';
}

/* As in 2兵对单士, but not 2.兵对单士 or 2 兵对单士. */
static bool starts_with_count(const char *text) {
    char first[MAX_NAME_BYTES];
    const char *rest = text_tidy(memcpy(first, text, strlen(text) + 1)) + 1;
    int count = first[0] - '0';
    Kind kind;
    if (count < 2 || count > kind_limit(SOLDIER))
        return false;
    read_heights(&rest, (int[HEIGHTS]){0});
    return character_kind(rune_next(&rest), &kind) && count <= kind_limit(kind);
}

static bool read_heading(char *name, bool counted, Ending *ending, Fault *fault) {
    cut_brackets(name);
    cut_series_number(name);
    cut_brackets(name);
    if (counted && !strpbrk(name + 1, "12345"))
        return FAIL(fault, FAULT_INPUT,
                    "its first figure may count pieces or number a heading: write 双兵 or 2.兵");
    return read_chinese(counted ? name : after_heading_number(name), ending, fault);
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}

static bool has_piece_character(const char *text) {
    Kind kind;
    while (*text)
        if (character_kind(rune_next(&text), &kind))
            return true;
    return false;
}

bool ending_read(const char *text, Ending *ending, Fault *fault) {
    *ending = (Ending){0};
    char name[MAX_NAME_BYTES];
    if (strlen(text) >= sizeof name)
        return FAIL(fault, FAULT_INPUT, "\"%s\" is too long for a material", QUOTED(text));
    memcpy(name, text, strlen(text) + 1);
    text_compact(name);

    Fault cause;
    char heading[MAX_NAME_BYTES];
    memcpy(heading, name, sizeof heading);
    if (!is_ascii(name) && !has_piece_character(name))
        return FAIL(fault, FAULT_INPUT,
                    "\"%s\" is no material: name each side's pieces, as in KRvKAABB or 车对士象全",
                    QUOTED(name));
    bool read = is_ascii(name) ? material_read(name, &ending->material, &cause)
                               : read_heading(heading, starts_with_count(text), ending, &cause);
    return read || FAIL(fault, cause.kind, "material \"%s\": %s", QUOTED(name), &cause.message);
}

bool ending_read_material(const char *text, Material *material, Fault *fault) {
    Ending ending;
    if (!ending_read(text, &ending, fault))
        return false;
    *material = ending.material;
    return true;
}

bool fault_missing_table(const Fault *fault, Material *material) {
    return fault->kind == FAULT_MISSING && material_read(fault->table, material, NULL);
}
