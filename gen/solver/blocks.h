/* Results do not depend on the order in which positions are decided, and Red's advisors and
 * elephants seldom need to move. So the rows are cut into blocks, by those pieces' formation, and
 * only one block is in the planes at a time. It is solved until it is still. What it has gained
 * then goes into the ledgers, and is news for the rows outside that have a move into it. A round
 * visits each block that has news, and rounds go on until none has.
 *
 *         slice 0                       slice 1
 *      [ block ][ block ][ block ]   [ block ][ block ][ block ]
 *          ^--------^--------^           ^--------^--------^        a guard's move
 *          ^-----------------------------'                          a soldier's advance
 *
 * No move leads back to a later slice, so each slice is finished before the next begins.
 *
 * Any rows make a sound block, and the cuts bear only on time and memory. Small formations and
 * slices are taken together, to give all threads work. One that is too large is cut between the
 * points of Red's king, or finer still. */
#ifndef GEN_SOLVER_BLOCKS_H
#define GEN_SOLVER_BLOCKS_H

#include "gen/storage/solution.h"

/* The slice, and the block of the stage's slice, that begin with a row. For distances both are the
 * whole table. */
Range next_slice(const Solution *solution, uint32_t first);
Range next_block(const Solution *solution, uint32_t first);

/* The rows of the largest. */
uint32_t largest_block(const Solution *solution);

/* Which rows of the stage's slice have news. The news itself is the ledgers' records of the last
 * round and of this one. */
typedef struct {
    const Solution *solution;
    atomic_bool *waiting; /* by row */
    /* The records of rounds before this one may be news even inside their own block: a search that
     * spanned the blocks made them, or a process that cut other blocks. */
    uint32_t unfollowed_end;
} News;

/* After a resumption every row has some. news_free is needed even on a fault. */
bool news_init(News *news, const Solution *solution, bool resumed, Fault *fault);
void news_free(News *news);

/* Tells the rows outside the planes' block from which `mover` can reach this one. */
void news_announce(News *news, Side mover, uint32_t row);

bool news_is_waiting(const News *news, Range rows);

/* Puts a block's rows that have news on the agenda. They have it until it is forgotten. */
void news_deliver(const News *news, Range block, Agenda *agenda);
void news_forget(News *news, Range block);

#endif
