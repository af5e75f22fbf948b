/* Files and folders. Paths are UTF-8, with '/' between their parts. */
#ifndef PLATFORM_FILE_H
#define PLATFORM_FILE_H

#include "platform/fault.h"

#include <stddef.h>
#include <stdint.h>

/* A zeroed file is closed. Threads may read and write an open one at once. */
typedef struct {
    char *path; /* NULL unless it is open */
    intptr_t handle;
} File;

typedef enum {
    FILE_READ,     /* FAULT_MISSING if it is not there */
    FILE_UPDATE,   /* made if it is not there */
    FILE_REPLACE,  /* likewise, and emptied */
    FILE_LOCK,     /* made if it is not there; another user's may be good only for reading */
    FILE_NEW_LOCK, /* the same, but a fault if it is there, on whichever machine it was made */
    FILE_SCRATCH,  /* a new one in the folder `path`, which ends with the process at the latest */
} FileMode;

/* To update or replace another user's file, it puts one of our own in its place, if the folder
 * allows that. So hold a lock that keeps others from writing it. The file never takes the place of
 * a closed standard stream. */
bool file_open(File *file, const char *path, FileMode mode, Fault *fault);
void file_close(File *file);

/* How many files the process may have open at once. */
int file_open_limit(void);

/* What is no regular file is a FAULT_DAMAGED. */
bool file_size(const File *file, uint64_t *size, Fault *fault);
bool file_resize(const File *file, uint64_t size, Fault *fault);

/* All of the bytes, or a fault: FAULT_DAMAGED if the file ends first. */
bool file_read(const File *file, uint64_t offset, void *bytes, size_t size, Fault *fault);
bool file_write(const File *file, uint64_t offset, const void *bytes, size_t size, Fault *fault);

/* Starts what is written on its way to the disk; and waits until it is there. */
void file_start_sync(const File *file);
bool file_sync(const File *file, Fault *fault);

/* Locks a FILE_LOCK, whoever owns it, until it is closed or the process ends. It never waits, and
 * two that try at the same instant may both find it busy. A file system may keep its locks to one
 * machine, and one that has no locks grants every try. */
typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockAttempt;
LockAttempt file_try_lock(const File *file, Fault *fault);

/* Whether anyone holds that lock on a file that is open for reading. */
bool file_is_locked(const File *file);

/* Whether the file is known to have been removed or replaced since it was opened. */
bool file_lost_its_name(const File *file);

/* Dates a lock's file to now, for all machines to see; and tells its age, or 0 if it cannot. */
void file_touch(const File *file);
double file_seconds_unchanged(const File *file);

/* Maps a FILE_SCRATCH. The mapping outlives its closing, until memory_unmap. NULL on a fault.
 * Use it alone from then on: Windows need not keep it in step with file_read and file_write. */
void *file_map(const File *file, size_t size, Fault *fault);

/* Both are false where the system cannot tell, so ask the one that makes it safe to act. */
bool file_exists(const char *path);
bool file_is_absent(const char *path);

bool file_rename(const char *from, const char *to, Fault *fault);
void file_remove(const char *path);

/* Makes the folder and those above it, unless they exist. */
bool folder_make(const char *folder, Fault *fault);

/* Makes the renames in a folder last. */
bool folder_sync(const char *folder, Fault *fault);

/* Visits each name in a folder, until a visit fails. A folder that does not exist is empty. */
typedef bool NameVisitor(void *context, const char *name, Fault *fault);
bool folder_list(const char *folder, NameVisitor *visit, void *context, Fault *fault);

#endif
