/* The right to write a table's files, in a folder that several machines may share.
 *
 * The system's lock on <material>.lock would do, if every file system passed it between machines.
 * Some keep it to one machine, some have none, and neither says so. So the holder also writes a
 * claim into the file, which names its process, and renews it as it works. The lock is free only if
 * the system says so and the claim has lapsed:
 *
 *     the claimant is on this machine    once that process has ended
 *     it is on another                   once the file has not changed for a time
 *
 * A lapsed file is removed and made anew. So a holder that had only stalled finds that its file has
 * lost its name (file_lost_its_name), and must then leave the table's files alone. */
#ifndef GEN_RUN_LOCK_H
#define GEN_RUN_LOCK_H

#include "index/material.h"
#include "platform/file.h"

/* How long another machine's claim holds without renewal. Whoever only tidies is in no hurry. */
typedef enum { LAPSE_TO_WRITE = 90, LAPSE_TO_TIDY = 24 * 60 * 60 } LapseSeconds;

/* Takes <material>.lock, unless another process has it. */
LockAttempt table_lock_try(File *lock, const char *folder, const Material *material, Fault *fault);

/* The same for <material>.<extension>. */
LockAttempt named_lock_try(File *lock, const char *folder, const Material *material,
                           const char *extension, LapseSeconds lapse, Fault *fault);

/* What a holder tells others of its work. It is all zeros unless it is building the table. */
typedef struct {
    unsigned kinds;
    double share;
} LockNews;

/* To be called about so often. */
enum { RENEWAL_SECONDS = 1 };
void table_lock_renew(const File *lock, LockNews news);

/* Releases a lock that was taken, and removes its file. */
void table_lock_release(File *lock);

/* Whether some process has <material>.lock, and if so its news. It changes nothing. */
bool table_lock_is_held(const char *folder, const Material *material, LockNews *news);

#endif
