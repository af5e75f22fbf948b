#include "gen/storage/solution.h"

#include <stdlib.h>

/* Red is the stronger side, so the analysis in which it loses is short. */
static Lifetime lifetime_of(const Solution *solution, const Ledger *ledger) {
    bool is_seldom_read = ledger == &solution->losable[RED] ||
                          (ledger >= solution->captures[0] && ledger < solution->results[0]);
    return ledger >= &solution->delaying    ? FOR_ANALYSIS
           : ledger >= solution->decided[0] ? FOR_PHASE
           : is_seldom_read                 ? FOR_TABLE_SELDOM_READ
                                            : FOR_TABLE;
}

Solution *solution_new(const Material *material, Team *team, Store store, Fault *fault) {
    Solution *solution = calloc(1, sizeof *solution);
    if (!solution) {
        (void)FAIL_MEMORY(fault);
        return NULL;
    }
    solution->team = team;
    bool ok = grid_plan(&solution->grid, material, fault) && grid_build(&solution->grid, fault) &&
              team_make_room(team, solution->grid.stride, fault) &&
              archive_init(&solution->archive, team, store, solution->grid.stride, fault) &&
              packer_init(&solution->packer, &solution->grid, team, fault) &&
              ((solution->scales = scales_new(&solution->grid)) || FAIL_MEMORY(fault));
    uint32_t rows = solution->grid.rows.size;
    solution->block_rows = (BlockRows){rows, rows};
    for (Ledger *ledger = solution->ledgers; ok && ledger < solution->ledgers + LEDGERS; ledger++) {
        *ledger = (Ledger){&solution->archive, &solution->packer, lifetime_of(solution, ledger),
                           .row_count = rows};
        ok = ledger_init(ledger, fault);
    }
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
    packer_free(&solution->packer);
    archive_free(&solution->archive);
    grid_free(&solution->grid);
    free(solution);
}

static void forget_ledgers(Solution *solution, Lifetime lifetime) {
    for (int i = 0; i < LEDGERS; i++)
        if (solution->ledgers[i].lifetime == lifetime)
            ledger_clear(&solution->ledgers[i]);
    archive_release(&solution->archive, lifetime);
}

void solution_forget(Solution *solution, Lifetime lifetime) {
    if (lifetime == FOR_TABLE)
        forget_ledgers(solution, FOR_TABLE_SELDOM_READ);
    forget_ledgers(solution, lifetime);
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

void solution_forget_results(Solution *solution) {
    solution->results_known = solution->tiers_are_merged = false;
    start_phase(solution, PHASE_RESULTS);
}

void solution_reset(Solution *solution) {
    solution->results_known = solution->tiers_are_merged = false;
    start_phase(solution, PHASE_CAPTURES);
    solution_forget(solution, FOR_TABLE);
    store_empty(&solution->archive.store);
}

bool solution_end_iteration(Solution *solution, Fault *fault) {
    return team_check(solution->team, fault) &&
           (!solution->after_iteration || solution->after_iteration(solution->context, fault));
}

void solution_read_illegal(const Solution *solution, Worker *worker, Side side, uint32_t row,
                           Bitboard *words) {
    ledger_apply(&solution->legal[side], worker, row, COPY_INVERSE, words);
}

/* Applies a side's results of some tiers, together with the whole of another ledger, if any. */
static void apply_results(const Ledger *other, const Ledger results[2], Range tiers, Worker *worker,
                          uint32_t row, Effect effect, Bitboard *words) {
    Range labels = {result_label(tiers.first, 0), result_label(tiers.end, 0)};
    Selection parts[] = {{&results[0], labels}, {&results[1], labels}, {other, ALL_LABELS}};
    ledgers_apply(parts, other ? 3 : 2, worker, row, effect, words);
}

void solution_apply_results(const Solution *solution, Worker *worker, Effect effect, Side side,
                            Decision decision, Range tiers, uint32_t row, Bitboard *words) {
    apply_results(NULL, &solution->results[side][decision], tiers, worker, row, effect, words);
}

/* Applies a prefetch to the ledgers that a row of a plane is made from. */
INLINE void prefetch_sources(const Solution *solution, PlaneKind kind, uint32_t row,
                             void (*prefetch)(const Ledger *, uint32_t)) {
    Side side = kind == WON_PLANE ? solution->analysis.winner : solution->analysis.loser;
    if (kind == DELAYING_PLANE || row >= solution->grid.rows.size)
        return;
    prefetch(kind == WON_PLANE ? &solution->legal[side] : &solution->losable[side], row);
    for (int decision = kind == WON_PLANE ? WON : LOST; decision < DECISIONS; decision++)
        prefetch(&solution->results[side][decision], row);
}

void solution_prefetch_after(const Solution *solution, PlaneKind kind, uint32_t row) {
    prefetch_sources(solution, kind, row + 2, ledger_prefetch_records);
    prefetch_sources(solution, kind, row + 1, ledger_prefetch_bytes);
}

/* A position is pending once its captures all count as lost, unless the other side's analysis has
 * won it already. */
static void read_pending(const Solution *solution, Worker *worker, Tier tier, uint32_t row,
                         Bitboard *words) {
    Side loser = solution->analysis.loser;
    apply_results(&solution->losable[loser], &solution->results[loser][LOST], (Range){0, TIERS},
                  worker, row, COPY_BITS, words);
    if (tier == TIER_PLAIN)
        ledger_apply(&solution->captures[loser][LOST_BY_RULE], worker, row, CLEAR_BITS, words);
    solution_apply_results(solution, worker, CLEAR_BITS, loser, WON, (Range){0, TIERS}, row, words);
}

/* Earlier slices have the results of later tiers too, and those must not count yet. */
void solution_read_plane(const Solution *solution, Worker *worker, PlaneKind kind, Tier tier,
                         uint32_t row, Bitboard *words) {
    const Analysis *analysis = &solution->analysis;
    prefetch_sources(solution, kind, row, ledger_prefetch_records);
    prefetch_sources(solution, kind, row, ledger_prefetch_bytes);
    if (kind == WON_PLANE) {
        apply_results(&solution->legal[analysis->winner], &solution->results[analysis->winner][WON],
                      (Range){0, tier + 1}, worker, row, COPY_INVERSE, words);
    } else if (kind == PENDING_PLANE) {
        read_pending(solution, worker, tier, row, words);
    } else {
        ledger_apply(&solution->delaying, worker, row, COPY_BITS, words);
        if (ledger_count(&solution->delaying, row) > 0)
            solution_apply_results(solution, worker, CLEAR_BITS, analysis->loser, LOST,
                                   (Range){TIER_SET, TIERS}, row, words);
    }
}
