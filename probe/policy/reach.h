/* How soon one position can come about from another, as far as the pieces' ways of moving tell. A
 * search for repetitions leaves out whatever is too far from the positions that have stood. */
#ifndef PROBE_POLICY_REACH_H
#define PROBE_POLICY_REACH_H

#include "board/board.h"

/* More plies than any game has, and few enough to be added. */
enum { OUT_OF_REACH = 1 << 20 };

/* A lower bound on the plies from one position to another of the same material. */
int plies_to_reach(const Board *from, const Board *to);

#endif
