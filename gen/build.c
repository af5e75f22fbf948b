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
    ThreadTeam *threads;
    Solver solver;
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

/* Red is the stronger side, and nobody knows in advance how many steps a pass takes. */
static double share_of_phase(const Solver *solver) {
    Stage stage = solver->stage;
    const Axis *rows = &solver->grid.rows;
    if (stage.side == SIDES)
        return 1;
    if (stage.phase == PHASE_CAPTURES)
        return (stage.side + (double)stage.step / rows->size) / SIDES;
    bool both_armed = material_armed_sides(&solver->grid.material) == SIDES;
    int parts = !both_armed ? 1 : stage.phase == PHASE_RESULTS ? TIERS : 2;
    double share = (stage.part + stage.step / (stage.step + 20.0)) / parts;
    if (stage.phase == PHASE_RESULTS) {
        Slice slice = rows->slices[stage.slice];
        share = (slice.first + share * (slice.end - slice.first)) / rows->size;
    }
    double reds = both_armed ? 0.8 : 0.95;
    return stage.side == RED ? reds * share : reds + (1 - reds) * share;
}

static bool after_step(void *context, Fault *fault) {
    Build *build = context;
    report_part(build, share_of_phase(&build->solver));
    if (clock_seconds() - build->last_save < build->job->save_seconds)
        return true;
    /* A finished metric's file must be safe before its saved progress is replaced. */
    bool ok =
        publish_files(build, fault) && checkpoint_save(&build->checkpoint, &build->solver, fault);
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
           write_table(&build->solver, kind, file, (WriteProgress){report_part, build}, fault);
}

static bool solve_and_write(Build *build, TableKind kind, Fault *fault) {
    Solver *solver = &build->solver;
    if (!wants(build, kind))
        return true;
    begin_part(build, build->shares.solving[kind]);
    return solve_distances(solver, kind == TABLE_DTC ? PHASE_DTC : PHASE_DTM, fault) &&
           solver_end_step(solver, fault) && write_file(build, kind, fault);
}

/* Results narrow the distances down, and DTC is the quicker of those. */
static bool solve_metrics(Build *build, Fault *fault) {
    Solver *solver = &build->solver;
    bool results_first = solves_results_apart(&build->job->material, build->job->kinds);
    begin_part(build, build->shares.solving[TABLE_WDL]);
    if (results_first && !solver->results_known &&
        !(solve_results(solver, fault) && solver_end_step(solver, fault)))
        return false;
    return (!results_first || write_file(build, TABLE_WDL, fault)) &&
           solve_and_write(build, TABLE_DTC, fault) && solve_and_write(build, TABLE_DTM, fault) &&
           (results_first || write_file(build, TABLE_WDL, fault));
}

static bool value_captures(Build *build, Side mover, Fault *fault) {
    const BuildJob *job = build->job;
    Solver *solver = &build->solver;
    SubtableSource source = {job->folders, job->folder_count, job->scratch,
                             wants(build, TABLE_DTM)};
    Subtable *tables = calloc(KINDS, sizeof *tables);
    if (!tables)
        return FAIL_MEMORY(fault);
    bool ok = subtables_open(tables, &solver->grid, mover, &source, fault);
    for (int kind = 0; ok && kind < KINDS; kind++)
        ok = restore_wins(&tables[kind], &source, &solver->team, fault);
    ok = ok && read_captures(solver, mover, tables, fault);
    subtables_free(tables);
    free(tables);
    solver_forget(solver, FOR_PASS);
    return ok;
}

static bool solve_table(Build *build, Workspace *workspace, Fault *fault) {
    const BuildJob *job = build->job;
    Solver *solver = &build->solver;
    if (!grid_plan(&solver->grid, &job->material, fault))
        return false;
    MemoryNeeds needs = estimate_memory(&solver->grid, job->kinds, job->threads);
    build->shares = estimate_shares(&solver->grid, job->kinds);
    build->checkpoint.with_dtm = wants(build, TABLE_DTM);
    solver->keeps_wins = !job->always_omit_wins && !omits_wins(&job->material);
    solver->after_step = after_step;
    solver->context = build;
    if (!workspace_plan(workspace, &needs, fault) ||
        !solver_init(solver, build->threads, workspace, checkpoint_store(&build->checkpoint),
                     fault) ||
        !checkpoint_restore(&build->checkpoint, solver, fault))
        return false;
    begin_part(build, build->shares.captures);
    for (Stage *stage = &solver->stage; stage->phase == PHASE_CAPTURES && stage->side < SIDES;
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
    Workspace *workspace = build->solver.team.workspace;
    solver_free(&build->solver);
    if (workspace)
        workspace_drop_spares(workspace);
    return true;
}

bool build_table(const BuildJob *job, Workspace *workspace, Fault *fault) {
    Build build = {
        .job = job, .threads = parallel_begin(job->threads), .last_save = clock_seconds()};
    bool ok = checkpoint_init(&build.checkpoint, job->scratch, &job->material,
                              job->progress_extension, fault) &&
              solve_table(&build, workspace, fault);
    if (ok)
        report(&build, 1);
    ok = parallel_for(build.threads, ok ? 2 : 1, wind_up, &build, fault) && ok;
    parallel_end(build.threads);
    checkpoint_free(&build.checkpoint, !ok);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        outfile_close(&build.files[kind]);
    return ok;
}
