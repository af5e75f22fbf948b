#include "gen/output/symbols.h"

#include "probe/digest.h"

#include <stdlib.h>

enum { DRAWN = OUTCOMES };

/* What one worker has found. */
typedef struct {
    Sum sums[OUTCOMES];
    uint64_t legal;
    Sum examples[OUTCOMES + 1]; /* the first of each outcome and DRAWN, with a count of 1 */
} ResultSums;

typedef struct {
    const Solver *solver;
    Side side;
    bool tallied; /* by a finished metric, so that no outcome needs weighing again */
    ResultSums *workers;
} Counting;

static bool wants_example(const Sum *example, uint32_t row) {
    return example->count == 0 || row < example->first_row;
}

static void offer_example(Sum *example, uint32_t row, Run run) {
    if (run.count > 0)
        *example = (Sum){.count = 1, .first_row = row, .first_entry = run.entries[0]};
}

static Run list_draws(const Counting *job, Worker *worker, uint32_t row) {
    const Solver *solver = job->solver;
    Bitboard *draws = cleared_row(solver, worker->spare_rows[1]);
    worker_apply(worker, run_set, &solver->legal[job->side], row, draws);
    for (int outcome = 0; outcome < OUTCOMES; outcome++)
        worker_apply(worker, run_clear, &solver->results[job->side][outcome], row, draws);
    return worker_row_to_run(worker, draws, solver->grid.columns.size);
}

static void count_row(void *context, Worker *worker, uint32_t row) {
    const Counting *job = context;
    const Solver *solver = job->solver;
    ResultSums *own = &job->workers[worker->number];
    own->legal +=
        count_run(solver->scales, row, worker_find(worker, &solver->legal[job->side], row, 0));
    for (int outcome = 0; outcome < OUTCOMES; outcome++)
        FOR_RECORDS (record, &solver->results[job->side][outcome], row) {
            if (wants_example(&own->examples[outcome], row))
                offer_example(&own->examples[outcome], row, worker_read(worker, record));
            if (!job->tallied)
                add_to_sum(&own->sums[outcome],
                           weigh_run(solver->scales, worker, row, worker_read(worker, record)));
        }
    if (wants_example(&own->examples[DRAWN], row))
        offer_example(&own->examples[DRAWN], row, list_draws(job, worker, row));
}

/* Draws weigh nothing in the digest, and their number is what the others leave. */
static void add_up(const Counting *job, Sum sums[OUTCOMES + 1]) {
    const Tally *tally = &job->solver->tallies[job->side];
    const ResultSums *end = job->workers + job->solver->team.size;
    for (const ResultSums *own = job->workers; own < end; own++)
        sums[DRAWN].count += own->legal;
    for (Outcome outcome = LOST; outcome <= WON_BY_RULE; outcome++) {
        for (const ResultSums *own = job->workers; own < end; own++)
            add_to_sum(&sums[outcome], own->sums[outcome]);
        for (uint32_t distance = 0; job->tallied && distance < tally->distances; distance++)
            add_to_sum(&sums[outcome], tally->sums[tally_place(outcome, distance)]);
        sums[DRAWN].count -= sums[outcome].count;
    }
    for (int outcome = 0; outcome <= DRAWN; outcome++) {
        Sum example = {0};
        for (const ResultSums *own = job->workers; own < end; own++)
            add_to_sum(&example, own->examples[outcome]);
        sums[outcome].first_row = example.first_row;
        sums[outcome].first_entry = example.first_entry;
    }
}

/* Returns its number, or that of the next one if no position has this value. */
static uint16_t add_symbol(const Solver *solver, Side side, Section *section, Symbol symbol,
                           Sum sum, uint64_t *digest) {
    uint16_t code = (uint16_t)section->symbol_count;
    if (sum.count == 0)
        return code;
    Bitboard lanes = bitboard_distinct(sum.first_entry);
    Cell cell = {(uint32_t)sum.first_row, entry_column(sum.first_entry), bitboard_pop(&lanes)};
    Board board;
    grid_board(&solver->grid, cell, side, &board);
    symbol.count = sum.count;
    symbol.example = layout_number(&section->layout, &board, false);
    section->symbols[section->symbol_count++] = symbol;
    if (symbol.result != DRAW)
        *digest += sum.weight * digest_value(side, symbol.result, symbol.distance);
    return code;
}

static bool list_results(Solver *solver, Section *section, SideValues *values, uint64_t *digest,
                         Fault *fault) {
    /* With both sides armed, a metric may call a result plain that is by rule. */
    bool tallied = solver->stage.phase >= PHASE_DTC && solver->stage.side == SIDES &&
                   material_armed_sides(&solver->grid.material) < SIDES;
    Counting job = {solver, values->side, tallied,
                    calloc((size_t)solver->team.size, sizeof *job.workers)};
    if (!job.workers)
        return FAIL_MEMORY(fault);
    solver_sweep(solver, count_row, &job, grid_all_rows(&solver->grid));
    Sum sums[OUTCOMES + 1] = {0};
    add_up(&job, sums);
    free(job.workers);
    if (!team_check(&solver->team, fault))
        return false;
    add_symbol(solver, values->side, section, (Symbol){.result = DRAW}, sums[DRAWN], digest);
    for (Outcome outcome = LOST; outcome <= WON_BY_RULE; outcome++) {
        uint16_t code =
            add_symbol(solver, values->side, section, (Symbol){.result = outcome_result(outcome)},
                       sums[outcome], digest);
        for (uint32_t tier = 0; tier < TIERS; tier++)
            values->codes[tally_place(outcome, tier)] = code;
    }
    return true;
}

bool list_symbols(Solver *solver, Side side, TableKind kind, Section *section, SideValues *values,
                  uint64_t *digest, Fault *fault) {
    const Tally *tally = &solver->tallies[side];
    size_t places = kind == TABLE_WDL ? tally_place(LOST, TIERS) : tally_size(tally) + 1;
    *values = (SideValues){side, kind == TABLE_WDL ? solver->results[side] : solver->decided[side],
                           calloc(places, sizeof *values->codes)};
    section->symbols = calloc(places, sizeof *section->symbols);
    if (!section->symbols || !values->codes)
        return FAIL_MEMORY(fault);
    if (kind == TABLE_WDL)
        return list_results(solver, section, values, digest, fault);
    for (Outcome outcome = LOST; outcome <= WON_BY_RULE; outcome++)
        for (uint32_t distance = 0; distance < tally->distances; distance++) {
            size_t place = tally_place(outcome, distance);
            Symbol symbol = {.result = outcome_result(outcome), .distance = (uint16_t)distance};
            values->codes[place] =
                add_symbol(solver, side, section, symbol, tally->sums[place], digest);
        }
    return true;
}
