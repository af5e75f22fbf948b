#include "gen/solver/exits.h"

#include "gen/sweep/unmoves.h"

/* ---- For results, all exits join in at the start of a visit ---- */

/* The labels of the records that are news to the block, from a row. The last round came to the rows
 * before the block first, so their records of that round were followed up then. Earlier slices are
 * finished, and have news only for a first visit. */
static Range labels_of_news(const Pass *pass, uint32_t source) {
    const Stage *stage = &pass->solution->stage;
    uint32_t unfollowed = pass->news.unfollowed_end;
    bool is_seen = source < stage->block.first && stage->round > unfollowed;
    uint32_t tier = pass->tiers.first;
    Range labels = {result_label(tier, pass->first_visit ? 0 : stage->round - !is_seen),
                    result_label(tier + 1, 0)};
    if (range_has(stage->block, source))
        labels.end = result_label(tier, unfollowed);
    else if (!pass->first_visit && source < stage->slice.first)
        labels.end = 0;
    return labels;
}

/* For no move, it follows up the row's own records. */
static void mark_news_from(const Pass *pass, Worker *worker, Side mover, const Ledger *ledger,
                           uint32_t source, const AxisMove *move) {
    const Grid *grid = pass->analysis->grid;
    Range labels = labels_of_news(pass, source);
    if (labels.end <= labels.first)
        return;
    FOR_RECORDS (record, ledger, source) {
        if (!range_has(labels, record->label))
            continue;
        WordList list = ledger_read(ledger, worker, source, record);
        if (move)
            mark_through_move(grid, worker, *move, list);
        else
            mark_within_row(grid, worker, mover, source, list);
    }
}

static void mark_news(const Pass *pass, Worker *worker, Side mover, const Ledger *ledger,
                      uint32_t row) {
    if (ledger->end <= result_label(pass->tiers.first, 0))
        return;
    FOR_MOVES (move, &pass->analysis->grid->rows, mover, row)
        mark_news_from(pass, worker, mover, ledger, move->target.place, move);
    mark_news_from(pass, worker, mover, ledger, row, NULL);
}

/* ---- For distances, each joins in at its cost ---- */

static bool has_exits_at(const Pass *pass, uint32_t plies) {
    const Solution *solution = pass->solution;
    const Ledger *captures = &solution->captures[pass->winner][WON + pass->by_rule];
    return plies <= (pass->phase == PHASE_DTC ? 2 : captures->end) ||
           (pass->by_rule
                ? plies < solution->due.end
                : plies < solution->held_back[0].end || plies < solution->held_back[1].end);
}

static void add_pending(const Pass *pass, const Ledger *ledger, Worker *worker, uint32_t row,
                        bool whole) {
    WordList list = ledger_list(ledger, worker, row, pass->plies);
    if (list.count == 0)
        return;
    words_set(list, planes_place(&pass->analysis->planes, PENDING_PLANE, row));
    if (!whole)
        worker_mark_list(worker, pass->analysis->grid, list);
}

/* ---- Both ---- */

void add_rows_with_exits(Pass *pass) {
    Analysis *analysis = pass->analysis;
    if (pass_counts_plies(pass) ? has_exits_at(pass, pass->plies)
                                : pass->plies == 0 && pass->first_visit)
        agenda_add_all(&analysis->agenda);
    else if (!pass_counts_plies(pass) && pass->plies == 0)
        news_deliver(&pass->news, analysis->rows, &analysis->agenda);
}

void mark_winning_exits(const Pass *pass, Worker *worker, uint32_t row) {
    const Ledger *captures = pass->solution->captures[pass->winner];
    if (pass->phase == PHASE_RESULTS && pass->plies == 0) {
        if (pass->first_visit && pass->takes_captures)
            ledger_mark(&captures[WON + pass->by_rule], worker, row);
        mark_news(pass, worker, pass->winner, pass_results(pass, LOST), row);
    } else if (pass->phase == PHASE_DTM && pass->plies > 0) {
        worker_mark_list(worker, pass->analysis->grid,
                         ledger_list(&captures[WON + pass->by_rule], worker, row, pass->plies - 1));
    } else if (pass->phase == PHASE_DTC && pass->plies == 2 && !pass->by_rule) {
        /* For DTC, every capture that wins is plain and costs 1. */
        ledger_mark(&captures[WON], worker, row);
        ledger_mark(&captures[WON_BY_RULE], worker, row);
    }
}

void mark_losing_exits(const Pass *pass, Worker *worker, uint32_t row, bool whole) {
    const Solution *solution = pass->solution;
    if (pass_counts_plies(pass) && pass->by_rule) {
        add_pending(pass, &solution->due, worker, row, whole);
    } else if (pass_counts_plies(pass)) {
        add_pending(pass, &solution->held_back[0], worker, row, whole);
        add_pending(pass, &solution->held_back[1], worker, row, whole);
    } else if (pass->plies == 0 && !whole) {
        /* From this tier on, a row wakes with these among its pending positions. */
        if (pass->first_visit && pass->takes_captures && pass->by_rule)
            ledger_mark(&solution->captures[pass->loser][LOST_BY_RULE], worker, row);
        mark_news(pass, worker, pass->loser, pass_results(pass, WON), row);
    }
}

bool exits_are_to_come(const Pass *pass) {
    return pass_counts_plies(pass) && has_exits_at(pass, pass->plies + 2);
}
