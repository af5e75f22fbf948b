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
} Scene;

static int set_scene(void **state) {
    Scene *scene = calloc(1, sizeof *scene);
    const char *folder = test_tables();
    *state = scene;
    if (scene)
        *scene =
            (Scene){.truth = tables_open(&folder, 1, CACHE_BYTES, NULL), .folder = scratch_new()};
    return !scene || !scene->truth;
}

static int clear_scene(void **state) {
    Scene *scene = *state;
    tables_close(scene->truth);
    scratch_remove(scene->folder);
    free(scene);
    return 0;
}

static Scene *scene_of(void **state, const char *material) {
    Scene *scene = *state;
    assert_true(material_read(material, &scene->material, NULL));
    return scene;
}

static Tables *open_forged(const Scene *scene) {
    Tables *tables =
        tables_open((const char *[]){scene->folder, test_tables()}, 2, CACHE_BYTES, NULL);
    assert_non_null(tables);
    return tables;
}

static bool verifies(Scene *scene, const VerifySettings *settings) {
    Tables *tables = open_forged(scene);
    bool ok = verify_table(tables, &scene->material, settings, &scene->report, &scene->fault);
    tables_close(tables);
    return ok;
}

static void assert_found(Scene *scene, const VerifySettings *settings, const char *file,
                         const char *cause) {
    assert_true(verifies(scene, &BYTES_ONLY));
    assert_false(verifies(scene, settings));
    assert_int_equal(scene->fault.kind, FAULT_DAMAGED);
    if (!strstr(FAULT_TEXT(&scene->fault), file) || !strstr(FAULT_TEXT(&scene->fault), cause))
        fail_msg("expected %s and \"%s\" in: %s", file, cause, FAULT_TEXT(&scene->fault));
}

static void true_tables_are_proved(void **state) {
    static const struct {
        const char *material;
        uint64_t positions;
    } rows[] = {{"KNvKA", 44232}, {"KPvKP", 156258}, {"KRvKN", 759987}};
    FOR_ROWS(i, rows) {
        Scene *scene = scene_of(state, rows[i].material);
        if (!verifies(scene, &DEEP))
            fail_msg("%s", FAULT_TEXT(&scene->fault));
        assert_int_equal(scene->report.depth, VERIFIED_PROOF);
        assert_int_equal(scene->report.positions, rows[i].positions);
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
    Scene *scene = scene_of(state, "KNvKA");
    build_with_sub_tables(&scene->material, scene->folder, WITHOUT_WINS, NULL);
    assert_true(verifies(scene, &DEEP));
    assert_int_equal(scene->report.depth, VERIFIED_PROOF);
    forge_header(scene->folder, "KNvKA.dtm", lengthen_losses);
    assert_found(scene, &DEEP, "KNvKA.dtm", "its moves make it");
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
static Change change_to(const Scene *scene, const char *fen, Result result) {
    Change change = {.board = parsed_board(fen), .mirror = parsed_board(fen)};
    board_mirror(&change.mirror);
    assert_true(tables_value(scene->truth, &change.board, ALL_KINDS, &change.value, NULL));
    assert_int_equal(change.value.result, result);
    return change;
}

static void one_wrong_plain_value_is_found(void **state) {
    Scene *scene = scene_of(state, "KNvKA");
    Change change = change_to(scene, "3ak4/9/9/9/9/4N4/9/9/9/4K4 w", WIN);
    forge_table(scene->truth, &scene->material, scene->folder, change_one, &change);
    assert_true(verifies(scene, &DEEP)); /* so the forger itself adds no fault */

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
        forge_table(scene->truth, &scene->material, scene->folder, change_one, &change);
        assert_found(scene, &DEEP, rows[i].file, "is wrong");
        Fault on_two_threads = scene->fault;
        assert_false(verifies(scene, &(VerifySettings){.deep = true}));
        assert_string_equal(FAULT_TEXT(&scene->fault), FAULT_TEXT(&on_two_threads));
    }
}

static void one_wrong_value_by_rule_is_found(void **state) {
    Scene *scene = scene_of(state, "KRvKN");
    Change change = change_to(scene, "5R3/4k4/9/9/9/9/9/3K5/1n7/9 w", WIN_BY_RULE);
    change.value.dtm += 2;
    forge_table(scene->truth, &scene->material, scene->folder, change_one, &change);
    assert_found(scene, &DEEP, "KRvKN.dtm", "by rule");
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
static bool is_any_refuted(Scene *scene, const char *cause) {
    Tables *tables = open_forged(scene);
    Sets *sets = sets_new(probed_values(tables));
    Subject subject;
    assert_true(subject_open(&subject, tables, &scene->material, NULL));
    assert_non_null(sets);
    const Layout *layout = &subject.files[TABLE_WDL]->header.sections[BLACK].layout;
    int count = 0;
    for (uint64_t number = 0; count == 0 && number < layout->size; number++) {
        Board board;
        Value value;
        if (layout_board(layout, number, BLACK, &board) && board_is_legal(&board, NULL) &&
            tables_result(scene->truth, &board, &value.result, NULL) &&
            value.result == LOSS_BY_RULE)
            count += !prove_position(&subject, sets, &board, &value, &scene->fault) &&
                     strstr(FAULT_TEXT(&scene->fault), cause);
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
    Scene *scene = scene_of(state, "KRvKN");
    FOR_ROWS(i, rows) {
        forge_table(scene->truth, &scene->material, scene->folder, rows[i].forgery, NULL);
        if (!is_any_refuted(scene, rows[i].cause))
            fail_msg("nothing was refuted with \"%s\"", rows[i].cause);
        assert_found(scene, &DEEP, "KRvKN.", "it calls");
    }
}

static void remove_forged(const Scene *scene, const char *name) {
    char path[TEST_PATH_SIZE];
    assert_int_equal(remove(path_in(scene->folder, name, path)), 0);
}

/* Twins, a cannon's screens and soldiers each take their own paths through the strips. */
static void a_wrong_value_anywhere_is_found(void **state) {
    static const char *const materials[] = {"KCvKP", "KPPvK", "KPvKP"};
    uint64_t seed = 1;
    FOR_ROWS(i, materials) {
        Scene *scene = scene_of(state, materials[i]);
        for (int round = 0; round < 2; round++) {
            Change change = {.board = sample_position(&seed, materials[i])};
            /* The forger sees the stored colours, and of equal sides only Red to move. */
            Material drawn = material_of(&change.board);
            if (material_is_symmetric(&drawn) ? change.board.to_move == BLACK
                                              : !material_is_stored(&drawn))
                board_swap_sides(&change.board);
            change.mirror = change.board;
            board_mirror(&change.mirror);
            change.value = value_of(scene->truth, &change.board);
            if (change.value.result == DRAW)
                change.value = (Value){LOSS, 2, 2, false};
            else
                *(round ? &change.value.dtm : &change.value.dtc) += 2;
            forge_table(scene->truth, &scene->material, scene->folder, change_one, &change);
            assert_found(scene, &DEEP, materials[i], "it calls");
        }
    }
}

static void results_alone_are_held_against_their_moves(void **state) {
    Scene *scene = scene_of(state, "KRvKN");
    forge_table(scene->truth, &scene->material, scene->folder, draw_repetitions, NULL);
    remove_forged(scene, "KRvKN.dtm");
    remove_forged(scene, "KRvKN.dtc");
    copy_test_table("KRvK.wdl", scene->folder);
    copy_test_table("KNvK.wdl", scene->folder);
    Tables *tables = tables_from(scene->folder, 0);
    assert_false(verify_table(tables, &scene->material, &DEEP, &scene->report, &scene->fault));
    assert_int_equal(scene->report.depth, VERIFIED_MOVES);
    assert_non_null(strstr(FAULT_TEXT(&scene->fault), "only perpetual check or chase"));
    tables_close(tables);
}

static void lengthen_all(const Board *board, Value *value, const void *context) {
    (void)context;
    value->dtm += board->to_move == RED ? 2 : 0;
}

static void a_sample_finds_a_common_fault_and_follows_its_seed(void **state) {
    Scene *scene = scene_of(state, "KNvKA");
    VerifySettings sampled = {.deep = true, .sample = 50, .seed = 1};
    assert_true(verifies(scene, &sampled));
    assert_int_equal(scene->report.depth, VERIFIED_SAMPLE);
    assert_int_equal(scene->report.positions, 50);

    forge_table(scene->truth, &scene->material, scene->folder, lengthen_all, NULL);
    assert_found(scene, &sampled, "KNvKA.dtm", "its moves make it");
    Fault first = scene->fault;
    sampled.threads = 3;
    assert_false(verifies(scene, &sampled));
    assert_string_equal(FAULT_TEXT(&scene->fault), FAULT_TEXT(&first));
    sampled.seed = 2;
    assert_false(verifies(scene, &sampled));
    assert_string_not_equal(FAULT_TEXT(&scene->fault), FAULT_TEXT(&first));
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
    Scene *scene = scene_of(state, "KPvK");
    FOR_ROWS(file, files) {
        FOR_ROWS(i, rows) {
            copy_test_table(files[file], scene->folder);
            forge_header(scene->folder, files[file], rows[i].change);
            assert_found(scene, &DEEP, files[file], rows[i].cause);
        }
        copy_test_table(files[file], scene->folder);
    }
}

static void a_wrong_table_differs_from_the_list(void **state) {
    Scene *scene = scene_of(state, "KNvKA");
    assert_true(verifies(scene, &BYTES_ONLY));
    DigestRow row = scene->report.row;
    VerifySettings listed = {.list = &(DigestList){&row, 1}};
    assert_true(verifies(scene, &listed));
    assert_int_equal(scene->report.listed, ALL_KINDS);

    Change change = change_to(scene, "3ak4/9/9/9/9/4N4/9/9/9/4K4 w", WIN);
    change.value.dtc -= 2;
    forge_table(scene->truth, &scene->material, scene->folder, change_one, &change);
    assert_found(scene, &listed, "KNvKA.dtc", "the list has");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_scene, clear_scene)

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
