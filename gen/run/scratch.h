/* The folder for temporary data. Runs that write their tables to different folders may share it. */
#ifndef GEN_RUN_SCRATCH_H
#define GEN_RUN_SCRATCH_H

#include "gen/run/folder.h"
#include "gen/run/inventory.h"

enum { SCRATCH_EXTENSION_SIZE = 32 };

typedef struct {
    const char *path;
    const char *tables; /* the folder that the run writes to */
    bool apart;         /* the two differ, so the extensions start with a hash of `tables` */
    char progress_extension[SCRATCH_EXTENSION_SIZE], lock_extension[SCRATCH_EXTENSION_SIZE];
} ScratchFolder;

/* The extensions are final only once both folders exist. */
bool scratch_folder_of(const RunSettings *settings, ScratchFolder *scratch, Fault *fault);

/* The size of a table's saved progress; 0 if it has none. */
uint64_t scratch_saved_bytes(const ScratchFolder *scratch, const Material *material);

/* The right to build a table. One path can name different folders on two machines, or in two
 * containers, so a scratch folder that is apart has a lock of its own. */
typedef struct {
    File in_tables, in_scratch;
} BuildLock;

LockAttempt build_lock_try(BuildLock *lock, const ScratchFolder *scratch, const Material *material,
                           LapseSeconds lapse, Fault *fault);
void build_lock_renew(const BuildLock *lock, LockNews news);
void build_lock_release(BuildLock *lock);

/* Like folder_tidy, for a scratch folder that is apart. It leaves other table folders' files. */
void scratch_tidy(const ScratchFolder *scratch);

#endif
