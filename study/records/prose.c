#include "study/records/prose.h"

#include "board/notation/characters.h"
#include "study/ending.h"
#include "study/records/mate.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { CLAUSE_SIZE = 256 };

/* Copies the text up to the next punctuation, in lower case, and steps past that. */
static bool take_clause(const char **text, const char *breaks, char clause[CLAUSE_SIZE]) {
    if (**text == '\0')
        return false;
    char *end = clause;
    while (**text) {
        Rune rune = rune_simplified(rune_plain(rune_next(text)));
        bool decimal_point = rune == '.' && isdigit((unsigned char)**text);
        if (rune_index(breaks, rune) >= 0 && !decimal_point)
            break;
        if (end + RUNE_TEXT_SIZE <= clause + CLAUSE_SIZE)
            end += strlen(rune_write(rune < 0x80 ? (Rune)tolower((int)rune) : rune, end));
    }
    *end = '\0';
    return true;
}

#define PUNCTUATION ",.;!?()[]{}<>\"。、【】《》〔〕…"

static bool has_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strstr(text, *words))
            return true;
    return false;
}

/* From such a word on, a comment speaks of moves that were not played. */
static bool supposes(const char *clause) {
    static const char *const words[] = {
        "如",     "若",     "倘",  "否则",      "不然",    "改走",   "应走",   "另有",  "也可",
        "可走",   "一旦",   "if ", "otherwise", "instead", "better", "else",   "would", "after ",
        "不能走", "不可走", "原",  "误",        "应改",    "宜走",   "正着是", NULL};
    return has_any(clause, words);
}

/* A clause that is a verdict and nothing else. One that names no side could speak of either. */
static Verdict plain_verdict(const char *clause) {
    Verdict verdict;
    bool bare;
    return verdict_read(clause, &verdict, &bare) && !bare ? verdict : VERDICT_NONE;
}

/* Chinese parts its clauses with spaces too, and English its words. */
static Verdict clause_verdict(const char *clause) {
    Verdict verdict = plain_verdict(clause);
    const char *space = strrchr(clause, ' ');
    if (verdict == VERDICT_NONE && space && (unsigned char)space[1] >= 0x80)
        verdict = plain_verdict(space + 1);
    const char *colon = strrchr(clause, ':');
    return verdict == VERDICT_NONE && colon ? plain_verdict(colon + 1) : verdict;
}

Verdict comment_verdict(const char *comment) {
    Verdict found = VERDICT_NONE;
    char clause[CLAUSE_SIZE];
    while (take_clause(&comment, PUNCTUATION, clause) && !supposes(clause)) {
        Verdict verdict = clause_verdict(text_tidy(clause));
        if (verdict != VERDICT_NONE && found != VERDICT_NONE && verdict != found)
            return VERDICT_NONE;
        if (verdict != VERDICT_NONE)
            found = verdict;
    }
    return found;
}

BookClaim first_comment_claim(const char *comment, const Board *start) {
    BookClaim claim = {comment_verdict(comment), 0};
    char clause[CLAUSE_SIZE];
    while (take_clause(&comment, PUNCTUATION ":", clause) && !supposes(clause)) {
        BookClaim mate = mate_read(text_tidy(clause), start->to_move);
        if (mate.mate_in > 0 && (claim.verdict == VERDICT_NONE || claim.verdict == mate.verdict))
            return mate;
    }
    return claim;
}

bool comment_marks_mistake(const char *comment) {
    static const char *const blame[] = {"劣着",    "败着",  "错着",  "失着", "软着", "漏着",
                                        "坏棋",    "错棋",  "劣招",  "败招", "错招", "软招",
                                        "失误",    "错误",  "走错",  "随手", "失策", "mistake",
                                        "blunder", "error", "wrong", NULL};
    static const char *const denials[] = {"如",  "若",   "不是", "并非", "避免",
                                          "if ", "not ", "no ",  NULL};
    const char *rest = comment;
    /* "? ?? ?" is what a wrong encoding has left of an indent, in many real books. */
    if (rune_plain(rune_next(&rest)) == '?' && strncmp(rest, " ?", 2) != 0)
        return true;
    char clause[CLAUSE_SIZE];
    return take_clause(&comment, PUNCTUATION, clause) && has_any(clause, blame) &&
           !has_any(clause, denials);
}

/* How many attackers a side of the name has more or fewer than a side of the board. */
static int mismatch(const Material *named, Side in_name, const Material *present, Side on_board) {
    int total = 0;
    for (Kind kind = ROOK; kind <= SOLDIER; kind++) {
        int difference = named->count[in_name][kind] - present->count[on_board][kind];
        total += difference < 0 ? -difference : difference;
    }
    return total;
}

static bool is_material_of(const Material *named, const Board *board) {
    Material present = material_of(board);
    Material swapped = material_swapped(&present);
    return material_equals(named, &present) || material_equals(named, &swapped);
}

/* In 马胜单士 the side named first wins. Books mostly give it Red, but not always. */
static Verdict first_named_wins(const Ending *ending, const Board *start) {
    Material present = material_of(start);
    const Material *named = &ending->material;
    int as_red = mismatch(named, RED, &present, RED) + mismatch(named, BLACK, &present, BLACK);
    int as_black = mismatch(named, RED, &present, BLACK) + mismatch(named, BLACK, &present, RED);
    if (as_red == as_black)
        return start->to_move == RED ? VERDICT_RED_WINS : VERDICT_NONE;
    return as_red < as_black ? VERDICT_RED_WINS : VERDICT_BLACK_WINS;
}

/* In 2兵胜单士 the figure may number the heading or count the soldiers. The board tells which. */
static bool read_ending(const char *clause, const Board *start, Ending *ending) {
    size_t figures = strspn(clause, "0123456789");
    if (figures == 1 && *clause != '0') {
        char counted[CLAUSE_SIZE + RUNE_TEXT_SIZE];
        snprintf(counted, sizeof counted, "%s%s", numeral_character(RED, *clause - '0'),
                 clause + 1);
        if (ending_read(counted, ending, NULL) && is_material_of(&ending->material, start))
            return true;
    }
    return ending_read(clause + figures, ending, NULL);
}

static Verdict heading_verdict(const char *clause, const Board *start) {
    static const char *const draws[] = {"难胜", "不胜", "不能胜", "例和", "必和",   "巧和", "守和",
                                        "正和", "官和", "先和",   "难擒", "不能擒", NULL};
    static const char *const doubts[] = {"难和", "不和", "不能和", "不能守和", "难守和", "能否",
                                         "胜和", "和胜", "胜负",   "还是",     NULL};
    if (has_any(clause, doubts))
        return VERDICT_NONE;
    if (has_any(clause, draws))
        return VERDICT_DRAW;
    Ending ending;
    if (!read_ending(clause, start, &ending))
        return VERDICT_NONE;
    if (strstr(clause, "胜") || strstr(clause, "擒"))
        return first_named_wins(&ending, start);
    return strstr(clause, "和") ? VERDICT_DRAW : VERDICT_NONE;
}

/* In a title, 1/2 and 1-1 are more often its number than a draw. */
static bool may_be_title_verdict(const char *clause) {
    Verdict verdict;
    return clause[strspn(clause, "0123456789-/:= ")] != '\0' || verdict_read_mark(clause, &verdict);
}

#define HEADING_BREAKS PUNCTUATION " :-_"

/* A verdict that stands apart comes before one that is part of a heading. */
static Verdict title_verdict(const char *title, const Board *start) {
    Verdict stated = VERDICT_NONE;
    Verdict implied = VERDICT_NONE;
    char clause[CLAUSE_SIZE];
    for (const char *rest = title; take_clause(&rest, PUNCTUATION, clause);)
        if (stated == VERDICT_NONE && may_be_title_verdict(text_tidy(clause)))
            stated = clause_verdict(clause);
    for (const char *rest = title; take_clause(&rest, HEADING_BREAKS, clause);) {
        Verdict verdict;
        bool bare;
        bool in_chinese = (unsigned char)clause[0] >= 0x80;
        if (stated == VERDICT_NONE && in_chinese && verdict_read(clause, &verdict, &bare) &&
            (!bare || start->to_move == RED))
            stated = verdict;
        if (implied == VERDICT_NONE)
            implied = heading_verdict(clause, start);
    }
    return stated != VERDICT_NONE ? stated : implied;
}

BookClaim title_claim(const char *title, const Board *start) {
    BookClaim claim = {title_verdict(title, start), 0};
    char clause[CLAUSE_SIZE];
    while (take_clause(&title, PUNCTUATION, clause)) {
        BookClaim mate = mate_find(clause, claim.verdict == VERDICT_RED_WINS     ? RED
                                           : claim.verdict == VERDICT_BLACK_WINS ? BLACK
                                                                                 : start->to_move);
        if (mate.mate_in > 0 && (claim.verdict == VERDICT_NONE || claim.verdict == mate.verdict))
            return mate;
    }
    return claim;
}

BookClaim cell_claim(const char *cell, const Board *start) {
    char clause[CLAUSE_SIZE];
    Ending ending;
    if (!take_clause(&cell, ".。!", clause) || *cell)
        return (BookClaim){0};
    if (read_ending(text_tidy(clause), start, &ending))
        return (BookClaim){heading_verdict(clause, start), 0};
    return mate_read(clause, start->to_move);
}

bool title_misnames(const char *title, const Board *start, Material *named) {
    bool found = false;
    char clause[CLAUSE_SIZE];
    while (take_clause(&title, HEADING_BREAKS, clause)) {
        Ending ending;
        if (!read_ending(clause, start, &ending))
            continue;
        if (is_material_of(&ending.material, start))
            return false;
        if (!found)
            *named = ending.material;
        found = true;
    }
    return found;
}
