/* Tells the loser's positions that can only delay from those with an idle way out. */
#ifndef GEN_PERPETUAL_DELAYS_H
#define GEN_PERPETUAL_DELAYS_H

#include "gen/perpetual/search.h"

/* Takes the worker's draft, of pending positions, and lists for each offence that is sought those
 * whose every move to an open position commits it. Those with no such move are in each of those
 * lists. The lists are in the worker's spare rows. */
void sort_by_offence(const Analysis *analysis, Worker *worker, uint32_t row,
                     const bool sought[OFFENCE_KINDS], WordList lists[OFFENCE_KINDS]);

#endif
