/* What this process may use of the machine. */
#ifndef PLATFORM_MACHINE_H
#define PLATFORM_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int cores;
    uint64_t memory;  /* bytes not in use, counting the page cache as free */
    int most_threads; /* whose stacks have room beside that memory; 0 if there is no limit */
    uint64_t
        addresses; /* what ulimit -v leaves for memory and mapped files; 0 if there is no limit */
} Machine;

/* Heeds the affinity mask, the nodes whose memory the process may use, its limits on its size, and
 * those of its cgroups and of the ones above them. */
Machine machine_available(void);

static inline int machine_threads(Machine machine, int wanted) {
    return machine.most_threads > 0 && machine.most_threads < wanted ? machine.most_threads
                                                                     : wanted;
}

/* The kernel needs some of the memory on our behalf. */
static inline uint64_t usable_memory(Machine machine) {
    return machine.memory - machine.memory / 16;
}

/* Cuts `machine` down to what /proc and the cgroup files under the folder `root` allow. */
Machine machine_limited(Machine machine, const char *root);

/* The free bytes where `folder` is, or would be made; UINT64_MAX if the file system won't say. */
uint64_t machine_free_disk(const char *folder);

/* Whether the files of such a folder take memory and no disk, as on tmpfs. */
bool machine_keeps_in_memory(const char *folder);

#endif
