/* A store uses its room again, and never writes over what is in use or in the last checkpoint. */
#include "gen/storage/store.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <string.h>

enum { PLACES = 32, MOST_BYTES = 1 << 15, CHANGES = 2000, CHANGES_PER_SAVE = 20 };

typedef struct {
    Extent extent; /* empty for none */
    uint8_t filling;
    bool is_saved;
} Stretch;

static Stretch write_stretch(Store *store, size_t size, uint8_t filling) {
    uint8_t bytes[MOST_BYTES];
    memset(bytes, filling, size);
    Stretch stretch = {.extent.size = size, .filling = filling};
    assert_true(store_write(store, bytes, size, &stretch.extent.offset, NULL));
    return stretch;
}

static void assert_intact(const Store *store, const Stretch stretches[PLACES]) {
    uint8_t found[MOST_BYTES];
    uint8_t expected[MOST_BYTES];
    for (int i = 0; i < PLACES; i++) {
        Extent extent = stretches[i].extent;
        memset(expected, stretches[i].filling, extent.size);
        assert_true(file_read(&store->file, extent.offset, found, extent.size, NULL));
        assert_int_equal(memcmp(found, expected, extent.size), 0);
    }
}

static void room_is_used_again_once_no_checkpoint_needs_it(void **state) {
    (void)state;
    char *folder = scratch_new();
    Store store = {.path = folder, .mode = FILE_SCRATCH};
    store_init(&store);
    Stretch live[PLACES] = {0};
    Stretch saved[PLACES] = {0};
    uint64_t seed = 1;
    uint64_t written = 0;
    for (int change = 1; change <= CHANGES; change++) {
        Stretch *stretch = &live[seeded_below(&seed, PLACES)];
        if (stretch->extent.size > 0)
            store_vacate(&store, stretch->extent, stretch->is_saved);
        *stretch = write_stretch(&store, 1 + seeded_below(&seed, MOST_BYTES), (uint8_t)change);
        written += stretch->extent.size;
        if (change % CHANGES_PER_SAVE != 0)
            continue;
        assert_intact(&store, live);
        assert_intact(&store, saved);
        for (int i = 0; i < PLACES; i++)
            live[i].is_saved = true;
        memcpy(saved, live, sizeof saved);
        store_note_save(&store);
    }
    assert_in_range(store.size, 1, written / 4);
    store_free(&store);
    scratch_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(room_is_used_again_once_no_checkpoint_needs_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
