/* A build that dies part-way is finished by the next, which takes fewer steps for it. */
#include "gen/run/folder.h"
#include "gen/run/plan.h"
#include "tests/board/boards.h"
#include "tests/support/build.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STEPS_REPEATED = 4 }; /* the captures are read again, and the fatal step was not saved */

typedef struct {
    int taken, fatal; /* the process is killed at the fatal one, unless that is 0 */
} StepCount;

static void count_step(void *context, double share) {
    (void)share;
    StepCount *steps = context;
    if (++steps->taken == steps->fatal)
        raise(SIGKILL);
}

typedef struct {
    unsigned kinds;
    uint32_t blocks;
    int fatal_step;
} Run;

static const Run PLAIN_RUN = {ALL_KINDS, 1, 0};

/* Returns the steps taken. Only a build that is to die saves its progress. */
static int build(const Material *material, const char *folder, Run run) {
    StepCount steps = {.fatal = run.fatal_step};
    BuildJob job = {.material = *material,
                    .kinds = run.kinds,
                    .folders = (const char *[]){folder, test_tables()},
                    .folder_count = 2,
                    .scratch = folder,
                    .progress_extension = "progress",
                    .threads = 1,
                    .least_blocks = run.blocks,
                    .save_seconds = run.fatal_step ? 0 : DEFAULT_SAVE_SECONDS,
                    .progress = count_step,
                    .context = &steps};
    RunSettings settings = {.folders = &folder, .folder_count = 1};
    if (!inventory_missing(&settings, material, &job.kinds, NULL))
        return -1;
    Workspace *workspace = workspace_new(0, folder);
    bool ok = workspace && build_table(&job, workspace, NULL);
    workspace_free(workspace);
    return ok ? steps.taken : -1;
}

static void die_building(const Material *material, const char *folder, Run run) {
    pid_t child = fork();
    if (child == 0)
        _exit(build(material, folder, run));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void a_killed_build_resumes(void **state) {
    const char *name = *state;
    Material material;
    assert_true(material_read(name, &material, NULL));
    char *clean = scratch_new();
    int all_steps = build(&material, clean, PLAIN_RUN);
    assert_in_range(all_steps, 20, 10000);
    for (int quarters = 1; quarters <= 3; quarters++) {
        char *folder = scratch_new();
        int fatal_step = all_steps * quarters / 4;
        die_building(&material, folder, (Run){ALL_KINDS, 1, fatal_step});
        assert_true(folder_has(folder, &material, "progress"));
        assert_in_range(build(&material, folder, PLAIN_RUN), 1,
                        all_steps - fatal_step + STEPS_REPEATED);
        assert_false(folder_has(folder, &material, "progress"));
        assert_same_files(name, folder, clean);
        scratch_remove(folder);
    }
    scratch_remove(clean);
}

/* Each process may have another ceiling, and so cut other blocks than the last. */
static void it_resumes_with_other_blocks(void **state) {
    static const uint32_t BLOCKS[] = {7, 2, 13, 5};
    const char *name = *state;
    Material material;
    assert_true(material_read(name, &material, NULL));
    char *clean = scratch_new();
    assert_true(build(&material, clean, PLAIN_RUN) > 0);
    uint64_t seed = 1;
    for (int round = 0; round < 3; round++) {
        char *folder = scratch_new();
        FOR_ROWS(i, BLOCKS) {
            die_building(&material, folder,
                         (Run){ALL_KINDS, BLOCKS[i], 5 + (int)seeded_below(&seed, 40)});
        }
        assert_true(build(&material, folder, (Run){ALL_KINDS, round == 0 ? 1 : 3, 0}) > 0);
        assert_same_files(name, folder, clean);
        scratch_remove(folder);
    }
    scratch_remove(clean);
}

/* A build of results alone merges their tiers, which DTC must tell apart. That changes no
 * result, and a later build that wants DTC does not trust what that one saved. */
static void results_alone_resume_as_results_or_with_distances(void **state) {
    const unsigned wdl = 1U << TABLE_WDL;
    const char *name = *state;
    Material material;
    assert_true(material_read(name, &material, NULL));
    char *clean = scratch_new();
    assert_true(build(&material, clean, PLAIN_RUN) > 0);
    char *folder = scratch_new();
    int all_steps = build(&material, folder, (Run){wdl, 5, 0});
    scratch_remove(folder);
    for (int fifths = 1; fifths <= 4; fifths++) {
        folder = scratch_new();
        die_building(&material, folder, (Run){wdl, 5, all_steps * fifths / 5});
        if (fifths % 2 == 0)
            assert_true(build(&material, folder, (Run){wdl, 3, 0}) > 0);
        assert_true(build(&material, folder, PLAIN_RUN) > 0);
        assert_same_files(name, folder, clean);
        scratch_remove(folder);
    }
    scratch_remove(clean);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_killed_build_resumes, "KNvKAB"),
        cmocka_unit_test_prestate(a_killed_build_resumes, "KRvKC"),
        cmocka_unit_test_prestate(it_resumes_with_other_blocks, "KRvKN"),
        cmocka_unit_test_prestate(results_alone_resume_as_results_or_with_distances, "KRvKNP"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
