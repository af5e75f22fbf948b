/* Holds the generator against the oracle, on every position. Given materials as arguments, it
 * compares those instead: `build/tests/oracle/test_oracle KRvKCB KNvKNA`. */
#include "probe/tables.h"
#include "tests/board/boards.h"
#include "tests/oracle/oracle.h"
#include "tests/support/build.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <stdlib.h>

typedef struct {
    const char *material; /* the tables below it are compared too, if no earlier case had them */
    BuildManner manner;
} Case;

static const Case CASES[] = {
    /* Each lane, against like guards. */
    {"KRvKAA", WITHOUT_WINS},
    {"KNvKAA", WITHOUT_WINS},
    {"KPvKAB", AS_USUAL},
    {"KCAvKA", AS_USUAL},
    /* Twins, and Black as the attacker. */
    {"KPPvK", AS_USUAL},
    {"KvKCC", AS_USUAL},
    /* Both sides armed: unlike, alike, and with wins by rule. */
    {"KCvKP", WITHOUT_WINS},
    {"KPvKP", AS_USUAL},
    {"KPvKP", WITHOUT_WINS},
    {"KRvKN", WITHOUT_WINS},
    /* In blocks: where the winner has no guards, across slices, and where sets span formations. */
    {"KRvKN", CRAMPED},
    {"KPvKP", CRAMPED},
    {"KCAvKN", CRAMPED},
};

static struct {
    Oracle oracle;
    char *folders[BUILD_MANNERS];
} shared;

static bool values_equal(Value a, Value b) {
    return a.result == b.result && a.dtm == b.dtm && a.dtc == b.dtc &&
           a.dtc_by_rule == b.dtc_by_rule;
}

static void compare(const Solution *solution, Tables *tables) {
    uint32_t positions = 0;
    uint32_t by_rule = 0;
    uint32_t differences = 0;
    for (uint32_t number = 0; number < solution->numbering.size; number++) {
        Board board;
        if (!numbering_board(&solution->numbering, number, &board))
            continue;
        Value expected = solution_value(solution, number);
        Value found;
        Fault fault;
        if (!tables_value(tables, &board, ALL_KINDS, &found, &fault))
            fail_msg("%s", FAULT_TEXT(&fault));
        positions += numbering_is_first(&board);
        by_rule += numbering_is_first(&board) && is_by_rule(expected.result);
        char fen[FEN_SIZE];
        if (!values_equal(found, expected) && differences++ < 10)
            print_error("%s: result, DTM, DTC and its mark are %d %d %d %d, not %d %d %d %d\n",
                        fen_write(&board, fen), found.result, found.dtm, found.dtc,
                        found.dtc_by_rule, expected.result, expected.dtm, expected.dtc,
                        expected.dtc_by_rule);
    }
    char name[MATERIAL_NAME_SIZE];
    print_message("%s: %u positions, %u by rule, %u differences\n",
                  material_name(&solution->material, name), positions, by_rule, differences);
    assert_true(positions > 0);
    assert_int_equal(differences, 0);
}

static void every_position_has_the_value_of_the_oracle(void **state) {
    const Case *row = *state;
    Material material;
    Fault fault;
    const char *folder = shared.folders[row->manner];
    if (!material_read(row->material, &material, &fault))
        fail_msg("%s", FAULT_TEXT(&fault));
    build_with_sub_tables(&material, folder, row->manner, NULL);
    Tables *tables = tables_open(&folder, 1, 1 << 28, NULL);
    assert_non_null(tables);

    const Solution *compared = shared.oracle.solutions;
    compare(oracle_solve(&shared.oracle, &material), tables);
    for (const Solution *next = shared.oracle.solutions; next != compared; next = next->next)
        if (material_armed_sides(&next->material) > 0 &&
            !material_equals(&next->material, &material))
            compare(next, tables);
    tables_close(tables);
}

static bool passes(Case row) {
    const struct CMUnitTest test[] = {{.name = row.material,
                                       .test_func = every_position_has_the_value_of_the_oracle,
                                       .initial_state = &row}};
    return cmocka_run_group_tests(test, NULL, NULL) == 0;
}

int main(int argc, char **argv) {
    for (int manner = 0; manner < BUILD_MANNERS; manner++)
        shared.folders[manner] = scratch_new();
    bool ok = true;
    for (int i = 1; i < argc; i++)
        ok &= passes((Case){argv[i], WITHOUT_WINS}) && passes((Case){argv[i], CRAMPED});
    for (size_t i = 0; argc == 1 && i < sizeof CASES / sizeof *CASES; i++)
        ok &= passes(CASES[i]);
    oracle_free(&shared.oracle);
    for (int manner = 0; manner < BUILD_MANNERS; manner++)
        scratch_remove(shared.folders[manner]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
