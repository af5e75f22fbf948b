#include "gen/output/splitting.h"

#include "platform/amounts.h"

#include <stdlib.h>

/* Spare rows: one for each plane, and after the three that results can have one for a decision. */
enum { PLANE_ROWS = 0, DECIDED_ROW = 3 };

/* More would not stay in the cache, and to fetch a row costs about as much as to split it again. */
enum { MOST_KEPT_BYTES = 16 << 20 };

int section_planes(const Section *section) {
    return 32 - __builtin_clz((unsigned)smaller(section_used_symbols(section), LAYER_RADIX));
}

static size_t words_per_row(const Solution *solution, const Section *section) {
    return (size_t)section_planes(section) * solution->grid.stride;
}

void kept_rows_init(KeptRows *kept, const Solution *solution, const Section *section) {
    Workspace *workspace = solution->team->workspace;
    uint32_t rows = solution->grid.rows.size;
    size_t bytes = words_per_row(solution, section) * sizeof(Bitboard);
    uint64_t room = smaller(MOST_KEPT_BYTES, workspace_allowance(workspace) / 4);
    uint32_t capacity = (uint32_t)smaller(rows, room / bytes);
    *kept = (KeptRows){.places = calloc(rows, sizeof *kept->places)};
    if (capacity > 0 && kept->places &&
        (kept->words = workspace_take_if_spare(workspace, capacity * bytes)))
        kept->capacity = capacity;
}

void kept_rows_free(KeptRows *kept, const Solution *solution) {
    workspace_give_back(solution->team->workspace, kept->words);
    free(kept->places);
}

/* Draws have the first symbol, and are the legal positions less all others. So each decision
 * toggles the planes in which its symbol differs from theirs. */
static void split_results(const Splitting *job, Worker *worker, uint32_t row, Bitboard **planes) {
    const SideValues *values = job->values;
    const Solution *solution = job->solution;
    unsigned has_draws = job->section->symbols[0].result == DRAW;
    for (int bit = (int)has_draws; bit < section_planes(job->section); bit++)
        cleared_row(solution, planes[bit]);
    if (has_draws)
        ledger_apply(&solution->legal[values->side], worker, row, COPY_BITS, planes[0]);
    Bitboard *decided = worker->spare_rows[DECIDED_ROW];
    for (Decision decision = LOST; decision <= WON_BY_RULE; decision++) {
        const Ledger *ledger = &values->ledgers[decision];
        if (ledger_count(ledger, row) == 0)
            continue;
        ledger_apply(ledger, worker, row, COPY_BITS, decided);
        for (unsigned bits = (1U + values->codes[tally_place(decision, 0)]) ^ has_draws; bits;
             bits &= bits - 1) {
            Bitboard *plane = planes[__builtin_ctz(bits)];
            for (uint32_t column = 0, width = solution->grid.columns.size; column < width; column++)
                plane[column] ^= decided[column];
        }
    }
}

static void split_distances(const Splitting *job, Worker *worker, uint32_t row, Bitboard **planes) {
    const SideValues *values = job->values;
    for (int bit = 0; bit < section_planes(job->section); bit++)
        cleared_row(job->solution, planes[bit]);
    for (Decision decision = LOST; decision <= WON_BY_RULE; decision++)
        FOR_RECORDS (record, &values->ledgers[decision], row) {
            unsigned code = values->codes[tally_place(decision, record->label)];
            if (code >= section_used_symbols(job->section))
                break;
            WordList list = ledger_read(&values->ledgers[decision], worker, row, record);
            unsigned byte = 1 + (job->layer == 0 ? code % LAYER_RADIX : code / LAYER_RADIX);
            for (; byte; byte &= byte - 1)
                words_set(list, planes[__builtin_ctz(byte)]);
        }
}

/* Gives a row the next place, if any is left. */
static uint32_t take_place(KeptRows *kept, uint32_t row) {
    if (kept->taken >= kept->capacity)
        return 0;
    uint32_t place = ++kept->taken;
    return kept->places[row] = place <= kept->capacity ? place : 0;
}

void split_row(const Splitting *job, Worker *worker, uint32_t row, Bitboard *planes[MAX_PLANES]) {
    KeptRows *kept = job->kept;
    bool keeps = kept && kept->capacity > 0;
    bool is_known = keeps && kept->places[row] > 0;
    size_t place = is_known ? kept->places[row] : keeps ? take_place(kept, row) : 0;
    size_t words = words_per_row(job->solution, job->section);
    for (int bit = 0; bit < MAX_PLANES; bit++)
        planes[bit] =
            place > 0 && bit < section_planes(job->section)
                ? kept->words + (place - 1) * words + (size_t)bit * job->solution->grid.stride
                : worker->spare_rows[PLANE_ROWS + bit];
    if (!is_known)
        (job->values->of_results ? split_results : split_distances)(job, worker, row, planes);
}
