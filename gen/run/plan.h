/* Which files some materials lack, in what order they can be built, and what that will take. */
#ifndef GEN_RUN_PLAN_H
#define GEN_RUN_PLAN_H

#include "gen/build.h"
#include "gen/estimate.h"
#include "gen/run/unfinished.h"
#include "platform/openmp.h"

enum { DEFAULT_SAVE_SECONDS = 300 };
enum { MAX_NEEDS = MAX_CAPTURED_MATERIALS * (1 + MAX_CAPTURED_MATERIALS) };

typedef struct {
    Material material;
    unsigned kinds;         /* those that are missing */
    int threads;            /* the most that it has work and memory for */
    BuildEstimate estimate; /* with that many; its time is what is left */
    Unfinished unfinished;
    bool confined;          /* it could exceed the ceiling, so it runs alone and may spill */
    uint64_t scratch_bytes; /* on disk for a time: what it spills, and its saved progress */
    int need_count;
    size_t needs[MAX_NEEDS]; /* the planned tables whose new files it reads; some may repeat */
} PlannedTable;

typedef struct {
    RunSettings settings; /* with the defaults filled in; the folders are still the caller's */
    ScratchFolder scratch;
    PlannedTable *tables; /* each after those that it needs */
    size_t count;
    bool one_at_a_time; /* threads are bound, so tables side by side would share their cores */
    size_t complete;    /* tables that lack nothing, and so are not listed */
    /* Estimates: */
    uint64_t peak_memory; /* of the largest table */
    uint64_t file_bytes;
    uint64_t scratch_bytes; /* of the table that needs most */
    double cpu_seconds;
} Plan;

/* Plans `wanted`, either way round, and all tables below them. It changes nothing on disk. A file
 * that is there but cannot be trusted is a fault. plan_free is safe after a failure too. */
bool plan_make(Plan *plan, const Material *wanted, size_t wanted_count, const RunSettings *settings,
               Fault *fault);
void plan_free(Plan *plan);

/* Fails, with the figures, if the work cannot fit in memory or on disk. */
bool plan_fits(const Plan *plan, Fault *fault);

bool plan_table_spills(const Plan *plan, const PlannedTable *table);

/* What a table is expected to take of memory, spilling taken into account. */
uint64_t plan_table_memory(const Plan *plan, const PlannedTable *table);

static inline uint64_t mebibytes_up(uint64_t bytes) {
    return (bytes >> 20) + (bytes % (1 << 20) != 0);
}

enum { BYTES_TEXT_SIZE = 16 };

/* Writes "1.5 GiB", and returns `text`. */
char *bytes_text(uint64_t bytes, char text[BYTES_TEXT_SIZE]);

#endif
