/* Wins for Red and wins for Black never depend on each other, so each side is the winner of an
 * analysis of its own. That needs only two bits for a placement of the pieces: whether it is won
 * with the winner to move, and whether it may still be lost with the loser to move.
 *
 * Here are those planes, and what the plain iterations and the search for sets both do to a row. */
#ifndef GEN_SWEEP_ANALYSIS_H
#define GEN_SWEEP_ANALYSIS_H

#include "gen/sweep/agenda.h"
#include "gen/sweep/planes.h"

/* It is zero while none is under way, and must not be moved while one is. */
typedef struct {
    const Grid *grid;
    Team *team;
    Side winner, loser;
    uint32_t width;

    Planes planes;
    Range rows; /* those that are swept: the planes' block, unless that is empty */
    Agenda agenda;

    TeamArenas lists;     /* of all frontiers */
    Frontier losses;      /* the newest, whose parents are not won yet */
    Frontier wins;        /* those parents, during an iteration */
    Frontier next_losses; /* what takes the place of `losses` at the end of the iteration */
    bool thorough;        /* no frontier says what has changed, so try every pending position */
} Analysis;

/* For blocks of up to so many rows, with the planes of won and pending positions. analysis_end is
 * needed even on a fault. */
bool analysis_begin(Analysis *analysis, const Grid *grid, Team *team, Side winner,
                    uint32_t block_rows, Fault *fault);
void analysis_end(Analysis *analysis);

/* A further frontier, which must be empty whenever the analysis turns to other rows. */
bool analysis_init_frontier(const Analysis *analysis, Frontier *frontier, Fault *fault);

/* Turns to a block, or to rows that all stay at rest. */
void analysis_enter_block(Analysis *analysis, Range block);
void analysis_span(Analysis *analysis, Range rows);

static inline size_t analysis_words(const Analysis *analysis) {
    return (size_t)range_size(analysis->rows) * analysis->width;
}

/* Sweeps all its rows, and returns what the tasks found. */
static inline size_t analysis_sweep_all(const Analysis *analysis, SweepTask *task, void *context) {
    return team_sweep(analysis->team, task, context, analysis->rows, analysis_words(analysis));
}

/* Wins the marked positions and the parents of the losses. Returns those that are new. */
WordList analysis_take_wins(const Analysis *analysis, Worker *worker, uint32_t row,
                            const Frontier *losses);

/* Drafts the positions of a plane that are marked, or those of the `whole` row, and clears the
 * marks. */
void analysis_draft(const Analysis *analysis, Worker *worker, PlaneKind kind, uint32_t row,
                    bool whole);

/* Returns those of the draft whose moves all lose. They are pending no more. */
WordList analysis_take_losses(const Analysis *analysis, Worker *worker, uint32_t row);

/* The same for all pending positions of the row. It clears the marks. */
WordList analysis_take_all_losses(const Analysis *analysis, Worker *worker, uint32_t row);

/* Makes positions pending no more. */
void analysis_lose(const Analysis *analysis, Worker *worker, uint32_t row, WordList losses);

#endif
