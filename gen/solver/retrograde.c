/* Retrograde analysis. docs/rules.md defines the values, and docs/architecture.md the terms.
 *
 * Each side in turn is the winner. Its exits, the captures and a soldier's advance out of the
 * slice, lead to positions that are solved already. The rest is found in passes:
 *
 *   1. Set up. Illegal positions count as won, so that an illegal move is no escape. The loser's
 *      positions with an exit that draws or wins can never be lost. Each of the others becomes
 *      pending once all its exits count as lost.
 *   2. Wins. A position is won if it has a winning exit, or a move to one of the newest losses.
 *   3. Losses. A pending position is lost if all its quiet moves reach won positions. Only those
 *      need be tried that have just become pending, or have a move to one of the newest wins.
 *   4. Losses by rule. A pending position is lost too if its other moves only delay: each checks,
 *      or chases, and the winner can answer so that this goes on for ever. See gen/perpetual/.
 *   5. Record what was found.
 *
 *                     exits                       exits
 *                       |                           |
 *                       v        un-moves           v
 *      1. set up --> 2. wins ------------------> 3. losses ---- none new ---> 5. record
 *                       ^                        4. by rule
 *                       |        un-moves           |
 *                       +---------------------------+
 *
 * One turn of that loop is an iteration. There is no search for wins by rule: they are what step 2
 * finds in any pass but the first, from a loss by rule or an exit to one.
 *
 * Distances take two passes. Iteration n finds the wins in 2n - 1 plies and the losses in 2n, and
 * an exit joins in at its cost. Pass 1 leaves out step 4, and pass 2 has it in every iteration.
 *
 * Results take three: a plain one, one from the captures that are by rule, and one with step 4.
 * They do not depend on the order in which positions are decided. So they are solved a slice at a
 * time, all exits join in at once, and step 4, which is costly, waits until 2 and 3 find nothing
 * more. */
#include "gen/solver/retrograde.h"

#include "gen/solver/exits.h"
#include "gen/solver/recording.h"
#include "gen/solver/set_up.h"
#include "gen/sweep/unmoves.h"

/* Once one word in so many of a row is newly won, most of the others are a move away from one, and
 * it is cheaper to try them all than to find out which. At twice that, the same goes for the rows
 * around it. */
enum { CROWDED = 10 };

/* ---- 2. Wins ---- */

static WordList find_wins(Pass *pass, Worker *worker, uint32_t row) {
    mark_winning_exits(pass, worker, row);
    WordList wins = analysis_take_wins(pass->analysis, worker, row, &pass->analysis->losses);
    record_wins(pass, worker, row, wins);
    return wins;
}

static void wins_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    Analysis *analysis = pass->analysis;
    WordList wins = find_wins(pass, worker, row);
    if (wins.count > 2 * analysis->width / CROWDED && !pass_searches_each_iteration(pass)) {
        analysis->wins.rows[row] = (WordList){NULL, CROWDED_ROW};
        worker->found += wins.count;
    } else {
        frontier_put(&analysis->wins, worker, row, wins);
    }
}

static void sweep_for_wins(Pass *pass) {
    Analysis *analysis = pass->analysis;
    frontier_rewind(&analysis->wins);
    analysis->wins.size = analysis_sweep(analysis, wins_task, pass, analysis->losses.size);
}

/* ---- 3. Losses ---- */

/* `wins` are the row's own. */
static WordList find_losses(Pass *pass, Worker *worker, uint32_t row, WordList wins) {
    const Analysis *analysis = pass->analysis;
    const Grid *grid = analysis->grid;
    bool whole = analysis->thorough || wins.count > analysis->width / CROWDED ||
                 !mark_from_other_rows(grid, worker, analysis->loser, row, &analysis->wins);
    if (!whole)
        mark_within_row(grid, worker, analysis->loser, row, wins);
    add_newly_pending(pass, worker, row, whole);
    if (!turns_admit(&pass->turns, worker, row, &whole))
        return (WordList){0};
    analysis_draft_endangered(analysis, worker, row, whole);
    touched_note(&pass->touched, worker, row);
    return record_losses(pass, worker, row, analysis_take_losses(analysis, worker, row));
}

static void losses_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    frontier_put(&pass->analysis->next_losses, worker, row,
                 find_losses(pass, worker, row, pass->analysis->wins.rows[row]));
}

static void wins_and_losses_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    frontier_put(&pass->analysis->next_losses, worker, row,
                 find_losses(pass, worker, row, find_wins(pass, worker, row)));
}

static void take_wins_and_losses(Pass *pass) {
    Analysis *analysis = pass->analysis;
    Frontier *next = &analysis->next_losses;
    frontier_rewind(next);
    if (grid_moves_between_rows(analysis->grid, analysis->loser)) {
        sweep_for_wins(pass);
        next->size = analysis_sweep(analysis, losses_task, pass, analysis->wins.size);
    } else {
        /* The loser's moves all stay in the row, so 3 reads no other row of `won`. It can then
         * follow 2 in the same sweep, while the row is still in the cache. */
        next->size = analysis_sweep(analysis, wins_and_losses_task, pass, analysis->losses.size);
    }
    frontier_swap(&analysis->losses, next);
    analysis->thorough = false;
}

/* ---- 4. Losses by rule ---- */

/* A set can be new only around a position that has lost a move since the last search. */
static void seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    const Analysis *analysis = pass->analysis;
    bool whole = analysis->thorough;
    if (pass_searches_each_iteration(pass)) {
        add_newly_pending(pass, worker, row, whole);
        if (!whole)
            mark_unmoves(analysis->grid, worker, analysis->loser, row, &analysis->wins);
    } else if (!whole) {
        touched_mark(&pass->touched, worker, row);
    }
    analysis_draft_endangered(analysis, worker, row, whole);
    search_add_seeds(&pass->search, worker, row);
}

static void losses_by_rule_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    frontier_put(&pass->analysis->losses, worker, row,
                 record_losses(pass, worker, row, search_take_losses(&pass->search, worker, row)));
}

/* It finds the losses of 3 too, since a position with no move left is in every set. Returns whether
 * there were any. */
static bool find_losses_by_rule(Pass *pass, size_t endangered) {
    Analysis *analysis = pass->analysis;
    search_rewind(&pass->search);
    size_t seeds = analysis_sweep(analysis, seeds_task, pass, endangered);
    analysis->thorough = false;
    search_find_sets(&pass->search, seeds);
    frontier_rewind(&analysis->losses);
    analysis->losses.size = analysis_sweep(analysis, losses_by_rule_task, pass, seeds);
    return analysis->losses.size > 0;
}

/* ---- The loop ---- */

static bool iterate(Pass *pass, Fault *fault) {
    do {
        pass_begin_iteration(pass);
        if (pass_searches_each_iteration(pass)) {
            sweep_for_wins(pass);
            find_losses_by_rule(pass, pass->analysis->wins.size);
        } else {
            take_wins_and_losses(pass);
        }
        if (!record_iteration(pass, fault) || !solution_end_iteration(pass->solution, fault))
            return false;
    } while (pass->analysis->losses.size > 0 || exits_are_to_come(pass) || pass->turns.any_waiting);
    return true;
}

static bool take_pass(Pass *pass, Fault *fault) {
    set_up_pass(pass);
    if (!iterate(pass, fault))
        return false;
    if (pass_searches_at_the_end(pass)) {
        if (!pass_begin_searches(pass, fault))
            return false;
        while (find_losses_by_rule(pass, SIZE_MAX / 2))
            if (!iterate(pass, fault))
                return false;
    }
    return record_pass(pass, fault);
}

/* A checkpoint may have begun the analysis already. */
static bool analyse(Solution *solution, Range rows, Fault *fault) {
    Stage *stage = &solution->stage;
    bool ok = solution->analysis.grid || analysis_begin(&solution->analysis, &solution->grid,
                                                        solution->team, stage->side, rows, fault);
    for (; ok && stage->pass < pass_count(solution); stage->pass++, stage->plies = 0) {
        Pass pass;
        ok = pass_begin(&pass, solution, fault) && take_pass(&pass, fault);
        pass_end(&pass);
    }
    analysis_end(&solution->analysis);
    solution_forget(solution, FOR_ANALYSIS);
    return ok;
}

bool solve(Solution *solution, Phase phase, Fault *fault) {
    solution_begin(solution, phase);
    const Axis *rows = &solution->grid.rows;
    Range all_rows = grid_all_rows(&solution->grid);
    const Range *slices = phase == PHASE_RESULTS ? rows->slices : &all_rows;
    uint32_t slice_count = phase == PHASE_RESULTS ? rows->slice_count : 1;
    for (Stage *stage = &solution->stage; stage->side < SIDES; stage->side++, stage->slice = 0)
        for (; stage->slice < slice_count; stage->slice++, stage->pass = 0)
            if (pass_count(solution) > 0 && !analyse(solution, slices[stage->slice], fault))
                return false;
    solution->results_known = true;
    return true;
}

/* ---- Step 2 alone, where a file gives the losses ---- */

static void replay_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    find_wins(pass, worker, row);
    frontier_put(&pass->analysis->next_losses, worker, row,
                 ledger_list(pass_decided(pass, LOST), worker, row, pass->plies));
}

static bool replay_pass(Pass *pass, Fault *fault) {
    Analysis *analysis = pass->analysis;
    do {
        pass_begin_iteration(pass);
        frontier_rewind(&analysis->next_losses);
        analysis_sweep_all(analysis, replay_task, pass);
        frontier_swap(&analysis->losses, &analysis->next_losses);
        if (!record_iteration(pass, fault))
            return false;
    } while (pass->plies < pass_decided(pass, LOST)->end || exits_are_to_come(pass));
    return team_check(analysis->team, fault);
}

bool solve_wins_from_losses(Solution *solution, Side winner, Fault *fault) {
    Analysis *analysis = &solution->analysis;
    bool ok = analysis_begin(analysis, &solution->grid, solution->team, winner,
                             grid_all_rows(&solution->grid), fault);
    analysis_drop_plane(analysis, &analysis->pending);
    if (ok)
        set_up_won(solution);
    for (uint32_t number = 0; ok && number < DISTANCE_PASSES; number++) {
        solution->stage = (Stage){.phase = PHASE_DTM, .side = winner, .pass = number};
        Pass pass;
        ok = pass_begin(&pass, solution, fault) && replay_pass(&pass, fault);
        pass_end(&pass);
    }
    analysis_end(analysis);
    return ok;
}
