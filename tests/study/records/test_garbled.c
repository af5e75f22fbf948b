/* Garbles each of the fuzzer's seeds, the same way in every run. */
#include "study/records/decode.h"
#include "study/records/folder.h"
#include "tests/fuzz/records.h"
#include "tests/support/cmocka.h"

enum { ROUNDS = 400, MOST_CHANGES = 3 };

static size_t random_below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % limit;
}

/* Binary formats are mostly padding, so this looks for a byte that is not zero. */
static size_t telling_place(uint64_t *state, const uint8_t *bytes, size_t size) {
    size_t place = random_below(state, size);
    for (size_t tries = 0; bytes[place] == 0 && tries < size; tries++)
        place = random_below(state, size);
    return (place + random_below(state, 4)) % size;
}

static void check_garbled(uint64_t *state, const uint8_t *seed, size_t size) {
    if (random_below(state, 4) == 0)
        size = 1 + telling_place(state, seed, size);
    uint8_t *bytes = malloc(size); /* with no spare room, for the sanitizer's sake */
    assert_non_null(bytes);
    memcpy(bytes, seed, size);
    for (size_t changes = random_below(state, MOST_CHANGES + 1); changes > 0; changes--)
        bytes[telling_place(state, seed, size)] = random_below(state, 2)
                                                      ? (uint8_t)random_below(state, UINT8_MAX + 1)
                                                      : seed[telling_place(state, seed, size)];
    check_records(bytes, size);
    free(bytes);
}

static bool garble_seed(void *seed_count, const char *path) {
    size_t size;
    Fault fault;
    uint8_t *seed = (uint8_t *)bytes_load(path, &size, &fault);
    assert_non_null(seed);
    if (check_records(seed, size) == 0)
        fail_msg("%s has no sound record", path);
    uint64_t state = size;
    for (int round = 0; round < ROUNDS; round++)
        check_garbled(&state, seed, size);
    free(seed);
    ++*(int *)seed_count;
    return true;
}

static void pass_over(void *context) {
    (void)context;
    fail_msg("a seed is no file");
}

static void refuse(void *context, const char *path, const Fault *fault) {
    (void)context;
    fail_msg("%s: %s", path, FAULT_TEXT(fault));
}

static void garbled_files_are_refused_or_sound(void **state) {
    (void)state;
    int seed_count = 0;
    folder_walk("tests/fuzz/seeds/records",
                &(FolderWalk){garble_seed, pass_over, refuse, &seed_count});
    assert_true(seed_count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(garbled_files_are_refused_or_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
