/* A value by rule must be told from a plain one, so an analysis first finds all that it can without
 * the rules of repetition, and then goes on with them. Each such part is a pass, and decides some
 * of the tiers:
 *
 *                  TIER_PLAIN    TIER_CAPTURE   TIER_SET
 *      results     [  first  ]   [  second  ]   [ third ]
 *      DTM         [ pass 1  ]   [        pass 2        ]
 *      DTC         [         pass 1         ]   [pass 2 ]
 *
 * Results that no DTC is wanted of leave the second to the third.
 *
 * This is the state of one, which the files of this folder share. */
#ifndef GEN_SOLVER_PASS_H
#define GEN_SOLVER_PASS_H

#include "gen/perpetual/search.h"
#include "gen/perpetual/touched.h"
#include "gen/solver/blocks.h"

enum { DISTANCE_PASSES = 2 };

/* What one worker has decided in an iteration. */
typedef struct {
    Sum losses, wins;
    char apart[64]; /* from the next worker's, in the cache */
} IterationSums;

typedef struct {
    Solution *solution;
    Analysis *analysis;
    Side winner, loser;
    Phase phase;
    /* Every pass but the first. What it decides is then filed under LOST + 1 and WON + 1. */
    bool by_rule;
    /* Those that it decides; for distances, also those that the other pass does. */
    Range tiers, other_tiers;
    /* Twice the iterations before this one, in this visit. For distances, that is the distance of
     * this iteration's losses, and its wins are one ply shorter. */
    uint32_t plies;
    SetSearch search;

    /* For results: */
    News news;
    Frontier gains[PLANE_KINDS]; /* in this visit, and not yet in the ledgers: see recording.c */
    bool takes_captures;         /* some are of its tier, or of one that was left to it */
    bool first_visit; /* to this block, or one that a kill cut short: all its exits are to count */
    /* By offence: in the block, since the last search there; and in the slice, the seeds that are
     * left for a search that spans its blocks. */
    Touched touched[OFFENCE_KINDS], unsettled[OFFENCE_KINDS];
    bool hopeful; /* see spanning.c */

    /* For distances: */
    Bitboard *lost_by_rule; /* a plane, in pass 1, if there are any */
    IterationSums *sums;    /* by worker */
} Pass;

/* How many passes the stage's winner needs in the stage's phase. */
uint32_t pass_count(const Solution *solution);

/* The number of the pass that follows the stage's. */
uint32_t pass_after(const Solution *solution);

/* The stage's pass, in the solution's analysis. pass_end is needed even on a fault. */
bool pass_begin(Pass *pass, Solution *solution, Fault *fault);
void pass_end(Pass *pass);

/* Has the next search seek one offence alone. */
void pass_seek(Pass *pass, OffenceKind offence);

static inline OffenceKind pass_sought(const Pass *pass) {
    return pass->search.seeks[BY_CHECK] ? BY_CHECK : BY_CHASE;
}

/* Each moves the stage on. */
void pass_begin_visit(Pass *pass, Range block);
void pass_begin_iteration(Pass *pass);

static inline bool pass_counts_plies(const Pass *pass) {
    return pass->phase != PHASE_RESULTS;
}

/* When it looks for losses by rule, if at all. */
static inline bool pass_searches_each_iteration(const Pass *pass) {
    return pass_counts_plies(pass) && pass->by_rule;
}

static inline bool pass_searches_when_still(const Pass *pass) {
    return !pass_counts_plies(pass) && pass->tiers.first == TIER_SET;
}

/* The ledger of its distances: the winner's for WON, and the loser's for LOST. */
static inline Ledger *pass_decided(const Pass *pass, Decision decision) {
    Side side = decision == WON ? pass->winner : pass->loser;
    return &pass->solution->decided[side][decision + pass->by_rule];
}

/* Likewise of its results. */
static inline Ledger *pass_results(const Pass *pass, Decision decision) {
    Side side = decision == WON ? pass->winner : pass->loser;
    return &pass->solution->results[side][decision + pass->by_rule];
}

static inline Bitboard *pass_lost_by_rule(const Pass *pass, uint32_t row) {
    return pass->lost_by_rule + (size_t)row * pass->solution->grid.stride;
}

#endif
