/* Steps b to d of search.h. Each function with a worker is the task of one sweep. One that reads
 * other rows changes either the members or the answers of its own, and never both. */
#include "gen/perpetual/chases.h"
#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

/* Spare rows: the seeds of each offence. */
enum { SEED_ROWS };

bool search_init(SetSearch *search, Analysis *analysis, Fault *fault) {
    const Team *team = analysis->team;
    uint32_t rows = analysis->grid->rows.size;
    /* Changing a sparse plane writes to the spare bits of its host, which would race with a thread
     * that reads those words from another row. So each has a host that is left alone by others
     * while it changes. Members and delaying positions are changed by sweeps that look along the
     * loser's moves: those read other rows of `won`, and never of `pending`. Answers are changed by
     * sweeps that read other rows only in word lists, so `won` is free for them. */
    *search = (SetSearch){
        .analysis = analysis,
        .delaying = {.host = &analysis->pending, .half = 0, .depth = OFFENCE_KINDS},
        .members = {.host = &analysis->pending, .half = 1, .depth = 1},
        .answers = {.host = &analysis->won, .half = 0, .depth = 1},
    };
    for (int i = 0; i < SEARCH_FRONTIERS; i++)
        if (!frontier_init(&search->frontiers[i], team, rows, fault))
            return false;
    return sparse_init(&search->delaying, team, rows, fault) &&
           sparse_init(&search->members, team, rows, fault) &&
           sparse_init(&search->answers, team, rows, fault);
}

void search_free(SetSearch *search) {
    for (int i = 0; i < SEARCH_FRONTIERS; i++)
        frontier_free(&search->frontiers[i]);
    sparse_free(&search->delaying);
    sparse_free(&search->members);
    sparse_free(&search->answers);
}

static const Grid *grid_of(const SetSearch *search) {
    return search->analysis->grid;
}

static Bitboard *won_in(const SetSearch *search, uint32_t row) {
    return plane_row(&search->analysis->won, row);
}

static Bitboard delaying_in(const SetSearch *search, uint32_t row, uint32_t column) {
    return sparse_word(&search->delaying, row, column, (int)search->offence);
}

static void admit(SetSearch *search, Worker *worker, uint32_t row, WordList list) {
    sparse_set(&search->members, worker, row, list);
    frontier_put(&search->moved_members, worker, row, list);
}

static void expel(SetSearch *search, Worker *worker, uint32_t row, WordList list) {
    sparse_clear(&search->members, row, list);
    frontier_put(&search->moved_members, worker, row, list);
}

/* ---- b. Growing ---- */

static void add_sure_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    frontier_put(&search->sure_answers, worker, row,
                 analysis_take_wins(search->analysis, worker, row, &search->cornered));
}

/* The delaying parents of sure answers have lost a move too. */
static void widen_seeds(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    if (search->delaying.rows[row].count > 0)
        mark_unmoves(grid_of(search), worker, analysis->loser, row, &search->sure_answers);
    if (!worker->any_marked)
        return;
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        worker_mark_list(worker, search->seeds[offence].rows[row]);
    WordList marked =
        worker_sift_marks(worker, analysis->width, plane_row(&analysis->pending, row), NO_POINTS);
    uint32_t counts[OFFENCE_KINDS] = {0};
    for (uint32_t i = 0; i < marked.count; i++) {
        const Bitboard *delaying =
            sparse_find(&search->delaying, row, listed_column(marked.words[i]));
        for (int offence = 0; delaying && offence < OFFENCE_KINDS; offence++) {
            Bitboard word = marked.words[i] & delaying[offence];
            worker->spare_rows[SEED_ROWS + offence][counts[offence]] = word;
            counts[offence] += bitboard_any(listed_lanes(word));
        }
    }
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        frontier_put(&search->seeds[offence], worker, row,
                     (WordList){worker->spare_rows[SEED_ROWS + offence], counts[offence]});
}

static void admit_seeds(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    admit(search, worker, row, search->seeds[search->offence].rows[row]);
}

static void admit_parents(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    if (search->delaying.rows[row].count > 0)
        mark_unmoves(grid_of(search), worker, analysis->loser, row, &search->moved_answers);
    WordList marked =
        worker_sift_marks(worker, analysis->width, plane_row(&analysis->pending, row), NO_POINTS);
    for (uint32_t i = 0; i < marked.count; i++) {
        uint32_t column = listed_column(marked.words[i]);
        Bitboard lanes = marked.words[i] & delaying_in(search, row, column);
        if (bitboard_any(lanes))
            worker_draft(worker, column, lanes & ~sparse_word(&search->members, row, column, 0));
    }
    admit(search, worker, row, worker_finish_draft(worker));
}

/* A delaying position's moves commit its offence anyway, so this only keeps the answers few. */
static Bitboard may_follow_offence(const SetSearch *search, uint32_t row, uint32_t column) {
    Scene scene;
    grid_scene(grid_of(search), row, column, &scene);
    return search->offence == BY_CHECK ? scene_checks(&scene, search->analysis->winner)
                                       : scene_attacks(&scene, search->analysis->loser);
}

static void add_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    Bitboard *won = won_in(search, row);
    mark_unmoves(grid_of(search), worker, search->analysis->winner, row, &search->moved_members);
    WordList open = worker_sift_marks(worker, search->analysis->width, won, ALL_POINTS);
    for (uint32_t i = 0; i < open.count; i++) {
        uint32_t column = listed_column(open.words[i]);
        worker_draft(worker, column,
                     listed_lanes(open.words[i]) & may_follow_offence(search, row, column));
    }
    WordList list = worker_finish_draft(worker);
    words_set(list, won); /* first, since a sparse plane may drop what its host lacks */
    sparse_set(&search->answers, worker, row, list);
    frontier_put(&search->moved_answers, worker, row, list);
}

/* ---- c. Pruning ---- */

static void expel_unanswered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    Lookahead ahead = look_ahead(grid_of(search), analysis->loser, row, &analysis->won);
    WordList members = sparse_list(&search->members, row);
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t column = listed_column(members.words[i]);
        Bitboard lanes = listed_lanes(members.words[i]);
        worker_draft(worker, column, lanes & ~with_all_moves_into(&ahead, column, lanes));
    }
    expel(search, worker, row, worker_finish_draft(worker));
}

static void expel_parents(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    if (search->members.rows[row].count > 0)
        mark_unmoves(grid_of(search), worker, analysis->loser, row, &search->moved_answers);
    for (uint32_t i = 0, count = worker_list_marks(worker, analysis->width); i < count; i++) {
        uint32_t column = worker->columns[i];
        worker_draft(worker, column,
                     worker_take_marks(worker, column) &
                         sparse_word(&search->members, row, column, 0));
    }
    expel(search, worker, row, worker_finish_draft(worker));
}

/* Most members are expelled, so it is cheaper to mark the answers of those that are left than to
 * ask of each answer whether it has another. */
static void withdraw_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Grid *grid = grid_of(search);
    Side winner = search->analysis->winner;
    WordList answers = sparse_list(&search->answers, row);
    if (answers.count > 0 && leads_near(grid, winner, row, &search->moved_members)) {
        mark_sparse_unmoves(grid, worker, winner, row, &search->members);
        for (uint32_t i = 0; i < answers.count; i++) {
            uint32_t column = listed_column(answers.words[i]);
            worker_draft(worker, column, listed_lanes(answers.words[i]) & ~worker->marks[column]);
        }
        worker_drop_marks(worker, search->analysis->width);
    }
    WordList list = worker_finish_draft(worker);
    words_clear(list, won_in(search, row));
    sparse_clear(&search->answers, row, list);
    frontier_put(&search->moved_answers, worker, row, list);
}

/* ---- d. Endless checks by the winner ---- */

static void suspend_checked(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    WordList members = sparse_list(&search->members, row);
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t column = listed_column(members.words[i]);
        Scene scene;
        grid_scene(grid_of(search), row, column, &scene);
        worker_draft(worker, column,
                     listed_lanes(members.words[i]) &
                         scene_checks(&scene, search->analysis->loser));
    }
    WordList list = worker_finish_draft(worker);
    expel(search, worker, row, list);
    frontier_put(&search->checked, worker, row, list);
}

static void readmit_answered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Analysis *analysis = search->analysis;
    Lookahead ahead = look_ahead(grid_of(search), analysis->loser, row, &analysis->won);
    WordList checked = search->checked.rows[row];
    for (uint32_t i = 0; i < checked.count; i++) {
        uint32_t column = listed_column(checked.words[i]);
        Bitboard lanes =
            listed_lanes(checked.words[i]) & ~sparse_word(&search->members, row, column, 0);
        if (bitboard_any(lanes))
            worker_draft(worker, column, with_all_moves_into(&ahead, column, lanes));
    }
    admit(search, worker, row, worker_finish_draft(worker));
}

static void list_still_unanswered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Bitboard *won = won_in(search, row);
    WordList list = search->unanswered.rows[row];
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t column = listed_column(list.words[i]);
        worker_draft(worker, column, listed_lanes(list.words[i]) & ~won[column]);
    }
    frontier_put(&search->moved_answers, worker, row, worker_finish_draft(worker));
}

/* ---- The search ---- */

/* Each sweeps with a task that fills one of the two frontiers, and tells whether that has anything.
 */

static bool sweep_into(SetSearch *search, SweepTask *task, const Frontier *from, Frontier *to) {
    frontier_rewind(to);
    to->size = analysis_sweep(search->analysis, task, search, from->size);
    return to->size > 0 && !search->analysis->team->failed;
}

static bool move_members(SetSearch *search, SweepTask *task, const Frontier *from) {
    return sweep_into(search, task, from, &search->moved_members);
}

static bool move_answers(SetSearch *search, SweepTask *task) {
    return sweep_into(search, task, &search->moved_members, &search->moved_answers);
}

/* Follows up the members that were just expelled. */
static void prune(SetSearch *search) {
    while (move_answers(search, withdraw_answers) &&
           move_members(search, expel_parents, &search->moved_answers)) {
    }
}

/* A reply checks just when the member that it reaches is in check. So all members in check are
 * suspended, which leaves only the answers that do not check. A suspended member comes back once
 * its every delay has an answer again, and then supports answers itself. From those that come back,
 * the winner can force its way to a reply that does not check. The rest stay out, and so do the
 * members that relied on them. Returns whether any answer was lost, in which case it must be done
 * again. */
static bool expel_endless_checks(SetSearch *search) {
    frontier_rewind(&search->checked);
    if (!move_members(search, suspend_checked, &search->seeds[search->offence]))
        return false;
    search->checked.size = search->moved_members.size;
    move_answers(search, withdraw_answers);
    frontier_swap(&search->unanswered, &search->moved_answers);
    while (move_members(search, readmit_answered, &search->checked) &&
           move_answers(search, add_answers)) {
    }
    if (!sweep_into(search, list_still_unanswered, &search->unanswered, &search->moved_answers))
        return false;
    if (move_members(search, expel_parents, &search->moved_answers))
        prune(search);
    return true;
}

/* Takes the answers out of `won` again. For check, the members that are left are S. Those for chase
 * stay for confirm_chases, which needs the cornered positions among them too, since a reply may
 * lead to one. Chase is the last offence, so the sure answers go now as well. */
static void drop_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    words_clear(sparse_list(&search->answers, row), won_in(search, row));
    sparse_drop_row(&search->answers, row);
    WordList members = sparse_list(&search->members, row);
    if (search->offence == BY_CHASE) {
        worker->found += members.count;
        words_clear(search->sure_answers.rows[row], won_in(search, row));
        sparse_set(&search->members, worker, row, search->cornered.rows[row]);
        return;
    }
    frontier_put(&search->found[BY_CHECK], worker, row,
                 words_select(members, ALL_POINTS, worker->draft));
    sparse_drop_row(&search->members, row);
}

static void find_set(SetSearch *search) {
    Frontier *seeds = &search->seeds[search->offence];
    if (move_members(search, admit_seeds, seeds)) {
        while (move_answers(search, add_answers) &&
               move_members(search, admit_parents, &search->moved_answers)) {
        }
        if (move_members(search, expel_unanswered, seeds))
            prune(search);
        while (expel_endless_checks(search)) {
        }
    }
    frontier_rewind(&search->found[search->offence]);
    size_t members = analysis_sweep(search->analysis, drop_answers, search, seeds->size);
    if (search->offence == BY_CHASE)
        confirm_chases(search, members);
    team_arenas_rewind(&search->answers.arenas);
    team_arenas_rewind(&search->members.arenas);
}

void search_rewind(SetSearch *search) {
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        frontier_rewind(&search->seeds[offence]);
    frontier_rewind(&search->cornered);
}

void search_find_sets(SetSearch *search, size_t seed_words) {
    search->cornered.size = seed_words;
    if (sweep_into(search, add_sure_answers, &search->cornered, &search->sure_answers))
        analysis_sweep(search->analysis, widen_seeds, search, search->sure_answers.size);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
        search->offence = (OffenceKind)offence;
        search->seeds[offence].size = seed_words;
        find_set(search);
    }
}

WordList search_take_losses(SetSearch *search, Worker *worker, uint32_t row) {
    sparse_drop_row(&search->members, row);
    worker_mark_list(worker, search->cornered.rows[row]);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++)
        worker_mark_list(worker, search->found[offence].rows[row]);
    WordList losses = worker_draft_marks(worker, search->analysis->width);
    words_clear(losses, plane_row(&search->analysis->pending, row));
    return losses;
}
