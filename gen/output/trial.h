/* Chooses a section's shape, and the rows of its blocks, by compressing samples of it. The samples
 * depend on the material alone, so the choice does not depend on the threads or the memory. */
#ifndef GEN_OUTPUT_TRIAL_H
#define GEN_OUTPUT_TRIAL_H

#include "gen/output/packing.h"

/* For a section that has its symbols and needs blocks. */
bool choose_shape(Solution *solution, const SideValues *values, TableKind kind, Effort effort,
                  Section *section, Fault *fault);

#endif
