#include "probe/cache.h"
#include "tests/probe/sampling.h"
#include "tests/support/folders.h"
#include "tests/support/forge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char ROOK_BEATS_HORSE[] = "9/9/5k3/9/9/9/9/4R4/9/3K4n w";

static void values_are_right_in_every_view(void **state) {
    static const struct {
        const char *fen;
        Value value;
    } ROWS[] = {
        {"3ak4/9/9/9/9/4N4/9/9/9/4K4 w", {WIN, 33, 25, false}},
        {"9/3C5/3aka3/9/9/9/9/9/9/3A1K3 b", {LOSS, 48, 24, false}},
        {"3a5/9/3Cka3/9/9/9/9/5A3/9/5K3 b", {DRAW, NO_DISTANCE, NO_DISTANCE, false}},
        {"9/9/5k3/9/9/9/P8/9/9/3pK4 w", {WIN, 21, 1, false}},
        {"9/9/3kP4/p8/9/9/9/9/9/5K3 b", {WIN, 21, 1, false}},
        {"9/9/3k5/9/9/9/3r5/3K5/9/5R3 w", {LOSS, 10, 6, false}},
        {"5k3/9/9/5R3/9/5c3/9/4K4/9/9 b", {LOSS, 0, 0, false}},
        {"5R3/4k4/9/9/9/9/9/3K5/1n7/9 w", {WIN_BY_RULE, 13, 11, true}},
        {"9/4k4/9/1R7/9/9/8n/9/9/5K3 b", {LOSS_BY_RULE, 18, 16, true}},
        {"3ak4/9/9/9/9/9/9/9/9/3K5 w", {DRAW, NO_DISTANCE, NO_DISTANCE, false}},
        {"4k4/9/9/9/9/9/9/9/9/2CK5 w", {DRAW, NO_DISTANCE, NO_DISTANCE, false}},
    };
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        Board board = board_from(ROWS[i].fen);
        for (int view = 0; view < 4; view++) {
            if (!values_equal(value_of(*state, &board), ROWS[i].value))
                fail_msg("%s, view %d", ROWS[i].fen, view);
            (view % 2 ? board_swap_sides : board_mirror)(&board);
        }
    }
}

static void the_size_of_the_cache_changes_no_value(void **state) {
    static const size_t SIZES[] = {0, 20000, 300000};
    for (size_t s = 0; s < COUNT(SIZES); s++) {
        Tables *small = tables_from(test_tables(), SIZES[s]);
        uint64_t seed = s;
        for (int i = 0; i < 400; i++) {
            Board board = sample_position(&seed, i % 2 ? "KRvKAABB" : "KRvKN");
            assert_true(values_equal(value_of(small, &board), value_of(*state, &board)));
        }
        CacheCounts counts = tables_cache_counts(small);
        assert_true(counts.bytes <= SIZES[s]);
        assert_true(counts.misses > 100 && (SIZES[s] > 0 || counts.hits == 0));
        tables_close(small);
    }
}

static void a_block_is_decoded_once(void **state) {
    (void)state;
    Tables *tables = tables_from(test_tables(), 100000);
    Board board = board_from(ROOK_BEATS_HORSE);
    Result result = DRAW;
    for (int i = 0; i < 5; i++)
        assert_true(tables_result(tables, &board, &result, NULL));
    assert_int_equal(tables_cache_counts(tables).misses, 1);
    assert_int_equal(tables_cache_counts(tables).hits, 4);
    tables_close(tables);
}

static void a_page_in_use_outlives_a_stream_of_others(void **state) {
    (void)state;
    Cache cache;
    assert_true(cache_init(&cache, (CACHE_WAYS + 1) * CACHE_PAGE_BYTES, NULL));
    uint8_t bytes[CACHE_PAGE_BYTES] = {[9] = 7};
    uint8_t byte = 0;
    cache_store(&cache, 1, bytes, 10);
    for (uint64_t page = 2; page < 50; page++) {
        assert_true(cache_read(&cache, 1, 9, &byte, 1));
        assert_int_equal(byte, 7);
        cache_store(&cache, page, bytes, sizeof bytes);
    }
    assert_false(cache_read(&cache, 2, 0, &byte, 1));
    cache_free(&cache);
}

static Material material_from(const char *name) {
    Material material;
    assert_true(material_read(name, &material, NULL));
    return material;
}

static unsigned kinds_of(const Tables *tables, const char *name) {
    Material material = material_from(name);
    return tables_kinds(tables, &material);
}

static void only_proper_names_are_listed(void **state) {
    (void)state;
    static const char *const NAMES[] = {
        "KRvKN.wdl", "KRvKN.dtc", "KRvKC.wdl.tmp", "KRvKC.progress", "KNvKR.dtm", "krvkp.wdl",
        "KRKP.wdl",  "KAvK.wdl",  "KRRRvK.wdl",    ".wdl",           "KRvKP",     "KRvKBA.wdl"};
    char *first = scratch_new();
    char *second = scratch_new();
    for (size_t i = 0; i < COUNT(NAMES); i++)
        write_whole_file(first, NAMES[i], "", 0);
    write_whole_file(second, "KRvKN.dtm", "", 0);
    write_whole_file(second, "KRvKN.wdl", "", 0);
    char path[TEST_PATH_SIZE];
    const char *folders[] = {first, path_in(first, "absent", path), second};
    Tables *tables = tables_open(folders, 3, 0, NULL);
    assert_int_equal(tables_count(tables), 1);
    assert_int_equal(kinds_of(tables, "KRvKN"), ALL_KINDS);
    assert_int_equal(kinds_of(tables, "KNvKR"), ALL_KINDS);
    assert_int_equal(kinds_of(tables, "KRvKC"), 0);
    assert_int_equal(kinds_of(tables, "KAvKBB"), ALL_KINDS);
    tables_close(tables);

    Fault fault;
    path_in(first, "KRvKN.wdl", path);
    assert_null(tables_open(folders, 3, 0, &fault));
    assert_int_equal(fault.kind, FAULT_SYSTEM);
    assert_non_null(strstr(FAULT_TEXT(&fault), path));
    scratch_remove(first);
    scratch_remove(second);
}

static void thousands_of_tables_are_listed_unread(void **state) {
    (void)state;
    Material most = material_from("KRNCPAABBvKNCPAB");
    Material *all = NULL;
    size_t count = 0;
    assert_true(material_closure(&most, 1, &all, &count, NULL));
    assert_true(count > 2000);
    char *folder = scratch_new();
    for (size_t i = 0; i < count; i += 2) {
        char name[MATERIAL_NAME_SIZE];
        char file[MATERIAL_NAME_SIZE + 4];
        snprintf(file, sizeof file, "%s.wdl", material_name(&all[i], name));
        write_whole_file(folder, file, "", 0);
    }
    Tables *tables = tables_from(folder, 0);
    for (size_t i = 0; i < count; i++) {
        Material swapped = material_swapped(&all[i]);
        assert_int_equal(tables_kinds(tables, &all[i]), i % 2 == 0);
        assert_int_equal(tables_kinds(tables, &swapped), i % 2 == 0);
    }
    tables_close(tables);
    scratch_remove(folder);
    free(all);
}

static void expect_fault(Tables *tables, const char *fen, FaultKind kind, const char *text) {
    Board board = board_from(fen);
    Value value;
    /* Twice, since the first use of a file takes another path. */
    for (int i = 0; i < 2; i++) {
        Fault fault = {0};
        assert_false(tables_value(tables, &board, ALL_KINDS, &value, &fault));
        assert_int_equal(fault.kind, kind);
        assert_string_equal(fault.table, "KRvKN");
        if (!strstr(FAULT_TEXT(&fault), text))
            fail_msg("%s", FAULT_TEXT(&fault));
    }
    assert_false(tables_value(tables, &board, ALL_KINDS, &value, NULL));
}

static void a_missing_file_is_named_as_stored(void **state) {
    (void)state;
    char *folder = folder_with("KRvKN.dtm");
    Tables *tables = tables_from(folder, 0);
    expect_fault(tables, "3k4N/9/4r4/9/9/9/9/5K3/9/9 b", FAULT_MISSING, "KRvKN.wdl");
    tables_close(tables);

    copy_test_table("KRvKN.wdl", folder);
    tables = tables_from(folder, 0);
    Board board = board_from(ROOK_BEATS_HORSE);
    assert_true(values_equal(value_of(tables, &board), (Value){WIN, 9, NO_DISTANCE, false}));
    tables_close(tables);
    scratch_remove(folder);
}

static void a_fault_that_may_pass_is_not_remembered(void **state) {
    (void)state;
    char *folder = folder_with("KRvKN.wdl");
    Tables *tables = tables_from(folder, 0);
    char path[TEST_PATH_SIZE];
    assert_int_equal(unlink(path_in(folder, "KRvKN.wdl", path)), 0);
    expect_fault(tables, ROOK_BEATS_HORSE, FAULT_MISSING, "KRvKN.wdl");

    copy_test_table("KRvKN.wdl", folder);
    Board board = board_from(ROOK_BEATS_HORSE);
    assert_int_equal(value_of(tables, &board).result, WIN);

    /* While it has its descriptor, a file does not need its name. */
    scratch_remove(folder);
    assert_int_equal(value_of(tables, &board).result, WIN);
    tables_close(tables);
}

static void damage_is_reported(void **state) {
    (void)state;
    size_t size = 0;
    uint8_t *bytes = read_whole_file(test_tables(), "KRvKN.wdl", &size);
    char *folder = scratch_new();
    write_whole_file(folder, "KRvKN.wdl", bytes, size - 1);
    Tables *tables = tables_from(folder, 1 << 20);
    expect_fault(tables, ROOK_BEATS_HORSE, FAULT_DAMAGED, "cut short");
    tables_close(tables);

    Header header;
    assert_true(header_decode(bytes, size, &header, NULL));
    const Section *section = &header.sections[RED];
    for (uint64_t block = 0; block < section->blocks; block++)
        bytes[block_offset(section, bytes, block) + 9] ^= 1;
    write_whole_file(folder, "KRvKN.wdl", bytes, size);
    tables = tables_from(folder, 1 << 20);
    expect_fault(tables, ROOK_BEATS_HORSE, FAULT_DAMAGED, "checksum");
    tables_close(tables);
    header_free(&header);
    free(bytes);
    scratch_remove(folder);
}

/* Writes a KRvKN.dtm, sound in form, whose entry for each number is `number % symbol_count` and
 * whose symbols have `result` at a distance of about twice their code. */
static Layout forge_distances(const char *folder, Result result, uint32_t symbol_count) {
    Header header = {TABLE_DTM, material_from("KRvKN"), .section_count = SIDES};
    Ordering ordering = ordering_default(&header.material);
    Layout layout;
    assert_true(layout_init(&layout, &header.material, &ordering, NULL));
    Symbol *symbols = test_calloc(symbol_count, sizeof(Symbol));
    for (uint32_t code = 0; code < symbol_count; code++)
        symbols[code] = (Symbol){result, (uint16_t)(2 * code + (result > DRAW)), 1, 0};
    uint16_t *codes = test_calloc(layout.size, sizeof *codes);
    for (uint64_t number = 0; number < layout.size; number++)
        codes[number] = (uint16_t)(number % symbol_count);
    header.sections[RED] = (Section){layout, .symbol_count = symbol_count, .symbols = symbols};
    header.sections[BLACK] = (Section){.layout = layout};
    forge_file(folder, &header, (uint16_t *[]){codes, NULL}, NULL);
    test_free(codes);
    test_free(symbols);
    return layout;
}

static void long_distances_come_from_two_layers(void **state) {
    (void)state;
    enum { SYMBOLS = 701 };
    char *folder = folder_with("KRvKN.wdl");
    Layout layout = forge_distances(folder, WIN, SYMBOLS);
    Tables *tables = tables_from(folder, 1 << 20);
    int wins = 0;
    for (uint64_t number = 0; number < layout.size; number += 37) {
        Board board;
        Result result = DRAW;
        if (layout_board(&layout, number, RED, &board) && board_is_legal(&board, NULL) &&
            tables_result(tables, &board, &result, NULL) && result == WIN) {
            assert_int_equal(value_of(tables, &board).dtm, 2 * (number % SYMBOLS) + 1);
            wins++;
        }
    }
    assert_true(wins > 1000);
    tables_close(tables);
    scratch_remove(folder);
}

static void a_distance_must_agree_with_the_result(void **state) {
    (void)state;
    static const Result WRONG[] = {LOSS, WIN_BY_RULE};
    char *folder = folder_with("KRvKN.wdl");
    for (size_t i = 0; i < COUNT(WRONG); i++) {
        forge_distances(folder, WRONG[i], 3);
        Tables *tables = tables_from(folder, 1 << 20);
        expect_fault(tables, ROOK_BEATS_HORSE, FAULT_DAMAGED, "contradicts");
        expect_fault(tables, "9/9/5k2n/9/9/9/9/4K3R/9/9 b", FAULT_DAMAGED, "no value");
        tables_close(tables);
    }
    scratch_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_right_in_every_view),
        cmocka_unit_test(the_size_of_the_cache_changes_no_value),
        cmocka_unit_test(a_block_is_decoded_once),
        cmocka_unit_test(a_page_in_use_outlives_a_stream_of_others),
        cmocka_unit_test(only_proper_names_are_listed),
        cmocka_unit_test(thousands_of_tables_are_listed_unread),
        cmocka_unit_test(a_missing_file_is_named_as_stored),
        cmocka_unit_test(a_fault_that_may_pass_is_not_remembered),
        cmocka_unit_test(damage_is_reported),
        cmocka_unit_test(long_distances_come_from_two_layers),
        cmocka_unit_test(a_distance_must_agree_with_the_result),
    };
    return cmocka_run_group_tests(tests, open_test_tables, close_test_tables);
}
