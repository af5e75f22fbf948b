#include "gen/build.h"

#include "gen/estimate.h"
#include "gen/input/captures.h"
#include "gen/omitted_wins.h"
#include "gen/output/packing.h"
#include "gen/output/writer.h"
#include "gen/solver/retrograde.h"
#include "gen/storage/checkpoint.h"
#include "platform/clock.h"

#include <stdlib.h>

typedef struct {
    const BuildJob *job;
    Team team;
    Solution *solution;
    Checkpoint checkpoint;
    double last_save;
    BuildShares shares;
    double done, in_hand; /* shares of the time: the parts that are over, and the present one */
    Outfile files[TABLE_KINDS];
} Build;

static bool wants(const Build *build, TableKind kind) {
    return build->job->kinds >> kind & 1;
}

static void report(const Build *build, double share) {
    if (build->job->progress)
        build->job->progress(build->job->context, share);
}

static void report_part(void *context, double share) {
    const Build *build = context;
    report(build, 0.99 * (build->done + build->in_hand * share));
}

static void begin_part(Build *build, double share) {
    build->done += build->in_hand;
    build->in_hand = share;
}

static bool publish_files(Build *build, Fault *fault) {
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        if (build->files[kind].file.path && !outfile_publish(&build->files[kind], fault))
            return false;
        outfile_close(&build->files[kind]);
    }
    return folder_sync(build->job->folders[0], fault);
}

/* Red is the stronger side, and nobody knows in advance how many iterations a pass takes. */
static double share_of_phase(const Solution *solution) {
    Stage stage = solution->stage;
    const Axis *rows = &solution->grid.rows;
    if (stage.side == SIDES)
        return 1;
    if (stage.phase == PHASE_CAPTURES)
        return (stage.side + (double)stage.row / rows->size) / SIDES;
    bool both_armed = material_armed_sides(&solution->grid.material) == SIDES;
    int passes = !both_armed ? 1 : stage.phase == PHASE_RESULTS ? TIERS : 2;
    double share =
        (stage.pass + stage.plies / (stage.plies + (stage.phase == PHASE_RESULTS ? 40.0 : 20.0))) /
        passes;
    if (stage.phase == PHASE_RESULTS) {
        Range slice = rows->slices[stage.slice];
        share = (slice.first + share * (slice.end - slice.first)) / rows->size;
    }
    double reds = both_armed ? 0.8 : 0.95;
    return stage.side == RED ? reds * share : reds + (1 - reds) * share;
}

static bool after_iteration(void *context, Fault *fault) {
    Build *build = context;
    report_part(build, share_of_phase(build->solution));
    if (clock_seconds() - build->last_save < build->job->save_seconds)
        return true;
    /* A finished metric's file must be safe before its saved progress is replaced. */
    bool ok =
        publish_files(build, fault) && checkpoint_save(&build->checkpoint, build->solution, fault);
    build->last_save = clock_seconds();
    return ok;
}

static bool write_file(Build *build, TableKind kind, Fault *fault) {
    const BuildJob *job = build->job;
    if (!wants(build, kind))
        return true;
    begin_part(build, build->shares.writing[kind]);
    Outfile *file = &build->files[kind];
    return outfile_open(file, job->folders[0], &job->material, table_kind_name(kind), fault) &&
           write_table(build->solution,
                       &(WriteJob){kind, file, .report = report_part, .context = build}, fault);
}

static bool solve_and_write(Build *build, TableKind kind, Fault *fault) {
    Solution *solution = build->solution;
    if (!wants(build, kind))
        return true;
    begin_part(build, build->shares.solving[kind]);
    return solve(solution, kind == TABLE_DTC ? PHASE_DTC : PHASE_DTM, fault) &&
           solution_end_iteration(solution, fault) && write_file(build, kind, fault);
}

/* Results narrow the distances down, and DTC is the quicker of those. */
static bool solve_metrics(Build *build, Fault *fault) {
    Solution *solution = build->solution;
    bool results_first = solves_results_apart(&build->job->material, build->job->kinds);
    begin_part(build, build->shares.solving[TABLE_WDL]);
    if (results_first && !solution->results_known &&
        !(solve(solution, PHASE_RESULTS, fault) && solution_end_iteration(solution, fault)))
        return false;
    return (!results_first || write_file(build, TABLE_WDL, fault)) &&
           solve_and_write(build, TABLE_DTC, fault) && solve_and_write(build, TABLE_DTM, fault) &&
           (results_first || write_file(build, TABLE_WDL, fault));
}

static bool value_captures(Build *build, Side mover, Fault *fault) {
    const BuildJob *job = build->job;
    Solution *solution = build->solution;
    SubtableSource source = {job->folders, job->folder_count, job->scratch,
                             wants(build, TABLE_DTM) ? TABLE_DTM : TABLE_WDL, NULL};
    Subtable *tables = calloc(KINDS, sizeof *tables);
    if (!tables)
        return FAIL_MEMORY(fault);
    bool ok = subtables_open(tables, &solution->grid, mover, &source, fault);
    for (int kind = 0; ok && kind < KINDS; kind++)
        ok = restore_wins(&tables[kind], &source, solution, fault);
    ok = ok && read_captures(solution, mover, tables, fault);
    subtables_free(tables);
    free(tables);
    solution_forget(solution, FOR_ANALYSIS);
    return ok;
}

static bool plan_build(Build *build, Workspace *workspace, Fault *fault) {
    const BuildJob *job = build->job;
    Grid planned;
    if (!grid_plan(&planned, &job->material, fault))
        return false;
    build->shares = estimate_shares(&planned, job->kinds);
    MemoryNeeds needs = estimate_memory(&planned, job->kinds, job->threads);
    return workspace_plan(workspace, &needs, fault);
}

static bool solve_table(Build *build, Fault *fault) {
    const BuildJob *job = build->job;
    Solution *solution = build->solution =
        solution_new(&job->material, &build->team, checkpoint_store(&build->checkpoint), fault);
    if (!solution)
        return false;
    build->checkpoint.with_dtm = wants(build, TABLE_DTM);
    solution->keeps_wins = !job->always_omit_wins && !omits_wins(&job->material);
    solution->after_iteration = after_iteration;
    solution->context = build;
    if (!checkpoint_restore(&build->checkpoint, solution, fault))
        return false;
    begin_part(build, build->shares.captures);
    for (Stage *stage = &solution->stage; stage->phase == PHASE_CAPTURES && stage->side < SIDES;
         stage->side++)
        if (!value_captures(build, (Side)stage->side, fault))
            return false;
    return solve_metrics(build, fault);
}

/* Giving the memory back takes about as long as the disk does, so two threads do one each. */
static bool wind_up(void *context, int thread, uint64_t index, Fault *fault) {
    (void)thread;
    Build *build = context;
    if (index == 1)
        return publish_files(build, fault);
    solution_free(build->solution);
    workspace_drop_spares(build->team.workspace);
    return true;
}

bool build_table(const BuildJob *job, Workspace *workspace, Fault *fault) {
    Build build = {.job = job, .last_save = clock_seconds()};
    bool ok = team_init(&build.team, job->threads, workspace, fault) &&
              checkpoint_init(&build.checkpoint, job->scratch, &job->material,
                              job->progress_extension, fault) &&
              plan_build(&build, workspace, fault) && solve_table(&build, fault);
    if (ok)
        report(&build, 1);
    ok = parallel_for(build.team.threads, ok ? 2 : 1, wind_up, &build, fault) && ok;
    team_free(&build.team);
    checkpoint_free(&build.checkpoint, !ok);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        outfile_close(&build.files[kind]);
    return ok;
}
