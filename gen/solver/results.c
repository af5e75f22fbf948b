/* Results without distances. They do not depend on the order in which positions are decided, so
 * each slice is solved alone, a row may put its losses off, and sets are looked for only when plain
 * steps find nothing more. */
#include "gen/perpetual/search.h"
#include "gen/solver/candidates.h"
#include "gen/solver/retrograde.h"
#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

#include <stdlib.h>

/* A frontier of losses takes one part in so many of the workspace's allowance, or so many entries
 * for each thread. */
enum { FRONTIER_SHARE = 5, LEAST_FRONTIER = 1 << 15 };

enum { HAS_WINS = 1, HAS_LOSSES = 2, PUT_OFF = 4, HAD_TURN = 8 };

typedef struct {
    Pass pass;
    Tier tier;
    bool entering;                             /* the step is the tier's first */
    size_t quota;                              /* of a worker's entries in the frontier */
    atomic_bool any_put_off, any_without_turn; /* of the rows, in this step */
    uint8_t *states;                           /* by row: what it has found in this tier */
    uint64_t *touched; /* a bit for each word: it has lost a move since the last look for sets */
    SetSearch search;
} ResultPass;

static uint8_t *state_of(const ResultPass *job, uint32_t row) {
    return &job->states[row - job->pass.rows.first];
}

static size_t touched_per_row(const ResultPass *job) {
    return job->pass.width / 64 + 1;
}

static uint64_t *touched_in(const ResultPass *job, uint32_t row) {
    return job->touched + (row - job->pass.rows.first) * touched_per_row(job);
}

static void mark_winning_exits(const ResultPass *job, Worker *worker, uint32_t row) {
    const Pass *pass = &job->pass;
    const Solver *solver = pass->solver;
    if (job->tier != TIER_SET)
        worker_mark_ledger(worker, &solver->captures[pass->winner][WON + job->tier], row);
    const Ledger *losses = &solver->results[pass->loser][LOST + (job->tier > TIER_PLAIN)];
    Lookahead ahead = look_ahead(&solver->grid, pass->winner, row, &solver->won);
    for (const Step *step = ahead.row_moves; step < ahead.row_moves_end; step++)
        if (leaves_slice(step, pass->rows))
            mark_through_step(&solver->grid, worker, *step,
                              worker_find(worker, losses, step->target.place, job->tier));
}

static Run find_wins(void *context, Worker *worker, uint32_t row) {
    const ResultPass *job = context;
    const Pass *pass = &job->pass;
    const Solver *solver = pass->solver;
    if (job->entering && job->tier == TIER_PLAIN) {
        list_candidates(pass, worker, row);
        solver_read_illegal(solver, worker, pass->winner, row, plane_row(&solver->won, row));
    }
    if (job->entering)
        mark_winning_exits(job, worker, row);
    Run wins = pass_take_wins(pass, worker, row, &solver->losses);
    if (wins.count > 0)
        *state_of(job, row) |= HAS_WINS;
    return wins;
}

/* Crowded rows take turns at a full frontier. Were some to run ahead, they would decide each word
 * in more and smaller parts. */
static bool puts_off(ResultPass *job, const Worker *worker, uint8_t *state) {
    if (worker->found <= job->quota && !(*state & HAD_TURN)) {
        *state = (uint8_t)((*state & ~PUT_OFF) | HAD_TURN);
        return false;
    }
    job->any_put_off = true;
    if (!(*state & HAD_TURN))
        job->any_without_turn = true;
    *state |= PUT_OFF;
    return true;
}

static Run find_losses(void *context, Worker *worker, uint32_t row, bool everywhere) {
    ResultPass *job = context;
    const Pass *pass = &job->pass;
    const Solver *solver = pass->solver;
    if (job->entering && job->tier == TIER_PLAIN)
        cleared_row(solver, plane_row(&solver->pending, row));
    if (job->entering)
        pass_release(pass, worker, row, worker_find(worker, &solver->candidates, row, job->tier),
                     everywhere);

    uint8_t *state = state_of(job, row);
    if (*state & PUT_OFF) {
        worker_drop_marks(worker, pass->width);
        everywhere = true;
    }
    if (everywhere && puts_off(job, worker, state))
        return (Run){0};
    pass_list_endangered(pass, worker, row, everywhere);
    for (uint32_t i = 0; job->touched && i < worker->pending_count; i++) {
        uint32_t column = entry_column(worker->pending[i]);
        touched_in(job, row)[column / 64] |= UINT64_C(1) << column % 64;
    }
    Run losses = pass_take_losses(pass, worker, row);
    if (losses.count > 0)
        *state |= HAS_LOSSES;
    return losses;
}

static bool converge(ResultPass *job, Fault *fault) {
    Solver *solver = job->pass.solver;
    uint32_t rows = job->pass.rows.end - job->pass.rows.first;
    do {
        job->entering = solver->stage.step++ == 0;
        job->any_put_off = job->any_without_turn = false;
        pass_step(&job->pass, &(StepRules){find_wins, find_losses}, job);
        for (uint32_t i = 0; !job->any_without_turn && i < rows; i++)
            job->states[i] &= (uint8_t)~HAD_TURN;
        if (!solver_end_step(solver, fault))
            return false;
    } while (solver->losses.size > 0 || job->any_put_off);
    return true;
}

static void list_touched(void *context, Worker *worker, uint32_t row) {
    const ResultPass *job = context;
    const Bitboard *pending = plane_row(&job->pass.solver->pending, row);
    uint64_t *touched = touched_in(job, row);
    for (uint32_t part = 0; part < touched_per_row(job); part++)
        for (; touched[part]; touched[part] &= touched[part] - 1) {
            uint32_t column = part * 64 + (uint32_t)__builtin_ctzll(touched[part]);
            worker_emit(worker, column, pending[column] & HALF_POINTS);
        }
}

static void list_pending(void *context, Worker *worker, uint32_t row) {
    const ResultPass *job = context;
    pass_list_endangered(&job->pass, worker, row, true);
}

static void note_losses(void *context, Worker *worker, uint32_t row, Run losses) {
    (void)worker;
    if (losses.count > 0)
        *state_of(context, row) |= HAS_LOSSES;
}

static bool look_for_sets(ResultPass *job, Fault *fault) {
    Pass *pass = &job->pass;
    size_t rows = pass->rows.end - pass->rows.first;
    frontier_clear(&pass->wins, pass->rows);
    frontier_clear(&pass->next_losses, pass->rows);
    frontier_clear(&pass->solver->losses, pass->rows);
    job->touched = calloc(rows * touched_per_row(job), sizeof *job->touched);
    bool ok = (job->touched || FAIL_MEMORY(fault)) && search_init(&job->search, pass, fault);
    for (SweepTask *list = list_pending; ok; list = list_touched) {
        find_losses_by_rule(&job->search, &(SearchRules){list, note_losses}, job, SIZE_MAX / 2);
        if (pass->solver->losses.size == 0)
            break;
        ok = converge(job, fault);
    }
    search_free(&job->search);
    return ok;
}

static void record_tier(void *context, Worker *worker, uint32_t row) {
    const ResultPass *job = context;
    uint8_t *state = state_of(job, row);
    if (*state & HAS_WINS)
        record_won(&job->pass, worker, row, job->tier);
    if (*state & HAS_LOSSES)
        record_lost(&job->pass, worker, row, job->tier);
    *state = 0;
}

static bool solve_tiers(ResultPass *job, Fault *fault) {
    Solver *solver = job->pass.solver;
    Stage *stage = &solver->stage;
    size_t rows = job->pass.rows.end - job->pass.rows.first;
    if (!(job->states = malloc(rows)))
        return FAIL_MEMORY(fault);
    memset(job->states, stage->step > 0 ? HAS_WINS | HAS_LOSSES : 0, rows);
    job->quota = workspace_allowance(solver->team.workspace) / FRONTIER_SHARE / sizeof(Bitboard) /
                 (size_t)solver->team.size;
    job->quota = job->quota > LEAST_FRONTIER ? job->quota : LEAST_FRONTIER;

    uint32_t tiers = material_armed_sides(&solver->grid.material) == SIDES ? TIERS : 1;
    for (; stage->part < tiers; stage->part++, stage->step = 0) {
        job->tier = (Tier)stage->part;
        if (!converge(job, fault) || (job->tier == TIER_SET && !look_for_sets(job, fault)))
            return false;
        solver_sweep(solver, record_tier, job, job->pass.rows);
    }
    return team_check(&solver->team, fault);
}

bool solve_results(Solver *solver, Fault *fault) {
    solver_begin(solver, PHASE_RESULTS);
    const Axis *rows = &solver->grid.rows;
    for (Stage *stage = &solver->stage; stage->side < SIDES; stage->side++, stage->slice = 0)
        for (; stage->slice < rows->slice_count; stage->slice++, stage->part = 0) {
            ResultPass job = {0};
            bool ok = pass_begin(&job.pass, solver, (Side)stage->side, rows->slices[stage->slice],
                                 fault) &&
                      solve_tiers(&job, fault);
            pass_end(&job.pass);
            free(job.states);
            free(job.touched);
            if (!ok)
                return false;
        }
    solver->results_known = true;
    return true;
}
