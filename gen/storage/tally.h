/* A file's header counts the positions of each value, and has a digest of all values. Reading the
 * ledgers again for that would be slow, and omitted wins are in none. So each list is weighed when
 * it is found, and the sums are kept by value. */
#ifndef GEN_STORAGE_TALLY_H
#define GEN_STORAGE_TALLY_H

#include "gen/sweep/sweep.h"
#include "probe/value.h"

/* A result that is no draw. One more than LOST or WON is the same by rule. */
typedef enum { LOST, LOST_BY_RULE, WON, WON_BY_RULE } Decision;
enum { DECISIONS = 4 };

static inline Result decision_result(Decision decision) {
    return decision == WON           ? WIN
           : decision == WON_BY_RULE ? WIN_BY_RULE
           : decision == LOST        ? LOSS
                                     : LOSS_BY_RULE;
}

static inline Decision result_decision(Result result) {
    return (Decision)((result > DRAW ? WON : LOST) + is_by_rule(result));
}

typedef struct {
    uint64_t count;  /* positions */
    uint64_t weight; /* the sum of their digest_position */
    uint64_t first_row;
    Bitboard first_word;
} Sum;

void add_to_sum(Sum *sum, Sum more);

Sum weigh_list(const Scales *scales, const Worker *worker, uint32_t row, WordList list);

/* That sum's count alone. */
uint64_t count_list(const Scales *scales, const Worker *worker, uint32_t row, WordList list);

/* One side's sums. It starts as zero. */
typedef struct {
    uint32_t distances; /* more than the greatest */
    Sum *sums;          /* by tally_place */
} Tally;

static inline size_t tally_place(Decision decision, uint32_t distance) {
    return (size_t)distance * DECISIONS + decision;
}

static inline size_t tally_size(const Tally *tally) {
    return tally_place(LOST, tally->distances);
}

bool tally_extend(Tally *tally, uint32_t distances, Fault *fault);
void tally_free(Tally *tally);

#endif
