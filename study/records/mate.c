#include "study/records/mate.h"

#include "board/notation/characters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FIGURES = 3 };

static int read_figures(const char **text) {
    size_t length = strspn(*text, "0123456789");
    int number = length > 0 && length <= MAX_FIGURES ? (int)strtol(*text, NULL, 10) : 0;
    *text += length;
    return number;
}

static int read_numeral(const char **text) {
    const char *rest = *text;
    Rune rune = rune_next(&rest);
    int number = rune_index("两", rune) >= 0 ? 2 : character_number(rune);
    if (number > 0)
        *text = rest;
    return number;
}

static int read_chinese_number(const char **text) {
    if (isdigit((unsigned char)**text))
        return read_figures(text);
    int number = read_numeral(text);
    if (!text_skip_any(text, "十 "))
        return number;
    return 10 * (number > 0 ? number : 1) + read_numeral(text);
}

static int read_english_number(const char **text) {
    static const char *const names[] = {"one ", "two ",   "three ", "four ", "five ",
                                        "six ", "seven ", "eight ", "nine ", "ten "};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (text_skip_any(text, names[i]))
            return (int)i + 1;
    return read_figures(text);
}

static int read_chinese(const char **text, Side *side) {
    for (int i = 0; i < 2; i++) { /* as in 黑先红三步杀 */
        *side = text_skip_any(text, "红 ") ? RED : text_skip_any(text, "黑 ") ? BLACK : *side;
        text_skip_any(text, "方 棋 ");
        text_skip_any(text, "先行 先走 先 ");
    }
    int moves = read_chinese_number(text);
    if (!text_skip_any(text, "步 着 回合 "))
        return 0;
    text_skip_any(text, "连将 连照 连 绝 成 必 妙 巧 取 ");
    if (!text_skip_any(text, "杀 将死 胜 "))
        return 0;
    text_skip_any(text, "棋 局 法 ");
    Kind kind; /* 三步杀士 wins an advisor */
    return character_kind(rune_next(&(const char *){*text}), &kind) && kind != KING ? 0 : moves;
}

static bool skip_word(const char **text, const char *words) {
    bool found = text_skip_any(text, words);
    *text += found ? strspn(*text, " -_") : 0;
    return found;
}

static int read_english(const char **text, Side *side) {
    *side = skip_word(text, " red white ") ? RED : skip_word(text, "black ") ? BLACK : *side;
    while (skip_word(text, " to moves move plays play and ")) {
    }
    if (!skip_word(text, " checkmates checkmate mates mate ") || !skip_word(text, "in "))
        return 0;
    int moves = read_english_number(text);
    if (isalpha((unsigned char)**text) || (**text == '-' && isdigit((unsigned char)(*text)[1])))
        return 0;
    *text += strspn(*text, " ");
    if (skip_word(text, " plies ply half "))
        return (moves + 1) / 2;
    skip_word(text, " moves move ");
    return moves;
}

static BookClaim read_claim(const char **text, Side side) {
    int moves =
        isalpha((unsigned char)**text) ? read_english(text, &side) : read_chinese(text, &side);
    return (BookClaim){moves > 0 ? verdict_of(WIN, side) : VERDICT_NONE, moves};
}

BookClaim mate_read(const char *text, Side to_move) {
    BookClaim claim = read_claim(&text, to_move);
    return *text == '\0' ? claim : (BookClaim){0};
}

/* What comes before may make it a range (三至五步杀), an ordinal, or a margin (宽一步胜). */
static bool may_start(Rune earlier, Rune before, Rune first) {
    bool in_figures = first < 0x80 && isdigit((int)first);
    if (before < 0x80 && first < 0x80 && isalnum((int)before))
        return false;
    if (in_figures && rune_index("-~", before) >= 0 && earlier < 0x80 && isdigit((int)earlier))
        return false;
    return rune_index("一二两三四五六七八九十百步至到或第每宽退差慢快迟早", before) < 0;
}

BookClaim mate_find(const char *text, Side to_move) {
    static const char *const denials[] = {"no ",  "not ", "n't", "avoid", "miss", "threat", "不能",
                                          "不是", "并非", "无",  "能否",  "错过", "漏",     "解"};
    Rune earlier = 0;
    Rune before = 0;
    for (const char *next = text; *next;) {
        for (size_t i = 0; i < sizeof denials / sizeof *denials; i++)
            if (strncmp(next, denials[i], strlen(denials[i])) == 0)
                return (BookClaim){0};
        BookClaim claim = read_claim(&(const char *){next}, to_move);
        Rune first = rune_next(&next);
        if (claim.mate_in > 0 && may_start(earlier, before, first))
            return claim;
        earlier = before;
        before = first;
    }
    return (BookClaim){0};
}
