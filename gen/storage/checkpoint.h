/* A solution's progress, saved so that a killed build can go on. The ledgers' lists are in the
 * archive's store, which only grows. The progress file lists them, holds the planes, and is
 * replaced as a whole. Both are scratch, not tables: if either does not fit or is damaged, both are
 * dropped.
 */
#ifndef GEN_STORAGE_CHECKPOINT_H
#define GEN_STORAGE_CHECKPOINT_H

#include "gen/storage/solution.h"

typedef struct {
    char *path, *temporary_path, *store_path;
    const char *folder;
    bool with_dtm; /* whether the captures have their costs */
} Checkpoint;

/* Names the files <material>.<extension>, and that with .tmp and .data. checkpoint_free is needed
 * even on a fault. */
bool checkpoint_init(Checkpoint *checkpoint, const char *folder, const Material *material,
                     const char *extension, Fault *fault);

/* Removes the files, unless they hold progress and it is `wanted`. */
void checkpoint_free(Checkpoint *checkpoint, bool wanted);

/* The store for solution_new. */
static inline Store checkpoint_store(const Checkpoint *checkpoint) {
    return (Store){.path = checkpoint->store_path, .mode = FILE_REPLACE};
}

/* After solution_new: takes over whatever was saved for this material. */
bool checkpoint_restore(const Checkpoint *checkpoint, Solution *solution, Fault *fault);

/* Between iterations. */
bool checkpoint_save(const Checkpoint *checkpoint, Solution *solution, Fault *fault);

#endif
