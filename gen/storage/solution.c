#include "gen/storage/solution.h"

#include <stdlib.h>

static Lifetime lifetime_of(const Solution *solution, const Ledger *ledger) {
    return ledger >= &solution->candidates  ? FOR_ANALYSIS
           : ledger >= solution->decided[0] ? FOR_PHASE
                                            : FOR_TABLE;
}

Solution *solution_new(const Material *material, Team *team, Store store, Fault *fault) {
    Solution *solution = calloc(1, sizeof *solution);
    if (!solution) {
        (void)FAIL_MEMORY(fault);
        return NULL;
    }
    solution->team = team;
    bool ok = archive_init(&solution->archive, team, store, fault) &&
              grid_plan(&solution->grid, material, fault) && grid_build(&solution->grid, fault) &&
              ((solution->scales = scales_new(&solution->grid)) || FAIL_MEMORY(fault));
    for (Ledger *ledger = solution->ledgers; ok && ledger < solution->ledgers + LEDGERS; ledger++)
        ok = ledger_init(ledger, &solution->archive, solution->grid.rows.size,
                         lifetime_of(solution, ledger), fault);
    if (!ok)
        solution_free(solution);
    return ok ? solution : NULL;
}

void solution_free(Solution *solution) {
    if (!solution)
        return;
    analysis_end(&solution->analysis);
    for (int i = 0; i < LEDGERS; i++)
        ledger_free(&solution->ledgers[i]);
    for (int side = 0; side < SIDES; side++)
        tally_free(&solution->tallies[side]);
    free(solution->scales);
    archive_free(&solution->archive);
    grid_free(&solution->grid);
    free(solution);
}

void solution_forget(Solution *solution, Lifetime lifetime) {
    for (int i = 0; i < LEDGERS; i++)
        if (solution->ledgers[i].lifetime == lifetime)
            ledger_clear(&solution->ledgers[i]);
    archive_release(&solution->archive, lifetime);
}

static void start_phase(Solution *solution, Phase phase) {
    analysis_end(&solution->analysis);
    solution_forget(solution, FOR_ANALYSIS);
    solution_forget(solution, FOR_PHASE);
    for (int side = 0; side < SIDES; side++) {
        tally_free(&solution->tallies[side]);
        for (int decision = 0; !solution->results_known && decision < DECISIONS; decision++)
            ledger_clear(&solution->results[side][decision]);
    }
    solution->stage = (Stage){.phase = phase};
}

void solution_begin(Solution *solution, Phase phase) {
    if (solution->stage.phase != phase)
        start_phase(solution, phase);
}

void solution_forget_captures(Solution *solution) {
    start_phase(solution, PHASE_CAPTURES);
    for (int side = 0; side < SIDES; side++) {
        ledger_clear(&solution->legal[side]);
        ledger_clear(&solution->losable[side]);
        for (int decision = 0; decision < DECISIONS; decision++)
            ledger_clear(&solution->captures[side][decision]);
    }
}

void solution_reset(Solution *solution) {
    solution->results_known = false;
    start_phase(solution, PHASE_CAPTURES);
    solution_forget(solution, FOR_TABLE);
    solution->archive.store.size = 0;
}

bool solution_end_iteration(Solution *solution, Fault *fault) {
    return team_check(solution->team, fault) &&
           (!solution->after_iteration || solution->after_iteration(solution->context, fault));
}

void solution_read_illegal(const Solution *solution, Worker *worker, Side side, uint32_t row,
                           Bitboard *words) {
    memset(words, UINT8_MAX, solution->grid.columns.size * sizeof *words);
    ledger_apply(&solution->legal[side], worker, row, words_clear, words);
}

void solution_apply_results(const Solution *solution, Worker *worker,
                            void (*apply)(WordList, Bitboard *), Side side, Decision decision,
                            Range tiers, uint32_t row, Bitboard *words) {
    for (uint32_t tier = tiers.first; tier < tiers.end; tier++)
        apply(ledger_list(&solution->results[side][decision + (tier > 0)], worker, row, tier),
              words);
}
