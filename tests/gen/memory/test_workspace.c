/* The buffers are hardly touched, so these limits take addresses and no memory. */
#include "gen/memory/workspace.h"
#include "platform/machine.h"
#include "tests/board/boards.h"
#include "tests/support/cmocka.h"

enum { MIB = 1 << 20, PIECE = 2 * MIB, MOST_PIECES = 1024 };

static const uint64_t LIMITS[] = {(uint64_t)512 * MIB, (uint64_t)2048 * MIB};

static void what_is_optional_leaves_room_for_the_reserve_and_for_the_heap(void **state) {
    (void)state;
    const MemoryNeeds needs = {.ordinary = (uint64_t)16 * MIB,
                               .planes = (uint64_t)32 * MIB,
                               .often = (uint64_t)64 * MIB,
                               .reserve = (uint64_t)128 * MIB,
                               .stride = (uint64_t)4 * MIB};
    FOR_ROWS(i, LIMITS) {
        /* With no folder to spill to, a buffer is in memory or refused. */
        Workspace *workspace = workspace_new(LIMITS[i], "/no such folder");
        Fault fault;
        assert_true(workspace && workspace_plan(workspace, &needs, &fault));
        void *pieces[MOST_PIECES + 1];
        size_t count = 0;
        while (count < MOST_PIECES && (pieces[count] = workspace_take_if_spare(workspace, PIECE)))
            count++;
        size_t optional = count;
        while (count < MOST_PIECES && (pieces[count] = workspace_take(workspace, PIECE, &fault)))
            count++;

        assert_true(optional * PIECE > LIMITS[i] / 2);
        assert_true((count - optional) * PIECE >= needs.reserve);
        assert_true(count * PIECE + needs.ordinary + LIMITS[i] / 20 <= LIMITS[i]);
        while (count > 0)
            workspace_give_back(workspace, pieces[--count]);
        workspace_free(workspace);
    }
}

/* Fresh pages are zero, so a byte that is still there shows that its page was used again. */
static void pages_pass_to_the_next_workspace_unless_it_nears_its_limit(void **state) {
    (void)state;
    static const struct {
        uint64_t limit_mib;
        size_t wanted_mib;
        char found;
    } ROWS[] = {{0, 3, 'x'}, {0, 40, 'x'}, {128, 40, 'x'}, {64, 40, 0}};
    FOR_ROWS(i, ROWS) {
        PageStock stock;
        stock_init(&stock);
        Workspace *first = workspace_new(0, "/no such folder");
        workspace_share_stock(first, &stock);
        char *bytes = workspace_take(first, PIECE, NULL);
        bytes[MIB] = 'x';
        workspace_give_back(first, bytes);
        workspace_free(first);

        Workspace *next = workspace_new(ROWS[i].limit_mib * MIB, "/no such folder");
        workspace_share_stock(next, &stock);
        assert_true(workspace_plan(next, &(MemoryNeeds){0}, NULL));
        bytes = workspace_take(next, ROWS[i].wanted_mib * MIB, NULL);
        assert_int_equal(bytes[MIB], ROWS[i].found);
        workspace_give_back(next, bytes);
        workspace_free(next);
        stock_free(&stock);
    }
}

static void scratch_in_memory_counts_toward_the_limit(void **state) {
    (void)state;
    if (!machine_keeps_in_memory("/dev/shm"))
        skip();
    uint64_t limit = memory_resident() + (64 << 20);
    Workspace *workspace = workspace_new(limit, "/dev/shm");
    Fault fault;
    assert_true(workspace_check_scratch(workspace, 1 << 20, &fault));
    assert_false(workspace_check_scratch(workspace, limit, &fault));
    assert_int_equal(fault.kind, FAULT_MEMORY);
    workspace_free(workspace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scratch_in_memory_counts_toward_the_limit),
        cmocka_unit_test(what_is_optional_leaves_room_for_the_reserve_and_for_the_heap),
        cmocka_unit_test(pages_pass_to_the_next_workspace_unless_it_nears_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
