/* Holds platform/file.h to its word where Windows differs. Debian has no cmocka for MinGW. */
#include "platform/file.h"
#include "platform/identity.h"
#include "platform/memory.h"
#include "platform/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Fault fault;

static void require(bool holds, int line) {
    if (!holds) {
        printf("line %d fails; the last fault was: %s\n", line, FAULT_TEXT(&fault));
        exit(EXIT_FAILURE);
    }
}
#define REQUIRE(condition) require(condition, __LINE__)

static bool holds_at(const File *file, uint64_t offset, const char *text) {
    char found[16] = "";
    return file_read(file, offset, found, strlen(text), &fault) && strcmp(found, text) == 0;
}

static void make(File *file, const char *path, const char *text) {
    REQUIRE(file_open(file, path, FILE_REPLACE, &fault));
    REQUIRE(file_write(file, 0, text, strlen(text), &fault));
}

static void test_offsets_over_4_gib(void) {
    const uint64_t far = 1ULL << 32;
    File file;
    uint64_t size = 0;
    make(&file, "大", "near");
    REQUIRE(file_write(&file, far, "far away", 8, &fault));
    REQUIRE(holds_at(&file, 0, "near") && holds_at(&file, far, "far away"));
    REQUIRE(file_resize(&file, far + 3, &fault));
    REQUIRE(file_size(&file, &size, &fault) && size == far + 3);
    REQUIRE(!holds_at(&file, far, "far away") && fault.kind == FAULT_DAMAGED);
    file_close(&file);
    file_remove("大");
}

static void test_a_mapping_over_4_gib_outlives_its_file(void) {
    const size_t size = (1ULL << 32) + memory_page_size();
    File file;
    REQUIRE(file_open(&file, ".", FILE_SCRATCH, &fault));
    char *bytes = file_map(&file, size, &fault);
    REQUIRE(bytes != NULL && bytes[size - 1] == 0);
    bytes[size - 1] = 'z';
    file_close(&file);
    memory_evict(bytes, size);
    REQUIRE(bytes[size - 1] == 'z');
    memory_unmap(bytes, size);
}

static void test_a_reader_keeps_a_file_that_is_replaced(void) {
    File old;
    File new;
    make(&old, "table", "old");
    make(&new, "table.tmp", "new");
    REQUIRE(file_rename("table.tmp", "table", &fault));
    file_close(&new);
    REQUIRE(file_open(&new, "table", FILE_READ, &fault));
    REQUIRE(holds_at(&old, 0, "old") && holds_at(&new, 0, "new"));
    file_close(&old);
    file_close(&new);
    file_remove("table");
}

static void test_a_lock_has_one_holder(void) {
    File first;
    File second;
    REQUIRE(file_open(&first, "lock", FILE_LOCK, &fault));
    REQUIRE(file_open(&second, "lock", FILE_LOCK, &fault));
    REQUIRE(file_try_lock(&first, &fault) == LOCK_TAKEN);
    REQUIRE(file_try_lock(&second, &fault) == LOCK_BUSY);
    file_close(&first);
    REQUIRE(file_try_lock(&second, &fault) == LOCK_TAKEN);
    file_remove("lock");
    file_close(&second);
}

static void test_a_lock_can_be_watched(void) {
    File lock;
    File other;
    REQUIRE(file_is_absent("lock") && file_open(&lock, "lock", FILE_NEW_LOCK, &fault));
    REQUIRE(!file_is_absent("lock") && !file_open(&other, "lock", FILE_NEW_LOCK, &fault));
    REQUIRE(file_open(&other, "lock", FILE_READ, &fault) && !file_is_locked(&other));
    REQUIRE(file_try_lock(&lock, &fault) == LOCK_TAKEN && file_is_locked(&other));
    REQUIRE(file_write(&lock, 0, " claim", 6, &fault) && holds_at(&other, 1, "claim"));
    file_touch(&lock);
    REQUIRE(file_seconds_unchanged(&other) < 60 && !file_lost_its_name(&lock));
    file_remove("lock");
    file_close(&other);
    file_close(&lock);

    ProcessIdentity own = identity_of_this_process();
    REQUIRE(own.machine != 0 && identity_look_up(own) == PROCESS_ALIVE);
    own.start--;
    REQUIRE(identity_look_up(own) == PROCESS_ENDED);
}

static void read_both_ends(void *file) {
    for (int turn = 0; turn < 500; turn++)
        REQUIRE(holds_at(file, 0, "first") && holds_at(file, 6, "last"));
}

static void test_threads_read_one_handle_at_once(void) {
    File file;
    make(&file, "shared", "first last");
    Thread other = {.run = read_both_ends, .context = &file};
    REQUIRE(thread_start(&other, &fault));
    read_both_ends(&file);
    thread_join(&other);
    file_close(&file);
    file_remove("shared");
}

int main(void) {
    test_offsets_over_4_gib();
    test_a_mapping_over_4_gib_outlives_its_file();
    test_a_reader_keeps_a_file_that_is_replaced();
    test_a_lock_has_one_holder();
    test_a_lock_can_be_watched();
    test_threads_read_one_handle_at_once();
    return EXIT_SUCCESS;
}
