/* Counts the results of the chosen positions, formation by formation. */
#ifndef STUDY_THEORY_SURVEY_H
#define STUDY_THEORY_SURVEY_H

#include "study/theory/inquiry.h"

enum { FIRST_SOLDIER_RANK = 3, SOLDIER_RANKS = RANKS - FIRST_SOLDIER_RANK };

/* A formation holds against a placement if the attacker does not win that position. */
typedef struct {
    uint64_t formation;
    uint64_t placements, held;
    uint64_t weight; /* the placements, with more for those in which it attacks the soldier */
    bool strays;     /* it has a rook, horse or cannon in the attacker's palace */
} Defence;

typedef struct {
    uint64_t positions, results[RESULT_PLACES]; /* the attacker's */
    uint64_t formations;                        /* that occur among the positions */
    /* A formation counts as a defence if it has at least this weight and does not stray, unless
     * the filters leave no other. `fortresses` and `best` speak of defences alone. */
    uint64_t fair_weight;
    bool only_strays;
    uint64_t fortresses; /* that hold against every placement */
    Defence best;
    /* The share that is held if the formation may follow the soldier: each of its points has its
     * own best, and weighs by its positions. 0 if the attacker has no soldier. */
    double following_share;
    bool has_soldier;
} Summary;

typedef struct {
    Summary whole;
    /* By the rank of the attacker's rearmost soldier, counted from its own side. Empty without. */
    Summary by_soldier[SOLDIER_RANKS];
    Defence replies[POINTS]; /* the best for each point of that soldier */
    Defence *defences;       /* by formation number, whether they occur or not */
    uint64_t defence_count;
} FormationSurvey;

/* The caller frees survey->defences after success. */
bool survey_take(const Inquiry *inquiry, FormationSurvey *survey, Fault *fault);

/* Whether `a` holds a greater share; if not that, is commoner; and if not that, tidier. */
bool defence_is_firmer(const Inquiry *inquiry, const Defence *a, const Defence *b);

/* A defence's formation alone on a board. */
Board defence_board(const Inquiry *inquiry, const Defence *defence);

static inline bool defence_counts(const Summary *summary, const Defence *defence) {
    return defence->placements > 0 && defence->weight >= summary->fair_weight &&
           (!defence->strays || summary->only_strays);
}

static inline bool defence_is_fortress(const Summary *summary, const Defence *defence) {
    return defence_counts(summary, defence) && defence->held == defence->placements;
}

/* The rank of the board that by_soldier[row] is about. */
static inline int soldier_board_rank(const Inquiry *inquiry, int row) {
    return rank_of(point_seen_by(inquiry->attacker, point_at(0, FIRST_SOLDIER_RANK + row)));
}

static inline double share_of(uint64_t part, uint64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

static inline double defence_share(const Defence *defence) {
    return share_of(defence->held, defence->placements);
}

static inline uint64_t summary_wins(const Summary *summary) {
    return summary->results[WON] + summary->results[WON_BY_RULE];
}

static inline uint64_t summary_losses(const Summary *summary) {
    return summary->results[LOST] + summary->results[LOST_BY_RULE];
}

#endif
