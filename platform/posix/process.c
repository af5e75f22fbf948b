#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { READ_END, WRITE_END };

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0)
        close(descriptor);
}

/* Sets errno if it fails. */
static bool spawn(pid_t *id, char *const *command, int input, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        error = posix_spawnattr_init(&attributes);
        if (!error) {
            posix_spawnattr_setsigdefault(&attributes, &ignored_here);
            posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
            error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
            if (!error)
                error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
            if (!error)
                error = posix_spawnp(id, command[0], &actions, &attributes, command, environ);
            posix_spawnattr_destroy(&attributes);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    errno = error;
    return !error;
}

bool child_start(Child *child, char *const *command, Fault *fault) {
    int to[2] = {-1, -1};
    int from[2] = {-1, -1};
    FILE *input = NULL;
    if (open_pipe(to) && open_pipe(from) && fcntl(to[WRITE_END], F_SETFL, O_NONBLOCK) == 0)
        input = fdopen(to[WRITE_END], "w");
    pid_t id = 0;
    bool started = input && spawn(&id, command, to[READ_END], from[WRITE_END]);
    if (started) {
        *child = (Child){id, input, from[READ_END]};
    } else {
        fault_record_errno(fault, "cannot start %s: %s", command[0]);
        close_if_open(from[READ_END]);
        if (input)
            fclose(input);
        else
            close_if_open(to[WRITE_END]);
    }
    close_if_open(to[READ_END]);
    close_if_open(from[WRITE_END]);
    return started;
}

void child_end(Child *child, int64_t milliseconds) {
    if (!child->input)
        return;
    fclose(child->input);
    child->input = NULL;
    pipe_drain(child->output, milliseconds);
    close((int)child->output);
    kill((pid_t)child->id, SIGKILL);
    while (waitpid((pid_t)child->id, NULL, 0) < 0 && errno == EINTR)
        continue;
}

size_t pipe_read(Pipe pipe, char *bytes, size_t size, bool *ended) {
    ssize_t count = read((int)pipe, bytes, size);
    *ended |= count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    return count > 0 ? (size_t)count : 0;
}

unsigned pipe_wait(Pipe first, Pipe second, int64_t milliseconds) {
    struct pollfd waits[] = {{.fd = (int)first, .events = POLLIN},
                             {.fd = (int)second, .events = POLLIN}};
    if (poll(waits, 2,
             milliseconds < 0         ? 0
             : milliseconds > INT_MAX ? INT_MAX
                                      : (int)milliseconds) <= 0)
        return 0;
    return (waits[0].revents ? 1 : 0) | (waits[1].revents ? 2 : 0);
}

void ignore_broken_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
}

void ignore_file_size_signal(void) {
    signal(SIGXFSZ, SIG_IGN);
}

static sigset_t stop_signals(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    return stops;
}

void hold_stop_requests(void) {
    sigset_t stops = stop_signals();
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
}

void await_stop_request(void) {
    sigset_t stops = stop_signals();
    sigwait(&stops, &(int){0});
}
