/* The writer's shuffles of bits, against the same done a bit at a time. */
#include "gen/output/bytes.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"

static bool bit_of(Bitboard word, int bit) {
    return word[bit / 64] >> bit % 64 & 1;
}

static Bitboard random_word(uint64_t *seed) {
    Bitboard word = NO_POINTS;
    for (int bit = 0; bit < BITBOARD_BITS; bit++)
        word[bit / 64] |= (uint64_t)seeded_below(seed, 2) << bit % 64;
    return word;
}

static void slots_and_lanes_change_places(void **state) {
    (void)state;
    enum { STRIDE = 3 };
    uint64_t seed = 28;
    Bitboard slots[64 * STRIDE] = {0};
    Bitboard lanes[64];
    assert_false(transpose_bits(slots, STRIDE, lanes));
    for (int i = 0; i < 64 * STRIDE; i++)
        slots[i] = random_word(&seed);
    assert_true(transpose_bits(slots, STRIDE, lanes));
    for (int half = 0; half < BITBOARD_BITS; half += 64)
        for (int lane = 0; lane < HALF_BITS; lane++)
            for (size_t slot = 0; slot < 64; slot++)
                assert_int_equal(bit_of(lanes[lane], half + (int)slot),
                                 bit_of(slots[slot * STRIDE], half + lane));
}

static void planes_become_entries(void **state) {
    (void)state;
    uint64_t seed = 29;
    for (int bits = 1; bits <= 8; bits *= 2) {
        Bitboard planes[8];
        for (int plane = 0; plane < 8; plane++)
            planes[plane] = random_word(&seed);
        uint8_t entries[BITBOARD_BITS];
        interleave_planes(planes, bits, entries);
        for (int bit = 0; bit < bits * BITBOARD_BITS; bit++)
            assert_int_equal(entries[bit / 8] >> bit % 8 & 1,
                             bit_of(planes[bit % bits], bit / bits));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_and_lanes_change_places),
        cmocka_unit_test(planes_become_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
