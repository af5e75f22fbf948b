/* Wins for Red and wins for Black never depend on each other, so each side is the winner of an
 * analysis of its own. That needs only two bits for a placement of the pieces: whether it is won
 * with the winner to move, and whether it may still be lost with the loser to move.
 *
 * Here are those two planes, and what the plain iterations and the search for sets both do to a
 * row. */
#ifndef GEN_SWEEP_ANALYSIS_H
#define GEN_SWEEP_ANALYSIS_H

#include "gen/sweep/frontier.h"

/* It is zero while none is under way. */
typedef struct {
    const Grid *grid;
    Team *team;
    Side winner, loser;
    Range rows; /* a slice, or all */
    uint32_t width;

    /* The planes' spare bits are not theirs: see sparse.h. */
    Plane won;     /* winner to move: won or illegal, so that an illegal move is no escape */
    Plane pending; /* loser to move: not lost yet, and lost once its quiet moves all reach `won` */

    Frontier losses;      /* the newest, whose parents are not won yet */
    Frontier wins;        /* those parents, during an iteration */
    Frontier next_losses; /* what takes the place of `losses` at the end of the iteration */
    bool thorough;        /* no frontier says what has changed, so try every pending position */
} Analysis;

/* The planes have arbitrary contents. analysis_end is needed even on a fault. */
bool analysis_begin(Analysis *analysis, const Grid *grid, Team *team, Side winner, Range rows,
                    Fault *fault);
void analysis_end(Analysis *analysis);

/* Takes a plane of the analysis's rows, or gives one back. */
bool analysis_take_plane(const Analysis *analysis, Plane *plane, Fault *fault);
void analysis_drop_plane(const Analysis *analysis, Plane *plane);

/* Empties the frontiers, and gives their memory back. */
void analysis_clear_frontiers(Analysis *analysis);

/* Sweeps the rows with a task that works on all their words, or one that follows up about so many.
 * They return what the tasks found. */
size_t analysis_sweep_all(const Analysis *analysis, SweepTask *task, void *context);
size_t analysis_sweep(const Analysis *analysis, SweepTask *task, void *context, size_t words);

/* Wins the marked positions and the parents of the losses. Returns those that are new. */
WordList analysis_take_wins(const Analysis *analysis, Worker *worker, uint32_t row,
                            const Frontier *losses);

/* Makes positions pending, and unless the row is tried `whole` marks them. */
void analysis_add_pending(const Analysis *analysis, Worker *worker, uint32_t row, WordList list,
                          bool whole);

/* Drafts the endangered positions: the pending ones that are marked, or those of the whole row. */
void analysis_draft_endangered(const Analysis *analysis, Worker *worker, uint32_t row, bool whole);

/* Returns those of the draft whose moves all lose. They are pending no more. */
WordList analysis_take_losses(const Analysis *analysis, Worker *worker, uint32_t row);

#endif
