/* The largest set for each offence. A position can be new in S only if it can reach a seed, so S is
 * first grown backwards from the seeds, and then pruned. */
#include "gen/perpetual/chases.h"
#include "gen/perpetual/delays.h"
#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

bool search_init(SetSearch *search, Pass *pass, Fault *fault) {
    const Solver *solver = pass->solver;
    const Team *team = &solver->team;
    uint32_t rows = solver->grid.rows.size;
    /* No sweep writes to a plane's host while it reads that host in other rows. */
    *search = (SetSearch){
        .pass = pass,
        .delaying = {.host = &solver->pending, .half = 0, .depth = DELAYS},
        .members = {.host = &solver->pending, .half = 1, .depth = 1},
        .answers = {.host = &solver->won, .half = 0, .depth = 1},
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
    return &search->pass->solver->grid;
}

static Bitboard *won_in(const SetSearch *search, uint32_t row) {
    return plane_row(&search->pass->solver->won, row);
}

static Bitboard delaying_in(const SetSearch *search, uint32_t row, uint32_t column) {
    return sparse_word(&search->delaying, row, column, (int)search->delay);
}

static void admit(SetSearch *search, Worker *worker, uint32_t row, Run run) {
    sparse_set(&search->members, worker, row, run);
    frontier_put(&search->moved_members, worker, row, run);
}

static void expel(SetSearch *search, Worker *worker, uint32_t row, Run run) {
    sparse_clear(&search->members, row, run);
    frontier_put(&search->moved_members, worker, row, run);
}

/* ---- Growing ---- */

static void add_sure_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    frontier_put(&search->sure_answers, worker, row,
                 pass_take_wins(search->pass, worker, row, &search->cornered));
}

/* The delaying parents of sure answers have lost a move too. */
static void widen_seeds(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Pass *pass = search->pass;
    if (search->delaying.rows[row].count > 0)
        mark_unmoves(grid_of(search), worker, pass->loser, row, &search->sure_answers);
    if (!worker->any_marked)
        return;
    for (int delay = 0; delay < DELAYS; delay++)
        worker_mark_run(worker, search->seeds[delay].rows[row]);
    Run marked =
        worker_sift_marks(worker, pass->width, plane_row(&pass->solver->pending, row), NO_POINTS);
    uint32_t counts[DELAYS] = {0};
    for (uint32_t i = 0; i < marked.count; i++) {
        const Bitboard *delaying =
            sparse_find(&search->delaying, row, entry_column(marked.entries[i]));
        for (int delay = 0; delaying && delay < DELAYS; delay++) {
            Bitboard entry = marked.entries[i] & delaying[delay];
            worker->spare_rows[delay][counts[delay]] = entry;
            counts[delay] += bitboard_any(entry_lanes(entry));
        }
    }
    for (int delay = 0; delay < DELAYS; delay++)
        frontier_put(&search->seeds[delay], worker, row,
                     (Run){worker->spare_rows[delay], counts[delay]});
}

static void admit_seeds(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    admit(search, worker, row, search->seeds[search->delay].rows[row]);
}

static void admit_parents(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Pass *pass = search->pass;
    if (search->delaying.rows[row].count > 0)
        mark_unmoves(grid_of(search), worker, pass->loser, row, &search->moved_answers);
    Run marked =
        worker_sift_marks(worker, pass->width, plane_row(&pass->solver->pending, row), NO_POINTS);
    for (uint32_t i = 0; i < marked.count; i++) {
        uint32_t column = entry_column(marked.entries[i]);
        Bitboard lanes = marked.entries[i] & delaying_in(search, row, column);
        if (bitboard_any(lanes))
            worker_emit(worker, column, lanes & ~sparse_word(&search->members, row, column, 0));
    }
    admit(search, worker, row, worker_finish_run(worker));
}

/* A delaying position's moves commit its offence anyway, so this only keeps the answers few. */
static Bitboard may_follow_offence(const SetSearch *search, uint32_t row, uint32_t column) {
    Scene scene;
    grid_scene(grid_of(search), row, column, &scene);
    return search->delay == BY_CHECK ? scene_checks(&scene, search->pass->winner)
                                     : scene_attacks(&scene, search->pass->loser);
}

static void add_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    Bitboard *won = won_in(search, row);
    mark_unmoves(grid_of(search), worker, search->pass->winner, row, &search->moved_members);
    Run open = worker_sift_marks(worker, search->pass->width, won, ALL_POINTS);
    for (uint32_t i = 0; i < open.count; i++) {
        uint32_t column = entry_column(open.entries[i]);
        worker_emit(worker, column,
                    entry_lanes(open.entries[i]) & may_follow_offence(search, row, column));
    }
    Run run = worker_finish_run(worker);
    run_set(run, won);
    sparse_set(&search->answers, worker, row, run);
    frontier_put(&search->moved_answers, worker, row, run);
}

/* ---- Pruning ---- */

static void expel_unanswered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Pass *pass = search->pass;
    Lookahead ahead = look_ahead(grid_of(search), pass->loser, row, &pass->solver->won);
    Run members = sparse_entries(&search->members, row);
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t column = entry_column(members.entries[i]);
        Bitboard lanes = entry_lanes(members.entries[i]);
        worker_emit(worker, column, lanes & ~with_all_moves_into(&ahead, column, lanes));
    }
    expel(search, worker, row, worker_finish_run(worker));
}

static void expel_parents(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Pass *pass = search->pass;
    if (search->members.rows[row].count > 0)
        mark_unmoves(grid_of(search), worker, pass->loser, row, &search->moved_answers);
    for (uint32_t i = 0, count = worker_list_marks(worker, pass->width); i < count; i++) {
        uint32_t column = worker->columns[i];
        worker_emit(worker, column,
                    worker_take_marks(worker, column) &
                        sparse_word(&search->members, row, column, 0));
    }
    expel(search, worker, row, worker_finish_run(worker));
}

/* Most members are expelled, so it is cheaper to mark the answers of those that are left than to
 * ask of each answer whether it has another. */
static void withdraw_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Grid *grid = grid_of(search);
    Side winner = search->pass->winner;
    Run answers = sparse_entries(&search->answers, row);
    if (answers.count > 0 && leads_near(grid, winner, row, &search->moved_members)) {
        mark_sparse_unmoves(grid, worker, winner, row, &search->members);
        for (uint32_t i = 0; i < answers.count; i++) {
            uint32_t column = entry_column(answers.entries[i]);
            worker_emit(worker, column, entry_lanes(answers.entries[i]) & ~worker->marks[column]);
        }
        worker_drop_marks(worker, search->pass->width);
    }
    Run run = worker_finish_run(worker);
    run_clear(run, won_in(search, row));
    sparse_clear(&search->answers, row, run);
    frontier_put(&search->moved_answers, worker, row, run);
}

static void suspend_checked(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    Run members = sparse_entries(&search->members, row);
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t column = entry_column(members.entries[i]);
        Scene scene;
        grid_scene(grid_of(search), row, column, &scene);
        worker_emit(worker, column,
                    entry_lanes(members.entries[i]) & scene_checks(&scene, search->pass->loser));
    }
    Run run = worker_finish_run(worker);
    expel(search, worker, row, run);
    frontier_put(&search->checked, worker, row, run);
}

static void readmit_answered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Pass *pass = search->pass;
    Lookahead ahead = look_ahead(grid_of(search), pass->loser, row, &pass->solver->won);
    Run checked = search->checked.rows[row];
    for (uint32_t i = 0; i < checked.count; i++) {
        uint32_t column = entry_column(checked.entries[i]);
        Bitboard lanes =
            entry_lanes(checked.entries[i]) & ~sparse_word(&search->members, row, column, 0);
        if (bitboard_any(lanes))
            worker_emit(worker, column, with_all_moves_into(&ahead, column, lanes));
    }
    admit(search, worker, row, worker_finish_run(worker));
}

static void list_still_unanswered(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    const Bitboard *won = won_in(search, row);
    Run run = search->unanswered.rows[row];
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t column = entry_column(run.entries[i]);
        worker_emit(worker, column, entry_lanes(run.entries[i]) & ~won[column]);
    }
    frontier_put(&search->moved_answers, worker, row, worker_finish_run(worker));
}

/* Each runs a task that fills one of the two frontiers, and tells whether that has anything. */

static bool sweep_into(SetSearch *search, SweepTask *task, const Frontier *from, Frontier *to) {
    frontier_rewind(to);
    to->size = pass_sweep(search->pass, task, search, from->size);
    return to->size > 0 && !search->pass->solver->team.failed;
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

/* Expels members from which the winner can stay in S only by checking for ever, and tells whether
 * there were any. Members in check are set aside, and come back once their every delay has an
 * answer that does not lean on one that is still out. */
static bool expel_endless_checks(SetSearch *search) {
    frontier_rewind(&search->checked);
    if (!move_members(search, suspend_checked, &search->seeds[search->delay]))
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

/* ---- The search ---- */

/* Counts the members, which for check are what was found. Those of chase, the last, are left for
 * confirm_chases, with the cornered positions that their replies may lead to. */
static void drop_answers(void *context, Worker *worker, uint32_t row) {
    SetSearch *search = context;
    run_clear(sparse_entries(&search->answers, row), won_in(search, row));
    sparse_drop_row(&search->answers, row);
    Run members = sparse_entries(&search->members, row);
    if (search->delay == BY_CHASE) {
        worker->found += members.count;
        run_clear(search->sure_answers.rows[row], won_in(search, row));
        sparse_set(&search->members, worker, row, search->cornered.rows[row]);
        return;
    }
    frontier_put(&search->found[BY_CHECK], worker, row,
                 run_select(members, ALL_POINTS, worker->pending));
    sparse_drop_row(&search->members, row);
}

static void find_set(SetSearch *search) {
    Frontier *seeds = &search->seeds[search->delay];
    if (move_members(search, admit_seeds, seeds)) {
        while (move_answers(search, add_answers) &&
               move_members(search, admit_parents, &search->moved_answers)) {
        }
        if (move_members(search, expel_unanswered, seeds))
            prune(search);
        while (expel_endless_checks(search)) {
        }
    }
    frontier_rewind(&search->found[search->delay]);
    size_t members = pass_sweep(search->pass, drop_answers, search, seeds->size);
    if (search->delay == BY_CHASE)
        confirm_chases(search, members);
    team_arenas_rewind(&search->answers.arenas);
    team_arenas_rewind(&search->members.arenas);
}

typedef struct {
    SetSearch *search;
    const SearchRules *rules;
    void *context;
} Searching;

static void find_seeds(void *context, Worker *worker, uint32_t row) {
    const Searching *job = context;
    job->rules->list_endangered(job->context, worker, row);
    sort_endangered(job->search, worker, row);
}

static void take_losses(void *context, Worker *worker, uint32_t row) {
    const Searching *job = context;
    SetSearch *search = job->search;
    Solver *solver = search->pass->solver;
    sparse_drop_row(&search->members, row);
    worker_mark_run(worker, search->cornered.rows[row]);
    for (int delay = 0; delay < DELAYS; delay++)
        worker_mark_run(worker, search->found[delay].rows[row]);
    Run losses = worker_marks_to_run(worker, search->pass->width);
    run_clear(losses, plane_row(&solver->pending, row));
    frontier_put(&solver->losses, worker, row, losses);
    job->rules->take_losses(job->context, worker, row, losses);
}

void find_losses_by_rule(SetSearch *search, const SearchRules *rules, void *context,
                         size_t entries) {
    Pass *pass = search->pass;
    Searching job = {search, rules, context};
    for (int delay = 0; delay < DELAYS; delay++)
        frontier_rewind(&search->seeds[delay]);
    frontier_rewind(&search->cornered);
    size_t seeds = search->cornered.size = pass_sweep(pass, find_seeds, &job, entries);
    pass->thorough = false;
    if (sweep_into(search, add_sure_answers, &search->cornered, &search->sure_answers))
        pass_sweep(pass, widen_seeds, search, search->sure_answers.size);
    for (int delay = 0; delay < DELAYS; delay++) {
        search->delay = (Delay)delay;
        search->seeds[delay].size = seeds;
        find_set(search);
    }
    frontier_rewind(&pass->solver->losses);
    pass->solver->losses.size = pass_sweep(pass, take_losses, &job, seeds);
}
