/* Steps a to d of search.h. Each function with a worker is the task of one sweep. One that reads
 * other rows changes either the members or the answers of its own, and never both. */
#include "gen/perpetual/chases.h"
#include "gen/perpetual/delays.h"
#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

#include <stdlib.h>

/* Spare rows. */
enum { AGGRESSION_ROW };

bool search_init(SetSearch *search, Analysis *analysis, Fault *fault) {
    *search = (SetSearch){.analysis = analysis,
                          .seeks = {true, true},
                          .may_delay = calloc(analysis->grid->rows.size, sizeof(bool))};
    for (int i = 0; i < SEARCH_FRONTIERS; i++)
        if (!analysis_init_frontier(analysis, &search->frontiers[i], fault))
            return false;
    return (search->may_delay || FAIL_MEMORY(fault)) &&
           planes_take(&analysis->planes, DELAYING_PLANE, fault);
}

void search_free(SetSearch *search) {
    if (!search->analysis)
        return;
    for (int i = 0; i < SEARCH_FRONTIERS; i++)
        frontier_free(&search->frontiers[i]);
    free(search->may_delay);
    planes_drop(&search->analysis->planes, DELAYING_PLANE);
}

static const Grid *grid_of(const SetSearch *search) {
    return search->analysis->grid;
}

static Bitboard *own_row(const SetSearch *search, Worker *worker, PlaneKind kind, uint32_t row) {
    return planes_own(&search->analysis->planes, worker, kind, row);
}

/* Outside the block there is no plane to keep in step: search_add_answers sees to the views. */
static void set_won_for_now(const SetSearch *search, Worker *worker, uint32_t row, WordList list,
                            Effect effect) {
    if (list.count > 0 && range_has(search->analysis->planes.block, row))
        (effect == SET_BITS ? words_set : words_clear)(list,
                                                       own_row(search, worker, WON_PLANE, row));
}

void search_add_answers(const SetSearch *search, uint32_t row, Bitboard *won) {
    if (!search->counts_answers)
        return;
    words_set(frontier_list(&search->answers, row), won);
    words_set(frontier_list(&search->sure_answers, row), won);
}

static WordList open_parents(const SetSearch *search, Worker *worker, uint32_t row,
                             const Frontier *members) {
    mark_unmoves(grid_of(search), worker, search->analysis->winner, row, members);
    return !worker->marks->any
               ? (WordList){0}
               : worker_sift_marks(worker, search->analysis->width,
                                   own_row(search, worker, WON_PLANE, row), ALL_POINTS);
}

static void admit(SetSearch *search, Worker *worker, uint32_t row, WordList list) {
    frontier_put(&search->moved_members, worker, row, list);
    frontier_unite(&search->members, grid_of(search), worker, row, list);
}

/* Expels the marked members or, with all points for `flip`, the others. */
static WordList expel(SetSearch *search, Worker *worker, uint32_t row, Bitboard flip) {
    WordList list =
        frontier_take_marked(&search->members, worker, row, search->analysis->width, flip);
    frontier_put(&search->moved_members, worker, row, list);
    return list;
}

/* Marks those of a row's positions whose delays all have answers. */
static void mark_answered(const SetSearch *search, Worker *worker, uint32_t row, WordList list) {
    Lookahead ahead = look_ahead(&search->analysis->planes, worker, search->analysis->loser, row);
    memcpy(worker->draft, list.words, list.count * sizeof *list.words);
    worker->draft_count = list.count;
    keep_with_all_moves_won(&ahead);
    worker_mark_list(worker, grid_of(search), worker_finish_draft(worker));
}

/* Drafts those of a list's positions that are in some words, one for each of its own. */
static WordList keep_among(Worker *worker, WordList list, const Bitboard *words, Bitboard flip) {
    for (uint32_t i = 0; i < list.count; i++)
        worker->draft[i] = list.words[i] & ((words[i] ^ flip) | ~ALL_POINTS);
    return (WordList){worker->draft, worker->kernels->drop_empty_words(worker->draft, list.count)};
}

/* Drafts those in which a side is in check or, with all points for `flip`, is not. */
static WordList keep_checked(const SetSearch *search, Worker *worker, uint32_t row, WordList list,
                             Side side, Bitboard flip) {
    if (list.count == 0)
        return list;
    Bitboard *checks = worker->spare_rows[AGGRESSION_ROW];
    worker->kernels->find_checks(grid_of(search), row, side, NO_SLOT, list, checks);
    return keep_among(worker, list, checks, flip);
}

/* ---- a. Seeds ---- */

static void note_delaying(SetSearch *search, Worker *worker, uint32_t row, WordList list) {
    if (list.count == 0)
        return;
    words_set(list, own_row(search, worker, DELAYING_PLANE, row));
    search->may_delay[row] = true;
}

void search_add_seeds(SetSearch *search, Worker *worker, uint32_t row) {
    if (worker->draft_count == 0)
        return;
    const Analysis *analysis = search->analysis;
    WordList lists[OFFENCE_KINDS];
    sort_by_offence(analysis, worker, row, search->seeks, lists);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        frontier_put(&search->seeds[offence], worker, row, lists[offence]);

    /* Those that are in both lists are cornered. */
    if (lists[BY_CHECK].count > 0 && lists[BY_CHASE].count > 0) {
        worker_mark_list(worker, analysis->grid, lists[BY_CHECK]);
        WordList cornered =
            frontier_take_marked(&search->seeds[BY_CHASE], worker, row, analysis->width, NO_POINTS);
        frontier_put(&search->cornered, worker, row, cornered);
        worker_mark_list(worker, analysis->grid, cornered);
        frontier_take_marked(&search->seeds[BY_CHECK], worker, row, analysis->width, NO_POINTS);
        words_clear(frontier_list(&search->cornered, row),
                    own_row(search, worker, DELAYING_PLANE, row));
    }
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        note_delaying(search, worker, row, frontier_list(&search->seeds[offence], row));
}

void search_drop_checked_seeds(SetSearch *search, Worker *worker, uint32_t row) {
    Frontier *seeds = &search->seeds[BY_CHASE];
    const Analysis *analysis = search->analysis;
    worker_mark_list(
        worker, analysis->grid,
        keep_checked(search, worker, row, frontier_list(seeds, row), analysis->loser, NO_POINTS));
    frontier_take_marked(seeds, worker, row, analysis->width, NO_POINTS);
}

static void add_sure_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    frontier_put(&search->sure_answers, worker, row,
                 open_parents(search, worker, row, &search->cornered));
}

/* The delaying parents of sure answers have lost a move too. They are sorted while those moves are
 * still open, or one with no others would pass for cornered, whatever its offence. */
static void widen_seeds(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    if (search->may_delay[row])
        mark_unmoves(grid_of(search), worker, analysis->loser, row, &search->sure_answers);
    analysis_draft(analysis, worker, DELAYING_PLANE, row, false);
    if (worker->draft_count == 0)
        return;
    WordList lists[OFFENCE_KINDS];
    sort_by_offence(analysis, worker, row, search->seeks, lists);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        frontier_unite(&search->seeds[offence], grid_of(search), worker, row, lists[offence]);
}

/* ---- b. Growing ---- */

static void admit_seeds(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    set_won_for_now(search, worker, row, frontier_list(&search->sure_answers, row), SET_BITS);
    admit(search, worker, row, frontier_list(&search->seeds[search->offence], row));
}

static void admit_parents(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    if (search->may_delay[row])
        mark_unmoves(analysis->grid, worker, analysis->loser, row, &search->moved_answers);
    if (!worker->marks->any)
        return;
    words_clear(frontier_list(&search->members, row), worker->marks->words);
    analysis_draft(analysis, worker, DELAYING_PLANE, row, false);
    admit(search, worker, row, worker_finish_draft(worker));
}

/* A member's delays must lead to answers, so this is what holds them to the offence. */
static WordList keep_after_offence(const SetSearch *search, Worker *worker, uint32_t row,
                                   WordList list) {
    const Analysis *analysis = search->analysis;
    if (search->offence == BY_CHASE && list.count > 0) {
        Bitboard *attacks = worker->spare_rows[AGGRESSION_ROW];
        worker->kernels->find_attacks(analysis->grid, row, analysis->loser, list, attacks);
        list = keep_among(worker, list, attacks, NO_POINTS);
    }
    return keep_checked(search, worker, row, list, analysis->winner,
                        search->offence == BY_CHECK ? NO_POINTS : ALL_POINTS);
}

static void add_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    WordList list = keep_after_offence(search, worker, row,
                                       open_parents(search, worker, row, &search->moved_members));
    set_won_for_now(search, worker, row, list, SET_BITS);
    frontier_put(&search->moved_answers, worker, row, list);
    frontier_unite(&search->answers, grid_of(search), worker, row, list);
}

/* ---- c. Pruning ---- */

static void expel_unanswered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    if (search->members.rows[row].count == 0)
        return;
    mark_answered(search, worker, row, frontier_list(&search->members, row));
    expel(search, worker, row, ALL_POINTS);
}

static void expel_parents(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    if (search->members.rows[row].count == 0)
        return;
    mark_unmoves(grid_of(search), worker, search->analysis->loser, row, &search->moved_answers);
    expel(search, worker, row, NO_POINTS);
}

/* Most members are expelled, so it is cheaper to mark the answers of those that are left than to
 * ask of each answer whether it has another. */
static void withdraw_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    if (search->answers.rows[row].count == 0 ||
        !leads_near(analysis->grid, analysis->winner, row, &search->moved_members))
        return;
    mark_unmoves(analysis->grid, worker, analysis->winner, row, &search->members);
    WordList list =
        frontier_take_marked(&search->answers, worker, row, analysis->width, ALL_POINTS);
    set_won_for_now(search, worker, row, list, CLEAR_BITS);
    frontier_put(&search->moved_answers, worker, row, list);
}

/* ---- d. Endless checks by the winner ---- */

static void suspend_checked(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    WordList members = frontier_list(&search->members, row);
    worker_mark_list(
        worker, grid_of(search),
        keep_checked(search, worker, row, members, search->analysis->loser, NO_POINTS));
    frontier_put(&search->checked, worker, row, expel(search, worker, row, NO_POINTS));
}

static void readmit_answered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    if (search->checked.rows[row].count == 0)
        return;
    mark_answered(search, worker, row, frontier_list(&search->checked, row));
    admit(search, worker, row,
          frontier_take_marked(&search->checked, worker, row, search->analysis->width, NO_POINTS));
}

static void list_still_unanswered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    if (search->unanswered.rows[row].count == 0)
        return;
    worker_mark_list(worker, grid_of(search), frontier_list(&search->answers, row));
    frontier_put(&search->moved_answers, worker, row,
                 frontier_take_marked(&search->unanswered, worker, row, search->analysis->width,
                                      ALL_POINTS));
}

/* ---- The search ---- */

/* Sweeps the agenda with a task that fills a frontier, and tells whether that has anything. */
static bool sweep_into(SetSearch *search, SweepTask *task, size_t words, Frontier *to) {
    frontier_clear(to);
    to->size = agenda_sweep(&search->analysis->agenda, task, search, words);
    return to->size > 0 && !search->analysis->team->failed;
}

/* These give such a sweep its rows: those of a frontier, or those of its positions' parents. */

static bool sweep_over(SetSearch *search, SweepTask *task, const Frontier *from, Frontier *to) {
    agenda_add_filled(&search->analysis->agenda, from);
    return sweep_into(search, task, from->size, to);
}

static bool follow_members(SetSearch *search, SweepTask *task) {
    Analysis *analysis = search->analysis;
    agenda_add_near(&analysis->agenda, &search->moved_members, analysis->winner);
    return sweep_into(search, task, search->moved_members.size, &search->moved_answers);
}

static bool follow_answers(SetSearch *search, SweepTask *task) {
    Analysis *analysis = search->analysis;
    agenda_add_near(&analysis->agenda, &search->moved_answers, analysis->loser);
    return sweep_into(search, task, search->moved_answers.size, &search->moved_members);
}

/* Follows up the members that were just expelled. */
static void prune(SetSearch *search) {
    while (follow_members(search, withdraw_answers) && follow_answers(search, expel_parents)) {
    }
}

/* Only answers near those that came back can let a suspended member return. */
static bool readmit_more(SetSearch *search) {
    return follow_members(search, add_answers) && follow_answers(search, readmit_answered);
}

/* A reply checks just when the member that it reaches is in check. So all members in check are
 * suspended, which leaves only the answers that do not check. A suspended member comes back once
 * its every delay has an answer again, and then supports answers itself. From those that come back,
 * the winner can force its way to a reply that does not check. The rest stay out, and so do the
 * members that relied on them. Returns whether any answer was lost, in which case it must be done
 * again. */
static bool expel_endless_checks(SetSearch *search) {
    frontier_clear(&search->checked);
    if (!sweep_over(search, suspend_checked, &search->members, &search->moved_members))
        return false;
    search->checked.size = search->moved_members.size;
    follow_members(search, withdraw_answers);
    frontier_swap(&search->unanswered, &search->moved_answers);
    if (sweep_over(search, readmit_answered, &search->checked, &search->moved_members))
        while (readmit_more(search)) {
        }
    if (!sweep_over(search, list_still_unanswered, &search->unanswered, &search->moved_answers))
        return false;
    if (follow_answers(search, expel_parents))
        prune(search);
    return true;
}

static void find_members(SetSearch *search) {
    agenda_add_filled(&search->analysis->agenda, &search->sure_answers);
    sweep_over(search, admit_seeds, &search->seeds[search->offence], &search->moved_members);
    search->members.size = search->moved_members.size;
    search->counts_answers = true;
    while (follow_members(search, add_answers) && follow_answers(search, admit_parents)) {
    }
    if (sweep_over(search, expel_unanswered, &search->members, &search->moved_members))
        prune(search);
    while (expel_endless_checks(search)) {
    }
    search->counts_answers = false;
}

/* The answers count as won no more. The members for chase get the cornered positions, since a reply
 * in confirm_chases may lead to one. */
static void drop_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    set_won_for_now(search, worker, row, frontier_list(&search->answers, row), CLEAR_BITS);
    set_won_for_now(search, worker, row, frontier_list(&search->sure_answers, row), CLEAR_BITS);
    size_t found = worker->found + search->members.rows[row].count;
    if (search->offence == BY_CHASE)
        frontier_unite(&search->members, grid_of(search), worker, row,
                       frontier_list(&search->cornered, row));
    worker->found = found;
}

static void find_set(SetSearch *search) {
    Agenda *agenda = &search->analysis->agenda;
    find_members(search);
    agenda_add_filled(agenda, &search->answers);
    agenda_add_filled(agenda, &search->sure_answers);
    if (search->offence == BY_CHASE) {
        agenda_add_filled(agenda, &search->members);
        agenda_add_filled(agenda, &search->cornered);
    }
    size_t members = agenda_sweep(agenda, drop_answers, search,
                                  search->members.size + search->sure_answers.size);
    frontier_clear(&search->answers);
    if (search->offence == BY_CHECK)
        frontier_swap(&search->found[BY_CHECK], &search->members);
    else
        confirm_chases(search, members);
}

void search_find_sets(SetSearch *search, size_t seed_words) {
    Analysis *analysis = search->analysis;
    Agenda *agenda = &analysis->agenda;
    agenda_add_near(agenda, &search->cornered, analysis->winner);
    if (sweep_into(search, add_sure_answers, seed_words, &search->sure_answers)) {
        agenda_add_near(agenda, &search->sure_answers, analysis->loser);
        agenda_sweep(agenda, widen_seeds, search, search->sure_answers.size);
    }
    for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
        search->offence = (OffenceKind)offence;
        search->seeds[offence].size = seed_words;
        if (search->seeds[offence].filled_count > 0)
            find_set(search);
        frontier_clear(&search->seeds[offence]);
    }
    agenda_add_filled(agenda, &search->cornered);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        agenda_add_filled(agenda, &search->found[offence]);
}

WordList search_list_losses(SetSearch *search, Worker *worker, uint32_t row) {
    worker_mark_list(worker, grid_of(search), frontier_list(&search->cornered, row));
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        worker_mark_list(worker, grid_of(search), frontier_list(&search->found[offence], row));
    return worker_draft_marks(worker, search->analysis->width);
}

void search_clear(SetSearch *search) {
    for (int i = 0; i < SEARCH_FRONTIERS; i++)
        frontier_clear(&search->frontiers[i]);
}
