/* The search in a block finds the sets that stay in it. But the winner may have to answer a check
 * with an advisor, or the loser may chase with one, and then a set spans blocks. Once no block has
 * news, this looks for such sets in the whole slice, with every row at rest. */
#ifndef GEN_SOLVER_SPANNING_H
#define GEN_SOLVER_SPANNING_H

#include "gen/solver/pass.h"

/* Records their positions as the losses of the stage's round, and as news. Returns whether there
 * were any. */
bool find_spanning_sets(Pass *pass);

#endif
