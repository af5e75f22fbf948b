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

/* Returns the steps taken. Only a build that is to die saves its progress. */
static int build(const Material *material, const char *folder, int fatal_step, uint32_t blocks) {
    StepCount steps = {.fatal = fatal_step};
    BuildJob job = {.material = *material,
                    .kinds = ALL_KINDS,
                    .folders = (const char *[]){folder, test_tables()},
                    .folder_count = 2,
                    .scratch = folder,
                    .progress_extension = "progress",
                    .threads = 1,
                    .least_blocks = blocks,
                    .save_seconds = fatal_step ? 0 : DEFAULT_SAVE_SECONDS,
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

static void die_building(const Material *material, const char *folder, int fatal_step,
                         uint32_t blocks) {
    pid_t child = fork();
    if (child == 0)
        _exit(build(material, folder, fatal_step, blocks));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void a_killed_build_resumes(void **state) {
    const char *name = *state;
    Material material;
    assert_true(material_read(name, &material, NULL));
    char *clean = scratch_new();
    int all_steps = build(&material, clean, 0, 1);
    assert_in_range(all_steps, 20, 10000);
    for (int quarters = 1; quarters <= 3; quarters++) {
        char *folder = scratch_new();
        int fatal_step = all_steps * quarters / 4;
        die_building(&material, folder, fatal_step, 1);
        assert_true(folder_has(folder, &material, "progress"));
        assert_in_range(build(&material, folder, 0, 1), 1, all_steps - fatal_step + STEPS_REPEATED);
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
    assert_true(build(&material, clean, 0, 1) > 0);
    uint64_t seed = 1;
    for (int round = 0; round < 3; round++) {
        char *folder = scratch_new();
        FOR_ROWS(i, BLOCKS) {
            die_building(&material, folder, 5 + (int)seeded_below(&seed, 40), BLOCKS[i]);
        }
        assert_true(build(&material, folder, 0, round == 0 ? 1 : 3) > 0);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
