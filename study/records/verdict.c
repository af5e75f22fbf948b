#include "study/records/verdict.h"

#include "board/notation/unicode.h"
#include "platform/fault.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_VERDICT_BYTES = 64, NO_SIDE = -1 };

/* Each list has a space on either side of each form. Forms are lower-case, with no spaces. */
static const struct {
    const char *forms;
    Verdict verdict;
    bool bare;
} spellings[] = {
    {"  * ? - 未知 unknown ", VERDICT_NONE, false},
    {" 1-0 1:0 2-0 2:0 redwins redwin redwon whitewins blackloses ", VERDICT_RED_WINS, false},
    {" 0-1 0:1 0-2 0:2 blackwins blackwin blackwon redloses ", VERDICT_BLACK_WINS, false},
    {" 1/2-1/2 1/2 ½-½ ½ 0.5-0.5 1-1 1:1 = draw drawn adraw ", VERDICT_DRAW, false},
    {" win won wins ", VERDICT_RED_WINS, true},
    {" loss lost loses ", VERDICT_BLACK_WINS, true},
};

static void skip_all(const char **text, const char *words) {
    while (text_skip_any(text, words)) {
    }
}

/* 红先胜, 黑先红胜 or 至此红方胜定: who moves first, of whom it speaks, and the outcome. */
static bool read_chinese(const char *text, Verdict *verdict, bool *bare) {
    skip_all(&text, "至此 则 故 最后 结果 双方 ");
    int subject = NO_SIDE;
    for (int i = 0; i < 2; i++) {
        subject = text_skip_any(&text, "红 ") ? RED : text_skip_any(&text, "黑 ") ? BLACK : subject;
        text_skip_any(&text, "方 棋 ");
        text_skip_any(&text, "先行 先走 先手 先 ");
    }
    skip_all(&text, "必 例 巧 妙 速 稳 可 亦 也 仍 已 即 均 终 正 官 守 形成 成 获 得 取 认 告 ");
    bool drawn = text_skip_any(&text, "和 难胜 不胜 不能胜 不能取胜 无法取胜 难以取胜 ");
    bool won = !drawn && text_skip_any(&text, "胜 ");
    if (!drawn && !won && !text_skip_any(&text, "负 败 输 "))
        return false;
    skip_all(&text, "定 局 棋 矣 了 ");
    if (*text)
        return false;
    *bare = !drawn && subject == NO_SIDE;
    *verdict = drawn ? VERDICT_DRAW : verdict_of(won ? WIN : LOSS, subject == BLACK ? BLACK : RED);
    return true;
}

/* Lower case and simplified, with no spaces or brackets, and no full stop at the end. */
static void make_plain(char *word) {
    char *end = word;
    for (const char *next = text_compact(word); *next;) {
        Rune rune = rune_simplified(rune_next(&next));
        char character[RUNE_TEXT_SIZE];
        rune_write(rune < 0x80 ? (Rune)tolower((int)rune) : rune, character);
        if (rune_index("()[]【】〔〕。_", rune) >= 0)
            continue;
        for (const char *byte = character; *byte && end < next; byte++)
            *end++ = *byte;
    }
    while (end > word + 1 && strchr(".!", end[-1]))
        end--;
    *end = '\0';
}

bool verdict_read(const char *text, Verdict *verdict, bool *bare) {
    char word[MAX_VERDICT_BYTES];
    if (strlen(text) >= sizeof word)
        return false;
    make_plain(memcpy(word, text, strlen(text) + 1));
    bool ignored;
    bare = bare ? bare : &ignored;
    char key[sizeof word + 2];
    snprintf(key, sizeof key, " %s ", word);
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (strstr(spellings[i].forms, key)) {
            *verdict = spellings[i].verdict;
            *bare = spellings[i].bare;
            return true;
        }
    return read_chinese(word, verdict, bare);
}

bool verdict_is_stated(const char *text) {
    Verdict verdict;
    return verdict_read(text, &verdict, NULL) && verdict != VERDICT_NONE;
}

bool verdict_read_mark(const char *text, Verdict *verdict) {
    for (Verdict each = VERDICT_NONE; each <= VERDICT_BLACK_WINS; each++)
        if (strcmp(text, verdict_mark(each)) == 0) {
            *verdict = each;
            return true;
        }
    return false;
}

Verdict verdict_of(Result result, Side to_move) {
    if (result == DRAW)
        return VERDICT_DRAW;
    return (result > DRAW) == (to_move == RED) ? VERDICT_RED_WINS : VERDICT_BLACK_WINS;
}

const char *verdict_mark(Verdict verdict) {
    static const char *const marks[] = {"*", "1-0", "1/2-1/2", "0-1"};
    return marks[verdict];
}

const char *verdict_words(Verdict verdict) {
    static const char *const words[] = {N_("unknown"), "a win for Red", "a draw",
                                        "a win for Black"};
    return words[verdict];
}
