#include "apps/common/language/reason.h"
#include "apps/common/language/say.h"
#include "board/board.h"
#include "tests/support/cmocka.h"

#include <inttypes.h>
#include <string.h>

static void messages_are_worded_in_either_language(void **state) {
    (void)state;
    const struct {
        const Message *message;
        const char *english, *chinese;
    } rows[] = {
        {MESSAGE("the kings face each other on file %s", AS_FILE(RED, 3)),
         "the kings face each other on file d", "将帅在六路照面"},
        {MESSAGE("%s %s on %s: %s", AS_SIDE(RED), AS_PIECE(piece_of(RED, ELEPHANT)),
                 AS_POINT(RED, 0), AS_WORD("not an elephant point")),
         "red elephant on a0: not an elephant point", "红方相在九路一线：这不是相（象）位"},
        {MESSAGE("%s %s on %s: %s", AS_SIDE(BLACK), AS_PIECE(piece_of(BLACK, ELEPHANT)),
                 AS_POINT(BLACK, 0), AS_WORD("not an elephant point")),
         "black elephant on a0: not an elephant point", "黑方象在1路10线：这不是相（象）位"},
        {MESSAGE("material \"%s\": %s", "KvKPPPPPP",
                 MESSAGE("%s has %d %s: a side has at most %d", AS_WORD("Black"), 6,
                         AS_WORD("soldiers"), 5)),
         "material \"KvKPPPPPP\": Black has 6 soldiers: a side has at most 5",
         "子力“KvKPPPPPP”：黑方有 6 个兵（卒）：每方最多 5 个"},
        {MESSAGE("move %d of the list: %s", 3,
                 MESSAGE("%s: %s is to move, and that is a %s %s", "e9e8", AS_SIDE(RED),
                         AS_SIDE(BLACK), AS_PIECE(piece_of(BLACK, KING)))),
         "move 3 of the list: e9e8: red is to move, and that is a black king",
         "第 3 步：“e9e8”：该红方走，而这是黑方的将"},
        {MESSAGE("line %zu of %s is not a material, three digests and two distances", (size_t)7,
                 "my list"),
         "line 7 of my list is not a material, three digests and two distances",
         "“my list”第 7 行应为子力、三个摘要和两个步数"},
        /* The user's own text stays, though the catalogue has "draw" and "%s table". */
        {MESSAGE("unknown command '%s'", "draw"), "unknown command 'draw'", "没有“draw”这个命令"},
        {MESSAGE("cannot open %s: %s", "my table", AS_WORD("Permission denied")),
         "cannot open my table: Permission denied", "无法打开“my table”：没有权限"},
        {MESSAGE("cannot open %s: %s", "100%s{e}", AS_WORD("Odd failure")),
         "cannot open 100%s{e}: Odd failure", "无法打开“100%s{e}”：Odd failure"},
        {MESSAGE("cannot open %s: %s", "a: b", AS_WORD("Permission denied")),
         "cannot open a: b: Permission denied", "无法打开“a: b”：没有权限"},
        {MESSAGE("this comment has no closing }"), "this comment has no closing }",
         "此注释缺少结尾的“}”"},
        {MESSAGE("something unheard-of"), "something unheard-of", "something unheard-of"},
        {MESSAGE("%ld%% %c %02x %.2s %" PRIu64, -5L, 'q', 10, "abc", UINT64_MAX),
         "-5% q 0a ab 18446744073709551615", "-5% q 0a ab 18446744073709551615"},
        {&(Message){0}, "", ""},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        assert_string_equal(message_in_english(rows[i].message, (char[ENGLISH_SIZE]){0}),
                            rows[i].english);
        assert_string_equal(reason_in_chinese(rows[i].message, (char[REASON_SIZE]){0}),
                            rows[i].chinese);
    }
}

static void a_fault_keeps_what_fits(void **state) {
    (void)state;
    char path[2 * ENGLISH_SIZE] = "";
    memset(path, 'x', sizeof path - 1);
    Fault fault;
    errno = ENAMETOOLONG;
    fault_record_errno(&fault, "cannot open %s: %s", path);
    memset(path, 'y', sizeof path - 1);
    assert_int_equal(strspn(FAULT_TEXT(&fault) + strlen("cannot open "), "x"),
                     ENGLISH_SIZE - sizeof "cannot open ");
    assert_non_null(strstr(reason_in_chinese(&fault.message, (char[REASON_SIZE]){0}),
                           in_chinese("File name too long")));

    for (int move = 1; move <= MOST_PARTS; move++) {
        fault_record(&fault, FAULT_INPUT, "move %d: %s", move, &fault.message);
        fault_record(&fault, FAULT_INPUT, "%s: %s", path, &fault.message);
        assert_int_equal(strspn(FAULT_TEXT(&fault), "y"), ENGLISH_SIZE - 1);
        assert_non_null(
            strstr(reason_in_chinese(&fault.message, (char[REASON_SIZE]){0}), "y”：第 "));
    }
}

static void formats_are_translated_and_padded_by_columns(void **state) {
    (void)state;
    language_set(CHINESE);
    assert_string_equal(SAID("%s of %s passed.\n", "1", "2"), "共 2，1 个通过。\n");
    assert_string_equal(SAID("%-6s|%6s|%3d%%", "红胜", "和", 5), "红胜  |    和|  5%");
    char text[8] = "红";
    assert_string_equal(say_into(text, sizeof text, "%s%s", text, "方胜"), "红方");
    language_set(ENGLISH);
    assert_string_equal(SAID("%s of %s passed.\n", "1", "2"), "1 of 2 passed.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_are_worded_in_either_language),
        cmocka_unit_test(a_fault_keeps_what_fits),
        cmocka_unit_test(formats_are_translated_and_padded_by_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
