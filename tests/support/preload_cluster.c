/* For LD_PRELOAD: makes the process a node of a cluster.
 *
 *     XQTB_HOST               the node's name
 *     XQTB_LOCKS              "local" if no other node's locks can be seen, "none" if there are
 * none XQTB_HALT_AFTER_SAVES   stops the process, as SIGSTOP does, once it has saved so often */
#define _GNU_SOURCE /* for RTLD_NEXT and F_OFD_SETLK */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

int gethostname(char *name, size_t size) {
    const char *host = getenv("XQTB_HOST");
    return host ? snprintf(name, size, "%s", host) < 0 : REAL(gethostname)(name, size);
}

int fcntl64(int descriptor, int command, ...) {
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    const char *locks = getenv("XQTB_LOCKS");
    if (!locks || (command != F_OFD_SETLK && command != F_OFD_GETLK))
        return REAL(fcntl64)(descriptor, command, argument);
    if (strcmp(locks, "none") == 0) {
        errno = ENOSYS;
        return -1;
    }
    if (command == F_OFD_GETLK)
        ((struct flock *)argument)->l_type = F_UNLCK;
    return 0;
}

int rename(const char *from, const char *to) {
    static long saves;
    int result = REAL(rename)(from, to);
    const char *last = getenv("XQTB_HALT_AFTER_SAVES");
    if (last && strstr(to, ".progress") && ++saves == strtol(last, NULL, 10))
        raise(SIGSTOP);
    return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
