/* The losses that rest on the ban on perpetual check and chase: the sets S of docs/rules.md.
 *
 * Words know two offences: check, and the chase of some piece. A set needs the same prey
 * throughout, and a winner who does not chase for ever too, so the few positions of the second are
 * then looked at one by one. A position of the winner's is "open" until it is in solver->won. */
#ifndef GEN_PERPETUAL_SEARCH_H
#define GEN_PERPETUAL_SEARCH_H

#include "gen/sweep/analysis.h"
#include "gen/sweep/sparse.h"

typedef enum { BY_CHECK, BY_CHASE } Delay;
enum { DELAYS = 2, SEARCH_FRONTIERS = 2 * DELAYS + 6 };

typedef struct {
    Pass *pass;
    Delay delay; /* whose set is being found */

    /* By offence: it has moves to open positions, and all commit that. It counts only where the
     * position is pending. */
    SparsePlane delaying;
    SparsePlane members; /* S, while it is being found */
    SparsePlane answers; /* open, with a reply into `members`; meanwhile they are in solver->won */

    union {
        struct {
            Frontier seeds[DELAYS]; /* where S may be new: delaying, and has lost a move */
            /* The positions with no move left are in every set, so their parents are answers for
             * good, and stay in solver->won for the whole search. */
            Frontier cornered, sure_answers;
            Frontier found[DELAYS];
            Frontier moved_members, moved_answers; /* those that last came or went */
            Frontier checked;                      /* members in check */
            Frontier unanswered;                   /* answers whose replies into S all check */
        };
        Frontier frontiers[SEARCH_FRONTIERS];
    };
} SetSearch;

/* search_free is needed even on a fault, and accepts a zeroed search. */
bool search_init(SetSearch *search, Pass *pass, Fault *fault);
void search_free(SetSearch *search);

typedef struct {
    /* Makes the pending positions that may have lost a move since the last search, or all of them
     * at first, the worker's pending run. */
    SweepTask *list_endangered;
    void (*take_losses)(void *context, Worker *worker, uint32_t row, Run losses);
} SearchRules;

/* Replaces solver->losses by the pending positions that are in a set, or have no move left. They
 * are pending no more. `entries` is as for pass_sweep. */
void find_losses_by_rule(SetSearch *search, const SearchRules *rules, void *context,
                         size_t entries);

#endif
