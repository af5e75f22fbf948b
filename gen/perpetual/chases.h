/* Whether a threat is new, and against one and the same piece, depends on the move and on which
 * twin is which. Words cannot tell that, so the chases that they let through go into a graph one by
 * one. */
#ifndef GEN_PERPETUAL_CHASES_H
#define GEN_PERPETUAL_CHASES_H

#include "gen/perpetual/search.h"

/* Puts in found[BY_CHASE] those delaying members that really are in the set of some chase. The
 * answers must count as won no more. `words` is how many the members have. */
void confirm_chases(SetSearch *search, size_t words);

#endif
