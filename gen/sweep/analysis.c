#include "gen/sweep/analysis.h"

#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

/* Once one word in so many of a row is newly won, most of the others are a move away from one. At
 * twice that, the same goes for the rows around it. */
enum { CROWDED = 10 };

bool pass_begin(Pass *pass, Solver *solver, Side winner, Slice rows, Fault *fault) {
    *pass = (Pass){
        .solver = solver,
        .winner = winner,
        .loser = opponent(winner),
        .rows = rows,
        .width = solver->grid.columns.size,
        .thorough = true,
    };
    return frontier_init(&pass->wins, &solver->team, solver->grid.rows.size, fault) &&
           frontier_init(&pass->next_losses, &solver->team, solver->grid.rows.size, fault) &&
           solver_take_plane(solver, &solver->won, rows, fault) &&
           solver_take_plane(solver, &solver->pending, rows, fault);
}

void pass_end(Pass *pass) {
    Solver *solver = pass->solver;
    frontier_free(&pass->wins);
    frontier_free(&pass->next_losses);
    frontier_clear(&solver->losses, pass->rows);
    solver_drop_plane(solver, &solver->won);
    solver_drop_plane(solver, &solver->pending);
    solver_forget(solver, FOR_PASS);
}

size_t pass_sweep(const Pass *pass, SweepTask *task, void *context, size_t entries) {
    size_t rows = pass->rows.end - pass->rows.first;
    return team_sweep(&pass->solver->team, task, context, pass->rows,
                      pass->thorough ? rows * pass->width : entries + rows / 4);
}

Run pass_take_wins(const Pass *pass, Worker *worker, uint32_t row, const Frontier *losses) {
    const Solver *solver = pass->solver;
    mark_unmoves(&solver->grid, worker, pass->winner, row, losses);
    Bitboard *won = plane_row(&solver->won, row);
    uint32_t width = pass->width;
    uint32_t found = 0;
    for (uint32_t i = 0, count = worker_list_marks(worker, width); i < count; i++) {
        uint32_t column = worker->columns[i];
        Bitboard lanes = worker_take_marks(worker, column) & ~won[column];
        won[column] |= lanes;
        worker->pending[found] = entry_of(column, lanes);
        found += bitboard_any(lanes);
        /* The next row is likely to need the same columns. */
        __builtin_prefetch(won + width + column);
    }
    return (Run){worker->pending, found};
}

void pass_release(const Pass *pass, Worker *worker, uint32_t row, Run run, bool everywhere) {
    run_set(run, plane_row(&pass->solver->pending, row));
    if (!everywhere)
        worker_mark_run(worker, run);
}

void pass_list_endangered(const Pass *pass, Worker *worker, uint32_t row, bool everywhere) {
    const Bitboard *pending = plane_row(&pass->solver->pending, row);
    Run run = everywhere ? worker_row_to_run(worker, pending, pass->width)
                         : worker_sift_marks(worker, pass->width, pending, NO_POINTS);
    worker->pending_count = run.count;
}

Run pass_take_losses(const Pass *pass, Worker *worker, uint32_t row) {
    const Solver *solver = pass->solver;
    if (worker->pending_count > 0) {
        Lookahead to_wins = look_ahead(&solver->grid, pass->loser, row, &solver->won);
        keep_with_all_moves_into(&to_wins, worker);
    }
    Run losses = worker_finish_run(worker);
    run_clear(losses, plane_row(&solver->pending, row));
    return losses;
}

typedef struct {
    Pass *pass;
    const StepRules *rules;
    void *context;
} Stepping;

static void follow_wins(const Stepping *step, Worker *worker, uint32_t row, Run wins) {
    Pass *pass = step->pass;
    const Grid *grid = &pass->solver->grid;
    bool everywhere = pass->thorough || wins.count > pass->width / CROWDED ||
                      !mark_from_other_rows(grid, worker, pass->loser, row, &pass->wins);
    if (!everywhere)
        mark_within_row(grid, worker, pass->loser, row, wins);
    frontier_put(&pass->next_losses, worker, row,
                 step->rules->find_losses(step->context, worker, row, everywhere));
}

static void find_both(void *context, Worker *worker, uint32_t row) {
    const Stepping *step = context;
    follow_wins(step, worker, row, step->rules->find_wins(step->context, worker, row));
}

static void find_wins(void *context, Worker *worker, uint32_t row) {
    const Stepping *step = context;
    Pass *pass = step->pass;
    Run wins = step->rules->find_wins(step->context, worker, row);
    if (wins.count > 2 * pass->width / CROWDED) {
        pass->wins.rows[row] = (Run){NULL, CROWDED_ROW};
        worker->found += wins.count;
    } else {
        frontier_put(&pass->wins, worker, row, wins);
    }
}

static void find_losses(void *context, Worker *worker, uint32_t row) {
    const Stepping *step = context;
    follow_wins(step, worker, row, step->pass->wins.rows[row]);
}

void pass_step(Pass *pass, const StepRules *rules, void *context) {
    Solver *solver = pass->solver;
    Stepping step = {pass, rules, context};
    Frontier *next = &pass->next_losses;
    frontier_rewind(next);
    if (grid_moves_between_rows(&solver->grid, pass->loser)) {
        frontier_rewind(&pass->wins);
        pass->wins.size = pass_sweep(pass, find_wins, &step, solver->losses.size);
        next->size = pass_sweep(pass, find_losses, &step, pass->wins.size);
    } else {
        /* A row's losses then depend on its own wins alone, which are still in the cache. */
        next->size = pass_sweep(pass, find_both, &step, solver->losses.size);
    }
    frontier_swap(&solver->losses, next);
    pass->thorough = false;
}
