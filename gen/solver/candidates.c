#include "gen/solver/candidates.h"

#include "gen/sweep/moves.h"

/* Takes out of each tier's row the positions whose advance is not lost by that tier. */
static void narrow_by_advance(const Pass *pass, Worker *worker, Image target, Bitboard **allowed) {
    const Solver *solver = pass->solver;
    Bitboard *open = cleared_row(solver, worker->spare_rows[TIERS]);
    worker_apply(worker, run_set, &solver->legal[pass->winner], target.place, open);
    for (uint32_t tier = 0; tier < TIERS; tier++) {
        solver_apply_results(solver, worker, run_clear, pass->winner, WON, (Slice){tier, tier + 1},
                             target.place, open);
        for (uint32_t column = 0; column < pass->width; column++)
            allowed[tier][column] &=
                ~word_from(target, open[column_in(&solver->grid, target, column)]);
    }
}

static Bitboard *read_losable(const Pass *pass, Worker *worker, uint32_t row, Bitboard *words) {
    const Solver *solver = pass->solver;
    worker_apply(worker, run_set, &solver->losable[pass->loser], row, cleared_row(solver, words));
    solver_apply_results(solver, worker, run_clear, pass->loser, WON, (Slice){0, TIERS}, row,
                         words);
    return words;
}

/* Whether any exit of the row can be lost later than in the first tier, or not at all. */
static bool has_doubtful_exits(const Pass *pass, const Lookahead *ahead) {
    bool any = pass->solver->captures[pass->loser][LOST_BY_RULE].rows[ahead->row].count > 0;
    for (const Step *step = ahead->row_moves; step < ahead->row_moves_end; step++)
        any |= leaves_slice(step, pass->rows);
    return any;
}

void list_candidates(const Pass *pass, Worker *worker, uint32_t row) {
    Solver *solver = pass->solver;
    Bitboard *allowed[TIERS] = {worker->spare_rows[0], worker->spare_rows[1],
                                worker->spare_rows[2]};
    Bitboard *losable = read_losable(pass, worker, row, allowed[TIER_PLAIN]);
    Lookahead ahead = look_ahead(&solver->grid, pass->loser, row, &solver->won);
    if (!has_doubtful_exits(pass, &ahead)) {
        worker_record(worker, &solver->candidates, row,
                      worker_row_to_run(worker, losable, pass->width), TIER_PLAIN);
        return;
    }
    for (int tier = TIER_CAPTURE; tier < TIERS; tier++)
        memcpy(allowed[tier], losable, pass->width * sizeof *losable);
    worker_apply(worker, run_clear, &solver->captures[pass->loser][LOST_BY_RULE], row,
                 allowed[TIER_PLAIN]);
    for (const Step *step = ahead.row_moves; step < ahead.row_moves_end; step++)
        if (leaves_slice(step, pass->rows))
            narrow_by_advance(pass, worker, step->target, allowed);

    for (uint32_t column = 0; column < pass->width; column++) {
        allowed[TIER_SET][column] &= ~allowed[TIER_CAPTURE][column];
        allowed[TIER_CAPTURE][column] &= ~allowed[TIER_PLAIN][column];
    }
    for (uint32_t tier = 0; tier < TIERS; tier++)
        worker_record(worker, &solver->candidates, row,
                      worker_row_to_run(worker, allowed[tier], pass->width), tier);
}

static void record_new(const Pass *pass, Worker *worker, uint32_t row, Tier tier, Side side,
                       Outcome outcome, Bitboard *words) {
    Solver *solver = pass->solver;
    solver_apply_results(solver, worker, run_clear, side, outcome, (Slice){0, tier}, row, words);
    worker_record(worker, &solver->results[side][outcome + (tier > TIER_PLAIN)], row,
                  worker_row_to_run(worker, words, pass->width), tier);
}

void record_won(const Pass *pass, Worker *worker, uint32_t row, Tier tier) {
    const Solver *solver = pass->solver;
    const Bitboard *won = plane_row(&solver->won, row);
    Bitboard *words = cleared_row(solver, worker->spare_rows[0]);
    worker_apply(worker, run_set, &solver->legal[pass->winner], row, words);
    for (uint32_t column = 0; column < pass->width; column++)
        words[column] &= won[column];
    record_new(pass, worker, row, tier, pass->winner, WON, words);
}

void record_lost(const Pass *pass, Worker *worker, uint32_t row, Tier tier) {
    const Solver *solver = pass->solver;
    const Bitboard *pending = plane_row(&solver->pending, row);
    Bitboard *words = cleared_row(solver, worker->spare_rows[0]);
    for (uint32_t earlier = 0; earlier <= tier; earlier++)
        run_set(worker_find(worker, &solver->candidates, row, earlier), words);
    for (uint32_t column = 0; column < pass->width; column++)
        words[column] &= ~pending[column];
    record_new(pass, worker, row, tier, pass->loser, LOST, words);
}
