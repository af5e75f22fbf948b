/* Builds the tables of a plan. */
#ifndef GEN_RUN_RUN_H
#define GEN_RUN_RUN_H

#include "gen/run/plan.h"

typedef enum {
    RUN_STARTED, /* once it has looked for saved progress */
    RUN_BUILT,
    RUN_WAITING,  /* another process is building the table */
    RUN_FOUND,    /* another process has built it */
    RUN_PROGRESS, /* a few times a second; the table is the largest under way, or NULL */
} RunEventKind;

typedef struct {
    RunEventKind kind;
    const PlannedTable *table;
    unsigned kinds; /* these seven describe the table's build, where there is one */
    int threads;
    const Resumption *resumption; /* NULL until it has started */
    double table_seconds;
    double table_share, table_seconds_left; /* like those of the run, below */
    double serial_seconds; /* once it is built: the time with only one thread at work */
    size_t tables_done;    /* the rest describe the whole run */
    double share;          /* 0 to 1 */
    double seconds;        /* since the start */
    double seconds_left;   /* negative until it can be told */
} RunEvent;

typedef struct {
    void (*notify)(void *context, const RunEvent *event); /* called on the thread of plan_run */
    void *context;
} RunObserver;

/* Clears what dead runs have left, refuses a plan that does not fit, and builds the rest. After a
 * fault it lets the tables under way finish. `observer` may be NULL. */
bool plan_run(const Plan *plan, const RunObserver *observer, Fault *fault);

#endif
