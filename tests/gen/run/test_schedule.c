/* Real plans, played out on their estimates for machines that the tests do not have. */
#include "gen/run/batch.h"
#include "gen/run/schedule.h"
#include "tests/support/cmocka.h"

#include <stdlib.h>

static const uint64_t MIB = 1 << 20;

static Plan plan_of(const char *name, int threads, uint64_t memory) {
    static const char *const folders[] = {"no such folder"};
    RunSettings settings = {.folders = folders,
                            .folder_count = 1,
                            .threads = threads,
                            .memory = memory,
                            .elsewhere = true};
    Material material;
    Plan plan;
    assert_true(material_read(name, &material, NULL));
    assert_true(plan_make(&plan, &material, 1, &settings, NULL));
    return plan;
}

static void few_cores_stand_idle(void **state) {
    (void)state;
    static const struct {
        const char *material;
        int threads;
        double least_busy;
    } cases[] = {
        {"KNPvKAABB", 1, 0.999}, {"KNPvKAABB", 2, 0.95},    {"KRCvKR", 2, 0.95},
        {"KRvKNBB", 2, 0.95},    {"KCPABvKAABB", 64, 0.85}, {"KCPAABBvKAABB", 64, 0.95},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Plan plan = plan_of(cases[i].material, cases[i].threads, 0);
        double seconds;
        assert_true(schedule_wall_seconds(&plan, &seconds, NULL));
        double busy = plan.cpu_seconds / (seconds * cases[i].threads);
        plan_free(&plan);
        if (busy < cases[i].least_busy || busy > 1.001)
            fail_msg("%s keeps %d threads %.3f busy", cases[i].material, cases[i].threads, busy);
    }
}

static void bound_threads_go_to_one_table_at_a_time(void **state) {
    (void)state;
    Plan plan = plan_of("KRCvKR", 64, 0);
    plan.one_at_a_time = true;
    Task *tasks = calloc(plan.count, sizeof *tasks);
    assert_non_null(tasks);
    for (size_t done = 0, chosen = 0; done < plan.count; done++) {
        int threads = schedule_next(&plan, tasks, &chosen);
        assert_int_equal(threads, plan.tables[chosen].threads);
        tasks[chosen] = (Task){.state = TASK_RUNNING, .threads = threads};
        assert_int_equal(schedule_next(&plan, tasks, &(size_t){0}), 0);
        tasks[chosen].state = TASK_DONE;
    }
    free(tasks);
    plan_free(&plan);
}

static void check_running(const Plan *plan, const Task *tasks) {
    int running = 0;
    int threads = 0;
    uint64_t memory = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const PlannedTable *table = &plan->tables[i];
        if (tasks[i].state != TASK_RUNNING)
            continue;
        running++;
        threads += tasks[i].threads;
        memory += table->estimate.memory;
        assert_in_range(tasks[i].threads, 0, table->threads);
        for (int j = 0; j < table->need_count; j++)
            assert_int_equal(tasks[table->needs[j]].state, TASK_DONE);
    }
    assert_in_range(running, 1, plan->count);
    assert_in_range(threads, 0, plan->settings.threads);
    if (running > 1)
        assert_in_range(memory, 0, schedule_memory_budget(plan));
}

/* Tables end in any order, whatever the estimates said. Returns how many ran at once, at most. */
static size_t play_at_random(const Plan *plan, uint64_t seed) {
    Task *tasks = test_calloc(plan->count, sizeof *tasks);
    size_t running = 0;
    size_t most = 0;
    for (size_t done = 0; done < plan->count;) {
        size_t index;
        for (int threads; (threads = schedule_next(plan, tasks, &index)); running++)
            tasks[index] = (Task){.state = TASK_RUNNING, .threads = threads};
        most = running > most ? running : most;
        check_running(plan, tasks);
        do {
            seed = seed * 6364136223846793005U + 1442695040888963407U;
            index = (seed >> 33) % plan->count;
        } while (tasks[index].state != TASK_RUNNING);
        if (tasks[index].share < 1) {
            tasks[index] = (Task){.state = TASK_RUNNING, .share = 1}; /* waiting for the disk */
        } else {
            tasks[index].state = TASK_DONE;
            running--;
            done++;
        }
    }
    test_free(tasks);
    return most;
}

static void order_cores_and_memory_are_respected(void **state) {
    (void)state;
    static const int threads[] = {1, 2, 7, 64};
    const uint64_t ceilings[] = {0, 2000 * MIB, 200 * MIB};
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 3; j++) {
            Plan plan = plan_of("KCPABvKAABB", threads[i], ceilings[j]);
            assert_int_equal(plan.count, 108);
            assert_true(play_at_random(&plan, i * 3 + j) > 1);
            plan_free(&plan);
        }
}

static void batches_wait_only_for_earlier_ones(void **state) {
    (void)state;
    Plan plan = plan_of("KCPAABBvKAABB", 32, 4096 * MIB);
    static const double sizes[] = {0, 10, 100, 1e9};
    size_t last_count = plan.count + 1;
    for (int i = 0; i < 4; i++) {
        Batches batches;
        assert_true(batches_make(&batches, &plan, sizes[i], NULL));
        assert_in_range(batches.count, 1, last_count - 1);
        last_count = batches.count;
        size_t tables = 0;
        for (size_t job = 0; job < batches.count; job++) {
            const Batch *batch = &batches.batches[job];
            tables += batch->count;
            assert_true(batch->count == 1 || batch->cpu_seconds <= sizes[i]);
            assert_in_range(batch->threads, 1, 32);
            assert_in_range(batch->ceiling, MIB, 4096 * MIB);
            for (size_t later = job + 1; later < batches.count; later++)
                assert_false(batch_needs(&batches, &plan, job, later));
        }
        assert_int_equal(tables, 243);
        batches_free(&batches);
    }
    plan_free(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_cores_stand_idle),
        cmocka_unit_test(bound_threads_go_to_one_table_at_a_time),
        cmocka_unit_test(order_cores_and_memory_are_respected),
        cmocka_unit_test(batches_wait_only_for_earlier_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
