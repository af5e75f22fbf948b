/* A won game can still be drawn by the move limit or by repetition. The winner steers clear of
 * both, and the loser makes for them. */
#ifndef PROBE_POLICY_STEERING_H
#define PROBE_POLICY_STEERING_H

#include "probe/policy/ranking.h"

/* Reorders a ranking, and settles which moves are safe. `plies_left` may be UNLIMITED_PLIES. A win
 * with no distance looks at up to `search_positions` for the next capture or mate. */
bool steer(Tables *tables, const History *history, int plies_left, uint32_t search_positions,
           Ranking *ranking, Fault *fault);

#endif
