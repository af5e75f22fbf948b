/* Positions and materials as people type them, and text as it is echoed. */
#include "board/fen.h"
#include "board/notation/position.h"
#include "board/notation/unicode.h"
#include "study/ending.h"
#include "tests/support/cmocka.h"

#include <stdlib.h>
#include <string.h>

#define PLACEMENT "3ak4/9/9/9/9/4N4/9/9/9/5K3"

static void assert_position(const char *text, const char *fen) {
    Game game;
    Fault fault;
    if (!position_read(text, RANKS_FROM_0, &game, &fault))
        fail_msg("%s: %s", text, FAULT_TEXT(&fault));
    assert_string_equal(fen_write(&game.now, (char[FEN_SIZE]){0}), fen);
    game_free(&game);
}

static void reads_each_form_of_a_position(void **state) {
    (void)state;
    static const char *const forms[] = {
        PLACEMENT,
        PLACEMENT " r",
        PLACEMENT " w - - 0 1",
        PLACEMENT " w 0 1",
        PLACEMENT " w moves",
        PLACEMENT "_w",
        "3ak4/9/9/9/9/4H4/9/9/9/5K3 w",
        "position fen " PLACEMENT " w",
        "FEN: " PLACEMENT,
        "[FEN \"" PLACEMENT " w - - 0 1\"]",
        "[FEN “" PLACEMENT " w”]",
        "https://www.chessdb.cn/query/?" PLACEMENT "%20w",
        "www.chessdb.cn/query_en/?" PLACEMENT "_w",
        "http://www.chessdb.cn/chessdb.php?action=queryall&board=" PLACEMENT "+w&showall=1",
        "https://chessdb.cn/query/?3ak4%2F9%2f9%2F9%2F9%2F4N4%2F9%2F9%2F9%2F5K3%20w#top",
        "https://www.pychess.org/analysis/xiangqi?fen=" PLACEMENT "_w_-_-_0_1",
        "https://xiangqiai.com/#/" PLACEMENT "%20w",
        PLACEMENT " w - - bm e4f6; id \"one\";",
        "\xEF\xBB\xBF  " PLACEMENT "　\tw \r\n",
        "3ak4 / 9/9 /9/ 9/4N4/9/9/9/5K3 w",
        "３ａｋ４／９／９／９／９／４Ｎ４／９／９／９／５Ｋ３　ｗ",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        assert_position(forms[i], PLACEMENT " w");
    assert_position("position startpos", OPENING_FEN);
}

static void plays_the_moves_that_follow(void **state) {
    (void)state;
    static const char *const forms[] = {
        PLACEMENT " w moves e4f6 d9e8",
        PLACEMENT " moves H5+4 A4+5",
        PLACEMENT " w e4f6 d9e8",
        PLACEMENT " w - - 0 1 1.马五进四士４进５",
        PLACEMENT " moves Hf6 Ae8",
        PLACEMENT " moves 1. Hf7 Ae9",
        PLACEMENT " moves 1. M5.4 S4.5",
        "https://example.org/board?fen=" PLACEMENT "_w&moves=e4f6+d9e8&flip=1",
        PLACEMENT " w - - 0 1 MOVES 1. 馬五進四 士４進５",
        PLACEMENT " moves 1.E4-F6 1...d9e8",
        "https://www.chessdb.cn/query/?" PLACEMENT "+w+moves+e4f6+d9e8",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        assert_position(forms[i], "4k4/4a4/9/5N3/9/9/9/9/9/5K3 w");

    Game game;
    const char *const words[] = {PLACEMENT, "w", "-", "-", "37", "50", "moves", "e5f7", "d10e9"};
    assert_true(position_read_words(words, 9, RANKS_FROM_1, &game, NULL));
    assert_int_equal(game.now.at[point_at(4, 8)], piece_of(BLACK, ADVISOR));
    assert_int_equal(game.count, 2);
    assert_int_equal(game.earlier_plies, 37);
    game_free(&game);
}

static void assert_refusal(bool read, const Fault *fault, const char *const row[2]) {
    if (read || !strstr(FAULT_TEXT(fault), row[1]))
        fail_msg("%s: \"%s\" does not say \"%s\"", row[0], FAULT_TEXT(fault), row[1]);
}

static void refuses_positions_with_the_cause(void **state) {
    (void)state;
    char *endless = calloc(MAX_POSITION_BYTES + 2, 1);
    memset(endless, '9', MAX_POSITION_BYTES + 1);
    const char *const rows[][2] = {
        {" ", "no position"},
        {"4k4/9/4a4/9/9/9/9/9/9/3K5", "black advisor on e7"},
        {PLACEMENT " w moves e4f6 e4f6", "move 2 of the list"},
        {PLACEMENT " w e4f7", "e4f7"},
        {PLACEMENT " w note", "note"},
        {PLACEMENT "%00 b", "'%'"},
        {endless, "at most"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Game game;
        Fault fault = {0};
        assert_refusal(position_read(rows[i][0], RANKS_FROM_0, &game, &fault), &fault, rows[i]);
    }
    free(endless);
}

static void reads_each_form_of_a_material(void **state) {
    (void)state;
    static const struct {
        const char *text, *name;
        uint8_t soldiers[SIDES][HEIGHTS];
    } rows[] = {
        {"krkaabb", "KRvKAABB", {{0}}},
        {" ＫＲｖＫＥＡＥＡ\r\n", "KRvKAABB", {{0}}},
        {"车对士象全", "KRvKAABB", {{0}}},
        {"單車 對 仕相全", "KRvKAABB", {{0}}},
        {"马兵对单缺象", "KNPvKAAB", {{0}}},
        {"傌兵對單缺相", "KNPvKAAB", {{0}}},
        {"车炮对单车", "KRCvKR", {{0}}},
        {"一车对马单缺士", "KRvKNABB", {{0}}},
        {"炮兵对单士象", "KCPvKAB", {{0}}},
        {"双炮双相对雙象", "KCCBBvKBB", {{0}}},
        {"马必胜单士", "KNvKA", {{0}}},
        {"帅兵对单将", "KPvK", {{0}}},
        {"单士对马", "KAvKN", {{0}}},
        {"马高兵对单缺象", "KNPvKAAB", {{1, 0, 0}}},
        {"三高兵对士象全", "KPPPvKAABB", {{3, 0, 0}}},
        {"高低兵对双士", "KPPvKAA", {{1, 1, 0}}},
        {"炮底兵兵对双低卒", "KCPPvKPP", {{0, 0, 1}, {0, 2, 0}}},
        {"第43局 马兵难胜士象全", "KNPvKAABB", {{0}}},
        {"炮兵残局　第四十二局：炮仕胜双士（1）", "KCAvKAA", {{0}}},
        {"12. 一车不能胜士象全（二）（红先和）", "KRvKAABB", {{0}}},
        {"例12 一马擒单士", "KNvKA", {{0}}},
        {"三、三兵对士象全", "KPPPvKAABB", {{0}}},
        {"炮低兵有相对单象", "KCPBvKB", {{0, 1, 0}}},
        {"车炮占中胜车", "KRCvKR", {{0}}},
        {"炮騎河兵勝單士象", "KCPvKAB", {{[HEIGHT_BANK] = 1}}},
        {"过河兵对未过河卒", "KPvKP", {{[HEIGHT_ACROSS] = 1}, {[HEIGHT_HOME] = 1}}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Ending ending;
        Fault fault;
        if (!ending_read(rows[i].text, &ending, &fault))
            fail_msg("%s", FAULT_TEXT(&fault));
        char name[MATERIAL_NAME_SIZE];
        assert_string_equal(material_name(&ending.material, name), rows[i].name);
        assert_memory_equal(ending.soldiers, rows[i].soldiers, sizeof ending.soldiers);
    }
}

static void refuses_materials_with_the_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"KRRRvK", "rook"},
        {"三车对单士", "rook"},
        {"车对士象全士", "advisor"},
        {"车士象全", "two sides"},
        {"车对", "two sides"},
        {"对车", "two sides"},
        {"车对马对炮", "two sides"},
        {"高马对单士", "only soldiers"},
        {"车对双士象", "ambiguous"},
        {"三高低兵对士", "how many"},
        {"车对后", "\"后\""},
        {"车对双", "\"双\""},
        {"炮兵和单士象（卒线）", "(卒线)"},
        {"第3局车", "two sides"},
        {"K\033R", "K?R"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Ending ending;
        Fault fault = {0};
        assert_refusal(ending_read(rows[i][0], &ending, &fault), &fault, rows[i]);
    }
}

static void echoes_only_safe_text(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"a\tb\r\n", "a b  "},
        {"\033[1m\x7F", "?[1m?"},
        {"\xC2\x9Bx", "?x"},
        {"\xC0\xAF\xED\xA0\x80", "?????"},
        {"车\xE9\xA9", "车??"},
        {"车马炮", "车马炮"},
        {"车马炮兵", "车马..."},
        {"abcdefghijk", "abcdefghijk"},
        {"abcdefghijkl", "abcdefgh..."},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char safe[12];
        assert_string_equal(text_safe(rows[i][0], safe, sizeof safe), rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_form_of_a_position),
        cmocka_unit_test(plays_the_moves_that_follow),
        cmocka_unit_test(refuses_positions_with_the_cause),
        cmocka_unit_test(reads_each_form_of_a_material),
        cmocka_unit_test(refuses_materials_with_the_cause),
        cmocka_unit_test(echoes_only_safe_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
