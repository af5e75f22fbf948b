#include "gen/run/batch.h"

#include "platform/amounts.h"

#include <math.h>
#include <stdlib.h>

/* A job that asks for many cores queues longer, which a short one cannot make up for. */
static const double LEAST_SECONDS_PER_CORE = 30;
static const uint64_t SPARE_MEMORY_PER_CORE = (uint64_t)64 << 20;

/* What a job has taken before gen measures what is left: Slurm's own step, a shell, and gen. */
static const uint64_t JOB_OVERHEAD = (uint64_t)8 << 20;

uint64_t batch_ceiling(uint64_t job_memory) {
    uint64_t whole = job_memory >> 20 << 20;
    uint64_t ceiling =
        usable_memory((Machine){.memory = whole - smaller(whole, JOB_OVERHEAD)}) >> 20 << 20;
    return larger(ceiling, 1); /* 0 would mean that there is none */
}

uint64_t batch_job_memory(uint64_t ceiling) {
    return (mebibytes_up(ceiling + (ceiling + 14) / 15) << 20) + JOB_OVERHEAD;
}

typedef struct {
    double weight; /* CPU seconds, raised to that of any table that it needs */
    size_t index;
} BatchRank;

static int compare_ranks(const void *left, const void *right) {
    const BatchRank *a = left;
    const BatchRank *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Tables of like size seldom need each other, so batches cut from this order can run at once. */
static bool order_by_size(const Plan *plan, const PlannedTable **order, Fault *fault) {
    BatchRank *ranks = calloc(plan->count + 1, sizeof *ranks);
    if (!ranks)
        return FAIL_MEMORY(fault);
    for (size_t i = 0; i < plan->count; i++) {
        const PlannedTable *table = &plan->tables[i];
        ranks[i] = (BatchRank){table->estimate.cpu_seconds, i};
        for (int j = 0; j < table->need_count; j++)
            ranks[i].weight = fmax(ranks[i].weight, ranks[table->needs[j]].weight);
    }
    qsort(ranks, plan->count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < plan->count; i++)
        order[i] = &plan->tables[ranks[i].index];
    free(ranks);
    return true;
}

static void add_table(Batch *batch, const Plan *plan, const PlannedTable *table) {
    batch->count++;
    batch->cpu_seconds += table->estimate.cpu_seconds;
    batch->threads =
        (int)fmin(ceil(batch->cpu_seconds / LEAST_SECONDS_PER_CORE), plan->settings.threads);
    /* Half as much again keeps the table below the share of the ceiling that would confine it. */
    uint64_t memory = table->estimate.memory / 2 * 3 + SPARE_MEMORY_PER_CORE * batch->threads;
    if (machine_keeps_in_memory(plan->scratch.path))
        memory += table->estimate.scratch_bytes + table->estimate.progress_bytes;
    if (memory > plan->settings.memory)
        memory = plan->settings.memory;
    batch->ceiling = larger(batch->ceiling, mebibytes_up(memory) << 20);
}

bool batches_make(Batches *batches, const Plan *plan, double batch_seconds, Fault *fault) {
    *batches = (Batches){.batches = calloc(plan->count + 1, sizeof(Batch)),
                         .order = calloc(plan->count + 1, sizeof(const PlannedTable *))};
    if (!batches->batches || !batches->order)
        return FAIL_MEMORY(fault);
    if (!order_by_size(plan, batches->order, fault))
        return false;
    Batch *batch = NULL;
    for (size_t i = 0; i < plan->count; i++) {
        const PlannedTable *table = batches->order[i];
        if (!batch || batch->cpu_seconds + table->estimate.cpu_seconds > batch_seconds) {
            batch = &batches->batches[batches->count++];
            batch->first = i;
        }
        add_table(batch, plan, table);
    }
    return true;
}

void batches_free(Batches *batches) {
    free(batches->batches);
    free(batches->order);
    *batches = (Batches){0};
}

static bool batch_has(const Batches *batches, const Batch *batch, const PlannedTable *table) {
    for (size_t i = 0; i < batch->count; i++)
        if (batches->order[batch->first + i] == table)
            return true;
    return false;
}

bool batch_needs(const Batches *batches, const Plan *plan, size_t later, size_t earlier) {
    const Batch *batch = &batches->batches[later];
    for (size_t i = 0; i < batch->count; i++) {
        const PlannedTable *table = batches->order[batch->first + i];
        for (int j = 0; j < table->need_count; j++)
            if (batch_has(batches, &batches->batches[earlier], &plan->tables[table->needs[j]]))
                return true;
    }
    return false;
}
