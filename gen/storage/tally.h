/* Counts positions by value, for a file's symbols and digest. */
#ifndef GEN_STORAGE_TALLY_H
#define GEN_STORAGE_TALLY_H

#include "gen/sweep/sweep.h"
#include "probe/value.h"

typedef enum { LOST, LOST_BY_RULE, WON, WON_BY_RULE } Outcome;
enum { OUTCOMES = 4 };

static inline Result outcome_result(Outcome outcome) {
    return outcome == WON           ? WIN
           : outcome == WON_BY_RULE ? WIN_BY_RULE
           : outcome == LOST        ? LOSS
                                    : LOSS_BY_RULE;
}

typedef struct {
    uint64_t count;  /* positions */
    uint64_t weight; /* the sum of their digest_position */
    uint64_t first_row;
    Bitboard first_entry;
} Sum;

void add_to_sum(Sum *sum, Sum more);

/* The digest's weights, laid out for a grid. */
typedef struct Scales Scales;

/* For the caller to free; NULL if memory is short. */
Scales *scales_new(const Grid *grid);

/* Uses the worker's first spare row. */
Sum weigh_run(const Scales *scales, Worker *worker, uint32_t row, Run run);

/* That sum's count alone. */
uint64_t count_run(const Scales *scales, uint32_t row, Run run);

/* One side's sums. It starts as zero. */
typedef struct {
    uint32_t distances; /* more than the greatest */
    Sum *sums;          /* by tally_place */
} Tally;

static inline size_t tally_place(Outcome outcome, uint32_t distance) {
    return (size_t)distance * OUTCOMES + outcome;
}

static inline size_t tally_size(const Tally *tally) {
    return tally_place(LOST, tally->distances);
}

bool tally_extend(Tally *tally, uint32_t distances, Fault *fault);
void tally_free(Tally *tally);

#endif
