/* A won game can still be drawn by the move limit or by repetition. The winner steers clear of
 * both, and the loser makes for them. */
#ifndef PROBE_POLICY_STEERING_H
#define PROBE_POLICY_STEERING_H

#include "probe/policy/ranking.h"

/* Reorders a ranking whose moves have their `too_late`, and settles which are safe.
 * `plies_left` may be UNLIMITED_PLIES. */
bool steer(Tables *tables, const History *history, int plies_left, Ranking *ranking, Fault *fault);

#endif
