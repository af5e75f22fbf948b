#include "gen/verify/proof.h"
#include "gen/verify/verify.h"
#include "tests/board/boards.h"
#include "tests/probe/sampling.h"
#include "tests/support/build.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"
#include "tests/support/forge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_BYTES = 64 << 20 };

static const VerifySettings BYTES_ONLY = {0};
static const VerifySettings DEEP = {.deep = true, .threads = 2};

/* Forged files in `folder` hide the true ones. */
typedef struct {
    Tables *truth;
    char *folder;
    Material material;
    VerifyReport report;
    Fault fault;
} Setting;

static int set_setting(void **state) {
    Setting *setting = calloc(1, sizeof *setting);
    const char *folder = test_tables();
    *state = setting;
    if (setting)
        *setting =
            (Setting){.truth = tables_open(&folder, 1, CACHE_BYTES, NULL), .folder = scratch_new()};
    return !setting || !setting->truth;
}

static int clear_setting(void **state) {
    Setting *setting = *state;
    tables_close(setting->truth);
    scratch_remove(setting->folder);
    free(setting);
    return 0;
}

static Setting *setting_of(void **state, const char *material) {
    Setting *setting = *state;
    assert_true(material_read(material, &setting->material, NULL));
    return setting;
}

static Tables *open_forged(const Setting *setting) {
    Tables *tables =
        tables_open((const char *[]){setting->folder, test_tables()}, 2, CACHE_BYTES, NULL);
    assert_non_null(tables);
    return tables;
}

static bool verifies(Setting *setting, const VerifySettings *settings) {
    Tables *tables = open_forged(setting);
    bool ok = verify_table(tables, &setting->material, settings, &setting->report, &setting->fault);
    tables_close(tables);
    return ok;
}

static void assert_found(Setting *setting, const VerifySettings *settings, const char *file,
                         const char *cause) {
    assert_true(verifies(setting, &BYTES_ONLY));
    assert_false(verifies(setting, settings));
    assert_int_equal(setting->fault.kind, FAULT_DAMAGED);
    if (!strstr(FAULT_TEXT(&setting->fault), file) || !strstr(FAULT_TEXT(&setting->fault), cause))
        fail_msg("expected %s and \"%s\" in: %s", file, cause, FAULT_TEXT(&setting->fault));
}

static void true_tables_are_proved(void **state) {
    static const struct {
        const char *material;
        uint64_t positions;
    } rows[] = {{"KNvKA", 44232}, {"KPvKP", 156258}, {"KRvKN", 759987}};
    FOR_ROWS(i, rows) {
        Setting *setting = setting_of(state, rows[i].material);
        if (!verifies(setting, &DEEP))
            fail_msg("%s", FAULT_TEXT(&setting->fault));
        assert_int_equal(setting->report.depth, VERIFIED_PROOF);
        assert_int_equal(setting->report.positions, rows[i].positions);
    }
}

/* Its wins are worked out from the losses, so a wrong loss makes wrong wins that agree with it. */
static void lengthen_losses(Header *header) {
    Section *section = &header->sections[BLACK];
    for (uint32_t i = 0; i < section->symbol_count; i++)
        if (section->symbols[i].distance == 10)
            section->symbols[i].distance = 12;
}

static void a_table_without_its_wins_is_proved_or_refuted(void **state) {
    Setting *setting = setting_of(state, "KNvKA");
    build_with_sub_tables(&setting->material, setting->folder, WITHOUT_WINS, NULL);
    assert_true(verifies(setting, &DEEP));
    assert_int_equal(setting->report.depth, VERIFIED_PROOF);
    forge_header(setting->folder, "KNvKA.dtm", lengthen_losses);
    assert_found(setting, &DEEP, "KNvKA.dtm", "its moves make it");
}

/* ---- One wrong value ---- */

typedef struct {
    Board board, mirror;
    Value value;
} Change;

static void change_one(const Board *board, Value *value, const void *context) {
    const Change *change = context;
    if (board_equals(board, &change->board) || board_equals(board, &change->mirror))
        *value = change->value;
}

/* Starts a change to the position, which has the given result. */
static Change change_to(const Setting *setting, const char *fen, Result result) {
    Change change = {.board = parsed_board(fen), .mirror = parsed_board(fen)};
    board_mirror(&change.mirror);
    assert_true(tables_value(setting->truth, &change.board, ALL_KINDS, &change.value, NULL));
    assert_int_equal(change.value.result, result);
    return change;
}

static void one_wrong_plain_value_is_found(void **state) {
    Setting *setting = setting_of(state, "KNvKA");
    Change change = change_to(setting, "3ak4/9/9/9/9/4N4/9/9/9/4K4 w", WIN);
    forge_table(setting->truth, &setting->material, setting->folder, change_one, &change);
    assert_true(verifies(setting, &DEEP)); /* so the forger itself adds no fault */

    const struct {
        Value value;
        const char *file;
    } rows[] = {{{WIN, 35, 25, false}, "KNvKA.dtm"},
                {{WIN, 31, 25, false}, "KNvKA.dtm"},
                {{WIN, 33, 27, false}, "KNvKA.dtc"},
                {{WIN_BY_RULE, 33, 25, false}, "KNvKA.wdl"},
                {{DRAW, NO_DISTANCE, NO_DISTANCE, false}, "KNvKA.wdl"}};
    FOR_ROWS(i, rows) {
        change.value = rows[i].value;
        forge_table(setting->truth, &setting->material, setting->folder, change_one, &change);
        assert_found(setting, &DEEP, rows[i].file, "is wrong");
        Fault on_two_threads = setting->fault;
        assert_false(verifies(setting, &(VerifySettings){.deep = true}));
        assert_string_equal(FAULT_TEXT(&setting->fault), FAULT_TEXT(&on_two_threads));
    }
}

static void one_wrong_value_by_rule_is_found(void **state) {
    Setting *setting = setting_of(state, "KRvKN");
    Change change = change_to(setting, "5R3/4k4/9/9/9/9/9/3K5/1n7/9 w", WIN_BY_RULE);
    change.value.dtm += 2;
    forge_table(setting->truth, &setting->material, setting->folder, change_one, &change);
    assert_found(setting, &DEEP, "KRvKN.dtm", "by rule");
}

/* ---- The faults of a solver, where each position may well agree with its moves ---- */

static void draw_repetitions(const Board *board, Value *value, const void *context) {
    (void)board, (void)context;
    if (is_by_rule(value->result))
        value->result = DRAW;
}

static void find_sets_late(const Board *board, Value *value, const void *context) {
    (void)board, (void)context;
    value->dtm += is_by_rule(value->result) ? 2 : 0;
}

static void find_sets_early(const Board *board, Value *value, const void *context) {
    (void)board, (void)context;
    value->dtc -= value->dtc_by_rule && value->dtc >= 2 ? 2 : 0;
}

static void lose_the_marks(const Board *board, Value *value, const void *context) {
    (void)board, (void)context;
    value->dtc_by_rule = false;
}

/* Whether some position that is truly lost by rule is refuted for this cause. */
static bool is_any_refuted(Setting *setting, const char *cause) {
    Tables *tables = open_forged(setting);
    Sets *sets = sets_new(probed_values(tables));
    Subject subject;
    assert_true(subject_open(&subject, tables, &setting->material, NULL));
    assert_non_null(sets);
    const Layout *layout = &subject.files[TABLE_WDL]->header.sections[BLACK].layout;
    int count = 0;
    for (uint64_t number = 0; count == 0 && number < layout->size; number++) {
        Board board;
        Value value;
        if (layout_board(layout, number, BLACK, &board) && board_is_legal(&board, NULL) &&
            tables_result(setting->truth, &board, &value.result, NULL) &&
            value.result == LOSS_BY_RULE)
            count += !prove_position(&subject, sets, &board, &value, &setting->fault) &&
                     strstr(FAULT_TEXT(&setting->fault), cause);
    }
    sets_free(sets);
    tables_close(tables);
    return count > 0;
}

static void wrong_sets_are_found(void **state) {
    static const struct {
        Forgery *forgery;
        const char *cause;
    } rows[] = {{draw_repetitions, "only perpetual check or chase saves it"},
                {find_sets_late, "an earlier set"},
                {find_sets_early, "lies in no set"},
                {lose_the_marks, "KRvKN.dtc is wrong"}};
    Setting *setting = setting_of(state, "KRvKN");
    FOR_ROWS(i, rows) {
        forge_table(setting->truth, &setting->material, setting->folder, rows[i].forgery, NULL);
        if (!is_any_refuted(setting, rows[i].cause))
            fail_msg("nothing was refuted with \"%s\"", rows[i].cause);
        assert_found(setting, &DEEP, "KRvKN.", "it calls");
    }
}

static void remove_forged(const Setting *setting, const char *name) {
    char path[TEST_PATH_SIZE];
    assert_int_equal(remove(path_in(setting->folder, name, path)), 0);
}

/* Twins, a cannon's screens and soldiers each take their own paths through the strips. */
static void a_wrong_value_anywhere_is_found(void **state) {
    static const char *const materials[] = {"KCvKP", "KPPvK", "KPvKP"};
    uint64_t seed = 1;
    FOR_ROWS(i, materials) {
        Setting *setting = setting_of(state, materials[i]);
        for (int round = 0; round < 2; round++) {
            Change change = {.board = sample_position(&seed, materials[i])};
            /* The forger sees the stored colours, and of equal sides only Red to move. */
            Material drawn = material_of(&change.board);
            if (material_is_symmetric(&drawn) ? change.board.to_move == BLACK
                                              : !material_is_stored(&drawn))
                board_swap_sides(&change.board);
            change.mirror = change.board;
            board_mirror(&change.mirror);
            change.value = value_of(setting->truth, &change.board);
            if (change.value.result == DRAW)
                change.value = (Value){LOSS, 2, 2, false};
            else
                *(round ? &change.value.dtm : &change.value.dtc) += 2;
            forge_table(setting->truth, &setting->material, setting->folder, change_one, &change);
            assert_found(setting, &DEEP, materials[i], "it calls");
        }
    }
}

static void results_alone_are_held_against_their_moves(void **state) {
    Setting *setting = setting_of(state, "KRvKN");
    forge_table(setting->truth, &setting->material, setting->folder, draw_repetitions, NULL);
    remove_forged(setting, "KRvKN.dtm");
    remove_forged(setting, "KRvKN.dtc");
    copy_test_table("KRvK.wdl", setting->folder);
    copy_test_table("KNvK.wdl", setting->folder);
    Tables *tables = tables_from(setting->folder, 0);
    assert_false(
        verify_table(tables, &setting->material, &DEEP, &setting->report, &setting->fault));
    assert_int_equal(setting->report.depth, VERIFIED_MOVES);
    assert_non_null(strstr(FAULT_TEXT(&setting->fault), "only perpetual check or chase"));
    tables_close(tables);
}

static void lengthen_all(const Board *board, Value *value, const void *context) {
    (void)context;
    value->dtm += board->to_move == RED ? 2 : 0;
}

static void a_sample_finds_a_common_fault_and_follows_its_seed(void **state) {
    Setting *setting = setting_of(state, "KNvKA");
    VerifySettings sampled = {.deep = true, .sample = 50, .seed = 1};
    assert_true(verifies(setting, &sampled));
    assert_int_equal(setting->report.depth, VERIFIED_SAMPLE);
    assert_int_equal(setting->report.positions, 50);

    forge_table(setting->truth, &setting->material, setting->folder, lengthen_all, NULL);
    assert_found(setting, &sampled, "KNvKA.dtm", "its moves make it");
    Fault first = setting->fault;
    sampled.threads = 3;
    assert_false(verifies(setting, &sampled));
    assert_string_equal(FAULT_TEXT(&setting->fault), FAULT_TEXT(&first));
    sampled.seed = 2;
    assert_false(verifies(setting, &sampled));
    assert_string_not_equal(FAULT_TEXT(&setting->fault), FAULT_TEXT(&first));
}

/* ---- Headers and lists ---- */

static void miscount(Header *header) {
    header->sections[BLACK].symbols[0].count++;
}

static void change_digest(Header *header) {
    header->digest++;
}

static void mix_examples(Header *header) {
    header->sections[RED].symbols[0].example = header->sections[RED].symbols[1].example;
}

static void a_wrong_header_is_found(void **state) {
    static const struct {
        void (*change)(Header *);
        const char *cause;
    } rows[] = {
        {miscount, "its header counts"}, {change_digest, "digest"}, {mix_examples, "example"}};
    static const char *const files[] = {"KPvK.wdl", "KPvK.dtm", "KPvK.dtc"};
    Setting *setting = setting_of(state, "KPvK");
    FOR_ROWS(file, files) {
        FOR_ROWS(i, rows) {
            copy_test_table(files[file], setting->folder);
            forge_header(setting->folder, files[file], rows[i].change);
            assert_found(setting, &DEEP, files[file], rows[i].cause);
        }
        copy_test_table(files[file], setting->folder);
    }
}

static void a_wrong_table_differs_from_the_list(void **state) {
    Setting *setting = setting_of(state, "KNvKA");
    assert_true(verifies(setting, &BYTES_ONLY));
    DigestRow row = setting->report.row;
    VerifySettings listed = {.list = &(DigestList){&row, 1}};
    assert_true(verifies(setting, &listed));
    assert_int_equal(setting->report.listed, ALL_KINDS);

    Change change = change_to(setting, "3ak4/9/9/9/9/4N4/9/9/9/4K4 w", WIN);
    change.value.dtc -= 2;
    forge_table(setting->truth, &setting->material, setting->folder, change_one, &change);
    assert_found(setting, &listed, "KNvKA.dtc", "the list has");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_setting, clear_setting)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(true_tables_are_proved),
        TEST(a_table_without_its_wins_is_proved_or_refuted),
        TEST(one_wrong_plain_value_is_found),
        TEST(one_wrong_value_by_rule_is_found),
        TEST(wrong_sets_are_found),
        TEST(a_wrong_value_anywhere_is_found),
        TEST(results_alone_are_held_against_their_moves),
        TEST(a_sample_finds_a_common_fault_and_follows_its_seed),
        TEST(a_wrong_header_is_found),
        TEST(a_wrong_table_differs_from_the_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
