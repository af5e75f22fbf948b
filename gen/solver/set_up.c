#include "gen/solver/set_up.h"

/* A row that distances work on is awake from start to end. */
static Bitboard *wake_row(const Analysis *analysis, PlaneKind kind, uint32_t row) {
    planes_set_awake(&analysis->planes, kind, row);
    return planes_place(&analysis->planes, kind, row);
}

static void set_up_won_row(void *context, Worker *worker, uint32_t row) {
    const Solution *solution = context;
    solution_read_illegal(solution, worker, solution->analysis.winner, row,
                          wake_row(&solution->analysis, WON_PLANE, row));
}

void set_up_won(Solution *solution) {
    analysis_enter_block(&solution->analysis, grid_all_rows(&solution->grid));
    analysis_sweep_all(&solution->analysis, set_up_won_row, solution);
}

/* Moves the positions whose captures all lose from `pending` to `held_back`. */
static void hold_back_for_captures(const Pass *pass, Worker *worker, uint32_t row, int by_rule) {
    Bitboard *pending = planes_place(&pass->analysis->planes, PENDING_PLANE, row);
    const Ledger *captures = &pass->solution->captures[pass->loser][LOST + by_rule];
    FOR_RECORDS (record, captures, row) {
        WordList list = ledger_list(captures, worker, row, record->label);
        for (uint32_t i = 0; i < list.count; i++) {
            uint32_t column = listed_column(list.words[i]);
            worker_draft(worker, column, pending[column] & listed_lanes(list.words[i]));
        }
        WordList held = worker_finish_draft(worker);
        words_clear(held, pending);
        ledger_add(&pass->solution->held_back[by_rule], worker, row, held, record->label);
    }
}

/* The wins of the other pass count as reached from the start.
 *
 * For pass 1 that is harmless to the plain losses, which have no move to a win by rule. A loss by
 * rule, though, then seems lost at the greatest cost of its plain quiet moves and of all its
 * captures, those by rule too. That is the least distance that it can have, so recording.c sets it
 * aside as `due` then. Only in this way do the loser's captures bear on pass 2.
 *
 * Pass 2 counts from 0 again. It starts with nothing pending, and adds each loss by rule when it is
 * due. So it need not replay the plain wins ply by ply. */
static void set_up_distances_row(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    Solution *solution = pass->solution;
    set_up_won_row(solution, worker, row);
    solution_apply_results(solution, worker, SET_BITS, pass->winner, WON, pass->other_tiers, row,
                           planes_place(&pass->analysis->planes, WON_PLANE, row));
    Bitboard *pending = cleared_row(solution, wake_row(pass->analysis, PENDING_PLANE, row));
    const Ledger *losses = solution->results[pass->loser];
    if (pass->by_rule)
        return;
    if (!solution->results_known)
        solution_read_plane(solution, worker, PENDING_PLANE, TIER_PLAIN, row, pending);
    else if (ledger_count(&losses[LOST], row) > 0 || ledger_count(&losses[LOST_BY_RULE], row) > 0)
        solution_apply_results(solution, worker, SET_BITS, pass->loser, LOST, (Range){0, TIERS},
                               row, pending);
    else
        return;
    for (int by_rule = 0; pass->phase == PHASE_DTM && by_rule <= 1; by_rule++)
        hold_back_for_captures(pass, worker, row, by_rule);
}

static void read_lost_by_rule(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    solution_apply_results(pass->solution, worker, SET_BITS, pass->loser, LOST, pass->other_tiers,
                           row, cleared_row(pass->solution, pass_lost_by_rule(pass, row)));
}

void set_up_distances(Pass *pass) {
    if (pass->solution->stage.plies == 0) {
        pass_begin_visit(pass, pass->solution->stage.slice);
        analysis_sweep_all(pass->analysis, set_up_distances_row, pass);
    }
    if (pass->lost_by_rule)
        analysis_sweep_all(pass->analysis, read_lost_by_rule, pass);
    pass->analysis->thorough = true;
}
