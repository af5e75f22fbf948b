#include "gen/run/scratch.h"

#include "platform/paths.h"
#include "probe/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A hash of the wrong name would hide the saved progress. A folder that is absent has none. */
static bool hash_folder(const char *folder, uint64_t *hash, Fault *fault) {
    char *resolved = path_resolved(folder);
    Fault cause;
    if (!resolved)
        fault_record_errno(&cause, "cannot find the full name of %s: %s", folder);
    if (!resolved && !file_is_absent(folder)) {
        if (fault)
            *fault = cause;
        return false;
    }
    const char *name = resolved ? resolved : folder;
    *hash = XXH64(name, strlen(name), 0);
    free(resolved);
    return true;
}

bool scratch_folder_of(const RunSettings *settings, ScratchFolder *scratch, Fault *fault) {
    *scratch = (ScratchFolder){.path = settings->scratch ? settings->scratch : settings->folders[0],
                               .tables = settings->folders[0],
                               .progress_extension = "progress"};
    uint64_t owner = 0;
    uint64_t own = 0;
    if (settings->scratch &&
        !(hash_folder(scratch->tables, &owner, fault) && hash_folder(scratch->path, &own, fault)))
        return false;
    scratch->apart = owner != own;
    if (scratch->apart) {
        snprintf(scratch->progress_extension, SCRATCH_EXTENSION_SIZE, "%016" PRIx64 ".progress",
                 owner);
        snprintf(scratch->lock_extension, SCRATCH_EXTENSION_SIZE, "%016" PRIx64 ".lock", owner);
    }
    return true;
}

uint64_t scratch_saved_bytes(const ScratchFolder *scratch, const Material *material) {
    char data[SCRATCH_EXTENSION_SIZE + sizeof ".data"];
    snprintf(data, sizeof data, "%s.data", scratch->progress_extension);
    return folder_file_bytes(scratch->path, material, scratch->progress_extension) +
           folder_file_bytes(scratch->path, material, data);
}

LockAttempt build_lock_try(BuildLock *lock, const ScratchFolder *scratch, const Material *material,
                           LapseSeconds lapse, Fault *fault) {
    *lock = (BuildLock){0};
    LockAttempt attempt =
        named_lock_try(&lock->in_tables, scratch->tables, material, "lock", lapse, fault);
    if (attempt != LOCK_TAKEN || !scratch->apart)
        return attempt;
    attempt = named_lock_try(&lock->in_scratch, scratch->path, material, scratch->lock_extension,
                             lapse, fault);
    if (attempt != LOCK_TAKEN)
        table_lock_release(&lock->in_tables);
    return attempt;
}

void build_lock_renew(const BuildLock *lock, LockNews news) {
    if (lock->in_scratch.path)
        table_lock_renew(&lock->in_scratch, news);
    table_lock_renew(&lock->in_tables, news);
}

void build_lock_release(BuildLock *lock) {
    if (lock->in_scratch.path)
        table_lock_release(&lock->in_scratch);
    table_lock_release(&lock->in_tables);
}

static bool is_useless(const ScratchFolder *scratch, const Material *material,
                       const char *extension) {
    return progress_is_useless(scratch->path, scratch->tables, material,
                               scratch->progress_extension, extension);
}

static bool remove_if_stale(void *context, const char *name, Fault *fault) {
    (void)fault;
    const ScratchFolder *scratch = context;
    Material material;
    const char *extension = table_name_read(name, &material);
    if (!extension)
        return true;
    BuildLock lock;
    if ((strcmp(extension, scratch->lock_extension) == 0 ||
         is_useless(scratch, &material, extension)) &&
        build_lock_try(&lock, scratch, &material, LAPSE_TO_TIDY, NULL) == LOCK_TAKEN) {
        if (is_useless(scratch, &material, extension))
            folder_remove_file(scratch->path, &material, extension);
        build_lock_release(&lock);
    }
    return true;
}

void scratch_tidy(const ScratchFolder *scratch) {
    if (scratch->apart)
        folder_list(scratch->path, remove_if_stale, (void *)scratch, NULL);
}
