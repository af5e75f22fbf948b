#include "index/layout.h"
#include "tests/support/cmocka.h"

#include <stdlib.h>
#include <string.h>

static Material material_named(const char *name) {
    Material material;
    assert_true(material_read(name, &material, NULL));
    return material;
}

static void names_are_read_and_turned_to_their_stored_form(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"KRvKAABB", "KRvKAABB"}, {"krkaabb", "KRvKAABB"},  {"KEAHvRK", "KRvKNAB"},
        {"KNCvKR", "KRvKNC"},     {"KNvKPP", "KPPvKN"},     {"KCvKN", "KNvKC"},
        {"KRBBvKRA", "KRAvKRBB"}, {"KvKPPPPP", "KPPPPPvK"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char name[MATERIAL_NAME_SIZE];
        Material material = material_named(rows[i][0]);
        material = material_stored(&material);
        assert_string_equal(material_name(&material, name), rows[i][1]);
    }
}

static void bad_names_are_refused_with_their_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"KRRRvK", "3 rooks"},    {"KRvKAAA", "3 advisors"}, {"KPPPPPPvK", "6 soldiers"},
        {"KRvAA", "has no king"}, {"KQvK", "'Q'"},           {"KR", "two sides"},
        {"", "two sides"},        {"KRvKvK", "'v'"},         {"KRKK", "2 kings"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Material material;
        Fault fault;
        assert_false(material_read(rows[i][0], &material, &fault));
        assert_int_equal(fault.kind, FAULT_INPUT);
        assert_non_null(strstr(FAULT_TEXT(&fault), rows[i][1]));
    }
}

static void a_closure_lists_each_table_after_its_sub_tables(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t tables;
    } rows[] = {{"KNPvKAABB", 27}, {"KCPABvKAABB", 108}, {"KRvKR", 2}, {"KAvKB", 0}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Material wanted = material_named(rows[i].name);
        Material *tables;
        size_t count;
        assert_true(material_closure(&wanted, 1, &tables, &count, NULL));
        assert_int_equal(count, rows[i].tables);
        for (size_t t = 0; t < count; t++) {
            Material below[MAX_CAPTURED_MATERIALS];
            for (int b = material_captured(&tables[t], below); b-- > 0;) {
                int earlier = 0;
                for (size_t e = 0; e < t; e++)
                    earlier += material_equals(&tables[e], &below[b]);
                assert_int_equal(earlier, 1);
            }
        }
        free(tables);
    }
}

static void groups_are_numbered_without_gaps(void **state) {
    (void)state;
    static const struct {
        const char *name;
        Kind kind;
        uint32_t size;
    } rows[] = {
        {"KvK", KING, 9},      {"KvKA", KING, 40},         {"KvKBB", KING, 183},
        {"KvKAB", KING, 275},  {"KvKAABB", KING, 1410},    {"KvKN", HORSE, 90},
        {"KvKRR", ROOK, 4005}, {"KvKPPP", SOLDIER, 26235}, {"KvKPPPPP", SOLDIER, 3478761},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Material material = material_named(rows[i].name);
        Group group = group_of(&material, BLACK, rows[i].kind);
        assert_int_equal(group.size, rows[i].size);
        for (uint32_t number = 0; number < group.size; number += 1 + group.size / 5000) {
            Point points[MAX_GROUP_PIECES];
            group_points(&group, number, points);
            for (int slot = 0; slot < group.pieces; slot++)
                assert_true(piece_fits(group_piece(&group, slot), points[slot]));
            assert_int_equal(group_number(&group, points), number);
            assert_int_equal(group_mirrored(&group, group_mirrored(&group, number)), number);
        }
    }
}

static void numbers_round_trip_under_mirror_and_swap(void **state) {
    (void)state;
    static const char *const names[] = {"KPvK",       "KRCvKR",       "KNNvKAB",
                                        "KPPPPPvKAA", "KRRAABvKNCPB", "KCPAABBvKAABB"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Material material = material_named(names[i]);
        Ordering ordering = ordering_default(&material);
        ordering.alignment = i % 2 ? 8 : 1;
        Layout layout;
        assert_true(layout_init(&layout, &material, &ordering, NULL));
        int boards = 0;
        for (uint64_t draw = 0; draw < 3000; draw++) {
            uint64_t number = draw * 0x9e3779b97f4a7c15U % layout.size;
            Board board;
            if (!layout_board(&layout, number, RED, &board))
                continue;
            boards++;
            assert_int_equal(layout_number(&layout, &board, false), number);
            board_swap_sides(&board);
            assert_int_equal(layout_number(&layout, &board, true), number);
            board_mirror(&board);
            if (layout_images(&layout, number) == 2)
                assert_int_equal(layout_number(&layout, &board, true), number);
        }
        assert_true(boards > 1000);
    }
}

static void a_material_beyond_64_bits_is_refused(void **state) {
    (void)state;
    Material material = material_named("KRRNNCCPPPPPvKRRNNCCPPPPP");
    Ordering ordering = ordering_default(&material);
    Layout layout;
    assert_false(layout_init(&layout, &material, &ordering, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_read_and_turned_to_their_stored_form),
        cmocka_unit_test(bad_names_are_refused_with_their_cause),
        cmocka_unit_test(a_closure_lists_each_table_after_its_sub_tables),
        cmocka_unit_test(groups_are_numbered_without_gaps),
        cmocka_unit_test(numbers_round_trip_under_mirror_and_swap),
        cmocka_unit_test(a_material_beyond_64_bits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
