/* Many positions attack some piece with every move, and few of those really chase. The search would
 * spend most of its time on the others, so this rules most of them out, a word at a time. */
#ifndef GEN_PERPETUAL_HUNTS_H
#define GEN_PERPETUAL_HUNTS_H

#include "gen/sweep/moves.h"

/* Those of `lanes` whose quiet moves to open positions all bring a new threat against one and the
 * same piece. It lets a few others through, such as a rook's on a horse's leg. */
Bitboard with_one_prey(const Lookahead *ahead, uint32_t column, Bitboard lanes);

#endif
