/* Distances that are needed only during one build get no file. They are laid out as a file's
 * section all the same, so that one reader serves both, and its blocks are kept uncompressed in a
 * ledger. */
#ifndef GEN_OUTPUT_PLAIN_BLOCKS_H
#define GEN_OUTPUT_PLAIN_BLOCKS_H

#include "gen/storage/solution.h"
#include "probe/format.h"

/* Describes one side's DTM in `section`, and makes `blocks` a ledger of that archive, FOR_ANALYSIS,
 * with a row for each block. The caller frees the symbols and the ledger, even on a fault. */
bool write_plain_blocks(Solution *solution, Side side, Section *section, Ledger *blocks,
                        Archive *archive, Fault *fault);

#endif
