/* Files that leave out the distances of wins must answer as whole ones do. */
#include "board/fen.h"
#include "tests/probe/sampling.h"
#include "tests/support/build.h"
#include "tests/support/folders.h"

#include <string.h>
#include <unistd.h>

/* Small enough to be whole among the test tables: by-rule wins, wins for both sides, like sides. */
static const char *const MATERIALS[] = {"KNvKA", "KRvKN", "KNvKP", "KRvKR"};

static int build_without_wins(void **state) {
    *state = scratch_new();
    for (size_t i = 0; i < COUNT(MATERIALS); i++) {
        Material material;
        assert_true(material_read(MATERIALS[i], &material, NULL));
        build_with_sub_tables(&material, *state, WITHOUT_WINS, NULL);
    }
    return 0;
}

static int remove_tables(void **state) {
    scratch_remove(*state);
    return 0;
}

static uint32_t omitted_symbols(Tables *tables, const Material *material) {
    return tables_file(tables, material, TABLE_DTM, NULL)->header.sections[RED].omitted_symbols;
}

static void wins_come_out_as_they_are_stored(void **state) {
    Tables *whole = tables_from(test_tables(), 64 << 20);
    Tables *partial = tables_from(*state, 64 << 20);
    for (size_t m = 0; m < COUNT(MATERIALS); m++) {
        Material material;
        assert_true(material_read(MATERIALS[m], &material, NULL));
        assert_true(omitted_symbols(whole, &material) == 0 && omitted_symbols(partial, &material));
        uint64_t seed = m;
        for (int i = 0; i < 40000; i++) {
            Board board = sample_position(&seed, MATERIALS[m]);
            unsigned kinds = (unsigned)sample_below(&seed, ALL_KINDS + 1);
            Value want;
            Value got;
            assert_true(tables_value(whole, &board, kinds, &want, NULL));
            if (!tables_value(partial, &board, kinds, &got, NULL) || !values_equal(got, want))
                fail_msg("%s", fen_write(&board, (char[FEN_SIZE]){0}));
        }
    }
    tables_close(whole);
    tables_close(partial);
}

static void a_win_needs_the_tables_that_its_captures_reach(void **state) {
    static const char *const REMOVED[] = {"KRvK.dtm", "KRvK.wdl"};
    Board board = board_from("9/1R7/1n1k5/9/9/9/9/5K3/9/9 w");
    for (size_t i = 0; i < COUNT(REMOVED); i++) {
        char path[TEST_PATH_SIZE];
        assert_int_equal(unlink(path_in(*state, REMOVED[i], path)), 0);
        Tables *tables = tables_from(*state, 1 << 20);
        Value value;
        Fault fault;
        assert_false(tables_value(tables, &board, ALL_KINDS, &value, &fault));
        assert_int_equal(fault.kind, FAULT_MISSING);
        assert_non_null(strstr(FAULT_TEXT(&fault), REMOVED[i]));
        assert_int_equal(tables_value(tables, &board, 1U << TABLE_DTC, &value, NULL), i == 0);
        assert_true(tables_result(tables, &board, &value.result, NULL));
        tables_close(tables);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wins_come_out_as_they_are_stored),
        cmocka_unit_test(a_win_needs_the_tables_that_its_captures_reach),
    };
    return cmocka_run_group_tests(tests, build_without_wins, remove_tables);
}
