/* The move limit (docs/rules.md). A `move_limit` is in plies, as xqtb_options has it. */
#ifndef PROBE_POLICY_LIMIT_H
#define PROBE_POLICY_LIMIT_H

#include "board/game.h"
#include "probe/policy/ranked_move.h"
#include "probe/tables.h"
#include "probe/xqtb.h"

enum { UNLIMITED_PLIES = INT32_MAX };

/* The plies that may pass without a capture, or UNLIMITED_PLIES. */
static inline int limit_plies(int32_t move_limit) {
    return move_limit == XQTB_NO_MOVE_LIMIT ? UNLIMITED_PLIES
           : move_limit                     ? move_limit
                                            : XQTB_DEFAULT_MOVE_LIMIT;
}

/* Those of them that the game has not used. */
int limit_plies_left(const Game *game, int32_t move_limit);

/* Whether the limit comes before the next capture or mate. `value` is that of game->now. With no
 * DTC the line to mate tells, and with results alone only a limit that is a few plies off is seen.
 */
bool limit_check(Tables *tables, const Game *game, Value value, int32_t move_limit, bool *too_late,
                 Fault *fault);

/* Sets `too_late` of moves of game->now, which have their values, with `left` plies to go. */
bool limit_mark_moves(Tables *tables, const Game *game, int left, RankedMove *moves, int count,
                      Fault *fault);

#endif
