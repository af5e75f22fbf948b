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

/* Results are filed by their tier, and by the round that found them. */
enum { ROUND_BITS = LABEL_BITS - 2 };

static inline uint32_t result_label(uint32_t tier, uint32_t round) {
    return tier << ROUND_BITS | round;
}

static inline Tier label_tier(uint32_t label) {
    return (Tier)(label >> ROUND_BITS);
}

/* What to do next, from the member that changes slowest. */
typedef struct {
    uint32_t phase;
    uint32_t side; /* that captures, or wins; SIDES once the phase is over */
    Range slice;   /* these two are empty until they are chosen; distances take all rows at once */
    uint32_t pass, round; /* how many are over */
    Range block;
    uint32_t retry_end; /* a kill cut short the visit to the rows from the block up to here */
    union {
        uint32_t row;   /* how many have their captures read */
        uint32_t plies; /* two for each iteration that the visit has had */
    };
} Stage;

/* The rows that a block of results should have, if its formations allow, and that it may have. */
typedef struct {
    uint32_t wanted, most;
} BlockRows;

enum { LEDGERS = 2 * SIDES + 3 * SIDES * DECISIONS + 4 };

/* Arrays of sides are by the side to move. */
typedef struct {
    Grid grid;
    Team *team;
    Archive archive;
    Packer packer;
    BlockRows block_rows;
    Scales *scales;

    union {
        struct {
            Ledger legal[SIDES];
            /* Legal, with no capture that draws or wins. Red's has those that win too, which packs
             * better: all Red's wins are known, and taken out, before Red is the loser. */
            Ledger losable[SIDES];
            /* By their DTM cost: a position's best capture if that wins, or else its longest if all
             * lose. Such a loss counts as by rule if any of the captures is. */
            Ledger captures[SIDES][DECISIONS];
            Ledger results[SIDES][DECISIONS]; /* by result_label */
            Ledger decided[SIDES][DECISIONS]; /* by distance, in the present phase */

            /* The rest are of the loser's positions. */
            Ledger delaying;     /* for results: all that a search has found to be so */
            Ledger held_back[2]; /* by the cost of their longest capture, as in `captures` */
            Ledger due;          /* lost by rule, by their least distance: see solver/set_up.c */
        };
        Ledger ledgers[LEDGERS];
    };
    Tally tallies[SIDES]; /* of the present phase's distances */
    Analysis analysis;

    Stage stage;
    bool results_known;
    /* Only DTC tells TIER_CAPTURE from TIER_SET. Without it, results may find both in the last
     * pass, which takes far fewer rounds. */
    bool tiers_are_merged;
    bool has_costs;  /* whether every capture read so far has its DTM cost */
    bool keeps_wins; /* in `decided`; they are tallied in any case */
    /* Called between iterations. Returning false ends the work. */
    bool (*after_iteration)(void *context, Fault *fault);
    void *context;
    /* While a visit lasts, this puts what the planes have gained into the ledgers. */
    void (*record_gains)(void *pass);
    void *pass;
} Solution;

/* An empty solution, whose lists go to the store when memory is short. NULL on a fault. */
Solution *solution_new(const Material *material, Team *team, Store store, Fault *fault);
void solution_free(Solution *solution);

/* Goes on with a phase if the stage is in it, and otherwise starts it afresh. */
void solution_begin(Solution *solution, Phase phase);

/* Goes back to the first capture, but keeps the results if they are known. */
void solution_forget_captures(Solution *solution);

/* Goes back to the start of the results, with the captures read. */
void solution_forget_results(Solution *solution);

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
    return memset(words, 0, solution->grid.stride * sizeof *words);
}

/* Sets a row of words to the illegal positions. */
void solution_read_illegal(const Solution *solution, Worker *worker, Side side, uint32_t row,
                           Bitboard *words);

/* Sets or clears a side's results of these tiers, LOST or WON. */
void solution_apply_results(const Solution *solution, Worker *worker, Effect effect, Side side,
                            Decision decision, Range tiers, uint32_t row, Bitboard *words);

/* Makes a row of the analysis's plane from the ledgers, as it is in the pass of results of a tier.
 */
void solution_read_plane(const Solution *solution, Worker *worker, PlaneKind kind, Tier tier,
                         uint32_t row, Bitboard *words);

/* Rows are mostly read one after another, and this begins to fetch the next. No task of the sweep
 * may be adding to the ledgers. */
void solution_prefetch_after(const Solution *solution, PlaneKind kind, uint32_t row);

#endif
