#include "gen/solver/recording.h"

/* Spare rows. */
enum { DUE_ROW, GAINED_ROW };

static RowGains *gains_of(const Pass *pass, uint32_t row) {
    return &pass->gains[row - pass->analysis->rows.first];
}

/* ---- In each iteration ---- */

void record_wins(const Pass *pass, Worker *worker, uint32_t row, WordList wins) {
    if (wins.count == 0)
        return;
    if (!pass_counts_plies(pass)) {
        gains_of(pass, row)->wins = true;
        return;
    }
    const Solution *solution = pass->solution;
    add_to_sum(&pass->sums[worker->number].wins, weigh_list(solution->scales, worker, row, wins));
    if (solution->keeps_wins)
        ledger_add(pass_decided(pass, WON), worker, row, wins, pass->plies - 1);
}

/* Pass 1 comes upon the losses by rule too, for the reason in set_up.c. Returns the plain ones. */
static WordList set_aside_by_rule(const Pass *pass, Worker *worker, uint32_t row, WordList losses) {
    const Bitboard *by_rule = plane_row(&pass->lost_by_rule, row);
    Bitboard *due = worker->spare_rows[DUE_ROW];
    uint32_t count = 0;
    for (uint32_t i = 0; i < losses.count; i++) {
        uint32_t column = listed_column(losses.words[i]);
        Bitboard lanes = listed_lanes(losses.words[i]);
        due[count] = listed_word(column, lanes & by_rule[column]);
        count += bitboard_any(lanes & by_rule[column]);
        worker_draft(worker, column, lanes & ~by_rule[column]);
    }
    ledger_add(&pass->solution->due, worker, row, (WordList){due, count}, pass->plies);
    return worker_finish_draft(worker);
}

WordList record_losses(const Pass *pass, Worker *worker, uint32_t row, WordList losses) {
    if (losses.count == 0)
        return losses;
    if (!pass_counts_plies(pass)) {
        gains_of(pass, row)->losses = true;
        return losses;
    }
    if (pass->lost_by_rule.words)
        losses = set_aside_by_rule(pass, worker, row, losses);
    add_to_sum(&pass->sums[worker->number].losses,
               weigh_list(pass->solution->scales, worker, row, losses));
    ledger_add(pass_decided(pass, LOST), worker, row, losses, pass->plies);
    return losses;
}

bool record_iteration(const Pass *pass, Fault *fault) {
    if (!pass_counts_plies(pass))
        return true;
    Tally *losses = &pass->solution->tallies[pass->loser];
    Tally *wins = &pass->solution->tallies[pass->winner];
    if (pass->plies >= UINT16_MAX / 2)
        return FAIL(fault, FAULT_SYSTEM, "a distance is too long for the file format");
    if (!tally_extend(losses, pass->plies + 1, fault) || !tally_extend(wins, pass->plies, fault))
        return false;
    for (IterationSums *sums = pass->sums; sums < pass->sums + pass->analysis->team->size; sums++) {
        add_to_sum(&losses->sums[tally_place(LOST + pass->by_rule, pass->plies)], sums->losses);
        if (pass->plies > 0)
            add_to_sum(&wins->sums[tally_place(WON + pass->by_rule, pass->plies - 1)], sums->wins);
        *sums = (IterationSums){0};
    }
    return true;
}

/* ---- At the end of a pass ---- */

/* Records a row of decided positions as results of the pass's tier, less those of earlier ones. */
static void record_gained(const Pass *pass, Worker *worker, uint32_t row, Side side,
                          Decision decision, Bitboard *words) {
    Solution *solution = pass->solution;
    uint32_t tier = pass->tiers.first;
    solution_apply_results(solution, worker, words_clear, side, decision, (Range){0, tier}, row,
                           words);
    ledger_add(&solution->results[side][decision + pass->by_rule], worker, row,
               worker_draft_row(worker, words, pass->analysis->width), tier);
}

static void record_won(const Pass *pass, Worker *worker, uint32_t row) {
    const Bitboard *won = plane_row(&pass->analysis->won, row);
    Bitboard *words = cleared_row(pass->solution, worker->spare_rows[GAINED_ROW]);
    ledger_apply(&pass->solution->legal[pass->winner], worker, row, words_set, words);
    for (uint32_t column = 0, width = pass->analysis->width; column < width; column++)
        words[column] &= won[column];
    record_gained(pass, worker, row, pass->winner, WON, words);
}

/* A candidate that is pending no more is lost. */
static void record_lost(const Pass *pass, Worker *worker, uint32_t row) {
    const Bitboard *pending = plane_row(&pass->analysis->pending, row);
    Bitboard *words = cleared_row(pass->solution, worker->spare_rows[GAINED_ROW]);
    for (uint32_t tier = 0; tier <= pass->tiers.first; tier++)
        words_set(ledger_list(&pass->solution->candidates, worker, row, tier), words);
    for (uint32_t column = 0, width = pass->analysis->width; column < width; column++)
        words[column] &= ~pending[column];
    record_gained(pass, worker, row, pass->loser, LOST, words);
}

/* With one side armed, a pass of distances gives the results too. It does not note its gains. */
static void record_results(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    if (!pass->gains || gains_of(pass, row)->wins)
        record_won(pass, worker, row);
    if (!pass->gains || gains_of(pass, row)->losses)
        record_lost(pass, worker, row);
}

static void count_pending(void *context, Worker *worker, uint32_t row) {
    const Analysis *analysis = ((const Pass *)context)->analysis;
    worker->found +=
        worker_draft_row(worker, plane_row(&analysis->pending, row), analysis->width).count;
}

/* Where the results were known, every pending position was a loss, and must have been found. */
bool record_pass(Pass *pass, Fault *fault) {
    const Solution *solution = pass->solution;
    size_t left = analysis_sweep_all(
        pass->analysis, solution->results_known ? count_pending : record_results, pass);
    char name[MATERIAL_NAME_SIZE];
    return team_check(solution->team, fault) &&
           (left == 0 || FAIL(fault, FAULT_SYSTEM, "some losses of %s have found no distance",
                              material_name(&solution->grid.material, name)));
}
