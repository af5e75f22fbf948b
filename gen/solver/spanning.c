/* The seeds are the delaying positions that have lost a move since the last such search. At first
 * that may be a third of all words, and the search's lists would be larger than the planes that
 * blocks are there to save. It would be slow too, since each of its sweeps must unpack every row
 * that it looks at. So if the seeds are many, they are thinned out first, a block at a time.
 *
 * For that, the block is searched hopefully, as if all went well for the winner outside: a reply to
 * a seed there counts as a win, and so does any move of the loser's that leaves the block. That can
 * only make S larger. So a position that is in no hopeful set is in no true one, and is no seed.
 * What the hopeful search changes in the planes is never recorded. */
#include "gen/solver/spanning.h"

#include "gen/sweep/unmoves.h"

/* A search's lists take about this many times the words of its seeds. */
enum { LISTED_PER_SEED = 12 };

static void seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    const Touched *unsettled = &pass->unsettled[pass_sought(pass)];
    if (pass->search.may_delay[row])
        touched_mark(unsettled, worker, row);
    touched_forget(unsettled, row);
    analysis_draft(pass->analysis, worker, DELAYING_PLANE, row, false);
    search_add_seeds(&pass->search, worker, row);
}

/* Returns what the task has found, in the rows that have losses. */
static size_t search_from_unsettled(Pass *pass, OffenceKind offence, SweepTask *task) {
    Analysis *analysis = pass->analysis;
    pass_seek(pass, offence);
    size_t seeds = analysis_sweep_all(analysis, seeds_task, pass);
    search_find_sets(&pass->search, seeds);
    size_t found = agenda_sweep(&analysis->agenda, task, pass, seeds);
    search_clear(&pass->search);
    return found;
}

/* ---- Thinning ---- */

static bool has_seeds(const Pass *pass, uint32_t row) {
    return pass->search.may_delay[row] && (touched_any(&pass->unsettled[BY_CHECK], row) ||
                                           touched_any(&pass->unsettled[BY_CHASE], row));
}

/* The hopes are the same for both offences, so that the block is woken once. */
static void hope_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    const Analysis *analysis = pass->analysis;
    const Ledger *delaying = &pass->solution->delaying;
    if (has_seeds(pass, row))
        planes_own(&analysis->planes, worker, WON_PLANE, row);
    FOR_MOVES (move, &analysis->grid->rows, pass->winner, row) {
        uint32_t target = move->target.place;
        if (range_has(analysis->rows, target) || !range_has(pass->solution->stage.slice, target) ||
            !has_seeds(pass, target))
            continue;
        FOR_RECORDS (record, delaying, target) {
            WordList list = ledger_read(delaying, worker, target, record);
            mark_through_move(analysis->grid, worker, *move,
                              touched_select(pass->unsettled, OFFENCE_KINDS, worker, target, list));
        }
    }
    analysis_take_wins(analysis, worker, row, &analysis->losses);
}

/* The positions stay pending and delaying, for the other offence. */
static void keep_seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    WordList kept = search_list_losses(&pass->search, worker, row);
    touched_note(&pass->unsettled[pass_sought(pass)], row, kept);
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
        for (int offence = 0; offence < OFFENCE_KINDS; offence++)
            left += search_from_unsettled(pass, (OffenceKind)offence, keep_seeds_task);
    }
    pass->hopeful = false;
    return left;
}

/* Every position of a set must count as a seed at first, or the hopes would leave some out. Each
 * further time they rest on fewer seeds. That goes on while they are too many, or are falling fast.
 */
static void thin_until_few(Pass *pass) {
    const Analysis *analysis = pass->analysis;
    size_t most =
        (size_t)analysis->planes.capacity * analysis->width * PLANE_KINDS / LISTED_PER_SEED;
    size_t few = range_size(pass->solution->stage.slice) / 16;
    size_t before =
        touched_count(&pass->unsettled[BY_CHECK]) + touched_count(&pass->unsettled[BY_CHASE]);
    if (before <= most / 8)
        return;
    touched_note_all(&pass->unsettled[BY_CHECK]);
    touched_note_all(&pass->unsettled[BY_CHASE]);
    for (size_t left;
         (left = thin_seeds(pass)) > few && left < (left > most ? before / 4 * 3 : before / 3);)
        before = left;
}

/* ---- The search itself ---- */

static void record_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    WordList losses = search_list_losses(&pass->search, worker, row);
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
    thin_until_few(pass);
    analysis_span(pass->analysis, pass->solution->stage.slice);
    pass->news.unfollowed_end = pass->solution->stage.round + 1;
    return search_from_unsettled(pass, BY_CHECK, record_task) > 0 ||
           search_from_unsettled(pass, BY_CHASE, record_task) > 0;
}
