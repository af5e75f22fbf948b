#include "gen/sweep/agenda.h"

#include "platform/amounts.h"

#include <stdlib.h>

bool agenda_init(Agenda *agenda, const Grid *grid, Team *team, const Range *extent, Fault *fault) {
    *agenda = (Agenda){.grid = grid,
                       .team = team,
                       .extent = extent,
                       .bits = calloc(grid->rows.size / 64 + 1, sizeof *agenda->bits),
                       .rows = malloc(grid->rows.size * sizeof *agenda->rows)};
    return (agenda->bits && agenda->rows) || FAIL_MEMORY(fault);
}

void agenda_free(Agenda *agenda) {
    free(agenda->bits);
    free(agenda->rows);
}

/* One thread makes the agenda, while all would share the looking at every row. `saving` is how many
 * rows one may look at for each that is filled, in the time that this takes. */
static bool is_worth_listing(Agenda *agenda, const Frontier *frontier, uint64_t saving) {
    uint64_t count = frontier->filled_count;
    agenda->has_all |= count > FEW_ROWS || count * saving > range_size(*agenda->extent);
    return !agenda->has_all;
}

void agenda_add_filled(Agenda *agenda, const Frontier *frontier) {
    if (is_worth_listing(agenda, frontier, 2 + (uint64_t)agenda->team->size / 8))
        for (uint32_t i = 0, count = frontier->filled_count; i < count; i++)
            agenda_add(agenda, frontier->filled[i]);
}

static void add_row(void *agenda, uint32_t row) {
    agenda_add(agenda, row);
}

void agenda_add_near(Agenda *agenda, const Frontier *frontier, Side mover) {
    if (!grid_moves_between_rows(agenda->grid, mover)) {
        agenda_add_filled(agenda, frontier);
    } else if (is_worth_listing(agenda, frontier, larger(8, 2 * (uint64_t)agenda->team->size))) {
        for (uint32_t i = 0, count = frontier->filled_count; i < count; i++) {
            agenda_add(agenda, frontier->filled[i]);
            axis_visit_sources(&agenda->grid->rows, mover, frontier->filled[i], add_row, agenda);
        }
    }
}

typedef struct {
    const uint32_t *rows;
    SweepTask *task;
    void *context;
} ListedSweep;

static void run_listed(void *context, Worker *worker, uint32_t index) {
    const ListedSweep *sweep = context;
    sweep->task(sweep->context, worker, sweep->rows[index]);
}

/* A row with nothing to follow up still costs about a quarter of a word. */
size_t agenda_sweep(Agenda *agenda, SweepTask *task, void *context, size_t words) {
    Range extent = *agenda->extent;
    uint32_t count = 0;
    for (uint32_t part = extent.first / 64; agenda->count > 0 && part * 64 < extent.end; part++)
        for (uint64_t *bits = &agenda->bits[part]; *bits; *bits &= *bits - 1)
            agenda->rows[count++] = part * 64 + (uint32_t)__builtin_ctzll(*bits);
    bool has_all = agenda->has_all;
    agenda->has_all = false;
    agenda->count = 0;
    return has_all
               ? team_sweep(agenda->team, task, context, extent, words + range_size(extent) / 4)
               : team_sweep(agenda->team, run_listed, &(ListedSweep){agenda->rows, task, context},
                            (Range){0, count}, words + count / 4);
}
