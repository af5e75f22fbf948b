#include "gen/build.h"

#include "gen/estimate.h"
#include "gen/input/captures.h"
#include "gen/omitted_wins.h"
#include "gen/output/packing.h"
#include "gen/output/writer.h"
#include "gen/resuming.h"
#include "gen/solver/retrograde.h"
#include "platform/clock.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_MERGING_WORDS = 1 << 19 };

typedef struct {
    const BuildJob *job;
    Team team;
    Solution *solution;
    Checkpoint checkpoint;
    double last_save, last_look_at_lock;
    BlockWords block_words;
    bool is_cramped; /* the ledgers are not expected to fit in memory */
    BuildShares shares;
    double done, in_hand; /* shares of the time: the parts that are over, and the present one */
    double resumed_at;    /* the share that saved progress gave */
    bool serves_later;    /* that progress has distances that this build neither writes nor needs */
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
    report(build,
           fmax(build->resumed_at, SHARE_BEFORE_SYNC * (build->done + build->in_hand * share)));
}

static void begin_part(Build *build, double share) {
    build->done += build->in_hand;
    build->in_hand = share;
}

static bool holds_lock(const Build *build, Fault *fault) {
    const File *lock = build->job->lock;
    return !lock || !file_lost_its_name(lock) ||
           FAIL(fault, FAULT_SYSTEM,
                "%s was removed, so another gen may have taken the table over: run gen again",
                lock->path);
}

static bool publish_files(Build *build, Fault *fault) {
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        if (build->files[kind].file.path && !outfile_publish(&build->files[kind], fault))
            return false;
        outfile_close(&build->files[kind]);
    }
    return folder_sync(build->job->folders[0], fault);
}

static bool fits_with_scratch(const Build *build, Fault *fault) {
    return workspace_check_scratch(
        build->team.workspace,
        build->solution->archive.store.size + build->checkpoint.progress_bytes, fault);
}

static bool after_iteration(void *context, Fault *fault) {
    Build *build = context;
    double share = share_of_phase(build->solution);
    report_part(build, share);
    if (!fits_with_scratch(build, fault))
        return false;
    /* Between saves too, since what is spilled goes to the store that a new holder would use. */
    if (clock_seconds() - build->last_look_at_lock >= 1) {
        build->last_look_at_lock = clock_seconds();
        if (!holds_lock(build, fault))
            return false;
    }
    if (clock_seconds() - build->last_save < build->job->save_seconds)
        return true;
    /* A finished metric's file must be safe before its saved progress is replaced. */
    bool ok = holds_lock(build, fault) && publish_files(build, fault) &&
              checkpoint_save(&build->checkpoint, build->solution, build->job->kinds, share, fault);
    build->serves_later = false;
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

/* Reads the captures that are yet to be read, and all of them again if they lack their costs. */
static bool value_all_captures(Build *build, Fault *fault) {
    Solution *solution = build->solution;
    if (wants(build, TABLE_DTM) && !solution->has_costs)
        solution_forget_captures(solution);
    begin_part(build, build->shares.captures);
    for (Stage *stage = &solution->stage; stage->phase == PHASE_CAPTURES && stage->side < SIDES;
         stage->side++) {
        solution->has_costs = wants(build, TABLE_DTM);
        if (!value_captures(build, (Side)stage->side, fault))
            return false;
    }
    return true;
}

static bool solve_and_write(Build *build, Phase phase, Fault *fault) {
    Solution *solution = build->solution;
    TableKind kind = kind_of_phase(phase);
    if (!wants(build, kind))
        return true;
    if (kind == TABLE_DTM && !solution->has_costs && !value_all_captures(build, fault))
        return false;
    begin_part(build, build->shares.solving[kind]);
    return solve(solution, phase, fault) && solution_end_iteration(solution, fault) &&
           write_file(build, kind, fault);
}

/* A later run that wants DTC must then solve the results again, so it is done only where it pays.
 */
static bool merges_tiers(const Build *build) {
    const Solution *solution = build->solution;
    bool any_by_rule = false;
    for (int side = 0; side < SIDES; side++)
        any_by_rule |= solution->captures[side][WON_BY_RULE].end > 0 ||
                       solution->captures[side][LOST_BY_RULE].end > 0;
    return any_by_rule && !wants(build, TABLE_DTC) &&
           (solution->grid.words > LEAST_MERGING_WORDS || build->job->least_blocks > 0);
}

/* Results narrow the distances down, and DTC is the quicker of those. But a phase that was saved
 * goes first, since the next would take its place; and if it gives the results, it is finished for
 * their sake. Captures that were saved without their costs serve until DTM begins. */
static bool solve_metrics(Build *build, Fault *fault) {
    Solution *solution = build->solution;
    Phase saved = (Phase)solution->stage.phase;
    bool postpones_costs =
        saved != PHASE_CAPTURES && wants(build, TABLE_DTM) && !solution->has_costs;
    if (!postpones_costs && !value_all_captures(build, fault))
        return false;
    bool results_first = solves_results_apart(&build->job->material, build->job->kinds) ||
                         saved == PHASE_RESULTS || solution->results_known;
    if (saved == PHASE_CAPTURES && !solution->results_known)
        solution->tiers_are_merged = merges_tiers(build);
    begin_part(build, build->shares.solving[TABLE_WDL]);
    if (results_first && !solution->results_known &&
        !(solve(solution, saved == PHASE_CAPTURES ? PHASE_RESULTS : saved, fault) &&
          solution_end_iteration(solution, fault)))
        return false;
    return (!results_first || write_file(build, TABLE_WDL, fault)) &&
           solve_and_write(build, saved == PHASE_DTM ? PHASE_DTM : PHASE_DTC, fault) &&
           solve_and_write(build, saved == PHASE_DTM ? PHASE_DTC : PHASE_DTM, fault) &&
           (results_first || write_file(build, TABLE_WDL, fault));
}

static bool plan_build(Build *build, Workspace *workspace, Fault *fault) {
    const BuildJob *job = build->job;
    Grid planned;
    Milestone saved;
    if (!grid_plan(&planned, &job->material, fault) ||
        !checkpoint_peek(&build->checkpoint, &planned, &saved, fault))
        return false;
    build->shares = estimate_shares(&planned, job->kinds);
    unsigned solved = job->kinds | 1U << kind_of_phase((Phase)saved.phase);
    uint64_t ceiling = workspace_limit(workspace);
    MemoryNeeds needs = estimate_memory(&planned, solved, job->threads, ceiling);
    build->block_words = estimate_blocks(&planned, job->threads, ceiling);
    build->is_cramped = ceiling > 0 && estimate_ledgers(&planned, solved) >
                                           (double)room_under(ceiling, &needs).optional;
    return workspace_plan(workspace, &needs, fault);
}

/* Whether the saved phase is one of distances whose file is neither there nor wanted now. */
static bool saved_other_distances(const Build *build) {
    TableKind kind = kind_of_phase((Phase)build->checkpoint.saved.phase);
    if (kind == TABLE_WDL || wants(build, kind))
        return false;
    char *path = table_path(build->job->folders[0], &build->job->material, table_kind_name(kind));
    bool written = path && file_exists(path);
    free(path);
    return !written;
}

static bool resume(Build *build, Fault *fault) {
    const BuildJob *job = build->job;
    const Milestone *saved = &build->checkpoint.saved;
    Resumption news = {0};
    if (!checkpoint_restore(&build->checkpoint, build->solution, &news.setback, fault))
        return false;
    bool other_distances = saved_other_distances(build);
    build->serves_later = other_distances && saved->results_known;
    if (saved->tiers_are_merged && wants(build, TABLE_DTC)) {
        solution_forget_results(build->solution);
        news.setback =
            *MESSAGE("solves its results again, since DTC must know which kind of rule each "
                     "rests on, and the run that was saved did not note that");
    } else if (saved->kinds) {
        news.share = share_at_milestone(&build->solution->grid, job->kinds, 0, saved);
        bool lacks_costs = wants(build, TABLE_DTM) && !saved->has_costs;
        bool is_used = saved->results_known || saved->phase == PHASE_RESULTS ||
                       (saved->phase != PHASE_CAPTURES && !other_distances);
        news.resumes = is_used || !lacks_costs;
        if (!news.resumes)
            news.setback = *MESSAGE("starts again, since DTM needs the distances after captures, "
                                    "and the run that was saved did not read them");
        else if (other_distances && job->kinds != 1U << TABLE_WDL)
            news.setback =
                *MESSAGE("must start its unfinished %s again later, since other distances go first",
                         saved->phase == PHASE_DTM ? "DTM" : "DTC");
    }
    build->resumed_at = news.share;
    if (job->begun)
        job->begun(job->context, &news);
    return true;
}

static BlockRows block_rows_of(const Build *build, const Grid *grid) {
    double most = fmin(build->block_words.most / grid->columns.size,
                       grid->rows.size / fmax(1, build->job->least_blocks));
    double wanted = fmin(build->block_words.wanted / grid->columns.size, most);
    return (BlockRows){(uint32_t)ceil(wanted), (uint32_t)ceil(most)};
}

static bool solve_table(Build *build, Fault *fault) {
    const BuildJob *job = build->job;
    Solution *solution = build->solution =
        solution_new(&job->material, &build->team, checkpoint_store(&build->checkpoint), fault);
    if (!solution)
        return false;
    solution->block_rows = block_rows_of(build, &solution->grid);
    solution->archive.is_cramped = build->is_cramped;
    /* Distances read the same records in many iterations, and zstd would add a third to the time.
     */
    solution->archive.skips_zstd = job->kinds != 1U << TABLE_WDL;
    solution->keeps_wins = !job->always_omit_wins && !omits_wins(&job->material);
    solution->after_iteration = after_iteration;
    solution->context = build;
    return resume(build, fault) && solve_metrics(build, fault) && holds_lock(build, fault);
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
    bool ok = team_init(&build.team, job->threads, job->kernels, workspace, fault) &&
              checkpoint_init(&build.checkpoint, job->scratch, &job->material,
                              job->progress_extension, fault) &&
              plan_build(&build, workspace, fault) && solve_table(&build, fault);
    if (ok)
        report(&build, 1);
    ok = parallel_for(build.team.threads, ok ? 2 : 1, wind_up, &build, fault) && ok;
    team_free(&build.team);
    if (holds_lock(&build, NULL))
        checkpoint_tidy(&build.checkpoint, !ok || build.serves_later);
    checkpoint_free(&build.checkpoint);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        outfile_close(&build.files[kind]);
    return ok;
}
