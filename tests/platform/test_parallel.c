#include "platform/clock.h"
#include "platform/parallel.h"
#include "tests/support/cmocka.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

static const int TEAM_SIZES[] = {1, 2, 3, 8, 64};
enum { TEAMS = sizeof TEAM_SIZES / sizeof *TEAM_SIZES, MOST_INDICES = 5000 };

typedef struct {
    atomic_int runs[MOST_INDICES];
    atomic_bool in_body[64];
    int threads;
    atomic_bool misnumbered; /* a thread's number was too high, or two had the same at once */
    uint64_t first_bad, bad_every;
} Visits;

/* The fault's kind tells the first bad index from the later ones. */
static bool visit(void *context, int thread, uint64_t index, Fault *fault) {
    Visits *visits = context;
    if (thread < 0 || thread >= visits->threads ||
        atomic_exchange(&visits->in_body[thread], true)) {
        visits->misnumbered = true;
        return false;
    }
    visits->runs[index]++;
    visits->in_body[thread] = false;
    if (index < visits->first_bad || (index - visits->first_bad) % visits->bad_every != 0)
        return true;
    return FAIL(fault, index == visits->first_bad ? FAULT_DAMAGED : FAULT_INPUT, "a bad index");
}

static void assert_ran_once(const Visits *visits, uint64_t count) {
    assert_false(visits->misnumbered);
    for (uint64_t index = 0; index < count; index++)
        assert_int_equal(visits->runs[index], 1);
}

static void each_index_runs_once(void **state) {
    (void)state;
    static const uint64_t counts[] = {0, 1, 2, 3, 63, 64, 65, 1000, MOST_INDICES - 1};
    for (int t = 0; t < TEAMS; t++) {
        ThreadTeam *team = parallel_begin(TEAM_SIZES[t]);
        assert_int_equal(parallel_size(team), TEAM_SIZES[t]);
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
            Visits visits = {.threads = TEAM_SIZES[t], .first_bad = UINT64_MAX};
            assert_true(parallel_for(team, counts[i], visit, &visits, NULL));
            assert_ran_once(&visits, counts[i]);
            assert_int_equal(visits.runs[counts[i]], 0);
        }
        parallel_end(team);
    }
}

static void a_loop_takes_no_more_threads_than_it_may(void **state) {
    (void)state;
    ThreadTeam *team = parallel_begin(8);
    for (int most = 0; most <= 9; most++) {
        Visits visits = {.threads = most > 0 ? most : 1, .first_bad = UINT64_MAX};
        assert_true(parallel_for_on(team, (uint64_t)most, MOST_INDICES, visit, &visits, NULL));
        assert_ran_once(&visits, MOST_INDICES);
    }
    parallel_end(team);
}

static void the_lowest_fault_is_reported(void **state) {
    (void)state;
    unsigned seed = 24;
    for (int t = 0; t < TEAMS; t++) {
        ThreadTeam *team = parallel_begin(TEAM_SIZES[t]);
        for (int trial = 0; trial < 50; trial++) {
            Visits visits = {.threads = TEAM_SIZES[t],
                             .first_bad = (uint64_t)rand_r(&seed) % MOST_INDICES,
                             .bad_every = 1 + (uint64_t)rand_r(&seed) % 100};
            Fault fault = {0};
            assert_false(parallel_for(team, MOST_INDICES, visit, &visits, &fault));
            assert_int_equal(fault.kind, FAULT_DAMAGED);
            assert_ran_once(&visits, visits.first_bad + 1);
        }
        parallel_end(team);
    }
}

static const double NAP_SECONDS = 0.02;

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(NAP_SECONDS * 1e9)}, NULL);
}

/* Two threads meet, and nap together. */
static bool meet(void *context, int thread, uint64_t index, Fault *fault) {
    (void)thread, (void)index, (void)fault;
    atomic_int *arrived = context;
    for (++*arrived; *arrived < 2;)
        nap();
    nap();
    return true;
}

static bool rest(void *context, int thread, uint64_t index, Fault *fault) {
    (void)context, (void)thread, (void)index, (void)fault;
    nap();
    return true;
}

static void only_time_on_several_threads_counts_as_parallel(void **state) {
    (void)state;
    ThreadTeam *team = parallel_begin(2);
    double before = parallel_seconds();
    assert_true(parallel_for(NULL, 2, rest, NULL, NULL));
    assert_true(parallel_for(team, 1, rest, NULL, NULL));
    assert_true(parallel_seconds() == before);

    double started = clock_seconds();
    atomic_int arrived = 0;
    assert_true(parallel_for(team, 2, meet, &arrived, NULL));
    assert_true(parallel_seconds() - before > NAP_SECONDS / 2);
    assert_true(parallel_seconds() - before <= clock_seconds() - started);
    parallel_end(team);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_index_runs_once),
        cmocka_unit_test(a_loop_takes_no_more_threads_than_it_may),
        cmocka_unit_test(the_lowest_fault_is_reported),
        cmocka_unit_test(only_time_on_several_threads_counts_as_parallel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
