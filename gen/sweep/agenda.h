/* Most sweeps follow up a few positions, and to look at every row for them would cost more than the
 * work itself. So the rows that a sweep may have work in are put on an agenda first. */
#ifndef GEN_SWEEP_AGENDA_H
#define GEN_SWEEP_AGENDA_H

#include "gen/sweep/frontier.h"

typedef struct {
    const Grid *grid;
    Team *team;
    const Range *extent; /* rows outside it are never swept */
    bool has_all;
    uint32_t count;
    uint64_t *bits; /* for all rows of the grid */
    uint32_t *rows;
} Agenda;

/* agenda_free is needed even on a fault. */
bool agenda_init(Agenda *agenda, const Grid *grid, Team *team, const Range *extent, Fault *fault);
void agenda_free(Agenda *agenda);

static inline void agenda_add_all(Agenda *agenda) {
    agenda->has_all = true;
}

static inline void agenda_add(Agenda *agenda, uint32_t row) {
    if (range_has(*agenda->extent, row)) {
        agenda->bits[row / 64] |= UINT64_C(1) << row % 64;
        agenda->count++;
    }
}

/* Adds the rows that a frontier has filled. */
void agenda_add_filled(Agenda *agenda, const Frontier *frontier);

/* Adds those, and the rows from which a side's move leads to one. */
void agenda_add_near(Agenda *agenda, const Frontier *frontier, Side mover);

/* As team_sweep, for the rows on the agenda, which is then empty. */
size_t agenda_sweep(Agenda *agenda, SweepTask *task, void *context, size_t words);

#endif
