#include "gen/run/lock.h"

#include "platform/clock.h"
#include "platform/identity.h"
#include "platform/thread.h"
#include "probe/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A claim is a line of numbers, each of one width, so that a renewal covers the last. It starts
 * after the first byte, which Windows bars others from reading while it is locked. */
enum { CLAIM_MACHINE, CLAIM_NUMBER, CLAIM_START, CLAIM_KINDS, CLAIM_MILLIONTHS, CLAIM_FIELDS };
enum { CLAIM_OFFSET = 1, FIELD_BYTES = 17, CLAIM_BYTES = CLAIM_FIELDS * FIELD_BYTES };

/* Time for whoever has just made a lock's file to write its claim. */
static const double CLAIMING_SECONDS = 0.02;

typedef enum { CLAIM_ABSENT, CLAIM_LAPSED, CLAIM_LIVE, CLAIM_UNREAD } ClaimState;

/* A failure is left for the table's own files to report, so that a full disk can be tidied. */
void table_lock_renew(const File *lock, LockNews news) {
    ProcessIdentity own = identity_of_this_process();
    uint64_t fields[CLAIM_FIELDS] = {own.machine, own.number, own.start, news.kinds,
                                     (uint64_t)(news.share * 1e6)};
    char text[CLAIM_OFFSET + CLAIM_BYTES + 1] = "\n";
    for (size_t i = 0; i < CLAIM_FIELDS; i++)
        snprintf(text + CLAIM_OFFSET + i * FIELD_BYTES, FIELD_BYTES + 1, "%016" PRIx64 "%c",
                 fields[i], i + 1 < CLAIM_FIELDS ? ' ' : '\n');
    if (file_write(lock, 0, text, CLAIM_OFFSET + CLAIM_BYTES, NULL))
        file_touch(lock);
}

static bool claimant_is_at_work(const File *lock, ProcessIdentity claimant, LapseSeconds lapse) {
    ProcessIdentity own = identity_of_this_process();
    bool is_here = own.machine != 0 && own.machine == claimant.machine;
    ProcessState state = is_here ? identity_look_up(claimant) : PROCESS_OUT_OF_SIGHT;
    if (state == PROCESS_OUT_OF_SIGHT)
        return file_seconds_unchanged(lock) < (double)lapse;
    /* A claim of our own, whose lock is free, is one that could not be removed. */
    return state == PROCESS_ALIVE && claimant.number != own.number;
}

static ClaimState read_claim(const File *lock, LapseSeconds lapse, LockNews *news, Fault *fault) {
    char text[CLAIM_BYTES + 1] = "";
    uint64_t size = 0;
    if (!file_size(lock, &size, fault))
        return CLAIM_UNREAD;
    if (size < CLAIM_OFFSET + CLAIM_BYTES)
        return CLAIM_ABSENT;
    if (!file_read(lock, CLAIM_OFFSET, text, CLAIM_BYTES, fault))
        return CLAIM_UNREAD;
    uint64_t fields[CLAIM_FIELDS];
    for (size_t i = 0; i < CLAIM_FIELDS; i++)
        fields[i] = strtoull(text + i * FIELD_BYTES, NULL, 16);
    *news = (LockNews){(unsigned)fields[CLAIM_KINDS], (double)fields[CLAIM_MILLIONTHS] / 1e6};
    ProcessIdentity claimant = {fields[CLAIM_MACHINE], fields[CLAIM_NUMBER], fields[CLAIM_START]};
    return claimant_is_at_work(lock, claimant, lapse) ? CLAIM_LIVE : CLAIM_LAPSED;
}

static void pause_for(double seconds) {
    Monitor nobody;
    monitor_init(&nobody);
    monitor_lock(&nobody);
    for (double end = clock_seconds() + seconds; monitor_wait(&nobody, end);) {
    }
    monitor_unlock(&nobody);
    monitor_free(&nobody);
}

/* For a file that we have just made. */
static LockAttempt claim_new_file(const File *lock, Fault *fault) {
    LockAttempt attempt = file_try_lock(lock, fault);
    if (attempt != LOCK_TAKEN)
        return attempt;
    table_lock_renew(lock, (LockNews){0});
    return file_lost_its_name(lock) ? LOCK_BUSY : LOCK_TAKEN;
}

/* For a file that was there. */
static LockAttempt take_over(File *lock, const char *path, LapseSeconds lapse, Fault *fault) {
    LockAttempt attempt = file_try_lock(lock, fault);
    if (attempt != LOCK_TAKEN)
        return attempt;
    LockNews news;
    ClaimState claim = read_claim(lock, lapse, &news, fault);
    if (claim == CLAIM_ABSENT) {
        pause_for(CLAIMING_SECONDS);
        claim = read_claim(lock, lapse, &news, fault);
    }
    if (claim == CLAIM_UNREAD)
        return LOCK_FAILED;
    if (claim == CLAIM_LIVE || file_lost_its_name(lock))
        return LOCK_BUSY;
    file_remove(path);
    if (!file_lost_its_name(lock)) { /* it is another user's, in a folder with a sticky bit */
        table_lock_renew(lock, (LockNews){0});
        return LOCK_TAKEN;
    }
    file_close(lock);
    return file_open(lock, path, FILE_NEW_LOCK, NULL) ? claim_new_file(lock, fault) : LOCK_BUSY;
}

LockAttempt named_lock_try(File *lock, const char *folder, const Material *material,
                           const char *extension, LapseSeconds lapse, Fault *fault) {
    *lock = (File){0};
    char *path = table_path(folder, material, extension);
    LockAttempt attempt = LOCK_FAILED;
    if (!path)
        (void)FAIL_MEMORY(fault);
    else if (file_open(lock, path, FILE_NEW_LOCK, NULL))
        attempt = claim_new_file(lock, fault);
    else if (file_open(lock, path, FILE_LOCK, fault))
        attempt = take_over(lock, path, lapse, fault);
    free(path);
    if (attempt != LOCK_TAKEN)
        file_close(lock);
    return attempt;
}

LockAttempt table_lock_try(File *lock, const char *folder, const Material *material, Fault *fault) {
    return named_lock_try(lock, folder, material, "lock", LAPSE_TO_WRITE, fault);
}

void table_lock_release(File *lock) {
    if (!file_lost_its_name(lock))
        file_remove(lock->path); /* while it is still ours */
    file_close(lock);
}

bool table_lock_is_held(const char *folder, const Material *material, LockNews *news) {
    char *path = table_path(folder, material, "lock");
    File lock = {0};
    LockNews found = {0};
    bool held =
        path && file_open(&lock, path, FILE_READ, NULL) &&
        (read_claim(&lock, LAPSE_TO_WRITE, &found, NULL) == CLAIM_LIVE || file_is_locked(&lock));
    *news = held ? found : (LockNews){0};
    file_close(&lock);
    free(path);
    return held;
}
