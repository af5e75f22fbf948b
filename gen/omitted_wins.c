#include "gen/omitted_wins.h"

#include "gen/input/captures.h"
#include "gen/output/packing.h"
#include "gen/output/unfold.h"
#include "gen/solver/retrograde.h"

#include <stdlib.h>

static bool read_what_wins_need(Solver *solver, Side winner, const SubtableSource *source,
                                Fault *fault) {
    const Grid *grid = &solver->grid;
    Subtable *tables = calloc(KINDS, sizeof *tables);
    if (!tables)
        return FAIL_MEMORY(fault);
    /* No king is captured, so its place is free for the table itself. */
    bool ok = subtables_open(tables, grid, winner, source, fault) &&
              read_captures(solver, winner, tables, fault) &&
              subtable_open(&tables[KING], &grid->material, opponent(winner), &grid->cast, source,
                            fault) &&
              read_losses(solver, opponent(winner), &tables[KING], fault);
    subtables_free(tables);
    free(tables);
    return ok;
}

typedef struct {
    Sheet sheet;
    Decoded *wins;
    int layer;
} Unfolding;

static void unfold_block(void *context, Worker *worker, uint32_t block) {
    Unfolding *job = context;
    const Section *section = job->wins->section;
    uint64_t begin = (uint64_t)block * MAX_BLOCK_BYTES;
    size_t size = section_block_bytes(section, block);
    /* With the lane's digit first there is next to no slack, so two spare rows hold the block. */
    const uint8_t *entries =
        sheet_entries(&job->sheet, worker, begin, begin + size, (uint8_t *)worker->spare_rows);
    Run run = {worker->pending, (uint32_t)((size - 1) / sizeof(Bitboard) + 1)};
    worker->pending[run.count - 1] = NO_POINTS;
    memcpy(worker->pending, entries, size);
    worker_record(worker, &job->wins->restored, (uint32_t)(job->layer * section->blocks + block),
                  run, 0);
}

static bool paint_layers(Solver *solver, const SideValues *values, Decoded *wins, Team *keeper,
                         Fault *fault) {
    const Section *section = wins->section;
    Unfolding job = {.wins = wins};
    bool ok = sheet_init(&job.sheet, solver, values, section, fault) &&
              ledger_init(&wins->restored, (uint32_t)(section->layers * section->blocks + 1),
                          FOR_PASS, fault);
    for (; job.layer < section->layers; job.layer++)
        for (uint64_t first = 0, end; ok && first < section->blocks; first = end) {
            ok = sheet_paint(&job.sheet, job.layer, MAX_BLOCK_BYTES, first, &end, fault);
            if (ok)
                team_sweep(keeper, unfold_block, &job, (Slice){(uint32_t)first, (uint32_t)end},
                           SIZE_MAX);
        }
    sheet_free(&job.sheet);
    return ok && team_check(keeper, fault);
}

/* The file's header still counts the wins by distance, which is a check on all of this. */
static bool matches_header(const Section *restored, const Section *stored) {
    const Symbol *omitted = stored->symbols + section_used_symbols(stored);
    bool same = restored->symbol_count == stored->omitted_symbols;
    for (uint32_t i = 0; same && i < restored->symbol_count; i++)
        same = restored->symbols[i].result == omitted[i].result &&
               restored->symbols[i].distance == omitted[i].distance &&
               restored->symbols[i].count == omitted[i].count;
    return same;
}

static bool keep_wins(Subtable *table, Solver *solver, Team *keeper, Fault *fault) {
    Section *section = &table->wins_section;
    Ordering ordering = ordering_of_grid(&solver->grid);
    SideValues values = {0};
    uint64_t digest = 0;
    bool ok =
        layout_init(&section->layout, &solver->grid.material, &ordering, fault) &&
        list_symbols(solver, table->side, TABLE_DTM, section, &values, &digest, fault) &&
        (matches_header(section, table->dtm.section) || subtable_is_inconsistent(table, fault));
    if (ok) {
        section->block_entries = MAX_BLOCK_BYTES;
        section_shape(section, TABLE_DTM);
        table->wins.section = section;
        ok = decoded_init(&table->wins, fault) &&
             paint_layers(solver, &values, &table->wins, keeper, fault);
    }
    free(values.codes);
    return ok;
}

bool restore_wins(Subtable *table, const SubtableSource *source, Team *team, Fault *fault) {
    if (!table->dtm.section || table->dtm.section->omitted_symbols == 0)
        return true;
    Solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return FAIL_MEMORY(fault);
    solver->keeps_wins = true;
    Store store = {.path = source->scratch, .mode = FILE_SCRATCH};
    bool ok = grid_plan(&solver->grid, &table->dtm_file.header.material, fault) &&
              solver_init(solver, team->threads, team->workspace, store, fault) &&
              read_what_wins_need(solver, table->side, source, fault) &&
              solve_wins_from_losses(solver, table->side, fault);
    solver_forget(solver, FOR_TABLE);
    ok = ok && keep_wins(table, solver, team, fault);
    solver_free(solver);
    free(solver);
    return ok;
}
