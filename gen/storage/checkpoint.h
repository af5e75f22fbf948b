/* A solution's progress, saved so that a killed build can go on. The ledgers' lists are in the
 * archive's store. The progress file lists them, holds the planes of any
 * distances, and is replaced as a whole. If either fails a checksum, or they are another release's,
 * both are dropped. Any other failure to read them may pass, so it is a fault, and they are kept.
 */
#ifndef GEN_STORAGE_CHECKPOINT_H
#define GEN_STORAGE_CHECKPOINT_H

#include "gen/storage/solution.h"

/* How far a saved build had come. */
typedef struct {
    uint32_t kinds; /* that it was to write; 0 if nothing is saved */
    uint32_t phase;
    uint32_t results_known, has_costs, tiers_are_merged, unused;
    double share_of_phase;
} Milestone;

typedef struct {
    char *path, *temporary_path, *store_path;
    const char *folder;
    Milestone saved; /* these two describe the files, once they are restored or saved */
    uint64_t progress_bytes;
} Checkpoint;

/* Names the files <material>.<extension>, and that with .tmp and .data. checkpoint_free is needed
 * even on a fault. */
bool checkpoint_init(Checkpoint *checkpoint, const char *folder, const Material *material,
                     const char *extension, Fault *fault);

void checkpoint_free(Checkpoint *checkpoint);

/* Removes the files, unless they hold progress and it is `wanted`. */
void checkpoint_tidy(const Checkpoint *checkpoint, bool wanted);

/* The store for solution_new. */
static inline Store checkpoint_store(const Checkpoint *checkpoint) {
    return (Store){.path = checkpoint->store_path, .mode = FILE_REPLACE};
}

/* Reads only the milestone. Progress that is plainly of no use has none. */
bool checkpoint_peek(const Checkpoint *checkpoint, const Grid *planned, Milestone *milestone,
                     Fault *fault);

/* After solution_new: takes over whatever was saved for this material. If that had to be dropped,
 * `*setback` says why. Otherwise it is left as it is. */
bool checkpoint_restore(Checkpoint *checkpoint, Solution *solution, Message *setback, Fault *fault);

/* Between iterations. The last two describe the build, for the milestone. */
bool checkpoint_save(Checkpoint *checkpoint, Solution *solution, unsigned kinds,
                     double share_of_phase, Fault *fault);

#endif
