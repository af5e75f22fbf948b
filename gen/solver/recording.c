#include "gen/solver/recording.h"

/* Spare rows. */
enum { DUE_ROW, GAINED_ROW };

/* A row's gains are listed while they are no more than one word in so many. Otherwise they are
 * worked out at the end, which costs as much as waking the row again. */
enum { LISTED_GAINS = 8 };

/* ---- In each iteration ---- */

void record_gain(Pass *pass, Worker *worker, PlaneKind kind, uint32_t row, WordList list) {
    frontier_append(&pass->gains[kind], worker, row, list, pass->analysis->width / LISTED_GAINS);
}

void record_wins(Pass *pass, Worker *worker, uint32_t row, WordList wins) {
    if (wins.count == 0)
        return;
    if (!pass_counts_plies(pass)) {
        record_gain(pass, worker, WON_PLANE, row, wins);
        return;
    }
    const Solution *solution = pass->solution;
    add_to_sum(&pass->sums[worker->number].wins, weigh_list(solution->scales, worker, row, wins));
    if (solution->keeps_wins)
        ledger_add(pass_decided(pass, WON), worker, row, wins, pass->plies - 1);
}

/* Pass 1 comes upon the losses by rule too, for the reason in set_up.c. Returns the plain ones. */
static WordList set_aside_by_rule(const Pass *pass, Worker *worker, uint32_t row, WordList losses) {
    const Bitboard *by_rule = pass_lost_by_rule(pass, row);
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

WordList record_losses(Pass *pass, Worker *worker, uint32_t row, WordList losses) {
    if (losses.count == 0)
        return losses;
    if (!pass_counts_plies(pass)) {
        record_gain(pass, worker, PENDING_PLANE, row, losses);
        return losses;
    }
    if (pass->lost_by_rule)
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

/* ---- At the end of a visit ---- */

/* A row has gained what sets it apart from the one at rest: new bits, or for a pending position
 * that is lost, a bit less. */
static void record_difference(const Pass *pass, Worker *worker, PlaneKind kind, uint32_t row,
                              Ledger *ledger, uint32_t label) {
    const Bitboard *now = planes_place(&pass->analysis->planes, kind, row);
    Bitboard *gained = worker->spare_rows[GAINED_ROW];
    solution_read_plane(pass->solution, worker, kind, pass->tiers.first, row, gained);
    Bitboard flip = kind == PENDING_PLANE ? ALL_POINTS : NO_POINTS;
    for (uint32_t column = 0, width = pass->analysis->width; column < width; column++)
        gained[column] = (now[column] ^ flip) & ~(gained[column] ^ flip);
    ledger_add_row(ledger, worker, row, gained, label);
}

/* Returns whether the row had gained anything. */
static bool record_row(const Pass *pass, Worker *worker, PlaneKind kind, uint32_t row,
                       Ledger *ledger) {
    uint32_t label = result_label(pass->tiers.first, pass->solution->stage.round);
    WordList gains = frontier_list(&pass->gains[kind], row);
    if (gains.count == CROWDED_ROW || (gains.count > 0 && kind == DELAYING_PLANE)) {
        record_difference(pass, worker, kind, row, ledger, label);
    } else if (gains.count > 0) {
        for (uint32_t i = 0; i < gains.count; i++)
            worker_mark(worker, listed_column(gains.words[i]), gains.words[i]);
        ledger_add(ledger, worker, row, worker_draft_marks(worker, pass->analysis->width), label);
    }
    return gains.count > 0;
}

static void gains_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    if (record_row(pass, worker, WON_PLANE, row, pass_results(pass, WON)))
        news_announce(&pass->news, pass->loser, row);
    if (record_row(pass, worker, PENDING_PLANE, row, pass_results(pass, LOST)))
        news_announce(&pass->news, pass->winner, row);
    record_row(pass, worker, DELAYING_PLANE, row, &pass->solution->delaying);
}

void record_gains(void *context) {
    Pass *pass = context;
    Agenda *agenda = &pass->analysis->agenda;
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        agenda_add_filled(agenda, &pass->gains[kind]);
    agenda_sweep(agenda, gains_task, pass, SIZE_MAX / 2);
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        frontier_clear(&pass->gains[kind]);
}

/* With one side armed, a pass of distances gives the results too. */
static void results_task(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    record_difference(pass, worker, WON_PLANE, row, pass_results(pass, WON), 0);
    record_difference(pass, worker, PENDING_PLANE, row, pass_results(pass, LOST), 0);
}

static void count_pending(void *context, Worker *worker, uint32_t row) {
    const Analysis *analysis = context;
    const Bitboard *pending = planes_place(&analysis->planes, PENDING_PLANE, row);
    worker->found += worker_draft_row(worker, pending, analysis->width).count;
}

/* Where the results were known, every pending position was a loss, and must have been found. */
bool record_visit(Pass *pass, Fault *fault) {
    const Solution *solution = pass->solution;
    size_t left = 0;
    if (solution->results_known)
        left = analysis_sweep_all(pass->analysis, count_pending, pass->analysis);
    else if (pass_counts_plies(pass))
        analysis_sweep_all(pass->analysis, results_task, pass);
    else
        record_gains(pass);
    char name[MATERIAL_NAME_SIZE];
    return team_check(solution->team, fault) &&
           (left == 0 || FAIL(fault, FAULT_SYSTEM, "some losses of %s have found no distance",
                              material_name(&solution->grid.material, name)));
}
