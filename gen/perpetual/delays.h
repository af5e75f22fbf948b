/* Tells the loser's positions that can only delay from those with an idle way out. */
#ifndef GEN_PERPETUAL_DELAYS_H
#define GEN_PERPETUAL_DELAYS_H

#include "gen/perpetual/search.h"

/* Takes the worker's pending run, and brings the row's `delaying`, `seeds` and `cornered` up to
 * date. */
void sort_endangered(SetSearch *search, Worker *worker, uint32_t row);

#endif
