/* The arguments that gen and plan have in common. */
#ifndef APPS_CLI_JOBS_REQUEST_H
#define APPS_CLI_JOBS_REQUEST_H

#include "apps/common/command.h"
#include "gen/run/plan.h"
#include "probe/tables.h"

/* Entries for their option lists. Each words "threads" and "memory" in its own way. */
#define OPTION_SET                                                                                 \
    { "set", 0, "NAME", "add a named set: starter, classic or landmarks" }
#define OPTION_ATTACKERS                                                                           \
    { "attackers", 0, "N", "add every material with at most N attackers in all" }
#define OPTION_MAX_POSITIONS                                                                       \
    {                                                                                              \
        "max-positions", 0, "N",                                                                   \
            "leave out of those the tables of more positions a side, such as 1e9"                  \
    }
#define OPTION_SCRATCH                                                                             \
    { "scratch", 0, "DIR", "where temporary data goes (default: the first table folder)" }
#define OPTION_METRICS                                                                             \
    { "metrics", 0, "LIST", "the kinds of file, among wdl,dtm,dtc (default: all; wdl is implied)" }
#define OPTION_SKIP_DISK_CHECK                                                                     \
    { "skip-disk-check", 0, NULL, "go ahead even if the files may not fit on the disk" }

/* Only a plan that is to run here is held to this machine in spite of --memory and -j. */
typedef enum { PLAN_TO_RUN, PLAN_TO_SHOW, PLAN_FOR_JOBS } PlanPurpose;

/* Plans the materials and sets that were named, and reports any fault. plan_free is due either
 * way. */
ExitCode request_plan(const Invocation *call, PlanPurpose purpose, Plan *plan);

/* Reports a fault of planning or building, with what to do about a damaged table. */
ExitCode report_work_fault(const Invocation *call, const Fault *fault);

typedef struct {
    Material *materials;
    size_t count;
} Wanted;

/* A MaterialVisitor, whose context is a Wanted. */
bool request_add_material(void *context, const Material *material, Fault *fault);

/* Whether any option asks for a set of tables. */
bool request_has_set(const Invocation *call);

/* Adds the operands, the members of each --set and the top tables of --attackers, but for those
 * that need no table. The caller frees the materials, after a failure too. */
bool request_materials(const Invocation *call, Wanted *wanted, Fault *fault);

bool request_names_tables(const Invocation *call);

/* For a command that works on finished tables: those named, or else all that are `present`. A set,
 * or --sub-tables, brings in those below. Sub-tables come first, so that the first fault shown is
 * the cause of the others. The caller frees the materials, after a failure too. */
bool request_tables(const Invocation *call, const Tables *present, Wanted *chosen, Fault *fault);

/* These leave the result as it is if the option was not given. */
bool option_memory(const Invocation *call, uint64_t *memory, Fault *fault);
bool option_seconds(const Invocation *call, const char *name, double *seconds, Fault *fault);

#endif
