#include "platform/identity.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool read_first_line(const char *path, char *line, int size) {
    FILE *file = fopen(path, "re");
    bool found = file && fgets(line, size, file);
    if (file)
        fclose(file);
    return found;
}

/* Numbers of processes hold for one boot, and within one namespace, such as a container's. */
static uint64_t this_machine(void) {
    struct {
        char host[256], boot[64], space[64];
    } names = {0};
    bool known =
        gethostname(names.host, sizeof names.host - 1) == 0 &&
        read_first_line("/proc/sys/kernel/random/boot_id", names.boot, sizeof names.boot) &&
        readlink("/proc/self/ns/pid", names.space, sizeof names.space) > 0;
    return known ? XXH64(&names, sizeof names, 0) : 0;
}

/* The fields are those of proc(5). The program's name, the second, may have spaces in it. */
static bool read_status(uint64_t number, char *state, uint64_t *start) {
    enum { STATE_FIELD = 3, START_FIELD = 22 };
    char path[64];
    char line[1024];
    snprintf(path, sizeof path, "/proc/%" PRIu64 "/stat", number);
    const char *space = read_first_line(path, line, sizeof line) ? strrchr(line, ')') : NULL;
    for (int field = STATE_FIELD; space && field <= START_FIELD; field++) {
        space = strchr(space + 1, ' ');
        if (space && field == STATE_FIELD)
            *state = space[1];
    }
    if (space)
        *start = strtoull(space, NULL, 10);
    return space != NULL;
}

ProcessIdentity identity_of_this_process(void) {
    ProcessIdentity own = {.number = (uint64_t)getpid()};
    char state;
    if (read_status(own.number, &state, &own.start))
        own.machine = this_machine();
    return own;
}

ProcessState identity_look_up(ProcessIdentity process) {
    char state = 0;
    uint64_t start = 0;
    if (read_status(process.number, &state, &start))
        return start == process.start && state != 'Z' ? PROCESS_ALIVE : PROCESS_ENDED;
    /* /proc may be mounted so as to hide other users' processes. */
    return kill((pid_t)process.number, 0) != 0 && errno == ESRCH ? PROCESS_ENDED
                                                                 : PROCESS_OUT_OF_SIGHT;
}
