/* Runs the real solver on simulated cores, and prints how much faster they are than one.
 *
 *     cores MATERIAL METRICS DIR N [BYTES]       the top table, from the sub-tables in DIR
 *     cores --whole MATERIAL METRICS N [BYTES]   all its tables, in the order that gen would choose
 *
 * BYTES is a ceiling on memory. The files go to a folder in $TMPDIR, and are removed. */
#include "bench/simulation/cores.h"
#include "gen/run/schedule.h"
#include "platform/environment.h"
#include "platform/file.h"
#include "platform/paths.h"
#include "probe/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Plan plan;
    PageStock stock;
    Task *tasks;
    double *durations; /* of each table, once it has started */
    CoreTimes total;
} SimulatedRun;

/* Builds a table at once, to learn how long it lasts on the simulated machine. */
static bool start_table(SimulatedRun *run, size_t index, int threads, Fault *fault) {
    const RunSettings *settings = &run->plan.settings;
    const PlannedTable *table = &run->plan.tables[index];
    BuildJob job = {.material = table->material,
                    .kinds = table->kinds,
                    .folders = settings->folders,
                    .folder_count = settings->folder_count,
                    .scratch = settings->folders[0],
                    .progress_extension = "progress",
                    .threads = threads,
                    .save_seconds = INFINITY};
    CoreTimes before = core_times();
    Workspace *workspace = workspace_new(table->confined ? settings->memory : 0, job.scratch);
    if (!workspace)
        return FAIL_MEMORY(fault);
    workspace_share_stock(workspace, &run->stock);
    bool ok = build_table(&job, workspace, fault);
    workspace_free(workspace);
    CoreTimes after = core_times();
    run->durations[index] = after.wall_seconds - before.wall_seconds;
    run->total.cpu_seconds += after.cpu_seconds - before.cpu_seconds;
    run->total.serial_seconds += after.serial_seconds - before.serial_seconds;
    run->total.loops += after.loops - before.loops;
    run->tasks[index] = (Task){.state = TASK_RUNNING, .threads = threads};
    return ok;
}

static bool simulate(SimulatedRun *run, Fault *fault) {
    double step = 0;
    while (step >= 0) {
        run->total.wall_seconds += step;
        size_t index;
        for (int threads; (threads = schedule_next(&run->plan, run->tasks, &index));)
            if (!start_table(run, index, threads, fault))
                return false;
        step = schedule_play(run->tasks, run->durations, run->plan.count);
    }
    return true;
}

static bool read_kinds(char *metrics, unsigned *kinds, Fault *fault) {
    for (const char *word; (word = strsep(&metrics, ","));) {
        int kind = 0;
        while (kind < TABLE_KINDS && strcmp(word, table_kind_name((TableKind)kind)) != 0)
            kind++;
        if (kind == TABLE_KINDS && strcmp(word, "all") != 0)
            return FAIL(fault, FAULT_INPUT, "METRICS is all, or a list of wdl, dtm and dtc");
        *kinds |= kind < TABLE_KINDS ? 1U << kind : ALL_KINDS;
    }
    return true;
}

/* The plan of a whole run has the top table last. */
static bool plan_tables(Plan *plan, const char *name, const RunSettings *settings,
                        const char *const *with_sub_tables, Fault *fault) {
    Material material;
    if (!material_read(name, &material, fault) || !plan_make(plan, &material, 1, settings, fault))
        return false;
    if (plan->count == 0)
        return FAIL(fault, FAULT_INPUT, "%s needs no table", name);
    if (with_sub_tables) {
        plan->tables[0] = plan->tables[plan->count - 1];
        plan->tables[0].need_count = 0;
        plan->count = 1;
        plan->settings.folders = with_sub_tables;
        plan->settings.folder_count = 2;
    }
    return true;
}

static bool measure(const char *name, const RunSettings *settings,
                    const char *const *with_sub_tables, Fault *fault) {
    SimulatedRun run = {0};
    stock_init(&run.stock);
    bool ok = plan_tables(&run.plan, name, settings, with_sub_tables, fault);
    run.tasks = calloc(run.plan.count + 1, sizeof *run.tasks);
    run.durations = calloc(run.plan.count + 1, sizeof *run.durations);
    ok = ok && ((run.tasks && run.durations) || FAIL_MEMORY(fault)) && simulate(&run, fault);
    if (ok)
        printf("{\"cores\": %d, \"tables\": %zu, \"speedup\": %.3f, \"cpu_seconds\": %.4f, "
               "\"seconds\": %.4f, \"serial_seconds\": %.4f, \"loops\": %" PRIu64 "}\n",
               run.plan.settings.threads, run.plan.count,
               run.total.cpu_seconds / run.total.wall_seconds, run.total.cpu_seconds,
               run.total.wall_seconds, run.total.serial_seconds, run.total.loops);
    free(run.tasks);
    free(run.durations);
    plan_free(&run.plan);
    stock_free(&run.stock);
    return ok;
}

static bool remove_file(void *folder, const char *name, Fault *fault) {
    (void)fault;
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    file_remove(path);
    return true;
}

int main(int argc, char **argv) {
    char *end = NULL;
    long cores = argc == 5 || argc == 6 ? strtol(argv[4], &end, 10) : 0;
    uint64_t ceiling = argc == 6 && !*end ? strtoull(argv[5], &end, 10) : 0;
    if (cores < 1 || cores > MAX_THREADS || *end) {
        fputs("Usage: cores MATERIAL METRICS DIR N [BYTES]\n"
              "       cores --whole MATERIAL METRICS N [BYTES]\n",
              stderr);
        return 2;
    }
    bool whole = strcmp(argv[1], "--whole") == 0;
    const char *parent = environment_value("TMPDIR");
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/xqtb-cores-XXXXXX", parent ? parent : "/tmp");
    const char *folders[] = {folder, argv[3]};
    RunSettings settings = {
        .folders = folders, .folder_count = 1, .threads = (int)cores, .memory = ceiling};
    Fault fault;
    bool ok = read_kinds(argv[2 + whole], &settings.kinds, &fault) &&
              (mkdtemp(folder) || FAIL_ERRNO(&fault, "cannot make %s: %s", folder)) &&
              measure(argv[1 + whole], &settings, whole ? NULL : folders, &fault);
    folder_list(folder, remove_file, folder, NULL);
    rmdir(folder);
    if (!ok)
        fprintf(stderr, "cores: %s\n", FAULT_TEXT(&fault));
    return ok ? 0 : 1;
}
