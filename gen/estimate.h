/* What building a table will take, judged from its material alone. */
#ifndef GEN_ESTIMATE_H
#define GEN_ESTIMATE_H

#include "gen/grid/grid.h"
#include "probe/value.h"

/* With one side armed, the first distances give the results at no cost. */
static inline bool solves_results_apart(const Material *material, unsigned kinds) {
    return material_armed_sides(material) == SIDES || kinds == 1U << TABLE_WDL;
}

/* The words that a block of results should have, and that it may have. In this and the rest,
 * `ceiling` is on memory, and 0 for none. */
typedef struct {
    double wanted, most;
} BlockWords;

BlockWords estimate_blocks(const Grid *planned, int threads, uint64_t ceiling);

MemoryNeeds estimate_memory(const Grid *planned, unsigned kinds, int threads, uint64_t ceiling);

/* The bytes of the ledgers, in memory. */
double estimate_ledgers(const Grid *planned, unsigned kinds);

/* A file's bytes for each position are a product of weights, each to the power of one of these
 * traits. bench/fit_sizes.py fits the weights. */
enum { SIZE_TRAITS = 13 };
void list_size_traits(const Material *material, double traits[SIZE_TRAITS]);

/* The parts of a build, as shares of its time. Those that it leaves out have none. */
typedef struct {
    double captures, solving[TABLE_KINDS], writing[TABLE_KINDS];
} BuildShares;

BuildShares estimate_shares(const Grid *planned, unsigned kinds);

typedef struct {
    uint64_t positions;      /* numbers for one side to move, after the mirror */
    uint64_t memory;         /* peak resident bytes of a process that builds it with no limit */
    uint64_t most_memory;    /* what it would not exceed even if its values were most varied */
    uint64_t least_memory;   /* the lowest limit that it can be built under */
    uint64_t file_bytes;     /* rough */
    uint64_t scratch_bytes;  /* on disk at the peak, for what does not fit under the ceiling */
    uint64_t progress_bytes; /* on disk besides, if it lasts long enough to save its progress */
    double cpu_seconds;      /* rough */
} BuildEstimate;

/* Fails, with a FAULT_MEMORY, if the material is beyond any machine. */
bool build_estimate(const Material *material, unsigned kinds, int threads, uint64_t ceiling,
                    BuildEstimate *estimate, Fault *fault);

#endif
