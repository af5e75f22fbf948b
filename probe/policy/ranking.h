/* Every legal move with its value, in the order of best play (docs/rules.md). policy.h adds the
 * ban, the move limit, and repetitions that lie further ahead than a reply. */
#ifndef PROBE_POLICY_RANKING_H
#define PROBE_POLICY_RANKING_H

#include "probe/policy/history.h"
#include "probe/policy/ranked_move.h"
#include "probe/tables.h"

typedef struct {
    Value value; /* of the position itself */
    int count;
    RankedMove moves[MAX_MOVES];
    TableKind metric; /* the distance that ordered them, or TABLE_WDL for none */
} Ranking;

/* A value as the rules see it: the simple ones draw by-rule results, and have no DTC. */
Value value_under(Rules rules, Value value);

/* Whether a material, or a table one capture away, has results but no DTM; if so, which. */
bool tables_lack_dtm(const Tables *tables, const Material *material, Material *lacking);

/* Ranks the moves of game->now by `metric`, TABLE_DTM or TABLE_DTC, or by the other one where that
 * cannot be had. All values are as `rules` see them. With `briefly`, moves that throw the game away
 * get no distances, which saves most of the work. Thread-safe. */
bool tables_rank(Tables *tables, const Game *game, Rules rules, TableKind metric, bool briefly,
                 Ranking *ranking, Fault *fault);

/* The same for a caller that keeps a History, which it gets back as it was. */
bool history_rank(Tables *tables, History *history, Rules rules, TableKind metric, bool briefly,
                  Ranking *ranking, Fault *fault);

#endif
