#include "gen/solver/set_up.h"

#include "gen/sweep/moves.h"

/* Spare rows: for each tier the positions whose exits all lose by then, and one more. */
enum { OPEN_ROW = TIERS };

/* ---- Candidates ---- */

/* Takes out of each tier's row the positions whose advance is not lost by that tier. */
static void narrow_by_advance(const Pass *pass, Worker *worker, Image target) {
    const Solution *solution = pass->solution;
    Bitboard *open = cleared_row(solution, worker->spare_rows[OPEN_ROW]);
    ledger_apply(&solution->legal[pass->winner], worker, target.place, words_set, open);
    for (uint32_t tier = 0; tier < TIERS; tier++) {
        solution_apply_results(solution, worker, words_clear, pass->winner, WON,
                               (Range){tier, tier + 1}, target.place, open);
        for (uint32_t column = 0, width = pass->analysis->width; column < width; column++)
            worker->spare_rows[tier][column] &=
                ~word_from(target, open[column_in(&solution->grid, target, column)]);
    }
}

/* Whether any exit of the row can be lost later than in the first tier, or not at all. */
static bool has_doubtful_exits(const Pass *pass, const Lookahead *ahead) {
    bool any = pass->solution->captures[pass->loser][LOST_BY_RULE].rows[ahead->row].count > 0;
    for (const AxisMove *move = ahead->row_moves; move < ahead->row_moves_end; move++)
        any |= leaves_slice(move, pass->analysis->rows);
    return any;
}

/* Shares the positions of the first spare row out among the tiers' rows. */
static void sort_by_tier(const Pass *pass, Worker *worker, const Lookahead *ahead) {
    Bitboard *plain = worker->spare_rows[TIER_PLAIN];
    Bitboard *by_capture = worker->spare_rows[TIER_CAPTURE];
    Bitboard *by_set = worker->spare_rows[TIER_SET];
    uint32_t width = pass->analysis->width;
    memcpy(by_capture, plain, width * sizeof *plain);
    memcpy(by_set, plain, width * sizeof *plain);
    ledger_apply(&pass->solution->captures[pass->loser][LOST_BY_RULE], worker, ahead->row,
                 words_clear, plain);
    for (const AxisMove *move = ahead->row_moves; move < ahead->row_moves_end; move++)
        if (leaves_slice(move, pass->analysis->rows))
            narrow_by_advance(pass, worker, move->target);
    for (uint32_t column = 0; column < width; column++) {
        by_set[column] &= ~by_capture[column];
        by_capture[column] &= ~plain[column];
    }
}

static void list_candidates(const Pass *pass, Worker *worker, uint32_t row) {
    Solution *solution = pass->solution;
    Bitboard *losable = cleared_row(solution, worker->spare_rows[TIER_PLAIN]);
    ledger_apply(&solution->losable[pass->loser], worker, row, words_set, losable);
    /* The other side's analysis may have won some already. */
    solution_apply_results(solution, worker, words_clear, pass->loser, WON, (Range){0, TIERS}, row,
                           losable);
    Lookahead ahead = look_ahead(&solution->grid, pass->loser, row, &pass->analysis->won);
    uint32_t tiers = has_doubtful_exits(pass, &ahead) ? TIERS : 1;
    if (tiers > 1)
        sort_by_tier(pass, worker, &ahead);
    for (uint32_t tier = 0; tier < tiers; tier++)
        ledger_add(&solution->candidates, worker, row,
                   worker_draft_row(worker, worker->spare_rows[tier], pass->analysis->width), tier);
}

/* ---- The planes ---- */

static void set_up_won_row(void *context, Worker *worker, uint32_t row) {
    const Solution *solution = context;
    solution_read_illegal(solution, worker, solution->analysis.winner, row,
                          plane_row(&solution->analysis.won, row));
}

void set_up_won(Solution *solution) {
    analysis_sweep_all(&solution->analysis, set_up_won_row, solution);
}

static void set_up_results_row(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    set_up_won_row(pass->solution, worker, row);
    cleared_row(pass->solution, plane_row(&pass->analysis->pending, row));
    list_candidates(pass, worker, row);
}

/* Moves the positions whose captures all lose from `pending` to `held_back`. */
static void hold_back_for_captures(const Pass *pass, Worker *worker, uint32_t row, int by_rule) {
    Bitboard *pending = plane_row(&pass->analysis->pending, row);
    const Ledger *captures = &pass->solution->captures[pass->loser][LOST + by_rule];
    FOR_RECORDS (record, captures, row) {
        WordList list = ledger_read(captures, worker, record);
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
    solution_apply_results(solution, worker, words_set, pass->winner, WON, pass->other_tiers, row,
                           plane_row(&pass->analysis->won, row));
    Bitboard *pending = cleared_row(solution, plane_row(&pass->analysis->pending, row));
    const Ledger *losses = solution->results[pass->loser];
    if (pass->by_rule)
        return;
    if (!solution->results_known) {
        list_candidates(pass, worker, row);
        ledger_apply(&solution->candidates, worker, row, words_set, pending);
    } else if (losses[LOST].rows[row].count > 0 || losses[LOST_BY_RULE].rows[row].count > 0) {
        solution_apply_results(solution, worker, words_set, pass->loser, LOST, (Range){0, TIERS},
                               row, pending);
    } else {
        return;
    }
    for (int by_rule = 0; pass->phase == PHASE_DTM && by_rule <= 1; by_rule++)
        hold_back_for_captures(pass, worker, row, by_rule);
}

static void read_lost_by_rule(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    solution_apply_results(pass->solution, worker, words_set, pass->loser, LOST, pass->other_tiers,
                           row, cleared_row(pass->solution, plane_row(&pass->lost_by_rule, row)));
}

void set_up_pass(Pass *pass) {
    if (pass->lost_by_rule.words)
        analysis_sweep_all(pass->analysis, read_lost_by_rule, pass);
    /* A later pass of results goes on from where the last one left the planes. */
    if (pass->solution->stage.plies > 0 || (pass->by_rule && !pass_counts_plies(pass)))
        return;
    analysis_sweep_all(pass->analysis,
                       pass_counts_plies(pass) ? set_up_distances_row : set_up_results_row, pass);
    pass->analysis->thorough = true;
}
