/* A build can last for days, and must be able to stop and go on. So all that is known of its table
 * is in one place, which is all that a checkpoint need save. gen/input/ fills in the captures,
 * gen/solver/ the values, and gen/output/ writes those. */
#ifndef GEN_STORAGE_SOLUTION_H
#define GEN_STORAGE_SOLUTION_H

#include "gen/storage/ledger.h"
#include "gen/storage/tally.h"
#include "gen/sweep/analysis.h"

/* What a result rests on: on no rule of repetition; on a capture into a result by rule; or on a set
 * of this table. DTM counts only the first as plain, and DTC the first two. */
typedef enum { TIER_PLAIN, TIER_CAPTURE, TIER_SET, TIERS } Tier;

typedef enum { PHASE_CAPTURES, PHASE_RESULTS, PHASE_DTC, PHASE_DTM } Phase;

/* What to do next, from the member that changes slowest. */
typedef struct {
    uint32_t phase;
    uint32_t side;  /* that captures, or wins; SIDES once the phase is over */
    uint32_t slice; /* 0 for distances, which take all rows at once */
    uint32_t pass;  /* how many are over */
    union {
        uint32_t row;   /* of the captures */
        uint32_t plies; /* two for each iteration that the pass has had */
    };
} Stage;

enum { LEDGERS = 2 * SIDES + 3 * SIDES * DECISIONS + 4 };

/* Arrays of sides are by the side to move. */
typedef struct {
    Grid grid;
    Team *team;
    Archive archive;
    Scales *scales;

    union {
        struct {
            Ledger legal[SIDES];
            /* Legal, with no capture that draws or wins. */
            Ledger losable[SIDES];
            /* By their DTM cost: a position's best capture if that wins, or else its longest if all
             * lose. Such a loss counts as by rule if any of the captures is. */
            Ledger captures[SIDES][DECISIONS];
            Ledger results[SIDES][DECISIONS]; /* by tier */
            Ledger decided[SIDES][DECISIONS]; /* by distance, in the present phase */

            /* The rest say when the loser's positions become pending. */
            Ledger candidates;   /* by the first tier in which their exits all lose */
            Ledger held_back[2]; /* by the cost of their longest capture, as in `captures` */
            Ledger due;          /* lost by rule, by their least distance: see solver/set_up.c */
        };
        Ledger ledgers[LEDGERS];
    };
    Tally tallies[SIDES]; /* of the present phase's distances */
    Analysis analysis;

    Stage stage;
    bool results_known;
    bool has_costs;  /* whether every capture read so far has its DTM cost */
    bool keeps_wins; /* in `decided`; they are tallied in any case */
    /* Called between iterations. Returning false ends the work. */
    bool (*after_iteration)(void *context, Fault *fault);
    void *context;
} Solution;

/* An empty solution, whose lists go to the store when memory is short. NULL on a fault. */
Solution *solution_new(const Material *material, Team *team, Store store, Fault *fault);
void solution_free(Solution *solution);

/* Goes on with a phase if the stage is in it, and otherwise starts it afresh. */
void solution_begin(Solution *solution, Phase phase);

/* Goes back to the first capture, but keeps the results if they are known. */
void solution_forget_captures(Solution *solution);

/* Drops all that is solved or read, and what the store holds. */
void solution_reset(Solution *solution);

/* Empties the ledgers that are kept for so long. */
void solution_forget(Solution *solution, Lifetime lifetime);

/* Ends an iteration: reports a worker's fault, or calls after_iteration. */
bool solution_end_iteration(Solution *solution, Fault *fault);

/* Sweeps these rows with a task that works on all their words. */
static inline size_t solution_sweep(const Solution *solution, SweepTask *task, void *context,
                                    Range rows) {
    size_t words = (size_t)range_size(rows) * solution->grid.columns.size;
    return team_sweep(solution->team, task, context, rows, words);
}

/* Empties a row of words, and returns it. */
static inline Bitboard *cleared_row(const Solution *solution, Bitboard *words) {
    return memset(words, 0, solution->grid.columns.size * sizeof *words);
}

/* Sets a row of words to the illegal positions. */
void solution_read_illegal(const Solution *solution, Worker *worker, Side side, uint32_t row,
                           Bitboard *words);

/* Applies words_set or words_clear with a side's results of these tiers, LOST or WON. */
void solution_apply_results(const Solution *solution, Worker *worker,
                            void (*apply)(WordList, Bitboard *), Side side, Decision decision,
                            Range tiers, uint32_t row, Bitboard *words);

#endif
