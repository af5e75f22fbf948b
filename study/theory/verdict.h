/* From counts to the verdict that a book would give. The thresholds are the same for all endings.
 */
#ifndef STUDY_THEORY_VERDICT_H
#define STUDY_THEORY_VERDICT_H

#include "study/theory/survey.h"

/* For the attacker. */
typedef enum { GENERAL_WIN, GENERAL_DRAW, SPECIAL_WINS, IT_DEPENDS } GeneralVerdict;

/* The tests, in the order in which they are tried. The first that is met gives the verdict. The
 * last is for rows that disagree. */
typedef enum {
    REASON_DEFENDER_WINS,
    REASON_NO_DEFENCE,
    REASON_NO_WINS,
    REASON_FEW_WINS,
    REASON_SOLDIER_POINT,
    REASON_FORTRESS,
    REASON_NEAR_FORTRESS,
    REASON_FOLLOWING_DEFENCE,
    REASON_PLACEMENT,
    REASON_SOLDIER_RANK,
} Reason;

/* `by_soldier` is a survey's rows, which overrule the whole; NULL for a summary that is a row. */
Reason reason_for(const Summary *summary, const Summary by_soldier[SOLDIER_RANKS]);

GeneralVerdict reason_verdict(Reason reason);

/* Books that speak of wins in special positions take the draw for granted. */
static inline bool verdict_is_drawn(GeneralVerdict verdict) {
    return verdict == GENERAL_DRAW || verdict == SPECIAL_WINS;
}

/* The names of the JSON output. They speak for Red, so Black's general win is a "loss". */
const char *verdict_name(GeneralVerdict verdict, Side attacker);
const char *reason_name(Reason reason);

#endif
