/* The state of one table's solution. docs/architecture.md explains the method. */
#ifndef GEN_STORAGE_SOLUTION_H
#define GEN_STORAGE_SOLUTION_H

#include "gen/storage/tally.h"
#include "gen/sweep/frontier.h"

/* What a result rests on. DTM counts only the first as plain, and DTC the first two. */
typedef enum { TIER_PLAIN, TIER_CAPTURE, TIER_SET, TIERS } Tier;

typedef enum { PHASE_CAPTURES, PHASE_RESULTS, PHASE_DTC, PHASE_DTM } Phase;

/* The next step to take, from the member that changes slowest. */
typedef struct {
    uint32_t phase;
    uint32_t side;  /* that captures, or wins; SIDES once the phase is over */
    uint32_t slice; /* for results */
    uint32_t part;  /* for results a tier; for distances 1 if by rule */
    uint32_t step;  /* a row of captures, a count of steps, or the distance of the losses */
} Stage;

enum { LEDGERS = 2 * SIDES + 3 * SIDES * OUTCOMES + 4 };

/* Arrays of sides are by the side to move. */
typedef struct Solver {
    Grid grid;
    Team team;
    Scales *scales;

    union {
        struct {
            Ledger legal[SIDES];
            /* Legal, with no capture that draws or wins. */
            Ledger losable[SIDES];
            /* By their DTM cost: a position's best capture if that wins, or else its longest if all
             * lose. Such a loss counts as by rule if any of the captures is. */
            Ledger captures[SIDES][OUTCOMES];
            Ledger results[SIDES][OUTCOMES]; /* by tier */
            Ledger decided[SIDES][OUTCOMES]; /* by distance, in the present phase */

            /* The rest say when the loser's positions become pending. */
            Ledger candidates; /* by the first tier in which their exits all lose */
            Ledger waiting[2]; /* by the cost of their longest capture, as in `captures` */
            Ledger due;        /* lost by rule, by the cost of their longest plain move */
        };
        Ledger ledgers[LEDGERS];
    };
    Tally tallies[SIDES]; /* of the present phase's distances */

    /* The pass in hand. The planes' spare bits are junk. */
    Plane won;       /* winner to move: won or illegal, so that an illegal move is no escape */
    Plane pending;   /* loser to move: not lost yet, and lost once its quiet moves all are */
    Frontier losses; /* the newest, whose parents are not won yet */

    Stage stage;
    bool results_known;
    bool keeps_wins; /* in `decided`; they are tallied in any case */
    /* Called between steps. Returning false ends the solution. */
    bool (*after_step)(void *context, Fault *fault);
    void *context;
} Solver;

/* Builds the planned solver->grid. The rest must be zero; solver_free is needed even on a fault. */
bool solver_init(Solver *solver, ThreadTeam *threads, Workspace *workspace, Store store,
                 Fault *fault);
void solver_free(Solver *solver);

/* Goes on with a phase if the stage is in it, and otherwise starts it afresh. */
void solver_begin(Solver *solver, Phase phase);

/* Drops all that is solved or read, and what the store holds. */
void solver_reset(Solver *solver);

/* Empties the ledgers that are kept for so long. */
void solver_forget(Solver *solver, Lifetime lifetime);

/* Takes a plane for these rows, with arbitrary contents, unless it has one. */
bool solver_take_plane(const Solver *solver, Plane *plane, Slice rows, Fault *fault);
void solver_drop_plane(const Solver *solver, Plane *plane);

/* Ends a step: reports a worker's fault, or calls after_step. */
bool solver_end_step(Solver *solver, Fault *fault);

/* Runs a task on each of these rows, on all threads. */
static inline size_t solver_sweep(Solver *solver, SweepTask *task, void *context, Slice rows) {
    size_t words = (size_t)(rows.end - rows.first) * solver->grid.columns.size;
    return team_sweep(&solver->team, task, context, rows, words);
}

/* Empties a row of words, and returns it. */
static inline Bitboard *cleared_row(const Solver *solver, Bitboard *words) {
    return memset(words, 0, solver->grid.columns.size * sizeof *words);
}

/* Sets a row of words to the illegal positions. */
void solver_read_illegal(const Solver *solver, Worker *worker, Side side, uint32_t row,
                         Bitboard *words);

/* Applies run_set or run_clear with a side's results, LOST or WON, of the tiers from `first` up to
 * `end`. */
void solver_apply_results(const Solver *solver, Worker *worker, void (*apply)(Run, Bitboard *),
                          Side side, Outcome outcome, Slice tiers, uint32_t row, Bitboard *words);

#endif
