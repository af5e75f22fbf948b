/* Runs a plan and tells standard error how it goes: a line for each table, and a status line. */
#ifndef APPS_COMMON_PROGRESS_H
#define APPS_COMMON_PROGRESS_H

#include "gen/run/plan.h"

/* On a terminal it is rewritten in place a few times a second, and elsewhere logged now and then.
 * It starts zeroed. */
typedef struct {
    bool shown;
    double last_said;
} StatusLine;

void status_show(StatusLine *status, double seconds, const char *text);
void status_clear(StatusLine *status);

typedef struct {
    bool quiet;       /* nothing on standard error */
    bool json;        /* an object on standard output for each table that is built */
    bool json_shares; /* and a few a second for the share that is done, and one for a failure */
} ProgressStyle;

typedef struct {
    size_t built;
    uint64_t bytes;
    double seconds;
} RunTotals;

/* `totals` may be NULL. */
bool run_with_progress(const Plan *plan, ProgressStyle style, RunTotals *totals, Fault *fault);

#endif
