#include "gen/storage/packed_list.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"

typedef struct {
    uint32_t count, gap;
    int points;  /* that are drawn for each word */
    bool like;   /* they change the last word's lanes, and else stand alone */
    size_t most; /* bytes for each word */
} Shape;

static const Shape SHAPES[] = {
    {1, 0, 1, false, 8},          {MAX_COLUMNS, 1, 0, true, 2},
    {MAX_COLUMNS, 1, 1, true, 4}, {MAX_COLUMNS, 1, 300, false, 17},
    {300, 13, 1, false, 6},       {300, MAX_COLUMNS - 1, 2, true, 8}, /* falling columns */
};

static void lists_come_back_whole_and_smaller(void **state) {
    (void)state;
    static Bitboard words[MAX_COLUMNS];
    static Bitboard unpacked[MAX_COLUMNS];
    static uint8_t bytes[MOST_PACKED_BYTES];
    uint64_t seed = 1;
    FOR_ROWS(s, SHAPES) {
        Shape shape = SHAPES[s];
        Bitboard lanes = ALL_POINTS;
        for (uint32_t i = 0; i < shape.count; i++) {
            lanes = shape.like ? lanes : NO_POINTS;
            for (int point = 0; point < shape.points; point++)
                lanes ^= bitboard_of((Point)seeded_below(&seed, POINTS));
            words[i] = listed_word(i * shape.gap % MAX_COLUMNS, lanes);
        }
        size_t size = pack_list((WordList){words, shape.count}, bytes);
        assert_in_range(size, shape.count, shape.count * shape.most);
        assert_int_equal(unpack_list(bytes, shape.count, unpacked), size);
        assert_memory_equal(unpacked, words, shape.count * sizeof *words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lists_come_back_whole_and_smaller)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
