/* A damaged file gives a fault that names it, never a wrong value. */
#include "gen/verify/verify.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"
#include "tests/support/forge.h"

#include <stdlib.h>
#include <string.h>

enum { PROBES = 64, CACHE_BYTES = 1 << 20, VERSION_OFFSET = 4, RULE_SET_OFFSET = 11 };

static const char *const NAMES[TABLE_KINDS] = {"KNvKAB.wdl", "KNvKAB.dtm", "KNvKAB.dtc"};

/* Won and lost positions from all over the table, so that they read every file. */
static struct {
    char *folder;
    Material material;
    Board boards[PROBES];
    Value values[PROBES];
} scene;

static int set_scene(void **state) {
    (void)state;
    scene.folder = scratch_new();
    const char *folder = test_tables();
    Tables *tables = tables_open(&folder, 1, CACHE_BYTES, NULL);
    assert_true(tables && material_read("KNvKAB", &scene.material, NULL));
    const TableFile *file = tables_file(tables, &scene.material, TABLE_WDL, NULL);
    assert_non_null(file);
    uint64_t seed = 5;
    for (int count = 0; count < PROBES;) {
        const Layout *layout = &file->header.sections[count % SIDES].layout;
        Board *board = &scene.boards[count];
        if (layout_board(layout, seeded_below(&seed, (uint32_t)layout->size), count % SIDES,
                         board) &&
            board_is_legal(board, NULL)) {
            assert_true(tables_value(tables, board, ALL_KINDS, &scene.values[count], NULL));
            count += scene.values[count].result != DRAW;
        }
    }
    tables_close(tables);
    return 0;
}

static int clear_scene(void **state) {
    (void)state;
    scratch_remove(scene.folder);
    return 0;
}

static void assert_names(const Fault *fault, const char *name, const char *cause) {
    assert_int_equal(fault->kind, FAULT_DAMAGED);
    assert_string_equal(fault->table, "KNvKAB");
    if (!strstr(FAULT_TEXT(fault), name) || !strstr(FAULT_TEXT(fault), cause))
        fail_msg("expected %s and \"%s\" in: %s", name, cause, FAULT_TEXT(fault));
}

/* Puts the bytes in a file's place. Returns how many probes were refused. */
static int try_bytes(TableKind kind, const uint8_t *bytes, size_t size, const char *cause) {
    for (int other = 0; other < TABLE_KINDS; other++)
        copy_test_table(NAMES[other], scene.folder);
    write_whole_file(scene.folder, NAMES[kind], bytes, size);
    Tables *tables = tables_open((const char *[]){scene.folder}, 1, CACHE_BYTES, NULL);
    assert_non_null(tables);
    Fault fault;
    int refused = 0;
    for (int i = 0; i < PROBES; i++) {
        Value value;
        if (tables_value(tables, &scene.boards[i], ALL_KINDS, &value, &fault)) {
            assert_int_equal(value.result, scene.values[i].result);
            assert_int_equal(value.dtm, scene.values[i].dtm);
            assert_int_equal(value.dtc, scene.values[i].dtc);
        } else {
            assert_names(&fault, NAMES[kind], cause);
            refused++;
        }
    }
    VerifyReport report;
    assert_false(verify_table(tables, &scene.material, &(VerifySettings){0}, &report, &fault));
    assert_names(&fault, NAMES[kind], cause);
    tables_close(tables);
    return refused;
}

/* Each changes the end of a block's content, where the rows' codes are. */
static size_t refer_too_far_back(uint8_t *content, size_t size) {
    content[size - 2] = MOST_ROWS_BACK;
    return size;
}

static size_t leave_a_row_unused(uint8_t *content, size_t size) {
    content[size - 1] = 1;
    return size;
}

static size_t add_a_byte(uint8_t *content, size_t size) {
    content[size] = 0;
    return size + 1;
}

static void a_bad_row_number_is_named(void **state) {
    (void)state;
    static const struct {
        ContentChange *change;
        const char *cause;
    } cases[] = {{refer_too_far_back, "refers to a row that it does not have"},
                 {leave_a_row_unused, "refers to a row that it does not have"},
                 {add_a_byte, "does not decode"}};
    size_t size = 0;
    uint8_t *bytes = read_whole_file(test_tables(), NAMES[TABLE_WDL], &size);
    Header header;
    assert_true(header_decode(bytes, size, &header, NULL));
    free(bytes);
    uint16_t *codes = calloc(header.sections[RED].layout.size + header.sections[BLACK].layout.size,
                             sizeof *codes);
    FOR_ROWS(i, cases) {
        forge_file(scene.folder, &header, (uint16_t *[]){codes, codes}, cases[i].change);
        bytes = read_whole_file(scene.folder, NAMES[TABLE_WDL], &size);
        assert_int_equal(try_bytes(TABLE_WDL, bytes, size, cases[i].cause), PROBES);
        free(bytes);
    }
    free(codes);
    header_free(&header);
}

static void a_thousand_flips_and_cuts_give_no_wrong_answer(void **state) {
    (void)state;
    uint64_t seed = 6;
    int partly_readable = 0;
    for (int trial = 0; trial < 1000; trial++) {
        TableKind kind = trial % TABLE_KINDS;
        size_t size = 0;
        uint8_t *bytes = read_whole_file(test_tables(), NAMES[kind], &size);
        uint32_t offset = seeded_below(&seed, (uint32_t)size);
        if (trial % 5 == 0)
            size = offset;
        else
            bytes[offset] ^= (uint8_t)(1 + seeded_below(&seed, UINT8_MAX));
        partly_readable += try_bytes(kind, bytes, size, "") < PROBES;
        free(bytes);
    }
    assert_true(partly_readable > 100); /* so blocks were hit, and not only headers */
}

static void each_kind_of_bad_file_is_named_with_its_cause(void **state) {
    (void)state;
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        size_t size = 0;
        uint8_t *bytes = read_whole_file(test_tables(), NAMES[kind], &size);
        assert_int_equal(try_bytes(kind, bytes, 0, "empty"), PROBES);
        assert_int_equal(try_bytes(kind, bytes, size - 1, "cut short"), PROBES);
        assert_int_equal(try_bytes(kind, bytes, size + 1, "too long"), PROBES);
        assert_int_equal(try_bytes(kind, bytes + 1, size - 1, "not an xqtb table"), PROBES);
        assert_int_equal(try_bytes((kind + 1) % TABLE_KINDS, bytes, size, "renamed"), PROBES);
        bytes[RULE_SET_OFFSET]++;
        assert_int_equal(try_bytes(kind, bytes, size, "checksum"), PROBES);
        forge_checksums(bytes, size);
        assert_int_equal(try_bytes(kind, bytes, size, "rules that need a newer"), PROBES);
        bytes[VERSION_OFFSET]++;
        assert_int_equal(try_bytes(kind, bytes, size, "use a newer"), PROBES);
        free(bytes);
    }
    size_t size = 0;
    uint8_t *other = read_whole_file(test_tables(), "KNvKA.wdl", &size);
    assert_int_equal(try_bytes(TABLE_WDL, other, size, "holds KNvKA.wdl"), PROBES);
    free(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_flips_and_cuts_give_no_wrong_answer),
        cmocka_unit_test(a_bad_row_number_is_named),
        cmocka_unit_test(each_kind_of_bad_file_is_named_with_its_cause),
    };
    return cmocka_run_group_tests(tests, set_scene, clear_scene);
}
