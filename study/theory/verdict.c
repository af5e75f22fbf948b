#include "study/theory/verdict.h"

#include <math.h>

/* docs/theory.md states these. */
static const double NEGLIGIBLE = 0.01, FEW = 0.25, UNRELIABLE = 1.0 / 3, MOST = 0.9;

static const struct {
    const char *name;
    GeneralVerdict verdict;
} REASONS[] = {
    [REASON_DEFENDER_WINS] = {"defender_wins", IT_DEPENDS},
    [REASON_NO_DEFENCE] = {"no_defence", GENERAL_WIN},
    [REASON_NO_WINS] = {"no_wins", GENERAL_DRAW},
    [REASON_FEW_WINS] = {"few_wins", SPECIAL_WINS},
    [REASON_SOLDIER_POINT] = {"soldier_point", IT_DEPENDS},
    [REASON_FORTRESS] = {"fortress", GENERAL_DRAW},
    [REASON_NEAR_FORTRESS] = {"near_fortress", GENERAL_DRAW},
    [REASON_FOLLOWING_DEFENCE] = {"following_defence", GENERAL_DRAW},
    [REASON_PLACEMENT] = {"placement", IT_DEPENDS},
    [REASON_SOLDIER_RANK] = {"soldier_rank", IT_DEPENDS},
};

static Reason own_reason(const Summary *summary) {
    double wins = share_of(summary_wins(summary), summary->positions);
    double held = defence_share(&summary->best);
    if (share_of(summary_losses(summary), summary->positions) >= FEW)
        return REASON_DEFENDER_WINS;
    if (wins >= MOST && fmax(held, summary->following_share) < UNRELIABLE)
        return REASON_NO_DEFENCE;
    if (wins < FEW)
        return wins < NEGLIGIBLE ? REASON_NO_WINS : REASON_FEW_WINS;
    /* A formation says nothing of the soldier's points with which it is never calm. */
    if (held >= MOST && summary->has_soldier && summary->following_share < MOST)
        return REASON_SOLDIER_POINT;
    if (summary->fortresses > 0)
        return REASON_FORTRESS;
    if (held >= MOST)
        return REASON_NEAR_FORTRESS;
    return summary->following_share >= MOST ? REASON_FOLLOWING_DEFENCE : REASON_PLACEMENT;
}

Reason reason_for(const Summary *summary, const Summary by_soldier[SOLDIER_RANKS]) {
    static const Reason PLAINEST[] = {[GENERAL_WIN] = REASON_NO_DEFENCE,
                                      [GENERAL_DRAW] = REASON_FOLLOWING_DEFENCE,
                                      [SPECIAL_WINS] = REASON_FEW_WINS,
                                      [IT_DEPENDS] = REASON_PLACEMENT};
    Reason own = own_reason(summary);
    unsigned verdicts = 0;
    unsigned reasons = 0;
    for (int row = 0; by_soldier && row < SOLDIER_RANKS; row++)
        if (by_soldier[row].positions > 0) {
            reasons |= 1U << own_reason(&by_soldier[row]);
            verdicts |= 1U << reason_verdict(own_reason(&by_soldier[row]));
        }

    if (verdicts == 1U << IT_DEPENDS && reasons >> REASON_SOLDIER_POINT & 1 &&
        own != REASON_DEFENDER_WINS)
        return REASON_SOLDIER_POINT;
    if (verdicts == 0 || verdicts == 1U << reason_verdict(own))
        return own;
    if ((verdicts & (verdicts - 1)) == 0)
        return PLAINEST[__builtin_ctz(verdicts)];
    if (verdicts == (1U << GENERAL_DRAW | 1U << SPECIAL_WINS))
        return verdict_is_drawn(reason_verdict(own)) ? own : REASON_FOLLOWING_DEFENCE;
    return own == REASON_DEFENDER_WINS ? own : REASON_SOLDIER_RANK;
}

GeneralVerdict reason_verdict(Reason reason) {
    return REASONS[reason].verdict;
}

const char *verdict_name(GeneralVerdict verdict, Side attacker) {
    static const char *const NAMES[] = {"win", "draw", "special", "depends"};
    return verdict == GENERAL_WIN && attacker == BLACK ? "loss" : NAMES[verdict];
}

const char *reason_name(Reason reason) {
    return REASONS[reason].name;
}
