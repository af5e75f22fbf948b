/* What each move means for the repetitions of the game so far. An arbiter rules when a position
 * stands for the third time, on the play since it first stood. */
#ifndef PROBE_POLICY_REPETITION_H
#define PROBE_POLICY_REPETITION_H

#include "board/game.h"
#include "probe/policy/position_map.h"
#include "probe/policy/ranked_move.h"

/* How often each position of a game has stood, the present one included. */
typedef struct {
    PositionMap times;
    int most; /* of any one position */
} Occurrences;

/* occurrences_free is due even after a failure. */
bool occurrences_count(Occurrences *occurrences, const Game *game, Fault *fault);
void occurrences_free(Occurrences *occurrences);

static inline bool has_stood_twice(const Occurrences *occurrences, const Board *board) {
    return occurrences->most >= 2 && position_map_get(&occurrences->times, board) >= 2;
}

/* Sets `times_seen`, `banned` and `fate` of moves of game->now, which have their values. */
bool mark_repetitions(const Game *game, const Occurrences *occurrences, Rules rules,
                      RankedMove *moves, int count, Fault *fault);

#endif
