#include "gen/pack.h"

#include "gen/estimate.h"
#include "gen/input/stored.h"
#include "gen/output/writer.h"

#include <stdlib.h>

/* The shares of the time at which reading ends, and writing. */
static const double READ_BY = 0.2, WRITTEN_BY = 0.8;

/* zstd's highest levels, and the largest blocks. */
enum { BYTES_PER_THREAD = 6 << 20 };

typedef struct {
    const PackJob *job;
    const TableFile *old;
    Solution *solution;
    Outfile file;
    double from, to; /* the shares between which the part in hand lies */
} Packing;

static void report_part(void *context, double share) {
    const Packing *packing = context;
    if (packing->job->progress)
        packing->job->progress(packing->job->context,
                               packing->from + (packing->to - packing->from) * share);
}

static bool report_reading(void *context, Fault *fault) {
    const Packing *packing = context;
    const Solution *solution = packing->solution;
    double rows = (double)solution->stage.row / solution->grid.rows.size;
    report_part(context, (solution->stage.side + rows) / packing->old->header.section_count);
    return workspace_check_scratch(packing->solution->team->workspace,
                                   packing->solution->archive.store.size, fault);
}

/* Reads one side from the file at `path`, which stands in for the table's file of that kind. */
static bool read_side(Packing *packing, const char *path, Side side, StoredUse use, Fault *fault) {
    const PackJob *job = packing->job;
    Solution *solution = packing->solution;
    SubtableSource source = {job->folders, job->folder_count, job->scratch, job->kind, path};
    Subtable table;
    solution->stage = (Stage){.side = side};
    bool ok = subtable_open(&table, &job->material, side, &solution->grid.cast, &source, fault) &&
              read_stored(solution, side, &table, use, fault);
    subtable_free(&table);
    return ok;
}

/* Omitted wins were not read, so their counts and examples are taken over from the header. */
static bool take_over_win(const Solution *solution, const Section *section, Side side,
                          const Symbol *symbol, Sum *sum) {
    Board board;
    bool mirrored;
    if (!layout_board(&section->layout, symbol->example, side, &board))
        return false;
    Cell cell = grid_locate(&solution->grid, &board, &mirrored);
    *sum = (Sum){.count = symbol->count,
                 .first_row = cell.row,
                 .first_word = listed_word(cell.column, bitboard_of(cell.lane))};
    return true;
}

static bool load_side(Packing *packing, Side side, Fault *fault) {
    Solution *solution = packing->solution;
    const Section *section = &packing->old->header.sections[side];
    bool is_wdl = packing->job->kind == TABLE_WDL;
    Tally *tally = &solution->tallies[side];
    StoredUse use = {.ledgers = is_wdl ? solution->results[side] : solution->decided[side],
                     .legal = is_wdl ? &solution->legal[side] : NULL,
                     .tally = tally};
    if (!read_side(packing, packing->old->path, side, use, fault))
        return false;
    for (uint32_t code = 0; code < section->symbol_count; code++) {
        const Symbol *symbol = &section->symbols[code];
        if (symbol->result == DRAW)
            continue;
        Sum *sum = &tally->sums[tally_place(result_decision(symbol->result), symbol->distance)];
        if (code < section_used_symbols(section)
                ? sum->count != symbol->count
                : !take_over_win(solution, section, side, symbol, sum))
            return table_file_report(packing->old, "it contradicts itself or another table", fault);
    }
    solution->keeps_wins &= section->omitted_symbols == 0;
    return true;
}

/* Each value must be found in as many positions, and those must add up to the same digest. */
static bool check_side(Packing *packing, Side side, Fault *fault) {
    const Tally *before = &packing->solution->tallies[side];
    Tally after = {0};
    bool ok = read_side(packing, packing->file.file.path, side,
                        (StoredUse){.tally = &after, .both_images = true}, fault);
    bool same = after.distances == before->distances;
    for (size_t place = 0; ok && same && place < tally_size(before); place++)
        same = (!packing->solution->keeps_wins && place % DECISIONS >= WON) ||
               (after.sums[place].count == before->sums[place].count &&
                after.sums[place].weight == before->sums[place].weight);
    tally_free(&after);
    return ok &&
           (same || FAIL(fault, FAULT_SYSTEM,
                         "the packed copy of %s has other values, so the file is left as it is",
                         packing->old->path));
}

static void begin_part(Packing *packing, double to) {
    packing->from = packing->to;
    packing->to = to;
}

static bool rewrite(Packing *packing, Fault *fault) {
    const PackJob *job = packing->job;
    Solution *solution = packing->solution;
    int sides = packing->old->header.section_count;
    solution->keeps_wins = true;
    solution->after_iteration = report_reading;
    solution->context = packing;
    bool ok = true;
    begin_part(packing, READ_BY);
    for (int side = 0; ok && side < sides; side++)
        ok = load_side(packing, (Side)side, fault);
    begin_part(packing, WRITTEN_BY);
    WriteJob writing = {job->kind, &packing->file, packing->old, true, report_part, packing};
    ok = ok &&
         outfile_open(&packing->file, job->folders[0], &job->material, table_kind_name(job->kind),
                      fault) &&
         write_table(solution, &writing, fault) && file_sync(&packing->file.file, fault);
    solution_forget(solution, FOR_TABLE);
    solution_forget(solution, FOR_PHASE);
    begin_part(packing, 1);
    for (int side = 0; ok && side < sides; side++)
        ok = check_side(packing, (Side)side, fault);
    return ok && outfile_publish(&packing->file, fault) && folder_sync(job->folders[0], fault);
}

/* Nothing is solved, so there are no planes. What is left of `often` is for blocks and the sheet.
 */
static bool plan_memory(const PackJob *job, Workspace *workspace, int *threads, Fault *fault) {
    Grid planned;
    if (!grid_plan(&planned, &job->material, fault))
        return false;
    for (*threads = job->threads;; *threads = *threads * 3 / 4) {
        MemoryNeeds needs = estimate_memory(&planned, 1U << job->kind, *threads, job->memory);
        needs.ordinary += (uint64_t)*threads * BYTES_PER_THREAD;
        needs.often -= needs.planes;
        needs.reserve -= needs.planes;
        needs.planes = 0;
        if (*threads == 1 || least_limit(&needs) <= job->memory)
            return workspace_plan(workspace, &needs, fault);
    }
}

static bool pack_opened(const PackJob *job, const TableFile *old, uint64_t *bytes, Fault *fault) {
    Workspace *workspace = workspace_new(job->memory, job->scratch);
    Team team = {0};
    Packing packing = {.job = job, .old = old};
    Store store = {.path = job->scratch, .mode = FILE_SCRATCH};
    int threads = 1;
    bool ok = (workspace || FAIL_MEMORY(fault)) && plan_memory(job, workspace, &threads, fault) &&
              team_init(&team, threads, NULL, workspace, fault) &&
              (packing.solution = solution_new(&job->material, &team, store, fault)) &&
              rewrite(&packing, fault);
    *bytes = packing.file.size;
    outfile_close(&packing.file);
    solution_free(packing.solution);
    team_free(&team);
    workspace_free(workspace);
    return ok;
}

static bool is_packed(const Header *header) {
    bool packed = true;
    for (int side = 0; side < header->section_count; side++)
        packed &= header->sections[side].packed;
    return packed;
}

bool pack_file(const PackJob *job, PackReport *report, Fault *fault) {
    TableFile old;
    if (!table_file_find(&old, job->folders, 1, &job->material, job->kind, fault))
        return false;
    *report = (PackReport){is_packed(&old.header), old.size, old.size};
    bool ok = report->was_packed || pack_opened(job, &old, &report->bytes_after, fault);
    table_file_close(&old);
    return ok;
}
