/* Many positions attack some piece with every move, and few of those really chase. The graph of
 * chases.c is too slow to tell them apart one by one, so this rules most out a word at a time. */
#ifndef GEN_PERPETUAL_HUNTS_H
#define GEN_PERPETUAL_HUNTS_H

#include "gen/sweep/moves.h"

/* Those of `lanes` whose quiet moves out of the plane all bring a new threat against one and the
 * same piece. It lets a few others through, such as a rook's on a horse's leg. */
Bitboard with_one_prey(const Lookahead *ahead, Side mover, uint32_t column, Bitboard lanes);

#endif
