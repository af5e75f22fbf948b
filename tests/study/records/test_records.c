#include "board/fen.h"
#include "study/records/decode.h"
#include "study/records/reader.h"
#include "tests/support/cmocka.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FEN "3ak4/9/9/9/9/4N4/9/9/9/5K3"
#define TAG "[FEN \"" FEN " w\"]\n"

/* "line|verdict|title|moves;" or "line!fault;" */
static void describe(void *out, const Record *record) {
    if (record->fault.kind != FAULT_NONE) {
        fprintf(out, "%d!%s;", record->line, FAULT_TEXT(&record->fault));
        return;
    }
    fprintf(out, "%d|%s|%s|", record->line, verdict_mark(record->verdict), record->title);
    for (int ply = 0; ply < record->count; ply++)
        fputs(move_write(record->moves[ply], (char[MOVE_TEXT_SIZE]){0}), out);
    fputc(';', out);
}

/* A ~ in `expected` stands for any text. */
static void assert_records(const char *bytes, size_t size, const char *expected) {
    char *found = NULL;
    size_t length;
    FILE *out = open_memstream(&found, &length);
    Fault fault;
    if (records_read(bytes, size, &(RecordSink){.take = describe, .context = out}, &fault) !=
        READING_DONE)
        fputs(FAULT_TEXT(&fault), out);
    fclose(out);
    size_t head = strcspn(expected, "~");
    const char *tail = expected + head + (expected[head] == '~');
    if (expected[head] ? strncmp(found, expected, head) != 0 || length < head + strlen(tail) ||
                             strcmp(found + length - strlen(tail), tail) != 0
                       : strcmp(found, expected) != 0)
        fail_msg("%.200s\ngave %.400s\nnot  %s", bytes, found, expected);
    free(found);
}

static void assert_rows(const char *const rows[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_records(rows[i][0], strlen(rows[i][0]), rows[i][1]);
}

static void reads_lists(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {FEN, "1|*||;"},
        {"# a note\n\n1. 马胜单士\n" FEN "\n// " FEN "\n" FEN, "4|1-0|1. 马胜单士|;6|*||;"},
        {"2024/01/02\n" FEN "\r" FEN "\r\n", "2|*|2024/01/02|;3|*||;"},
        {FEN " w\t1-0\t第1局（2）\tmore", "1|1-0|第1局（2）|;"},
        {FEN " w,\"a, \"\"b\"\"\",红先和", "1|1/2-1/2|a, \"b\"|;"},
        {"one;" FEN ";0-1", "1|0-1|one|;"},
        {"| " FEN " | Win | one |", "1|1-0|one|;"},
        {FEN " w - - 0 1  1/2-1/2  a title", "1|1/2-1/2|a title|;"},
        {FEN " some title 1-0", "1|1-0|some title|;"},
        {FEN " black wins", "1|0-1||;"},
        {FEN " black 1-0", "1!~"},
        {FEN "\t黑先胜", "1!the verdict has Black to move~"},
        {FEN " w 1-0 Horse, against advisor", "1|1-0|Horse, against advisor|;"},
        {FEN " w moves e4f6 1-0", "1|1-0||;"},
        {FEN " w # why", "1|*|why|;"},
        {"fen " FEN " red wins", "1|1-0||;"},
        {"Title\tBook\tResult\tFEN\n和\ttu\t1-0\t" FEN, "2|1-0|和|;"},
        {"title;fen\n;" FEN, "2|*||;"},
        {"one\n" TAG "two\n" TAG, "2|*|one|;4|*|two|;"},
        {FEN "\t1-0\ta\033[2Jb", "1|1-0|a?[2Jb|;"},
        {"fen\tverdict\n" FEN "\t1-2\n" FEN "\t", "2!\"1-2\" is not a verdict~;3|*||;"},
        {FEN " b\twin", "1!with Black to move~"},
        {"3ak4/9/9\n" FEN, "1!the FEN has 3 ranks~;2|*||;"},
        {"oops\t1-0\n", "1!~"},
        {FEN " x - - 0 1\t1-0", "1!~"},
        {FEN " black\t1-0", "1!~"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

static void reads_pgn(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"1. h2e2 h9g7", "1|*||h2e2h9g7;"},
        {"1 h2e2 h9g7 2 b0c2", "1|*||h2e2h9g7b0c2;"},
        {TAG "1.马五进四 士４进５ 1-0", "1|1-0||e4f6d9e8;"},
        {"[Event \"a \"b\" \\\\\"]\n[Red \"R\"][Black \"B\"]\n[Result \"0-1\"]\nC2.5",
         "1|0-1|a \"b\" \\: R - B|h2e2;"},
        {"{on (\nit} 1. h2e2! $1 {x} (1. b2e2 (1. a0a1 {)}) 1-0) 1... h9g7$2 ; b0c2\n% no\n+- *",
         "2|*||h2e2h9g7;"},
        {"１．　Ｃ２＝５　｛注｝（１．Ｃ８＝５）Ｈ８＋７", "1|*||h2e2h9g7;"},
        {"heading\n[Event \"a\"]\n1. h2e2 1-0\n=====\nadvert\n[Event \"b\"]\n1. b2e2\n[Event "
         "\"c\"]",
         "2|1-0|a|h2e2;6|*|b|b2e2;8|*|c|;"},
        {"1. h2e2 1-0 1. b2e2 0-1", "1|1-0||h2e2;1|0-1||b2e2;"},
        {"[Event \"a\"]\n1. h2e2\nh2e2 b0c2 *\n1. b2e2", "3!h2e2: no piece~;4|*||b2e2;"},
        {"[Event \"a\"]\n[FEN \"9/9\"]\n1. h2e2", "2!the FEN has 2 ranks~"},
        {"[Event \"a\"]\n1. h2e2 {open\n\n[Event \"b\"]\nb2e2", "2!this comment~;4|*|b|b2e2;"},
        {"[Event \"a\"]\n1. h2e2 (\nb2e2\n[Event \"b\"]\nb2e2", "2!this variation~;4|*|b|b2e2;"},
        {"1. h2e2 )", "1!this ) closes no variation;"},
        {"[Event \"a\n1. h2e2", "1!this tag~"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

static void reads_moves_as_books_and_sites_write_them(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"1. Che2 Hg7 2. c4 g5", "1|*||h2e2h9g7c3c4g6g5;"},
        {"1. Cbe3 Cbe8 2. Hc3 Hc8", "1|*||b2e2b7e7b0c2b9c7;"},
        {TAG "1. M5.4 S4.5 2. M4/5 S5/4", "1|*||e4f6d9e8f6e4e8d9;"},
        {"1.兵七进一炮２平３ 2.兵三进一炮８平５", "1|*||c3c4b7c7g3g4h7e7;"},
        {TAG "1．马五进四！ 士４进５？ 2、马四退五①（红胜）", "1|*||e4f6d9e8f6e4;"},
        {"FORMAT  WXF\nRED     a ; 1 ;;\nBLACK   b ; 1 ;;\nRESULT  0-1\nSTART{\n 1. C8.5 c2.5 }END",
         "1|0-1|a - b|b2e2b7e7;"},
        {"START{\n 1. C2.5 H8+7 !2. H2+3 R9.8\n!3. R1.2 }END", "1|*||h2e2h9g7h0g2i9h9i0h0;"},
        {"标题: 练习\n结果: 黑方胜\n\n  1.炮二平五  士６进５\n", "1|0-1|练习|h2e2f9e8;"},
        {"对局结果：红胜\n开局 Fen 串：" FEN " w\n1. 马五进四\n红胜", "1|1-0||e4f6;"},
        {FEN " w\n1. 马五进四\n红胜", "1|1-0||e4f6;"},
        {FEN " w - - bm e4f6; id \"a; b\"; c9 \"1-0\";", "1|1-0|a; b|;"},
        {"局面,先行,结果,着法\n" FEN ",黑,（紅先和）,士4进5", "2|1/2-1/2||d9e8;"},
        {"https://www.pychess.org/analysis/xiangqi?fen=" FEN "_w_-_-_0_1\t难胜", "1|1/2-1/2||;"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

static void tells_what_a_cell_is(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"fen,result\n" FEN ",=\"1-0\"\n" FEN ",\"=\"\"0-1\"\"\"\n" FEN ",'1-0",
         "2|1-0||;3|0-1||;4|1-0||;"},
        {"fen,result\n" FEN ",\"1-0, or a draw\"", "2!\"1-0, or a draw\" is not a verdict~"},
        {"fen,result\n" FEN ",不是例和", "2!\"不是例和\" is not a verdict~"},
        {"fen,result\n" FEN ",马胜单士", "2|1-0||;"},
        {"fen,id\n" FEN ",1-1\n" FEN ",1-2", "2|*||;3|*|1-2|;"},
        {"fen,title\n" FEN ",Part (1/2)", "2|*|Part (1/2)|;"},
        {"fen,kind\n" FEN ",diagram", "2|*|diagram|;"},
        {"fen,who,moves\n" FEN ",black,d9e8\n" FEN ",red,e4f6", "2|*||d9e8;3|*||e4f6;"},
        {"fen,grade,moves\n" FEN ",B,e4f6\n" FEN ",A,e4f6", "2|*||e4f6;3|*|A|e4f6;"},
        {"fen,colour\n" FEN ",black\n" FEN ",blck", "2|*||;3!\"blck\" is not a side~"},
        {"fen,mover\n" FEN " w,black", "2!the FEN and the column for the side disagree~"},
        {"fen,attacker\n" FEN " b,red", "2|*||;"},
        {"fen,one,other\n" FEN ",red,black", "2!two columns could say~"},
        {"fen,winner,moves\n" FEN ",black,e4f6", "2|0-1||e4f6;"},
        {"name,moves,result\na,h2e2 h9g7,1-0", "2|1-0|a|h2e2h9g7;"},
        {"Solution, see below\n" FEN ",1-0", "2|1-0|Solution, see below|;"},
        {"Points: 3 / 14 / 152 / 65 / 9\nback/pack/crack", "it has no position~"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

#define OBJECT "{\"fen\": \"" FEN "\", \"result\": \"1-0\"}"

static void reads_json(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"[" OBJECT ",\n\n" OBJECT "]", "1|1-0||;2|1-0||;"},
        {"```json\n// a set\n" OBJECT "\n```", "3|1-0||;"},
        {OBJECT "\n\n" OBJECT, "1|1-0||;3|1-0||;"},
        {OBJECT "\n{\"fen\": oops}\n" OBJECT, "1|1-0||;2!its JSON is cut short~;3|1-0||;"},
        {"{\"version\": 1, \"set\": {\"a\": " OBJECT "}}", "1|1-0||;"},
        {"[\"" FEN "\", \"" FEN "\"]", "1|*||;2|*||;"},
        {"[[\"result\", \"fen\"], [\"0-1\", \"" FEN "\"]]", "2|0-1||;"},
        {"{\"board\": \"" FEN "\", \"color\": \"b\", \"id\": 7, \"pv\": [\"d9e8\"]}",
         "1|*|7|d9e8;"},
        {"[{\"moves\": [\"h2e2\", \"h9g7\"], \"winner\": \"red\"}]", "1|1-0||h2e2h9g7;"},
        {"[{\"ply\": 1, \"move\": \"h2e2\"}, {\"ply\": 2, \"move\": \"h9g7\"}]", "1|*||h2e2h9g7;"},
        {"[" OBJECT ", {\"fen\": null}]", "1|1-0||;2!this row has no position;"},
        {"[\n" OBJECT ",\n" OBJECT, "3!its JSON is cut short~"},
        {"{\"fen\": \"" FEN "\", \"fen\": \"\"}", "1!its JSON is cut short~"},
        {"{\"name\": \"a package\", \"position\": \"left\"}", "it has no position~"},
        {"{\"quoted\" words} 1. h2e2", "1|*||h2e2;"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

static void reads_one_move_in_each_row(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"game,ply,move,outcome\nb,1,h9g7,DRAW\na,0,c3c4,RED_WINS\nb,0,h2e2,DRAW",
         "4|1/2-1/2|b|h2e2h9g7;3|1-0|a|c3c4;"},
        {"gameID,turn,side,move\n1,1,red,C2.5\n1,2,red,H2+3\n1,1,black,h8+7",
         "2|*|1|h2e2h9g7h0g2;"},
        {"ply;move\n---;---\n1;h2e2\n2;h9g7\n1;c3c4", "3|*||h2e2h9g7;5|*||c3c4;"},
        {"game,start_fen,move\na," FEN ",e4f6\n,,d9e8", "2|*|a|e4f6d9e8;"},
        {"ply,move\n1,h2e2\n3,h0g2", "3!the row before this move is missing;"},
        {"ply,move\n1,h2e2\n2,h9h1", "3!h9h1~"},
        {"ply,move,result\n1,h2e2,1-0\n2,h9g7,0-1", "3!the rows of this game disagree~"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

#define BLOCK                                                                                      \
    "[DhtmlXQ][DhtmlXQ_fen]" FEN " w[/DhtmlXQ_fen][DhtmlXQ_length]1[/DhtmlXQ_length][/DhtmlXQ]\n"
#define SCRIPT(strings) "<script>\n{ var DhtmlXQ_movelist = " strings ";\n</script>\n"

static void reads_saved_pages(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {BLOCK SCRIPT("'[0_1_0]4553[/0_1_0][0_1_1]4533[/0_1_1]'"), "1|*||e4f6;"},
        {BLOCK SCRIPT("'[DhtmlXQ_movelist]4553[/DhtmlXQ_movelist]'"), "1|*||e4f6;"},
        {BLOCK SCRIPT("''+'[DhtmlXQ_move'+\n\"list]4553[\\/DhtmlXQ_move\"+'list]'"), "1|*||e4f6;"},
        {SCRIPT("'4553'") BLOCK, "4|*||e4f6;"},
        {BLOCK SCRIPT("'4553'") BLOCK SCRIPT("'4533'"), "1|*||e4f6;5|*||e4d6;"},
        {BLOCK, "1!this DhtmlXQ block says that it has moves~"},
        {FEN "\n[DHJHtmlXQ]\n[DHJHtmlXQ_34]4030[/DHJHtmlXQ_34]\n[/DHJHtmlXQ]\n" FEN,
         "1|*||;2!DHJHtmlXQ cannot be read~;5|*||;"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
}

static void refuses_other_files_as_such(void **state) {
    (void)state;
    assert_records("BM\x96\xF3\0\0", 6,
                   "files of this kind cannot be read: a BMP picture. ~and text");
    assert_records("RIFF\xF3\0\0\0WEBP", 12, "files of this kind cannot be read: a WebP~and text");
    assert_records("\x01\x02\xF3\x41\xFF\0", 6, "it is no book, and no text. ~and text");
    assert_records("BM's\n" FEN, strlen("BM's\n" FEN), "2|*|BM's|;");
}

static void tells_encodings_apart(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"\xEF\xBB\xBF"
         "1. 炮二平五\x1A",
         "1|*||h2e2;"},
        {"1. \xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5", "1|*||h2e2;"}, /* GBK */
        {"1. \xAC\xB6\xA4\x47\xA5\xAD\xA4\xAD", "1|*||h2e2;"}, /* Big5 */
        {"\xB9\xE3\xD6\xDD\n" FEN, "2|*|广州|;"},
        {"\xBC\x73\xA6\x7B\n" FEN, "2|*|廣州|;"},
        {"[Event \"\xBC\x73\xAA\x46 \xB3\x5C\xA4\x40\"]", "1|*|廣東 許一|;"}, /* B3 5C is no \ */
        {"M\xFCller, caf\xE9\n" FEN, "2|*|Müller, café|;"},
        {"1. 炮二平五\n马８\xE8\xBF", "the text seems to be UTF-8, but line 2 is not"},
    };
    assert_rows(rows, sizeof rows / sizeof *rows);
    assert_records("\xFF\xFEh\0002\0e\0002\0", 10, "1|*||h2e2;");
    assert_records("\xFE\xFF\0h\0002\0e\0002", 10, "1|*||h2e2;");
    assert_records("h\0002\0e\0002\0", 8, "line 1 has a zero byte~");
}

static void assert_repeated(const char *head, const char *unit, size_t times, const char *closing,
                            const char *expected) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs(head, out);
    for (size_t i = 0; i < 2 * times; i++)
        fputs(i < times ? unit : closing, out);
    fclose(out);
    assert_records(text, size, expected);
    free(text);
}

static void holds_to_its_limits(void **state) {
    (void)state;
    assert_repeated("h2e2 ", "(", MAX_VARIATION_DEPTH, ")", "1|*||h2e2;");
    assert_repeated("h2e2 ", "(", MAX_VARIATION_DEPTH + 1, ")", "1!variations are nested~");
    assert_repeated(FEN "\n", "x", MAX_LINE_BYTES, "", "1|*||;");
    assert_repeated(FEN "\n", "x", MAX_LINE_BYTES + 1, "", "line 2 is over the limit~");
    assert_repeated("", "a0a1 a9a8 a1a0 a8a9\n", MAX_GAME_PLIES / 4, "", "1|*||a0a1~a8a9;");
    assert_repeated("h2e2 h7e7\n", "a0a1 a9a8 a1a0 a8a9\n", MAX_GAME_PLIES / 4, "",
                    "1025!the game is over the limit~");
    char *huge = calloc(MAX_FILE_BYTES + 1, 1);
    assert_records(huge, MAX_FILE_BYTES + 1, "it is over the limit of 32 MiB~");
    free(huge);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_lists),
        cmocka_unit_test(reads_pgn),
        cmocka_unit_test(reads_moves_as_books_and_sites_write_them),
        cmocka_unit_test(tells_what_a_cell_is),
        cmocka_unit_test(reads_json),
        cmocka_unit_test(reads_one_move_in_each_row),
        cmocka_unit_test(reads_saved_pages),
        cmocka_unit_test(refuses_other_files_as_such),
        cmocka_unit_test(tells_encodings_apart),
        cmocka_unit_test(holds_to_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
