/* Retrograde analysis. docs/rules.md defines the values, and docs/architecture.md the terms.
 *
 * Each side in turn is the winner. Its exits, the captures and the moves out of the block of rows
 * in hand, lead to positions whose values are given. The rest is found in passes:
 *
 *   1. Set up. Illegal positions count as won, so that an illegal move is no escape. The loser's
 *      positions with an exit that draws or wins can never be lost. Each of the others becomes
 *      pending once all its exits count as lost.
 *   2. Wins. A position is won if it has a winning exit, or a move to one of the newest losses.
 *   3. Losses. A pending position is lost if all its quiet moves reach won positions. Only those
 *      need be tried that have just become pending, or have a move to one of the newest wins.
 *   4. Losses by rule. A pending position is lost too if its other moves only delay: each checks,
 *      or chases, and the winner can answer so that this goes on for ever. See gen/perpetual/.
 *   5. Record what was found.
 *
 *                     exits                       exits
 *                       |                           |
 *                       v        un-moves           v
 *      1. set up --> 2. wins ------------------> 3. losses ---- none new ---> 5. record
 *                       ^                        4. by rule
 *                       |        un-moves           |
 *                       +---------------------------+
 *
 * One turn of that loop is an iteration. There is no search for wins by rule: they are what step 2
 * finds in any pass but the first, from a loss by rule or an exit to one.
 *
 * Distances take two passes. Iteration n finds the wins in 2n - 1 plies and the losses in 2n, and
 * an exit joins in at its cost. Pass 1 leaves out step 4, and pass 2 has it in every iteration.
 *
 * Results take three: a plain one, one from the captures that are by rule, and one with step 4.
 * They do not depend on the order in which positions are decided. So all exits join in at once,
 * and step 4, which is costly, waits until 2 and 3 find nothing more. And they are solved a block
 * at a time: a pass visits the blocks in rounds (blocks.h), and each visit takes all five steps.
 * For distances the whole table is one block. */
#include "gen/solver/retrograde.h"

#include "gen/solver/exits.h"
#include "gen/solver/merging.h"
#include "gen/solver/recording.h"
#include "gen/solver/set_up.h"
#include "gen/solver/spanning.h"
#include "gen/sweep/unmoves.h"

/* Once one word in so many of a row is newly won, most of the others are a move away from one, and
 * it is cheaper to try them all than to find out which. At twice that, the same goes for the rows
 * around it. */
enum { CROWDED = 10 };

/* Sweeps the rows that have exits to take, or a move of a side's into a frontier. */
static size_t follow_up(Pass *pass, SweepTask *task, const Frontier *frontier, Side mover) {
    Analysis *analysis = pass->analysis;
    if (analysis->thorough)
        return analysis_sweep_all(analysis, task, pass);
    add_rows_with_exits(pass);
    size_t exits = analysis->agenda.has_all ? range_size(analysis->rows) : analysis->agenda.count;
    agenda_add_near(&analysis->agenda, frontier, mover);
    size_t words = frontier->size + (pass->plies == 0 ? exits * analysis->width : 0);
    return agenda_sweep(&analysis->agenda, task, pass, words);
}

/* ---- 2. Wins ---- */

static WordList find_wins(Pass *pass, Worker *worker, uint32_t row) {
    const Analysis *analysis = pass->analysis;
    /* Where every row will be looked at, waking them all saves their neighbours the views. */
    if (analysis->thorough || (pass->first_visit && pass_searches_when_still(pass)))
        planes_own(&analysis->planes, worker, WON_PLANE, row);
    mark_winning_exits(pass, worker, row);
    WordList wins = analysis_take_wins(analysis, worker, row, &analysis->losses);
    record_wins(pass, worker, row, wins);
    return wins;
}

static void wins_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    Analysis *analysis = pass->analysis;
    WordList wins = find_wins(pass, worker, row);
    if (wins.count > 2 * analysis->width / CROWDED && !pass_searches_each_iteration(pass)) {
        frontier_put_crowded(&analysis->wins, row);
        worker->found += wins.count;
    } else {
        frontier_put(&analysis->wins, worker, row, wins);
    }
}

static void sweep_for_wins(Pass *pass) {
    Analysis *analysis = pass->analysis;
    frontier_clear(&analysis->wins);
    analysis->wins.size = follow_up(pass, wins_task, &analysis->losses, analysis->winner);
}

/* ---- 3. Losses ---- */

/* `wins` are the row's own. */
static void find_losses(Pass *pass, Worker *worker, uint32_t row, WordList wins) {
    Analysis *analysis = pass->analysis;
    const Grid *grid = analysis->grid;
    bool whole = analysis->thorough || wins.count > analysis->width / CROWDED ||
                 !mark_from_other_rows(grid, worker, analysis->loser, row, &analysis->wins);
    if (!whole)
        mark_within_row(grid, worker, analysis->loser, row, wins);
    mark_losing_exits(pass, worker, row, whole);
    if (!whole)
        analysis_draft(analysis, worker, PENDING_PLANE, row, false);
    touched_note(&pass->touched[BY_CHECK], row,
                 whole ? grid->all_columns : (WordList){worker->draft, worker->draft_count});
    WordList losses =
        (whole ? analysis_take_all_losses : analysis_take_losses)(analysis, worker, row);
    frontier_spread(&analysis->next_losses, worker, row, record_losses(pass, worker, row, losses),
                    analysis->width);
}

static void losses_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    find_losses(pass, worker, row, frontier_list(&pass->analysis->wins, row));
}

static void wins_and_losses_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    find_losses(pass, worker, row, find_wins(pass, worker, row));
}

static void take_wins_and_losses(Pass *pass) {
    Analysis *analysis = pass->analysis;
    Frontier *next = &analysis->next_losses;
    if (grid_moves_between_rows(analysis->grid, analysis->loser)) {
        sweep_for_wins(pass);
        frontier_clear(&analysis->losses);
        next->size = follow_up(pass, losses_task, &analysis->wins, analysis->loser);
    } else {
        /* The loser's moves all stay in the row, so 3 reads no other row of won positions. It can
         * then follow 2 in the same sweep, while the row is still in the cache. */
        next->size = follow_up(pass, wins_and_losses_task, &analysis->losses, analysis->winner);
        frontier_clear(&analysis->losses);
    }
    frontier_swap(&analysis->losses, next);
    analysis->thorough = false;
}

/* ---- 4. Losses by rule ---- */

/* A set can be new only around a position that has lost a move since the last search. For
 * distances, that was in the last iteration. */
static void new_seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    const Analysis *analysis = pass->analysis;
    bool whole = analysis->thorough;
    mark_losing_exits(pass, worker, row, whole);
    if (!whole)
        mark_unmoves(analysis->grid, worker, analysis->loser, row, &analysis->wins);
    analysis_draft(analysis, worker, PENDING_PLANE, row, whole);
    search_add_seeds(&pass->search, worker, row);
}

/* The iterations note what they touch for check alone, whose search comes first and hands it on. */
static void touched_seeds_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    const Analysis *analysis = pass->analysis;
    OffenceKind offence = pass_sought(pass);
    if (offence == BY_CHECK)
        touched_hand_on(&pass->touched[BY_CHECK], &pass->touched[BY_CHASE], row);
    if (!analysis->thorough)
        touched_mark(&pass->touched[offence], worker, row);
    touched_forget(&pass->touched[offence], row);
    analysis_draft(analysis, worker, PENDING_PLANE, row, analysis->thorough);
    search_add_seeds(&pass->search, worker, row);
    record_gain(pass, worker, DELAYING_PLANE, row,
                frontier_list(&pass->search.seeds[offence], row));
    if (analysis->thorough)
        search_drop_checked_seeds(&pass->search, worker, row);
    touched_note(&pass->unsettled[offence], row, frontier_list(&pass->search.seeds[offence], row));
}

static void losses_by_rule_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    WordList losses = search_list_losses(&pass->search, worker, row);
    analysis_lose(pass->analysis, worker, row, losses);
    frontier_spread(&pass->analysis->losses, worker, row, record_losses(pass, worker, row, losses),
                    pass->analysis->width);
}

/* It finds the losses of 3 too, since a position with no move left is in every set. Returns whether
 * there were any. */
static bool find_losses_by_rule(Pass *pass) {
    Analysis *analysis = pass->analysis;
    frontier_clear(&analysis->losses);
    size_t seeds = pass_searches_each_iteration(pass)
                       ? follow_up(pass, new_seeds_task, &analysis->wins, analysis->loser)
                       : analysis_sweep_all(analysis, touched_seeds_task, pass);
    analysis->thorough = false;
    frontier_clear(&analysis->wins);
    search_find_sets(&pass->search, seeds);
    analysis->losses.size = agenda_sweep(&analysis->agenda, losses_by_rule_task, pass, seeds);
    search_clear(&pass->search);
    return analysis->losses.size > 0;
}

/* ---- The loops, from the innermost ---- */

static bool iterate(Pass *pass, Fault *fault) {
    do {
        pass_begin_iteration(pass);
        if (pass_searches_each_iteration(pass)) {
            sweep_for_wins(pass);
            find_losses_by_rule(pass);
        } else {
            take_wins_and_losses(pass);
        }
        if (!record_iteration(pass, fault) || !solution_end_iteration(pass->solution, fault))
            return false;
    } while (pass->analysis->losses.size > 0 || exits_are_to_come(pass));
    return true;
}

/* Chase is costlier to seek than check, and far rarer, so it waits until no check is left. */
static bool search_until_still(Pass *pass, Fault *fault) {
    bool sought[OFFENCE_KINDS] = {false, false};
    for (int offence = BY_CHECK; offence < OFFENCE_KINDS;) {
        pass_seek(pass, (OffenceKind)offence);
        pass->analysis->thorough = pass->first_visit && !sought[offence];
        sought[offence] = true;
        bool found = find_losses_by_rule(pass);
        if (found && !iterate(pass, fault))
            return false;
        offence = found ? BY_CHECK : offence + 1;
    }
    return true;
}

static bool visit_block(Pass *pass, Range block, Fault *fault) {
    Solution *solution = pass->solution;
    pass_begin_visit(pass, block);
    merge_old_records(pass);
    solution->record_gains = record_gains;
    solution->pass = pass;
    bool ok = iterate(pass, fault);
    ok = ok && (!pass_searches_when_still(pass) || search_until_still(pass, fault));
    solution->record_gains = NULL;
    news_forget(&pass->news, block);
    return ok && record_visit(pass, fault);
}

static bool take_round(Pass *pass, Fault *fault) {
    Stage *stage = &pass->solution->stage;
    for (Range block = {0, stage->block.first}; block.end < stage->slice.end;) {
        block = next_block(pass->solution, block.end);
        if ((stage->round == 0 || news_is_waiting(&pass->news, block)) &&
            !visit_block(pass, block, fault))
            return false;
    }
    stage->block = (Range){stage->slice.first, stage->slice.first};
    stage->retry_end = 0;
    stage->round++;
    return true;
}

static bool take_pass(Pass *pass, Fault *fault) {
    if (pass_counts_plies(pass)) {
        set_up_distances(pass);
        return iterate(pass, fault) && record_visit(pass, fault);
    }
    Stage *stage = &pass->solution->stage;
    for (;; stage->round++) {
        do {
            if (!take_round(pass, fault))
                return false;
        } while (news_is_waiting(&pass->news, stage->slice));
        if (!pass_searches_when_still(pass) || !find_spanning_sets(pass))
            return team_check(pass->analysis->team, fault);
    }
}

static bool take_slice(Solution *solution, Fault *fault) {
    Stage *stage = &solution->stage;
    bool ok = true;
    while (ok && stage->pass < pass_count(solution)) {
        Pass pass;
        ok = pass_begin(&pass, solution, fault) && take_pass(&pass, fault);
        pass_end(&pass);
        Range none = {stage->slice.first, stage->slice.first};
        *stage =
            (Stage){stage->phase, stage->side, stage->slice, pass_after(solution), .block = none};
    }
    solution_forget(solution, FOR_ANALYSIS);
    return ok;
}

/* A checkpoint may have begun the analysis already. */
static bool analyse(Solution *solution, Fault *fault) {
    Stage *stage = &solution->stage;
    Analysis *analysis = &solution->analysis;
    bool ok = analysis->grid || analysis_begin(analysis, &solution->grid, solution->team,
                                               stage->side, largest_block(solution), fault);
    ok = ok && (range_size(stage->slice) == 0 || take_slice(solution, fault));
    for (uint32_t first; ok && (first = stage->slice.end) < solution->grid.rows.size;) {
        *stage = (Stage){stage->phase, stage->side, next_slice(solution, first),
                         .block = {first, first}};
        ok = take_slice(solution, fault);
    }
    analysis_end(analysis);
    return ok;
}

bool solve(Solution *solution, Phase phase, Fault *fault) {
    solution_begin(solution, phase);
    for (Stage *stage = &solution->stage; stage->side < SIDES;
         *stage = (Stage){.phase = phase, .side = stage->side + 1})
        if (pass_count(solution) > 0 && !analyse(solution, fault))
            return false;
    solution->results_known = true;
    return true;
}

/* ---- Step 2 alone, where a file gives the losses ---- */

static void replay_task(void *context, Worker *worker, uint32_t row) {
    Pass *pass = context;
    find_wins(pass, worker, row);
    frontier_spread(&pass->analysis->next_losses, worker, row,
                    ledger_list(pass_decided(pass, LOST), worker, row, pass->plies),
                    pass->analysis->width);
}

static bool replay_pass(Pass *pass, Fault *fault) {
    Analysis *analysis = pass->analysis;
    do {
        pass_begin_iteration(pass);
        frontier_clear(&analysis->next_losses);
        analysis_sweep_all(analysis, replay_task, pass);
        frontier_swap(&analysis->losses, &analysis->next_losses);
        if (!record_iteration(pass, fault))
            return false;
    } while (pass->plies < pass_decided(pass, LOST)->end || exits_are_to_come(pass));
    frontier_clear(&analysis->losses);
    return team_check(analysis->team, fault);
}

bool solve_wins_from_losses(Solution *solution, Side winner, Fault *fault) {
    Analysis *analysis = &solution->analysis;
    bool ok = analysis_begin(analysis, &solution->grid, solution->team, winner,
                             solution->grid.rows.size, fault);
    planes_drop(&analysis->planes, PENDING_PLANE);
    if (ok)
        set_up_won(solution);
    for (uint32_t number = 0; ok && number < DISTANCE_PASSES; number++) {
        solution->stage = (Stage){.phase = PHASE_DTM, .side = winner, .pass = number};
        Pass pass;
        ok = pass_begin(&pass, solution, fault) && replay_pass(&pass, fault);
        pass_end(&pass);
    }
    analysis_end(analysis);
    return ok;
}
