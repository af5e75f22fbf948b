/* Each round adds a record to the rows that gain in it. In a hard ending each of those is about as
 * large as all together would be, and every waking of the row reads them all. So once they are news
 * no more, a block's records are merged. */
#ifndef GEN_SOLVER_MERGING_H
#define GEN_SOLVER_MERGING_H

#include "gen/solver/pass.h"

/* At the start of a visit. It does nothing unless that pays. */
void merge_old_records(Pass *pass);

#endif
