/* Every legal move with its value, in the order of best play (docs/rules.md). The outcome comes
 * first. policy.h adds the ban, and the way round repetitions and the move limit. */
#ifndef PROBE_POLICY_RANKING_H
#define PROBE_POLICY_RANKING_H

#include "probe/policy/history.h"
#include "probe/policy/limit.h"
#include "probe/policy/outcome.h"
#include "probe/tables.h"

typedef struct {
    Value value; /* of the position itself */
    int count;
    RankedMove moves[MAX_MOVES];
    TableKind metric; /* the distance that ordered them, or TABLE_WDL for none */
} Ranking;

/* Whether a material, or a table one capture away, has results but no DTM; if so, which. */
bool tables_lack_dtm(const Tables *tables, const Material *material, Material *lacking);

/* Ranks the moves of game->now by `metric`, TABLE_DTM or TABLE_DTC, or by the other one where that
 * cannot be had. All values are as `rules` see them. With `briefly`, moves that throw the game away
 * get no distances, which saves most of the work. Thread-safe. */
bool tables_rank(Tables *tables, const Game *game, Rules rules, TableKind metric, bool briefly,
                 Ranking *ranking, Fault *fault);

typedef struct {
    Rules rules;
    TableKind metric;
    int plies_left; /* until the move limit, or UNLIMITED_PLIES */
    bool briefly;
    bool first_only; /* the outcomes of the moves after the first may be only the tables' word */
} RankingQuestion;

/* The same under a move limit, for a caller that keeps a History, which it gets back as it was. */
bool history_rank(Tables *tables, History *history, RankingQuestion question, Ranking *ranking,
                  Fault *fault);

#endif
