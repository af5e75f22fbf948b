#include "gen/storage/solution.h"

#include <stdlib.h>

static Lifetime lifetime_of(const Solver *solver, const Ledger *ledger) {
    return ledger >= &solver->candidates  ? FOR_PASS
           : ledger >= solver->decided[0] ? FOR_METRIC
                                          : FOR_TABLE;
}

bool solver_init(Solver *solver, ThreadTeam *threads, Workspace *workspace, Store store,
                 Fault *fault) {
    if (!team_init(&solver->team, threads, workspace, store, fault) ||
        !grid_build(&solver->grid, fault))
        return false;
    uint32_t rows = solver->grid.rows.size;
    for (Ledger *ledger = solver->ledgers; ledger < solver->ledgers + LEDGERS; ledger++)
        if (!ledger_init(ledger, rows, lifetime_of(solver, ledger), fault))
            return false;
    solver->scales = scales_new(&solver->grid);
    return (solver->scales || FAIL_MEMORY(fault)) &&
           frontier_init(&solver->losses, &solver->team, rows, fault);
}

void solver_free(Solver *solver) {
    solver_drop_plane(solver, &solver->won);
    solver_drop_plane(solver, &solver->pending);
    frontier_free(&solver->losses);
    for (int i = 0; i < LEDGERS; i++)
        ledger_free(&solver->ledgers[i]);
    for (int side = 0; side < SIDES; side++)
        tally_free(&solver->tallies[side]);
    free(solver->scales);
    team_free(&solver->team);
    grid_free(&solver->grid);
}

void solver_forget(Solver *solver, Lifetime lifetime) {
    for (int i = 0; i < LEDGERS; i++)
        if (solver->ledgers[i].lifetime == lifetime)
            ledger_clear(&solver->ledgers[i]);
    team_release(&solver->team, lifetime);
}

static void start_phase(Solver *solver, Phase phase) {
    solver_drop_plane(solver, &solver->won);
    solver_drop_plane(solver, &solver->pending);
    frontier_clear(&solver->losses, grid_all_rows(&solver->grid));
    solver_forget(solver, FOR_PASS);
    solver_forget(solver, FOR_METRIC);
    for (int side = 0; side < SIDES; side++) {
        tally_free(&solver->tallies[side]);
        for (int outcome = 0; !solver->results_known && outcome < OUTCOMES; outcome++)
            ledger_clear(&solver->results[side][outcome]);
    }
    solver->stage = (Stage){.phase = phase};
}

void solver_begin(Solver *solver, Phase phase) {
    if (solver->stage.phase != phase)
        start_phase(solver, phase);
}

void solver_reset(Solver *solver) {
    solver->results_known = false;
    start_phase(solver, PHASE_CAPTURES);
    solver_forget(solver, FOR_TABLE);
    solver->team.store.size = 0;
}

bool solver_take_plane(const Solver *solver, Plane *plane, Slice rows, Fault *fault) {
    if (plane->words)
        return true;
    uint32_t width = solver->grid.columns.size;
    size_t bytes = (size_t)(rows.end - rows.first) * width * sizeof(Bitboard);
    *plane = (Plane){workspace_take(solver->team.workspace, bytes, fault), rows, width};
    return plane->words != NULL;
}

void solver_drop_plane(const Solver *solver, Plane *plane) {
    workspace_give_back(solver->team.workspace, plane->words);
    *plane = (Plane){0};
}

bool solver_end_step(Solver *solver, Fault *fault) {
    return team_check(&solver->team, fault) &&
           (!solver->after_step || solver->after_step(solver->context, fault));
}

void solver_read_illegal(const Solver *solver, Worker *worker, Side side, uint32_t row,
                         Bitboard *words) {
    memset(words, UINT8_MAX, solver->grid.columns.size * sizeof *words);
    worker_apply(worker, run_clear, &solver->legal[side], row, words);
}

void solver_apply_results(const Solver *solver, Worker *worker, void (*apply)(Run, Bitboard *),
                          Side side, Outcome outcome, Slice tiers, uint32_t row, Bitboard *words) {
    for (uint32_t tier = tiers.first; tier < tiers.end; tier++)
        apply(worker_find(worker, &solver->results[side][outcome + (tier > 0)], row, tier), words);
}
