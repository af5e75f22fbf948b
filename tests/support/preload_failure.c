/* For LD_PRELOAD: makes one call to the C library fail. XQTB_FAIL_CALLS names the family of calls,
 * and XQTB_FAIL_AT counts from 1; with a + after it, all later calls fail too. A line on standard
 * error says that the count was reached. Only the first XQTB_FAIL_REPEATS calls from one place are
 * counted. */
#define _GNU_SOURCE /* for RTLD_NEXT */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

#define FAILS(family, cause) fails(family, cause, __builtin_return_address(0))

/* The depth of the stack tells apart the callers of a wrapper. */
static bool is_repeat(const void *caller) {
    enum { PLACE_BITS = 16 };
    static atomic_long calls_from[1 << PLACE_BITS];
    const char *most = getenv("XQTB_FAIL_REPEATS");
    uint64_t place = (uint64_t)(uintptr_t)caller << 24 ^ (uintptr_t)__builtin_frame_address(0);
    return most &&
           ++calls_from[place * 0x9e3779b97f4a7c15U >> (64 - PLACE_BITS)] > strtol(most, NULL, 10);
}

static bool fails(const char *family, int cause, const void *caller) {
    static atomic_long calls;
    const char *chosen = getenv("XQTB_FAIL_CALLS");
    const char *count = getenv("XQTB_FAIL_AT");
    if (!chosen || !count || strcmp(chosen, family) != 0)
        return false;
    char *rest;
    long at = strtol(count, &rest, 10);
    bool has_begun = *rest == '+' && calls >= at;
    if (!has_begun && (is_repeat(caller) || ++calls != at))
        return false;
    if (!has_begun)
        fputs("(a call fails)\n", stderr);
    errno = cause;
    return true;
}

/* ---- Memory ---- */

void *malloc(size_t size) {
    return FAILS("allocation", ENOMEM) ? NULL : REAL(malloc)(size);
}

void *calloc(size_t count, size_t size) {
    return FAILS("allocation", ENOMEM) ? NULL : REAL(calloc)(count, size);
}

void *realloc(void *bytes, size_t size) {
    return FAILS("allocation", ENOMEM) ? NULL : REAL(realloc)(bytes, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return FAILS("allocation", ENOMEM) ? NULL : REAL(aligned_alloc)(alignment, size);
}

void *mmap64(void *address, size_t size, int rights, int flags, int descriptor, off64_t offset) {
    return FAILS("allocation", ENOMEM)
               ? MAP_FAILED
               : REAL(mmap64)(address, size, rights, flags, descriptor, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *context) {
    return FAILS("allocation", EAGAIN) ? EAGAIN
                                       : REAL(pthread_create)(thread, attributes, run, context);
}

/* ---- Files ---- */

int open64(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return FAILS("open", ENFILE) ? -1 : REAL(open64)(path, flags, mode);
}

int access(const char *path, int mode) {
    return FAILS("look", EIO) ? -1 : REAL(access)(path, mode);
}

int stat64(const char *path, struct stat64 *status) {
    return FAILS("look", EIO) ? -1 : REAL(stat64)(path, status);
}

int fstat64(int descriptor, struct stat64 *status) {
    return FAILS("look", EIO) ? -1 : REAL(fstat64)(descriptor, status);
}

char *realpath(const char *path, char *resolved) {
    return FAILS("look", EIO) ? NULL : REAL(realpath)(path, resolved);
}

ssize_t pread64(int descriptor, void *bytes, size_t size, off64_t offset) {
    return FAILS("read", EIO) ? -1 : REAL(pread64)(descriptor, bytes, size, offset);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset) {
    return FAILS("write", ENOSPC) ? -1 : REAL(pwrite64)(descriptor, bytes, size, offset);
}

int ftruncate64(int descriptor, off64_t size) {
    return FAILS("write", ENOSPC) ? -1 : REAL(ftruncate64)(descriptor, size);
}

int posix_fallocate64(int descriptor, off64_t offset, off64_t size) {
    return FAILS("write", ENOSPC) ? ENOSPC : REAL(posix_fallocate64)(descriptor, offset, size);
}

/* A sync that fails has lost data, and so shows up a program that goes on regardless. */
int fsync(int descriptor) {
    if (!FAILS("sync", EIO))
        return REAL(fsync)(descriptor);
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0)
        REAL(ftruncate64)(descriptor, status.st_size - 1);
    errno = EIO;
    return -1;
}

int rename(const char *from, const char *to) {
    return FAILS("rename", EIO) ? -1 : REAL(rename)(from, to);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
