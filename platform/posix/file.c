#define _GNU_SOURCE /* for O_TMPFILE, F_OFD_SETLK and sync_file_range */
#include "platform/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int open_nameless(const char *folder) {
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        return descriptor;
    char path[PATH_MAX]; /* NFS, for one, has no O_TMPFILE */
    snprintf(path, sizeof path, "%s/spill-XXXXXX", folder);
    if ((descriptor = mkostemp(path, O_CLOEXEC)) >= 0)
        unlink(path);
    return descriptor;
}

static bool is_another_users(const char *path) {
    int cause = errno;
    struct stat status;
    bool foreign =
        lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid != geteuid();
    errno = cause;
    return foreign;
}

static bool is_refusal(void) {
    return errno == EACCES || errno == EPERM;
}

static bool fail_to_read_foreign(const char *path, Fault *fault) {
    return FAIL(fault, FAULT_SYSTEM,
                "cannot read %s, which is another user's: its owner must make it readable "
                "(chmod a+r), and use a umask such as 022",
                path);
}

static bool fail_to_replace_foreign(const char *path, Fault *fault) {
    return FAIL(fault, FAULT_SYSTEM,
                "cannot replace %s, which is another user's: its owner must remove it, or the "
                "folder must be writable for you and have no sticky bit (chmod -t)",
                path);
}

/* Text for a closed standard stream would land in the file that had its number. */
static int above_standard_streams(int descriptor) {
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return higher;
}

static int open_descriptor(const char *path, FileMode mode) {
    /* Without O_NONBLOCK, a pipe under a table's name would hang us. */
    static const int FLAGS[] = {[FILE_READ] = O_RDONLY | O_NONBLOCK,
                                [FILE_UPDATE] = O_RDWR | O_CREAT | O_NOFOLLOW,
                                [FILE_REPLACE] = O_RDWR | O_CREAT | O_TRUNC,
                                [FILE_LOCK] = O_RDWR | O_CREAT | O_NOFOLLOW,
                                [FILE_NEW_LOCK] = O_RDWR | O_CREAT | O_EXCL};
    if (mode == FILE_SCRATCH)
        return open_nameless(path);
    int descriptor = open(path, FLAGS[mode] | O_CLOEXEC, 0666);
    /* Its holder may remove another user's lock between our two tries. */
    for (int tries = 0; mode == FILE_LOCK && descriptor < 0 && is_refusal() && tries < 100;
         tries++) {
        descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
        if (descriptor < 0)
            descriptor = open(path, FLAGS[mode] | O_CLOEXEC, 0666);
    }
    return descriptor;
}

static bool adopt_descriptor(File *file, int descriptor, const char *path, FileMode mode,
                             Fault *fault) {
    *file = (File){0};
    descriptor = above_standard_streams(descriptor);
    if (descriptor < 0 && mode == FILE_READ && (errno == ENOENT || errno == ENOTDIR))
        return FAIL(fault, FAULT_MISSING, "there is no file %s", path);
    if (descriptor < 0 && is_refusal() && is_another_users(path))
        return mode == FILE_READ || mode == FILE_LOCK ? fail_to_read_foreign(path, fault)
                                                      : fail_to_replace_foreign(path, fault);
    if (descriptor < 0)
        return FAIL_ERRNO(fault,
                          mode == FILE_READ      ? "cannot open %s: %s"
                          : mode == FILE_SCRATCH ? "cannot spill to %s: %s"
                                                 : "cannot create %s: %s",
                          path);
    *file = (File){strdup(path), descriptor};
    if (!file->path)
        close(descriptor);
    return file->path || FAIL_MEMORY(fault);
}

static bool open_anew(File *file, const char *path, FileMode mode, Fault *fault) {
    unlink(path);
    return adopt_descriptor(file, open_descriptor(path, mode), path, mode, fault);
}

static bool copy_contents(const File *from, const File *to, Fault *fault) {
    enum { PIECE = 1 << 20 };
    uint64_t size = 0;
    char *piece = malloc(PIECE);
    bool ok = piece ? file_size(from, &size, fault) : FAIL_MEMORY(fault);
    for (uint64_t done = 0; ok && done < size; done += PIECE) {
        size_t length = size - done < PIECE ? (size_t)(size - done) : PIECE;
        ok = file_read(from, done, piece, length, fault) &&
             file_write(to, done, piece, length, fault);
    }
    free(piece);
    return ok && file_sync(to, fault);
}

/* By way of <path>.tmp, so that a stop at any moment loses nothing. */
static bool replace_by_own_copy(const char *path, Fault *fault) {
    char temporary[PATH_MAX + 8];
    snprintf(temporary, sizeof temporary, "%s.tmp", path);
    File from;
    File to = {0};
    bool ok = adopt_descriptor(&from, open_descriptor(path, FILE_READ), path, FILE_READ, fault) &&
              open_anew(&to, temporary, FILE_REPLACE, fault) && copy_contents(&from, &to, fault) &&
              file_rename(temporary, path, fault);
    if (!ok && to.path)
        unlink(temporary);
    file_close(&from);
    file_close(&to);
    return ok;
}

bool file_open(File *file, const char *path, FileMode mode, Fault *fault) {
    *file = (File){0};
    int descriptor = open_descriptor(path, mode);
    if (descriptor < 0 && is_refusal() && is_another_users(path)) {
        if (mode == FILE_REPLACE)
            return open_anew(file, path, mode, fault);
        if (mode == FILE_UPDATE)
            return replace_by_own_copy(path, fault) &&
                   adopt_descriptor(file, open_descriptor(path, mode), path, mode, fault);
    }
    return adopt_descriptor(file, descriptor, path, mode, fault);
}

int file_open_limit(void) {
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < INT_MAX;
    return limited ? (int)limit.rlim_cur : INT_MAX;
}

void file_close(File *file) {
    if (file->path)
        close((int)file->handle);
    free(file->path);
    *file = (File){0};
}

bool file_size(const File *file, uint64_t *size, Fault *fault) {
    struct stat status;
    if (fstat((int)file->handle, &status) != 0)
        return FAIL_ERRNO(fault, "cannot read %s: %s", file->path);
    *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode) ||
           FAIL(fault, FAULT_DAMAGED, "cannot use %s: it is not a file", file->path);
}

bool file_resize(const File *file, uint64_t size, Fault *fault) {
    return ftruncate((int)file->handle, (off_t)size) == 0 ||
           FAIL_ERRNO(fault, "cannot write %s: %s", file->path);
}

bool file_read(const File *file, uint64_t offset, void *bytes, size_t size, Fault *fault) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread((int)file->handle, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return FAIL(fault, FAULT_DAMAGED, "cannot use %s: it is cut short", file->path);
        if (count < 0 && errno != EINTR)
            return FAIL_ERRNO(fault, "cannot read %s: %s", file->path);
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool file_write(const File *file, uint64_t offset, const void *bytes, size_t size, Fault *fault) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite((int)file->handle, (const char *)bytes + done, size - done,
                               (off_t)(offset + done));
        if (count < 0 && errno != EINTR)
            return FAIL_ERRNO(fault, "cannot write %s: %s", file->path);
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void file_start_sync(const File *file) {
    sync_file_range((int)file->handle, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool file_sync(const File *file, Fault *fault) {
    return fsync((int)file->handle) == 0 || FAIL_ERRNO(fault, "cannot write %s: %s", file->path);
}

bool file_lost_its_name(const File *file) {
    struct stat held;
    struct stat named;
    if (fstat((int)file->handle, &held) != 0 || stat(file->path, &named) != 0)
        return errno == ENOENT || errno == ESTALE;
    return held.st_ino != named.st_ino || held.st_dev != named.st_dev;
}

/* Cluster file systems honour a record lock between machines, while flock is often local to one.
 * This kind also keeps apart two runs in one process. Another user's file allows only a shared
 * lock. That is as good if no one else has one, since whoever comes later will see it. */
LockAttempt file_try_lock(const File *file, Fault *fault) {
    int descriptor = (int)file->handle;
    bool shared = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
    struct flock ours = {.l_type = shared ? F_RDLCK : F_WRLCK, .l_whence = SEEK_SET};
    struct flock others = {.l_type = shared ? F_WRLCK : F_UNLCK, .l_whence = SEEK_SET};
    /* The last holder may have removed the file since we opened it, and then it guards nothing. */
    if (fcntl(descriptor, F_OFD_SETLK, &ours) == 0 &&
        (!shared || fcntl(descriptor, F_OFD_GETLK, &others) == 0))
        return others.l_type == F_UNLCK && !file_lost_its_name(file) ? LOCK_TAKEN : LOCK_BUSY;
    if (errno == ENOSYS || errno == ENOLCK || errno == EOPNOTSUPP || errno == EINVAL)
        return LOCK_TAKEN;
    if (errno == EAGAIN || errno == EACCES || errno == ESTALE)
        return LOCK_BUSY;
    fault_record_errno(fault, "the file system cannot lock %s: %s", file->path);
    return LOCK_FAILED;
}

bool file_is_locked(const File *file) {
    struct flock others = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl((int)file->handle, F_OFD_GETLK, &others) == 0 && others.l_type != F_UNLCK;
}

/* NFS sends what was written before it sets the date. */
void file_touch(const File *file) {
    futimens((int)file->handle, NULL);
}

double file_seconds_unchanged(const File *file) {
    struct stat status;
    return fstat((int)file->handle, &status) == 0 ? difftime(time(NULL), status.st_mtime) : 0;
}

void *file_map(const File *file, size_t size, Fault *fault) {
    void *bytes = MAP_FAILED;
    /* With the blocks reserved, a full disk is an error now and not a SIGBUS later. */
    if ((errno = posix_fallocate((int)file->handle, 0, (off_t)size)) == 0)
        bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, (int)file->handle, 0);
    if (bytes == MAP_FAILED)
        fault_record_errno(fault, "cannot spill to %s: %s", file->path);
    return bytes == MAP_FAILED ? NULL : bytes;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_absent(const char *path) {
    return access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

bool file_rename(const char *from, const char *to, Fault *fault) {
    if (rename(from, to) == 0)
        return true;
    if (is_refusal() && (is_another_users(from) || is_another_users(to)))
        return fail_to_replace_foreign(is_another_users(from) ? from : to, fault);
    return FAIL_ERRNO(fault, "cannot create %s: %s", to);
}

void file_remove(const char *path) {
    unlink(path);
}

static bool make_one_folder(const char *path, Fault *fault) {
    if (mkdir(path, 0777) == 0)
        return true;
    int cause = errno;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    errno = cause;
    return FAIL_ERRNO(fault, "cannot make the folder %s: %s", path);
}

bool folder_make(const char *folder, Fault *fault) {
    char *path = strdup(folder);
    if (!path)
        return FAIL_MEMORY(fault);
    bool ok = true;
    for (char *slash = path; ok && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = make_one_folder(path, fault);
        *slash = '/';
    }
    free(path);
    return ok && make_one_folder(folder, fault);
}

bool folder_sync(const char *folder, Fault *fault) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some file systems cannot sync a folder, and say so with EINVAL. */
    bool ok = (descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL)) ||
              FAIL_ERRNO(fault, "cannot sync %s: %s", folder);
    if (descriptor >= 0)
        close(descriptor);
    return ok;
}

bool folder_list(const char *folder, NameVisitor *visit, void *context, Fault *fault) {
    DIR *entries = opendir(folder);
    if (!entries)
        return errno == ENOENT || FAIL_ERRNO(fault, "cannot read the folder %s: %s", folder);
    bool ok = true;
    for (const struct dirent *entry; ok && (errno = 0, entry = readdir(entries));)
        ok = visit(context, entry->d_name, fault);
    ok = ok && (errno == 0 || FAIL_ERRNO(fault, "cannot read the folder %s: %s", folder));
    closedir(entries);
    return ok;
}
