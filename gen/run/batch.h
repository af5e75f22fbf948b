/* A plan cut into jobs for a cluster: large tables alone, small ones together. */
#ifndef GEN_RUN_BATCH_H
#define GEN_RUN_BATCH_H

#include "gen/run/plan.h"

typedef struct {
    size_t first, count; /* its stretch of Batches.order */
    int threads;
    uint64_t ceiling; /* enough to run at full speed, or else the plan's */
    double cpu_seconds;
} Batch;

typedef struct {
    Batch *batches; /* each after those that it needs */
    size_t count;
    const PlannedTable **order; /* the plan's tables, batch by batch */
} Batches;

/* Tables share a batch while their CPU time stays within `batch_seconds`. batches_free is safe
 * after a failure too. */
bool batches_make(Batches *batches, const Plan *plan, double batch_seconds, Fault *fault);
void batches_free(Batches *batches);

/* The ceiling that gen can keep in a job of so much memory; and the least job for a ceiling. All
 * are whole mebibytes, which is what a job asks for. */
uint64_t batch_ceiling(uint64_t job_memory);
uint64_t batch_job_memory(uint64_t ceiling);

/* Whether a table of batch `later` reads one of batch `earlier`. */
bool batch_needs(const Batches *batches, const Plan *plan, size_t later, size_t earlier);

#endif
