/* The seeds are the delaying positions that have lost a move since the last such search. At first
 * that may be a third of all words, and the search's lists would be larger than the planes that
 * blocks are there to save. So if they are many, they are thinned out first, a block at a time.
 *
 * For that, the block is searched hopefully, as if all went well for the winner outside: a reply to
 * a seed there counts as a win, and so does any move of the loser's that leaves the block. That can
 * only make S larger. So a position that is in no hopeful set is in no true one, and is no seed.
 * What the hopeful search changes in the planes is never recorded. */
#include "gen/solver/spanning.h"

#include "gen/sweep/unmoves.h"

/* A search's lists take about this many times the words of its seeds. They may have as much room as
 * the planes. */
enum { LISTED_PER_SEED = 12 };

static const Touched *unsettled(const Pass *pass) {
    return &pass->unsettled[pass_sought(pass)];
}

static void seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    if (pass->search.may_delay[row])
        touched_mark(unsettled(pass), worker, row);
    touched_forget(unsettled(pass), row);
    analysis_draft(pass->analysis, worker, DELAYING_PLANE, row, false);
    search_add_seeds(&pass->search, worker, row);
}

/* Returns what the task has found, in the rows that have losses. */
static size_t search_from_unsettled(Pass *pass, SweepTask *task) {
    Analysis *analysis = pass->analysis;
    size_t seeds = analysis_sweep_all(analysis, seeds_task, pass);
    search_find_sets(&pass->search, seeds);
    size_t found = agenda_sweep(&analysis->agenda, task, pass, seeds);
    search_clear(&pass->search);
    return found;
}

/* ---- Thinning ---- */

static void hope_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    const Analysis *analysis = pass->analysis;
    const Ledger *delaying = &pass->solution->delaying;
    planes_own(&analysis->planes, worker, WON_PLANE, row);
    FOR_MOVES (move, &analysis->grid->rows, pass->winner, row) {
        uint32_t target = move->target.place;
        if (range_has(analysis->rows, target) || !range_has(pass->solution->stage.slice, target))
            continue;
        FOR_RECORDS (record, delaying, target)
            mark_through_move(analysis->grid, worker, *move,
                              touched_select(unsettled(pass), worker, target,
                                             ledger_read(delaying, worker, target, record)));
    }
    analysis_take_wins(analysis, worker, row, &analysis->losses);
}

static void keep_seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    WordList kept = search_take_losses(&pass->search, worker, row);
    touched_note(unsettled(pass), row, kept);
    worker->found += kept.count;
}

/* Returns the words that are left. */
static size_t thin_seeds(Pass *pass) {
    Range slice = pass->solution->stage.slice;
    size_t left = 0;
    pass->hopeful = true;
    for (Range block = {0, slice.first}; block.end < slice.end;) {
        block = next_block(pass->solution, block.end);
        analysis_enter_block(pass->analysis, block);
        analysis_sweep_all(pass->analysis, hope_task, pass);
        left += search_from_unsettled(pass, keep_seeds_task);
    }
    pass->hopeful = false;
    return left;
}

/* Every position of a set must count as a seed at first, or the hopes would leave some out. Each
 * further time, they rest on fewer seeds. */
static void thin_until_few(Pass *pass) {
    size_t few = (size_t)pass->analysis->planes.capacity * pass->analysis->width * PLANE_KINDS /
                 LISTED_PER_SEED;
    if (touched_count(unsettled(pass)) <= few)
        return;
    touched_note_all(unsettled(pass));
    for (size_t before = SIZE_MAX, left;
         (left = thin_seeds(pass)) > few && left < before - before / 4;)
        before = left;
}

/* ---- The search itself ---- */

static void record_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    WordList losses = search_take_losses(&pass->search, worker, row);
    if (losses.count == 0)
        return;
    ledger_add(pass_results(pass, LOST), worker, row, losses,
               result_label(TIER_SET, pass->solution->stage.round));
    news_announce(&pass->news, pass->winner, row);
    worker->found += losses.count;
}

bool find_spanning_sets(Pass *pass) {
    if (!pass->unsettled[BY_CHECK].bits)
        return false;
    pass->news.unfollowed_end = pass->solution->stage.round + 1;
    for (int offence = BY_CHECK; offence < OFFENCE_KINDS; offence++) {
        pass_seek(pass, (OffenceKind)offence);
        thin_until_few(pass);
        analysis_span(pass->analysis, pass->solution->stage.slice);
        if (search_from_unsettled(pass, record_task) > 0)
            return true;
    }
    return false;
}
