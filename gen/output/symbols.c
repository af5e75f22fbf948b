#include "gen/output/symbols.h"

#include "probe/digest.h"

#include <stdlib.h>

enum { DRAWN = DECISIONS };

/* Spare rows. */
enum { DRAWS_ROW, DECIDED_ROW };

/* What one worker has found. */
typedef struct {
    Sum sums[DECISIONS];
    uint64_t legal;
    Sum examples[DECISIONS + 1]; /* the first of each decision and DRAWN, with a count of 1 */
} ResultSums;

typedef struct {
    const Solution *solution;
    Side side;
    bool tallied; /* by a finished metric, so that no decision needs weighing again */
    ResultSums *workers;
} Counting;

static bool wants_example(const Sum *example, uint32_t row) {
    return example->count == 0 || row < example->first_row;
}

static void offer_example(Sum *example, uint32_t row, WordList list) {
    if (list.count > 0)
        *example = (Sum){.count = 1, .first_row = row, .first_word = list.words[0]};
}

/* A decision's records differ with the blocks that it was solved in, so its examples are taken from
 * their union. */
static void count_row(void *context, Worker *worker, uint32_t row) {
    const Counting *job = context;
    const Solution *solution = job->solution;
    ResultSums *own = &job->workers[worker->number];
    uint32_t width = solution->grid.columns.size;
    Bitboard *draws = worker->spare_rows[DRAWS_ROW];
    ledger_apply(&solution->legal[job->side], worker, row, COPY_BITS, draws);
    own->legal += count_list(solution->scales, worker, row, worker_draft_row(worker, draws, width));
    bool wants_draw = wants_example(&own->examples[DRAWN], row);
    for (int decision = 0; decision < DECISIONS; decision++) {
        const Ledger *results = &solution->results[job->side][decision];
        bool wants_one = wants_example(&own->examples[decision], row);
        if (ledger_count(results, row) == 0 || (job->tallied && !wants_one && !wants_draw))
            continue;
        Bitboard *words = worker->spare_rows[DECIDED_ROW];
        ledger_apply(results, worker, row, COPY_BITS, words);
        WordList list = worker_draft_row(worker, words, width);
        if (wants_one)
            offer_example(&own->examples[decision], row, list);
        if (wants_draw)
            words_clear(list, draws);
        if (!job->tallied)
            add_to_sum(&own->sums[decision], weigh_list(solution->scales, worker, row, list));
    }
    if (wants_draw)
        offer_example(&own->examples[DRAWN], row, worker_draft_row(worker, draws, width));
}

/* Draws weigh nothing in the digest, and their number is what the others leave. */
static void add_up(const Counting *job, Sum sums[DECISIONS + 1]) {
    const Tally *tally = &job->solution->tallies[job->side];
    const ResultSums *end = job->workers + job->solution->team->size;
    for (const ResultSums *own = job->workers; own < end; own++)
        sums[DRAWN].count += own->legal;
    for (Decision decision = LOST; decision <= WON_BY_RULE; decision++) {
        for (const ResultSums *own = job->workers; own < end; own++)
            add_to_sum(&sums[decision], own->sums[decision]);
        for (uint32_t distance = 0; job->tallied && distance < tally->distances; distance++)
            add_to_sum(&sums[decision], tally->sums[tally_place(decision, distance)]);
        sums[DRAWN].count -= sums[decision].count;
    }
    for (int decision = 0; decision <= DRAWN; decision++) {
        Sum example = {0};
        for (const ResultSums *own = job->workers; own < end; own++)
            add_to_sum(&example, own->examples[decision]);
        sums[decision].first_row = example.first_row;
        sums[decision].first_word = example.first_word;
    }
}

/* Returns its number, or that of the next one if no position has this value. */
static uint16_t add_symbol(const SideValues *values, Section *section, Symbol symbol, Sum sum,
                           uint64_t *digest) {
    uint16_t code = (uint16_t)section->symbol_count;
    if (sum.count == 0)
        return code;
    Bitboard lanes = bitboard_distinct(sum.first_word);
    values->examples[code] =
        (Cell){(uint32_t)sum.first_row, listed_column(sum.first_word), bitboard_pop(&lanes)};
    symbol.count = sum.count;
    section->symbols[section->symbol_count++] = symbol;
    if (symbol.result != DRAW)
        *digest += sum.weight * digest_value(values->side, symbol.result, symbol.distance);
    return code;
}

static bool list_results(Solution *solution, Section *section, SideValues *values, uint64_t *digest,
                         Fault *fault) {
    /* With both sides armed, a metric may call a result plain that is by rule. */
    bool tallied = solution->stage.phase >= PHASE_DTC && solution->stage.side == SIDES &&
                   material_armed_sides(&solution->grid.material) < SIDES;
    Counting job = {solution, values->side, tallied,
                    calloc((size_t)solution->team->size, sizeof *job.workers)};
    if (!job.workers)
        return FAIL_MEMORY(fault);
    solution_sweep(solution, count_row, &job, grid_all_rows(&solution->grid));
    Sum sums[DECISIONS + 1] = {0};
    add_up(&job, sums);
    free(job.workers);
    if (!team_check(solution->team, fault))
        return false;
    add_symbol(values, section, (Symbol){.result = DRAW}, sums[DRAWN], digest);
    for (Decision decision = LOST; decision <= WON_BY_RULE; decision++)
        values->codes[tally_place(decision, 0)] = add_symbol(
            values, section, (Symbol){.result = decision_result(decision)}, sums[decision], digest);
    return true;
}

bool list_symbols(Solution *solution, Side side, TableKind kind, Section *section,
                  SideValues *values, uint64_t *digest, Fault *fault) {
    const Tally *tally = &solution->tallies[side];
    size_t places = kind == TABLE_WDL ? DECISIONS + 1 : tally_size(tally) + 1;
    *values = (SideValues){side, kind == TABLE_WDL,
                           kind == TABLE_WDL ? solution->results[side] : solution->decided[side],
                           calloc(places, sizeof *values->codes), calloc(places, sizeof(Cell))};
    section->symbols = calloc(places, sizeof *section->symbols);
    if (!section->symbols || !values->codes || !values->examples)
        return FAIL_MEMORY(fault);
    if (kind == TABLE_WDL)
        return list_results(solution, section, values, digest, fault);
    for (Decision decision = LOST; decision <= WON_BY_RULE; decision++)
        for (uint32_t distance = 0; distance < tally->distances; distance++) {
            size_t place = tally_place(decision, distance);
            Symbol symbol = {.result = decision_result(decision), .distance = (uint16_t)distance};
            values->codes[place] = add_symbol(values, section, symbol, tally->sums[place], digest);
        }
    return true;
}

void side_values_free(SideValues *values) {
    free(values->codes);
    free(values->examples);
}

void number_examples(const Solution *solution, const SideValues *values, Section *section) {
    for (uint32_t code = 0; code < section->symbol_count; code++) {
        Board board;
        grid_board(&solution->grid, values->examples[code], values->side, &board);
        section->symbols[code].example = layout_number(&section->layout, &board, false);
    }
}
