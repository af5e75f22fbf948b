#include "apps/common/diagram.h"
#include "apps/common/phrases.h"
#include "board/fen.h"
#include "tests/support/cmocka.h"

#include <stdlib.h>
#include <string.h>

#define HORSE_WINS "3ak4/9/9/9/9/4N4/9/9/9/4K4 "

static Board board_of(const char *fen) {
    Board board;
    assert_true(fen_read(fen, &board, NULL));
    return board;
}

static void words_each_kind_of_value(void **state) {
    (void)state;
    static const struct {
        const char *fen;
        Value value;
        const char *words;
    } rows[] = {
        {HORSE_WINS "w", {WIN, 33, 25, false}, "Red mates in 17 moves (33 plies)"},
        {HORSE_WINS "b", {LOSS, 32, 24, false}, "Red mates in 16 moves (32 plies)"},
        {HORSE_WINS "b", {WIN, 1, 1, false}, "Black mates in 1 move (1 ply)"},
        {HORSE_WINS "w", {WIN, -1, -1, false}, "Red wins"},
        {HORSE_WINS "w",
         {WIN, -1, 25, false},
         "Red wins, forcing a capture or mate after 13 moves (25 plies)"},
        {HORSE_WINS "w", {DRAW, -1, -1, false}, "Draw"},
        {"3k5/9/9/9/9/9/9/9/9/3RK4 b", {LOSS, 0, 0, false}, "Red wins: Black is checkmated"},
        {"3k5/R8/9/9/9/9/9/9/9/4K4 b", {LOSS, 0, 0, false}, "Red wins: Black is stalemated"},
        {"3k5/9/9/9/9/p8/9/9/9/R3K4 w",
         {WIN_BY_RULE, 5, 5, true},
         "Red wins: Black can only delay by perpetual check"},
        {"3k5/9/9/9/9/n8/9/9/9/R3K4 w",
         {LOSS_BY_RULE, 4, 4, true},
         "Black wins: Red can only delay by perpetual check or chase"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Board board = board_of(rows[i].fen);
        char text[WORDS_SIZE];
        Delays delays = delays_of(NULL, &board, rows[i].value.result);
        assert_string_equal(value_words(&board, rows[i].value, delays, text), rows[i].words);
    }
}

static void warns_from_the_121st_quiet_ply(void **state) {
    (void)state;
    Board board = board_of(HORSE_WINS "w");
    Game game;
    game_start(&game, &board);
    char text[WORDS_SIZE];
    assert_string_equal(
        move_limit_words(&game, (Value){WIN, 33, 25, false}, 20, text),
        "The next capture or mate is 13 moves (25 plies) away: too late under the 10-move rule");
    game.earlier_plies = 119;
    assert_string_equal(move_limit_words(&game, (Value){WIN, 33, 1, false}, 0, text),
                        "The next capture or mate is 1 move (2 plies) away, after 119 quiet plies: "
                        "too late under the 60-move rule");
    game_free(&game);
}

static void assert_drawn(DiagramStyle style, const char *part) {
    Board board = board_of("r2k5/9/9/9/9/9/9/9/9/R3K4 w");
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    diagram_print(out, &board, style);
    fclose(out);
    if (!strstr(text, part) || (strchr(text, '\033') != NULL) != style.colour)
        fail_msg("%s\nlacks %s", text, part);
    free(text);
}

static void diagrams_tell_the_sides_apart(void **state) {
    (void)state;
    assert_drawn((DiagramStyle){0}, "9  r . . k . . . . .\n");
    assert_drawn((DiagramStyle){0}, "0  R . . . K . . . .\n   a b c d e f g h i\n");
    assert_drawn((DiagramStyle){.chinese = true}, "9  车 ＋ ＋ 将");
    assert_drawn((DiagramStyle){.chinese = true}, "0  俥 ＋ ＋ ＋ 帅");
    assert_drawn((DiagramStyle){.chinese = true, .colour = true}, "0  \033[1;31m车\033[0m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_each_kind_of_value),
        cmocka_unit_test(warns_from_the_121st_quiet_ply),
        cmocka_unit_test(diagrams_tell_the_sides_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
