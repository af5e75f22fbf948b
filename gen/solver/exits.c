#include "gen/solver/exits.h"

#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

static void mark_exits_of_tier(const Pass *pass, Worker *worker, uint32_t row) {
    const Solution *solution = pass->solution;
    uint32_t tier = pass->tiers.first;
    if (tier != TIER_SET)
        ledger_mark(&solution->captures[pass->winner][WON + tier], worker, row);
    const Ledger *losses = &solution->results[pass->loser][LOST + pass->by_rule];
    Lookahead ahead = look_ahead(&solution->grid, pass->winner, row, &pass->analysis->won);
    for (const AxisMove *move = ahead.row_moves; move < ahead.row_moves_end; move++)
        if (leaves_slice(move, pass->analysis->rows))
            mark_through_move(&solution->grid, worker, *move,
                              ledger_list(losses, worker, move->target.place, tier));
}

void mark_winning_exits(const Pass *pass, Worker *worker, uint32_t row) {
    const Ledger *captures = pass->solution->captures[pass->winner];
    if (pass->phase == PHASE_RESULTS && pass->plies == 0) {
        mark_exits_of_tier(pass, worker, row);
    } else if (pass->phase == PHASE_DTM && pass->plies > 0) {
        worker_mark_list(worker,
                         ledger_list(&captures[WON + pass->by_rule], worker, row, pass->plies - 1));
    } else if (pass->phase == PHASE_DTC && pass->plies == 2 && !pass->by_rule) {
        /* For DTC, every capture that wins is plain and costs 1. */
        ledger_mark(&captures[WON], worker, row);
        ledger_mark(&captures[WON_BY_RULE], worker, row);
    }
}

static void add_from(const Pass *pass, const Ledger *ledger, uint32_t label, Worker *worker,
                     uint32_t row, bool whole) {
    if (label < ledger->end)
        analysis_add_pending(pass->analysis, worker, row, ledger_list(ledger, worker, row, label),
                             whole);
}

void add_newly_pending(const Pass *pass, Worker *worker, uint32_t row, bool whole) {
    const Solution *solution = pass->solution;
    if (!pass_counts_plies(pass)) {
        if (pass->plies == 0)
            add_from(pass, &solution->candidates, pass->tiers.first, worker, row, whole);
    } else if (pass->by_rule) {
        add_from(pass, &solution->due, pass->plies, worker, row, whole);
    } else {
        add_from(pass, &solution->held_back[0], pass->plies, worker, row, whole);
        add_from(pass, &solution->held_back[1], pass->plies, worker, row, whole);
    }
}

bool exits_are_to_come(const Pass *pass) {
    if (!pass_counts_plies(pass))
        return false;
    const Solution *solution = pass->solution;
    const Ledger *captures = &solution->captures[pass->winner][WON + pass->by_rule];
    uint32_t next = pass->plies + 2;
    return next <= (pass->phase == PHASE_DTC ? 2 : captures->end) ||
           (pass->by_rule ? next < solution->due.end
                          : next < solution->held_back[0].end || next < solution->held_back[1].end);
}
