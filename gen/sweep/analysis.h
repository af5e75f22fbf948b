/* Retrograde steps. A pass finds one side's wins and the other's losses, in some of the rows. */
#ifndef GEN_SWEEP_ANALYSIS_H
#define GEN_SWEEP_ANALYSIS_H

#include "gen/storage/solution.h"

typedef struct {
    Solver *solver;
    Side winner, loser;
    Slice rows;
    uint32_t width;
    bool thorough; /* the next step looks at every pending position */
    Frontier wins, next_losses;
} Pass;

/* Takes the solver's planes, unless a checkpoint has. pass_end is needed even on a fault. */
bool pass_begin(Pass *pass, Solver *solver, Side winner, Slice rows, Fault *fault);
void pass_end(Pass *pass);

/* Runs a task on each of the pass's rows, given about how many entries it will follow up. Returns
 * what the tasks found. */
size_t pass_sweep(const Pass *pass, SweepTask *task, void *context, size_t entries);

/* What a step does in one row. */
typedef struct {
    /* Calls pass_take_wins, and returns them. */
    Run (*find_wins)(void *context, Worker *worker, uint32_t row);
    /* Calls pass_list_endangered and pass_take_losses, and returns those for the frontier. Unless
     * `everywhere`, the parents of the new wins are marked. */
    Run (*find_losses)(void *context, Worker *worker, uint32_t row, bool everywhere);
} StepRules;

/* Finds the wins that follow from solver->losses, and replaces those by the losses that follow. */
void pass_step(Pass *pass, const StepRules *rules, void *context);

/* Wins the marked positions and the parents of the losses. Returns those that are new. */
Run pass_take_wins(const Pass *pass, Worker *worker, uint32_t row, const Frontier *losses);

/* Makes positions pending, and unless `everywhere` marks them. */
void pass_release(const Pass *pass, Worker *worker, uint32_t row, Run run, bool everywhere);

/* Makes the pending positions that are marked, or else all, the worker's pending run. */
void pass_list_endangered(const Pass *pass, Worker *worker, uint32_t row, bool everywhere);

/* Returns those of the worker's pending run whose moves all lose. They are pending no more. */
Run pass_take_losses(const Pass *pass, Worker *worker, uint32_t row);

#endif
