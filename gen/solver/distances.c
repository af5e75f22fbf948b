/* Distances, one ply after another. Only positions that are known to be lost are tried as losses.
 *
 * In pass 1 the wins by rule count as reached from the start. A loss by rule then comes up when its
 * last plain move does, and is put down as due at that distance. So pass 2, whose time starts again
 * from 0, needs no replay of pass 1. */
#include "gen/perpetual/search.h"
#include "gen/solver/candidates.h"
#include "gen/solver/retrograde.h"
#include "gen/sweep/unmoves.h"

#include <stdlib.h>

/* What one worker has decided in a step. */
typedef struct {
    Sum losses, wins;
    char apart[64];
} StepSums;

typedef struct {
    Pass pass;
    bool is_dtc;
    uint32_t by_rule;  /* 1 in pass 2 */
    uint32_t distance; /* of this step's losses; its wins are one ply shorter */
    Slice plain_tiers, rule_tiers;
    Plane lost_by_rule; /* in pass 1, if there are any */
    StepSums *sums;
    SetSearch search;
} DistancePass;

static bool has_results(const Solver *solver, Side winner, Slice tiers) {
    uint32_t by_rule = solver->results[winner][WON_BY_RULE].end;
    uint32_t lost = solver->results[opponent(winner)][LOST_BY_RULE].end;
    return (by_rule > lost ? by_rule : lost) > tiers.first ||
           (tiers.first == TIER_PLAIN && (solver->results[winner][WON].end > 0 ||
                                          solver->results[opponent(winner)][LOST].end > 0));
}

/* ---- Setting the planes up ---- */

/* In DTM a position is not lost before its longest capture is. */
static void withhold(const Pass *pass, Worker *worker, uint32_t row, int by_rule) {
    Solver *solver = pass->solver;
    Bitboard *pending = plane_row(&solver->pending, row);
    FOR_RECORDS (record, &solver->captures[pass->loser][LOST + by_rule], row) {
        Run run = worker_read(worker, record);
        for (uint32_t i = 0; i < run.count; i++) {
            uint32_t column = entry_column(run.entries[i]);
            worker_emit(worker, column, pending[column] & entry_lanes(run.entries[i]));
        }
        Run held = worker_finish_run(worker);
        run_clear(held, pending);
        worker_record(worker, &solver->waiting[by_rule], row, held, record->label);
    }
}

static void set_up_row(void *context, Worker *worker, uint32_t row) {
    const DistancePass *job = context;
    const Pass *pass = &job->pass;
    const Solver *solver = pass->solver;
    Bitboard *won = plane_row(&solver->won, row);
    solver_read_illegal(solver, worker, pass->winner, row, won);
    solver_apply_results(solver, worker, run_set, pass->winner, WON,
                         job->by_rule ? job->plain_tiers : job->rule_tiers, row, won);
    Bitboard *pending = cleared_row(solver, plane_row(&solver->pending, row));
    if (job->by_rule)
        return;
    if (!solver->results_known) {
        list_candidates(pass, worker, row);
        worker_apply(worker, run_set, &solver->candidates, row, pending);
    } else if (solver->results[pass->loser][LOST].rows[row].count > 0 ||
               solver->results[pass->loser][LOST_BY_RULE].rows[row].count > 0) {
        solver_apply_results(solver, worker, run_set, pass->loser, LOST, (Slice){0, TIERS}, row,
                             pending);
    } else {
        return;
    }
    for (int by_rule = 0; !job->is_dtc && by_rule <= 1; by_rule++)
        withhold(pass, worker, row, by_rule);
}

static void read_lost_by_rule(void *context, Worker *worker, uint32_t row) {
    const DistancePass *job = context;
    const Solver *solver = job->pass.solver;
    solver_apply_results(solver, worker, run_set, job->pass.loser, LOST, job->rule_tiers, row,
                         cleared_row(solver, plane_row(&job->lost_by_rule, row)));
}

/* ---- A step ---- */

static Run find_wins(void *context, Worker *worker, uint32_t row) {
    const DistancePass *job = context;
    Solver *solver = job->pass.solver;
    if (job->distance == 0)
        return (Run){0};
    Outcome outcome = (Outcome)(WON + job->by_rule);
    const Ledger *captures = solver->captures[job->pass.winner];
    if (!job->is_dtc) {
        worker_mark_run(worker, worker_find(worker, &captures[outcome], row, job->distance - 1));
    } else if (job->distance == 2 && !job->by_rule) {
        worker_mark_ledger(worker, &captures[WON], row);
        worker_mark_ledger(worker, &captures[WON_BY_RULE], row);
    }
    Run wins = pass_take_wins(&job->pass, worker, row, &solver->losses);
    if (wins.count > 0)
        add_to_sum(&job->sums[worker->number].wins, weigh_run(solver->scales, worker, row, wins));
    if (solver->keeps_wins)
        worker_record(worker, &solver->decided[job->pass.winner][outcome], row, wins,
                      job->distance - 1);
    return wins;
}

static void keep_losses(void *context, Worker *worker, uint32_t row, Run losses) {
    const DistancePass *job = context;
    Solver *solver = job->pass.solver;
    if (losses.count == 0)
        return;
    add_to_sum(&job->sums[worker->number].losses, weigh_run(solver->scales, worker, row, losses));
    worker_record(worker, &solver->decided[job->pass.loser][LOST + job->by_rule], row, losses,
                  job->distance);
}

/* Returns the plain ones. */
static Run set_aside_by_rule(const DistancePass *job, Worker *worker, uint32_t row, Run losses) {
    const Bitboard *by_rule = plane_row(&job->lost_by_rule, row);
    Bitboard *due = worker->spare_rows[0];
    uint32_t count = 0;
    for (uint32_t i = 0; i < losses.count; i++) {
        uint32_t column = entry_column(losses.entries[i]);
        Bitboard lanes = entry_lanes(losses.entries[i]);
        due[count] = entry_of(column, lanes & by_rule[column]);
        count += bitboard_any(lanes & by_rule[column]);
        worker_emit(worker, column, lanes & ~by_rule[column]);
    }
    worker_record(worker, &job->pass.solver->due, row, (Run){due, count}, job->distance);
    return worker_finish_run(worker);
}

static Run find_plain_losses(void *context, Worker *worker, uint32_t row, bool everywhere) {
    const DistancePass *job = context;
    const Pass *pass = &job->pass;
    for (int by_rule = 0; by_rule <= 1; by_rule++)
        pass_release(pass, worker, row,
                     worker_find(worker, &pass->solver->waiting[by_rule], row, job->distance),
                     everywhere);
    pass_list_endangered(pass, worker, row, everywhere);
    Run losses = pass_take_losses(pass, worker, row);
    if (job->lost_by_rule.words)
        losses = set_aside_by_rule(job, worker, row, losses);
    keep_losses(context, worker, row, losses);
    return losses;
}

static void put_wins(void *context, Worker *worker, uint32_t row) {
    DistancePass *job = context;
    frontier_put(&job->pass.wins, worker, row, find_wins(job, worker, row));
}

static void list_endangered(void *context, Worker *worker, uint32_t row) {
    const DistancePass *job = context;
    const Pass *pass = &job->pass;
    const Solver *solver = pass->solver;
    pass_release(pass, worker, row, worker_find(worker, &solver->due, row, job->distance),
                 pass->thorough);
    if (!pass->thorough)
        mark_unmoves(&solver->grid, worker, pass->loser, row, &pass->wins);
    pass_list_endangered(pass, worker, row, pass->thorough);
}

static void step_by_rule(DistancePass *job) {
    Pass *pass = &job->pass;
    frontier_rewind(&pass->wins);
    pass->wins.size = pass_sweep(pass, put_wins, job, pass->solver->losses.size);
    find_losses_by_rule(&job->search, &(SearchRules){list_endangered, keep_losses}, job,
                        pass->wins.size);
}

static bool tally_step(const DistancePass *job, Fault *fault) {
    Solver *solver = job->pass.solver;
    Tally *losses = &solver->tallies[job->pass.loser];
    Tally *wins = &solver->tallies[job->pass.winner];
    if (job->distance >= UINT16_MAX / 2)
        return FAIL(fault, FAULT_SYSTEM, "a distance is too long for the file format");
    if (!tally_extend(losses, job->distance + 1, fault) ||
        !tally_extend(wins, job->distance, fault))
        return false;
    for (StepSums *sums = job->sums; sums < job->sums + solver->team.size; sums++) {
        add_to_sum(&losses->sums[tally_place(LOST + job->by_rule, job->distance)], sums->losses);
        if (job->distance > 0)
            add_to_sum(&wins->sums[tally_place(WON + job->by_rule, job->distance - 1)], sums->wins);
        *sums = (StepSums){0};
    }
    return true;
}

/* ---- The passes ---- */

/* Whether captures, or positions that are not pending yet, bear on this step or a later one. */
static bool more_is_to_come(const DistancePass *job, uint32_t distance) {
    const Solver *solver = job->pass.solver;
    bool captures = job->is_dtc
                        ? distance <= 2
                        : distance <= solver->captures[job->pass.winner][WON + job->by_rule].end;
    return captures ||
           (job->by_rule ? distance < solver->due.end
                         : distance < solver->waiting[0].end || distance < solver->waiting[1].end);
}

static void count_pending(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    worker->found +=
        worker_row_to_run(worker, plane_row(&pass->solver->pending, row), pass->width).count;
}

static void record_results(void *pass, Worker *worker, uint32_t row) {
    record_won(pass, worker, row, TIER_PLAIN);
    record_lost(pass, worker, row, TIER_PLAIN);
}

static bool take_steps(DistancePass *job, Fault *fault) {
    Pass *pass = &job->pass;
    Solver *solver = pass->solver;
    if (solver->stage.step == 0)
        solver_sweep(solver, set_up_row, job, pass->rows);
    pass->thorough = true;
    do {
        job->distance = solver->stage.step;
        solver->stage.step += 2;
        if (job->by_rule)
            step_by_rule(job);
        else
            pass_step(pass, &(StepRules){find_wins, find_plain_losses}, job);
        if (!tally_step(job, fault) || !solver_end_step(solver, fault))
            return false;
    } while (solver->losses.size > 0 || more_is_to_come(job, solver->stage.step));

    size_t left = solver_sweep(solver, solver->results_known ? count_pending : record_results, pass,
                               pass->rows);
    char name[MATERIAL_NAME_SIZE];
    return team_check(&solver->team, fault) &&
           (left == 0 || FAIL(fault, FAULT_SYSTEM, "some losses of %s have found no distance",
                              material_name(&solver->grid.material, name)));
}

static bool take_both_passes(DistancePass *job, Fault *fault) {
    Pass *pass = &job->pass;
    Solver *solver = pass->solver;
    bool any_by_rule = has_results(solver, pass->winner, job->rule_tiers);
    if (solver->stage.part == 0) {
        if (any_by_rule) {
            if (!solver_take_plane(solver, &job->lost_by_rule, pass->rows, fault))
                return false;
            solver_sweep(solver, read_lost_by_rule, job, pass->rows);
        }
        if (!take_steps(job, fault))
            return false;
        solver_drop_plane(solver, &job->lost_by_rule);
        frontier_clear(&pass->wins, pass->rows);
        frontier_clear(&pass->next_losses, pass->rows);
        frontier_clear(&solver->losses, pass->rows);
        solver->stage.part = 1;
        solver->stage.step = 0;
    }
    job->by_rule = 1;
    return !any_by_rule || (search_init(&job->search, pass, fault) && take_steps(job, fault));
}

static bool distance_pass_begin(DistancePass *job, Solver *solver, Side winner, Fault *fault) {
    bool is_dtc = solver->stage.phase == PHASE_DTC;
    Tier first_by_rule = is_dtc ? TIER_SET : TIER_CAPTURE;
    *job = (DistancePass){
        .is_dtc = is_dtc,
        .plain_tiers = {0, first_by_rule},
        .rule_tiers = {first_by_rule, TIERS},
        .sums = calloc((size_t)solver->team.size, sizeof *job->sums),
    };
    return pass_begin(&job->pass, solver, winner, grid_all_rows(&solver->grid), fault) &&
           (job->sums || FAIL_MEMORY(fault));
}

static void distance_pass_end(DistancePass *job) {
    search_free(&job->search);
    solver_drop_plane(job->pass.solver, &job->lost_by_rule);
    pass_end(&job->pass);
    free(job->sums);
}

bool solve_distances(Solver *solver, Phase metric, Fault *fault) {
    solver_begin(solver, metric);
    for (Stage *stage = &solver->stage; stage->side < SIDES;
         *stage = (Stage){.phase = metric, .side = stage->side + 1}) {
        if (solver->results_known && !has_results(solver, (Side)stage->side, (Slice){0, TIERS}))
            continue;
        DistancePass job;
        bool ok = distance_pass_begin(&job, solver, (Side)stage->side, fault) &&
                  take_both_passes(&job, fault);
        distance_pass_end(&job);
        if (!ok)
            return false;
    }
    solver->results_known = true;
    return true;
}

/* ---- Wins alone ---- */

static void read_illegal(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    solver_read_illegal(pass->solver, worker, pass->winner, row,
                        plane_row(&pass->solver->won, row));
}

static void replay_row(void *context, Worker *worker, uint32_t row) {
    DistancePass *job = context;
    Pass *pass = &job->pass;
    find_wins(job, worker, row);
    const Ledger *losses = &pass->solver->decided[pass->loser][LOST + job->by_rule];
    frontier_put(&pass->next_losses, worker, row, worker_find(worker, losses, row, job->distance));
}

static bool replay_losses(DistancePass *job, Fault *fault) {
    Pass *pass = &job->pass;
    Solver *solver = pass->solver;
    const Ledger *losses = &solver->decided[pass->loser][LOST + job->by_rule];
    for (job->distance = 0; job->distance <= losses->end + 1 || more_is_to_come(job, job->distance);
         job->distance += 2) {
        frontier_rewind(&pass->next_losses);
        solver_sweep(solver, replay_row, job, pass->rows);
        frontier_swap(&solver->losses, &pass->next_losses);
        if (!tally_step(job, fault))
            return false;
    }
    return team_check(&solver->team, fault);
}

bool solve_wins_from_losses(Solver *solver, Side winner, Fault *fault) {
    solver->stage = (Stage){.phase = PHASE_DTM};
    DistancePass job;
    bool ok = distance_pass_begin(&job, solver, winner, fault);
    solver_drop_plane(solver, &solver->pending);
    if (ok)
        solver_sweep(solver, read_illegal, &job.pass, job.pass.rows);
    for (; ok && job.by_rule <= 1; job.by_rule++)
        ok = replay_losses(&job, fault);
    distance_pass_end(&job);
    return ok;
}
