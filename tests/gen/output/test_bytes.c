/* The writer's shuffles of bits, against the same done a bit at a time. */
#include "gen/output/bytes.h"
#include "gen/output/splitting.h"
#include "tests/board/boards.h"
#include "tests/support/build.h"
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

static void assert_square_is_turned(const Kernels *kernels, const Bitboard *slots, size_t planes) {
    static Bitboard words[SQUARE_SLOTS * MAX_PLANES];
    static Bitboard spare[SQUARE_SLOTS * MAX_PLANES];
    memcpy(words, slots, sizeof words);
    kernels->transpose_square(words, planes, spare);
    for (size_t lane = 0; lane < BITBOARD_BITS; lane++)
        for (size_t i = 0; lane % 64 < HALF_BITS && i < planes * SQUARE_SLOTS; i++) {
            size_t bit = (lane * planes + i % planes) * SQUARE_SLOTS + i / planes;
            assert_int_equal(bit_of(words[bit / BITBOARD_BITS], (int)(bit % BITBOARD_BITS)),
                             bit_of(slots[i], (int)lane));
        }
}

/* Empty words are passed over, so the square is filled a quarter at a time. */
static void slots_and_lanes_change_places(void **state) {
    (void)state;
    enum { PLANES = 3, QUARTER = PLANES * SQUARE_SLOTS / 4 };
    const Kernels *units[MOST_UNITS + 1];
    int unit_count = kernels_to_test(units);
    uint64_t seed = 28;
    static Bitboard slots[SQUARE_SLOTS * MAX_PLANES];
    for (int quarter = 0; quarter <= 4; quarter++) {
        for (int i = 0; i < quarter * QUARTER; i++)
            slots[i] = random_word(&seed);
        for (int unit = 0; unit < unit_count; unit++)
            assert_square_is_turned(units[unit], slots, PLANES);
    }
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
