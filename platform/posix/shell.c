#include "platform/shell.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>

extern char **environ;

void print_shell_path(FILE *out, const char *path) {
    print_shell_word(out, path);
}

/* In a process group of its own, so that Ctrl-C here does not end the browser. */
bool open_in_browser(const char *url, Fault *fault) {
    char *command[] = {"xdg-open", (char *)url, NULL};
    posix_spawnattr_t attributes;
    sigset_t blocked;
    sigemptyset(&blocked);
    int error = posix_spawnattr_init(&attributes);
    if (!error) {
        posix_spawnattr_setsigmask(&attributes, &blocked);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
        error = posix_spawnp(&(pid_t){0}, command[0], NULL, &attributes, command, environ);
        posix_spawnattr_destroy(&attributes);
    }
    errno = error;
    return !error || FAIL_ERRNO(fault, "cannot start %s: %s", command[0]);
}
