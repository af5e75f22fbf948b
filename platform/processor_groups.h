/* Windows divides a machine's processors into groups of 64 at most, and keeps a thread within one.
 * Unless threads are placed, all of a process's start in the same group. */
#ifndef PLATFORM_PROCESSOR_GROUPS_H
#define PLATFORM_PROCESSOR_GROUPS_H

#include <stdint.h>

enum { MOST_PROCESSOR_GROUPS = 64 };

typedef struct {
    int count;
    uint64_t processors[MOST_PROCESSOR_GROUPS];
    uint64_t threads[MOST_PROCESSOR_GROUPS]; /* placed there so far */
} ProcessorGroups;

/* Chooses the group for one more thread: the one that then has fewest for each processor. So any
 * run of threads is spread over the groups by their sizes, whichever earlier ones have ended. */
static inline int processor_groups_choose(ProcessorGroups *groups) {
    int best = 0;
    for (int group = 1; group < groups->count; group++)
        if ((groups->threads[group] + 1) * groups->processors[best] <
            (groups->threads[best] + 1) * groups->processors[group])
            best = group;
    groups->threads[best]++;
    return best;
}

#endif
