/* What saved progress is worth to a build, which may want other kinds of file than the one that
 * saved it. Results serve every kind, unless they have merged the tiers that DTC tells apart.
 * Captures do too, unless they lack the costs that DTM needs. The distances of an unfinished phase
 * serve their own kind, and with one side armed the results.
 */
#ifndef GEN_RESUMING_H
#define GEN_RESUMING_H

#include "gen/storage/checkpoint.h"
#include "probe/value.h"

/* The share of a build that is over when it has only the disk to wait for. */
static const double SHARE_BEFORE_SYNC = 0.99;

/* Of the solution's present phase, 0 to 1. */
double share_of_phase(const Solution *solution);

/* The kind of file that a phase of distances is for. TABLE_WDL for the others. */
TableKind kind_of_phase(Phase phase);

/* The share of a build of `kinds` that is done, if it has the files of `written` and goes on from
 * this milestone. */
double share_at_milestone(const Grid *planned, unsigned kinds, unsigned written,
                          const Milestone *milestone);

#endif
