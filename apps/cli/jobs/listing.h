/* A plan as a list of tables with their estimates. */
#ifndef APPS_CLI_JOBS_LISTING_H
#define APPS_CLI_JOBS_LISTING_H

#include "apps/common/command.h"
#include "apps/common/json.h"
#include "gen/run/plan.h"

/* Prints the list, and then reports it if the plan does not fit. */
ExitCode list_plan(const Invocation *call, const Plan *plan);

/* How far a table has come: for "in_progress", and for the end of its row. */
json_t *unfinished_json(Unfinished state);
void print_unfinished(Unfinished state);

#endif
