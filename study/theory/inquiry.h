/* What is asked about an ending. Boards and sides are as the question names them, whichever way
 * round the table is stored. */
#ifndef STUDY_THEORY_INQUIRY_H
#define STUDY_THEORY_INQUIRY_H

#include "probe/policy/limit.h"
#include "study/results.h"
#include "study/theory/filter.h"

/* What a scan of a file is for. */
typedef enum {
    STAGE_COUNTING,
    STAGE_EXAMPLES,
    STAGE_LONGEST_WIN,
    STAGE_LATE_WINS,
    STAGE_ZUGZWANGS,
} ScanStage;

typedef struct {
    Tables *tables;
    Material material;
    Filter filter;
    Rules rules;
    Side attacker; /* the side that plays for the win; the other has the formations */
    int threads;
    uint64_t memory; /* the most bytes for counts and lists; 0 for no ceiling */
    /* May be NULL. It is called often, on the caller's thread, with the share of a scan that is
     * done. */
    void (*observe)(void *observer, ScanStage stage, double share);
    void *observer;
    int32_t move_limit; /* as in xqtb_options */
} Inquiry;

/* The same inquiry, with only this side to move. */
static inline Inquiry inquiry_with_mover(const Inquiry *inquiry, Side mover) {
    Inquiry narrowed = *inquiry;
    narrowed.filter.to_move[mover] = true;
    narrowed.filter.to_move[opponent(mover)] = false;
    return narrowed;
}

/* A stored result as the question's rules see it, for the attacker. */
static inline Result attacker_result(const Inquiry *inquiry, Side to_move, Result stored) {
    Result result = result_under(inquiry->rules, stored);
    return to_move == inquiry->attacker ? result : result_reversed(result);
}

#endif
