/* Each row is a line in one dialect, and what it must become in another. */
#include "apps/engine/option.h"
#include "apps/engine/reply.h"
#include "apps/engine/search.h"
#include "tests/support/cmocka.h"

#include <stdlib.h>
#include <string.h>

static const Dialect UCI = {PROTOCOL_UCI, RANKS_FROM_0, false};
static const Dialect FAIRY = {PROTOCOL_UCI, RANKS_FROM_1, false};
static const Dialect SECONDS = {PROTOCOL_UCCI, RANKS_FROM_0, false};
static const Dialect UCCI = {PROTOCOL_UCCI, RANKS_FROM_0, true};

typedef struct {
    const Dialect *from;
    const char *text;
    const Dialect *to;
    const char *expected;
} Row;

typedef void Translate(FILE *out, const Row *row);

static void check_rows(const Row *rows, size_t count, Translate *translate) {
    for (size_t i = 0; i < count; i++) {
        char written[1024] = "";
        FILE *out = fmemopen(written, sizeof written, "w");
        assert_non_null(out);
        translate(out, &rows[i]);
        fclose(out);
        assert_string_equal(written, rows[i].expected);
    }
}

#define CHECK_ROWS(rows, translate) check_rows(rows, sizeof(rows) / sizeof *(rows), translate)

/* Black has two moves: e9e8 and e9f9. */
#define ENDING "4k4/9/9/9/9/9/9/9/R8/3K5 b"
#define SENT "position fen " ENDING " - - 0 1\n"

static void write_search(FILE *out, const Row *row, const char *position_text, const char *go) {
    Position position;
    assert_true(position_take(position_text, row->from->ranks, &position, NULL));
    SearchLimits search = search_read(go, *row->from, &position);
    search_write(out, *row->to, &position, &search);
    game_free(&position.game);
}

static void translate_go(FILE *out, const Row *row) {
    write_search(out, row, ENDING, row->text);
}

static void test_go(void **state) {
    (void)state;
    static const Row rows[] = {
        {&UCI, "wtime 1 btime 2 winc 3 binc 4 movestogo 5", &UCI,
         SENT "go wtime 1 btime 2 winc 3 binc 4 movestogo 5\n"},
        {&UCI, "wtime 60000 btime 30500 winc 2000 binc 1000", &UCCI,
         SENT "go time 30500 increment 1000 opptime 60000 oppincrement 2000\n"},
        {&UCI, "wtime 60000 btime 30500 movestogo 7", &SECONDS,
         SENT "go time 30 movestogo 7 opptime 60 oppincrement 0\n"},
        {&SECONDS, "time 30 increment 1 opptime 60 oppincrement 2", &UCI,
         SENT "go wtime 60000 btime 30000 winc 2000 binc 1000\n"},
        {&UCCI, "ponder time 30 increment 1", &UCI, SENT "go ponder btime 30 binc 1\n"},
        {&UCCI, "draw time 9000 movestogo 3", &SECONDS, SENT "go draw time 9 movestogo 3\n"},
        {&UCCI, "draw depth 4", &UCI, SENT "go depth 4\n"},
        {&UCCI, "depth 0", &UCI, SENT "go depth 1\n"},
        {&UCCI, "depth infinite", &UCI, SENT "go infinite\n"},
        {&UCI, "btime -20", &UCI, SENT "go btime 1\n"},
        {&UCI, "wtime 0 btime 0 movetime 1000", &UCI, SENT "go movetime 1000\n"},
        {&UCI, "wtime 9 btime 0 binc 0 depth 7 nodes 0", &UCCI, SENT "go depth 7\n"},
        {&UCI, "wtime 5 btime 6 movetime 0 depth 0 mate 0", &UCI, SENT "go wtime 5 btime 6\n"},
        {&UCI, "wtime 9 btime 0", &UCI, SENT "go wtime 9 btime 1\n"},
        {&UCI, "btime 1500.5", &UCI, SENT "go btime 1500\n"},
        {&SECONDS, "time 99999999999999999999", &UCI, SENT "go btime 1000000000000000000\n"},
        {&UCI, "movetime 1500", &UCCI, SENT "go time 1500 movestogo 1\n"},
        {&UCI, "movetime 1500", &SECONDS, SENT "go time 2 movestogo 1\n"},
        {&UCI, "depth 9 nodes 100", &UCCI, SENT "go nodes 100\n"},
        {&UCI, "mate 3", &UCCI, SENT "go depth 6\n"},
        {&UCI, "", &UCCI, SENT "go infinite\n"},
        {&UCI, " \tjoho 7\tdepth  3 nodes", &UCI, SENT "go depth 3\n"},
        {&UCI, "searchmoves e9e8 a0a1 depth 3", &FAIRY, SENT "go depth 3 searchmoves e10e9\n"},
        {&FAIRY, "searchmoves e10e9 infinite", &UCCI, SENT "banmoves e9f9\ngo infinite\n"},
        {&UCI, "depth 3 searchmoves a0a1", &UCI, SENT "go depth 3\n"},
    };
    CHECK_ROWS(rows, translate_go);
}

static void translate_position(FILE *out, const Row *row) {
    write_search(out, row, row->text, "");
}

static void test_position(void **state) {
    (void)state;
    static const Row rows[] = {
        {&UCI, "fen " ENDING " - - 17 40 moves e9e8 a1a9", &FAIRY,
         "position fen " ENDING " - - 17 40 moves e10e9 a2a10\ngo\n"},
        {&UCI, "fen " ENDING " - - 120 200000", &UCI,
         "position fen " ENDING " - - 119 100000\ngo\n"},
        /* The UCCI specification's example: what came before a capture is left out. */
        {&FAIRY, "startpos moves h3e3 h8e8 e3e7 d10e9", &UCCI,
         "position fen rnbakabnr/9/1c2c4/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 2"
         " moves d9e8\ngo infinite\n"},
        {&UCI, "fen 4k4/9/9/9/9/9/9/9/R7r/3K5 b - - 9 30 moves i1a1", &UCI,
         "position fen 4k4/9/9/9/9/9/9/9/r8/3K5 w - - 0 31\ngo\n"},
    };
    CHECK_ROWS(rows, translate_position);
}

static void translate_info(FILE *out, const Row *row) {
    info_relay(out, *row->to, row->text, *row->from);
}

static void test_info(void **state) {
    (void)state;
    static const Row rows[] = {
        {&FAIRY, "depth 2 seldepth 3 score cp 5 lowerbound wdl 1 2 3 pv b10c8 a1a2", &UCI,
         "info depth 2 seldepth 3 score cp 5 lowerbound wdl 1 2 3 pv b9c7 a0a1\n"},
        {&FAIRY, "string a1a2  stays", &UCI, "info string a1a2  stays\n"},
        {&FAIRY, "depth 2 multipv 1 score cp -5 nodes 9 nps 3 time 4 pv b10c8", &UCCI,
         "info time 4 nodes 9\ninfo depth 2 score -5 pv b9c7\n"},
        {&UCI, "depth 2 multipv 2 score mate 3", &UCCI, "info depth 2 multipv 2 score 9995\n"},
        {&UCI, "score mate -3", &UCCI, "info score -9994\n"},
        {&UCI, "string no pv here", &UCCI, "info message no pv here\n"},
        {&UCCI, "depth 6 score 4 pv b0c2 b9c7", &FAIRY, "info depth 6 score cp 4 pv b1c3 b10c8\n"},
        {&UCCI, "depth 6 score 9995", &UCI, "info depth 6 score mate 3\n"},
        {&UCCI, "depth 6 score -9994", &UCI, "info depth 6 score mate -3\n"},
        {&UCCI, "depth 6 score 9900", &UCI, "info depth 6 score cp 9900\n"},
        {&UCCI, "depth 1 score mate 1 pv a1d1", &UCCI, "info depth 1 score 9999 pv a1d1\n"},
        {&UCCI, "time 5000 nodes 7", &UCI, "info time 5000 nodes 7\n"},
        {&UCCI, "currmove h2e2", &FAIRY, "info currmove h3e3\n"},
        {&UCCI, "message hello", &UCI, "info string hello\n"},
        {&UCCI, "idleline [x]", &UCI, ""},
    };
    CHECK_ROWS(rows, translate_info);
}

static void translate_best_move(FILE *out, const Row *row) {
    BestMove best;
    if (best_move_read(row->text, row->from->ranks, &best))
        best_move_write(out, *row->to, &best);
}

static void test_best_move(void **state) {
    (void)state;
    static const Row rows[] = {
        {&FAIRY, "bestmove a10a1 ponder i1i10", &UCCI, "bestmove a9a0 ponder i0i9\n"},
        {&UCCI, "bestmove b0c2 ponder b9c7 draw", &UCCI, "bestmove b0c2 ponder b9c7 draw\n"},
        {&UCCI, "bestmove b0c2 resign", &UCCI, "bestmove b0c2 resign\n"},
        {&UCCI, "bestmove b0c2 resign", &UCI, "bestmove b0c2\n"},
        {&UCCI, "nobestmove", &UCI, "bestmove (none)\n"},
        {&UCI, "bestmove (none)", &UCCI, "nobestmove\n"},
        {&UCI, "bestmove 0000", &UCCI, "nobestmove\n"},
        {&UCI, "bestmove a10a9", &UCCI, "nobestmove\n"},
        {&FAIRY, "bestmove a0a1", &UCCI, "nobestmove\n"},
        {&UCI, "bestmove a0a1q", &UCCI, "nobestmove\n"},
        {&UCI, "bestmoves a0a1", &UCCI, ""},
    };
    CHECK_ROWS(rows, translate_best_move);
}

static void translate_setting(FILE *out, const Row *row) {
    EngineOption setting = option_read_setting(row->text, row->from->protocol);
    option_write_setting(out, row->to->protocol, &setting);
}

static void test_settings(void **state) {
    (void)state;
    static const Row rows[] = {
        {&UCI, " name  Clear \t Hash", &UCI, "setoption name Clear Hash\n"},
        {&UCI, "name Book value my  value", &UCCI, "setoption Book my  value\n"},
        {&UCI, "name Book value <empty>", &UCCI, "setoption Book\n"},
        {&UCCI, "bookfiles a b;c", &UCI, "setoption name bookfiles value a b;c\n"},
        {&UCCI, "name threads value 2", &UCCI, "setoption threads 2\n"},
    };
    CHECK_ROWS(rows, translate_setting);
}

static void test_scores_keep_their_bands(void **state) {
    (void)state;
    static const struct {
        Value value;
        const char *uci, *ucci;
    } rows[] = {
        {{WIN, 9, 7, false}, "mate 5", "9991"},
        {{WIN, 1200, 7, false}, "mate 600", "9501"},
        {{WIN, NO_DISTANCE, NO_DISTANCE, false}, "cp 9500", "9500"},
        {{WIN, NO_DISTANCE, 1201, false}, "cp 9001", "9001"},
        {{WIN_BY_RULE, 1, 1, true}, "cp 8999", "8999"},
        {{WIN_BY_RULE, 1201, 1, true}, "cp 8501", "8501"},
        {{DRAW, NO_DISTANCE, NO_DISTANCE, false}, "cp 0", "0"},
        {{LOSS_BY_RULE, 12, 2, false}, "cp -8988", "-8988"},
        {{LOSS, 8, 6, false}, "mate -4", "-9992"},
        {{LOSS, 0, 0, false}, "mate 0", "-10000"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char written[128] = "";
        char expected[128];
        Info info = info_empty();
        info.score = score_of(rows[i].value);
        FILE *out = fmemopen(written, sizeof written, "w");
        assert_non_null(out);
        info_write(out, UCI, &info);
        info_write(out, UCCI, &info);
        fclose(out);
        snprintf(expected, sizeof expected, "info score %s\ninfo score %s\n", rows[i].uci,
                 rows[i].ucci);
        assert_string_equal(written, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_go),       cmocka_unit_test(test_position),
        cmocka_unit_test(test_info),     cmocka_unit_test(test_best_move),
        cmocka_unit_test(test_settings), cmocka_unit_test(test_scores_keep_their_bands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
