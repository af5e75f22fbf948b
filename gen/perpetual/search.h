/* Some positions are lost only because the loser may not check, or chase, for ever. Counting moves
 * backwards never reaches them: each has a move that is not lost yet, since it leads round in a
 * circle. They must be found together, as a set S of docs/rules.md.
 *
 * A position of the winner's is open until it is won. One of the loser's is delaying if it is
 * pending, and all its moves to open positions, its delays, commit one offence. S is the largest
 * set of delaying positions whose delays all lead to answers: to open positions with a reply into
 * S.
 *
 *          members of S                            answers
 *        (loser to move)   -- every delay -->  (winner to move)
 *               ^                                     |
 *               +----------- some reply --------------+
 *
 * Step a is for all offences that are sought. Then b to d are for check, and b to e for chase.
 *
 *   a. Seeds (delays.c). The last search took all of S away, so S can be new only around positions
 *      that have lost a move since. Those of them that are delaying are the seeds. Those with no
 *      move left are cornered, and in every set; the delaying positions two plies before them are
 *      seeds too.
 *
 *   b. Growing (sets.c). Take in every delaying position from which play can reach a seed.
 *
 *   c. Pruning. Expel each member that has a delay with no answer. That takes answers away from
 *      others, so go on until none is left to expel.
 *
 *   d. The winner may not check for ever either. Expel the members that it can keep in S only so.
 *
 *   e. Chases (chases.c). Words know only that each move chases something. S needs the same prey
 *      throughout, and a winner who does not chase for ever too. The few members that are left are
 *      tested for that one by one.
 *
 * A search finds the sets that lie within the analysis's rows. */
#ifndef GEN_PERPETUAL_SEARCH_H
#define GEN_PERPETUAL_SEARCH_H

#include "gen/sweep/analysis.h"

typedef enum { BY_CHECK, BY_CHASE } OffenceKind;
enum { OFFENCE_KINDS = 2, SEARCH_FRONTIERS = 2 * OFFENCE_KINDS + 8 };

typedef struct {
    Analysis *analysis;
    bool seeks[OFFENCE_KINDS]; /* at first both */
    OffenceKind offence;       /* whose set is being found */
    bool counts_answers;       /* as won, at present */
    bool *may_delay;           /* by row: false if it has no delaying position */

    union {
        struct {
            Frontier members; /* S, while it is being found */
            /* Meanwhile these count as won too. "Every delay has an answer" is then the plain
             * iteration's own test, that all moves are won. */
            Frontier answers;
            Frontier seeds[OFFENCE_KINDS];
            /* Cornered positions have no move to an open one, and so are in every set. Their
             * parents are sure answers, and are never withdrawn. */
            Frontier cornered, sure_answers;
            Frontier found[OFFENCE_KINDS];
            Frontier moved_members, moved_answers; /* those that last came or went */
            Frontier checked;                      /* suspended members, which are in check */
            Frontier unanswered;                   /* answers whose replies into S all check */
        };
        Frontier frontiers[SEARCH_FRONTIERS];
    };
} SetSearch;

/* It gives the analysis its plane of delaying positions. search_free is needed even on a fault, and
 * accepts a zeroed search. */
bool search_init(SetSearch *search, Analysis *analysis, Fault *fault);
void search_free(SetSearch *search);

/* A search is search_add_seeds, search_find_sets, search_list_losses and search_clear in turn.
 * The first and the third are for the tasks of a sweep. */

/* Takes the worker's draft: the pending positions that may have lost a move since the last search,
 * or all of them at first. It counts the seeds' words in worker->found. */
void search_add_seeds(SetSearch *search, Worker *worker, uint32_t row);

/* May follow that, if the draft had all positions. Every set has members that are not in check,
 * since the winner may not check for ever. So the seeds of chase that are in check, which are most,
 * can be dropped: growing will reach the few that matter. */
void search_drop_checked_seeds(SetSearch *search, Worker *worker, uint32_t row);

/* Puts the rows that have losses on the analysis's agenda. */
void search_find_sets(SetSearch *search, size_t seed_words);

/* Returns the positions that are in a set, or cornered. */
WordList search_list_losses(SetSearch *search, Worker *worker, uint32_t row);

void search_clear(SetSearch *search);

/* Adds what counts as won for now to a row of won positions that was at rest. */
void search_add_answers(const SetSearch *search, uint32_t row, Bitboard *won);

#endif
