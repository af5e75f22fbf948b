/* Answers a search from the tables. */
#ifndef APPS_ENGINE_LOOKUP_H
#define APPS_ENGINE_LOOKUP_H

#include "apps/engine/search.h"
#include "apps/engine/settings.h"
#include "probe/policy/policy.h"

typedef struct {
    xqtb_ranking ranking; /* of the allowed moves alone */
    unsigned hits;
} AllowedRanking;

/* Ranks the allowed moves, of which there must be one. */
bool lookup_find(const Settings *settings, const Game *game, const SearchLimits *search,
                 AllowedRanking *lookup, Fault *fault);

/* Whether the first move is best play. It may not be where there are only WDL files. */
bool lookup_is_perfect(const AllowedRanking *lookup);

/* The score of a move's outcome. */
Score lookup_score(const xqtb_ranked_move *ranked);

/* The moves that keep the result as surely as the first. */
MoveList lookup_safe_moves(const AllowedRanking *lookup);

/* Tells the user why the first move's outcome is not the table's result, or is not assured. */
void lookup_explain(const Settings *settings, const Gui *gui, const AllowedRanking *lookup);

/* Explains, writes an `info` for each line that the settings ask for, and returns the move to play.
 */
BestMove lookup_report(const Settings *settings, const Gui *gui, const Game *game,
                       const AllowedRanking *lookup, int64_t started);

#endif
