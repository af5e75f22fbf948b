/* Writes the solver's present solution as a table file. */
#ifndef GEN_OUTPUT_WRITER_H
#define GEN_OUTPUT_WRITER_H

#include "gen/output/blocks.h"

/* Fills and finishes an open file, which is left to publish. A distance file leaves the wins out
 * unless the solver keeps them. */
bool write_table(Solution *solution, const WriteJob *job, Fault *fault);

#endif
