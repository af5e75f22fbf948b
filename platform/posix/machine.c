#include "platform/machine.h"

#include "platform/thread.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <linux/magic.h>
#include <omp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>
#include <unistd.h>

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < (int)sizeof path ? fopen(path, "r") : NULL;
}

enum { LINE_SIZE = 1024 };

/* Finds the first line that starts with `key`, and returns the rest of it, or NULL. */
static char *read_keyed_line(const char *folder, const char *name, const char *key,
                             char line[LINE_SIZE]) {
    FILE *file = open_in(folder, name);
    if (!file)
        return NULL;
    bool found = false;
    while (!found && fgets(line, LINE_SIZE, file))
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    return found ? line + strlen(key) + strspn(line + strlen(key), " \t") : NULL;
}

/* Reads the numbers, two at most, on the first line that starts with `key`, and returns how many
 * there were. The words for "no limit", max and -1, are not numbers. */
static int read_numbers(const char *folder, const char *name, const char *key,
                        uint64_t numbers[2]) {
    char line[LINE_SIZE];
    int count = 0;
    for (char *text = read_keyed_line(folder, name, key, line); text && count < 2; count++) {
        text += strspn(text, " \t");
        if (*text < '0' || *text > '9')
            break;
        numbers[count] = strtoull(text, &text, 10);
    }
    return count;
}

static uint64_t read_number(const char *folder, const char *name, const char *key,
                            uint64_t otherwise) {
    uint64_t numbers[2];
    return read_numbers(folder, name, key, numbers) > 0 ? numbers[0] : otherwise;
}

static void limit_memory(Machine *machine, uint64_t limit, uint64_t used) {
    uint64_t left = limit > used ? limit - used : 0;
    if (limit != UINT64_MAX && left < machine->memory)
        machine->memory = left;
}

static void limit_cores(Machine *machine, uint64_t quota, uint64_t period) {
    if (quota == 0 || period == 0)
        return;
    uint64_t cores = (quota + period - 1) / period;
    if (cores < (uint64_t)machine->cores)
        machine->cores = (int)cores;
}

/* ulimit -v and -d count what is reserved, so a share is set aside for the threads' stacks.
 * Returns the rest, or 0 if there is no limit. */
static uint64_t heed_size_limit(Machine *machine, const char *root, const char *name,
                                const char *size_key) {
    uint64_t limit = read_number(root, "proc/self/limits", name, UINT64_MAX);
    if (limit == UINT64_MAX)
        return 0;
    uint64_t used = read_number(root, "proc/self/status", size_key, 0) * 1024;
    uint64_t stacks = limit > used ? (limit - used) / 8 : 0;
    limit_memory(machine, limit, used + stacks);
    uint64_t threads = stacks / STACK_BYTES_PER_THREAD;
    if (threads < INT_MAX)
        machine->most_threads = machine_threads(*machine, threads > 0 ? (int)threads : 1);
    return limit > used ? limit - used - stacks : 1;
}

/* What is free on a node, or is cache that the kernel would give up. */
static uint64_t memory_of_node(const char *root, unsigned long node) {
    static const char *const parts[] = {"MemFree", "Active(file)", "Inactive(file)",
                                        "SReclaimable"};
    char name[64];
    snprintf(name, sizeof name, "sys/devices/system/node/node%lu/meminfo", node);
    uint64_t kibibytes = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        char key[64];
        snprintf(key, sizeof key, "Node %lu %s:", node, parts[i]);
        kibibytes += read_number(root, name, key, 0);
    }
    return kibibytes * 1024;
}

/* `nodes` is a list such as "0-1,4". With all of them, /proc/meminfo has the better figure. */
static void limit_to_nodes(Machine *machine, const char *root, char *nodes) {
    char line[LINE_SIZE];
    const char *all = read_keyed_line(root, "sys/devices/system/node/has_memory", "", line);
    if (!nodes || (all && strcmp(all, nodes) == 0))
        return;
    uint64_t memory = 0;
    for (; *nodes >= '0' && *nodes <= '9'; nodes += *nodes == ',') {
        unsigned long node = strtoul(nodes, &nodes, 10);
        for (unsigned long last = *nodes == '-' ? strtoul(nodes + 1, &nodes, 10) : node;
             node <= last; node++)
            memory += memory_of_node(root, node);
    }
    if (memory > 0) /* a container may hide the nodes */
        limit_memory(machine, memory, 0);
}

/* The first is what cpuset.mems allows. The second is a policy of numactl --membind, which the
 * program's own mapping shows as "55d0c0de0000 bind:0-1 file=...". */
static void heed_memory_nodes(Machine *machine, const char *root) {
    char line[LINE_SIZE];
    limit_to_nodes(machine, root,
                   read_keyed_line(root, "proc/self/status", "Mems_allowed_list:", line));
    char *policy =
        read_keyed_line(root, "proc/self/numa_maps", "", line) ? strchr(line, ' ') : NULL;
    char *colon =
        policy && strncmp(policy, " bind", strlen(" bind")) == 0 ? strchr(policy, ':') : NULL;
    limit_to_nodes(machine, root, colon ? colon + 1 : NULL);
}

static void heed_cgroup_v1(Machine *machine, const char *group) {
    limit_memory(machine, read_number(group, "memory.limit_in_bytes", "", UINT64_MAX),
                 read_number(group, "memory.stat", "total_rss ", 0) +
                     read_number(group, "memory.stat", "total_shmem ", 0));
    limit_cores(machine, read_number(group, "cpu.cfs_quota_us", "", 0),
                read_number(group, "cpu.cfs_period_us", "", 0));
}

static void heed_cgroup_v2(Machine *machine, const char *group) {
    uint64_t used = read_number(group, "memory.stat", "anon ", 0) +
                    read_number(group, "memory.stat", "shmem ", 0);
    limit_memory(machine, read_number(group, "memory.max", "", UINT64_MAX), used);
    limit_memory(machine, read_number(group, "memory.high", "", UINT64_MAX), used);
    uint64_t quota_and_period[2];
    if (read_numbers(group, "cpu.max", "", quota_and_period) == 2)
        limit_cores(machine, quota_and_period[0], quota_and_period[1]);
}

/* One line of /proc/self/cgroup. Version 2 has no list of controllers. */
typedef struct {
    const char *controllers, *path;
} Membership;

/* One line of /proc/self/mountinfo. `top` is the cgroup that appears at `point`. */
typedef struct {
    char top[1024], point[1024], type[16], options[256];
} Mount;

static bool read_mount(const char *line, Mount *mount) {
    const char *tail = strstr(line, " - ");
    return tail && sscanf(line, "%*s %*s %*s %1023s %1023s", mount->top, mount->point) == 2 &&
           sscanf(tail, " - %15s %*s %255s", mount->type, mount->options) == 2;
}

static bool mount_serves(const Mount *mount, const char *controllers) {
    if (!*controllers)
        return strcmp(mount->type, "cgroup2") == 0;
    size_t length = strlen(controllers);
    for (const char *at = mount->options; (at = strstr(at, controllers)); at++)
        if (at[length] == ',' || at[length] == '\0')
            return strcmp(mount->type, "cgroup") == 0;
    return false;
}

/* Walks from the process's own cgroup up to the highest one that the mount shows. */
static void heed_mount(Machine *machine, const char *root, const Mount *mount,
                       Membership membership) {
    size_t hidden = strcmp(mount->top, "/") == 0 ? 0 : strlen(mount->top);
    if (strncmp(membership.path, mount->top, hidden) != 0)
        return;
    char group[PATH_MAX];
    if (snprintf(group, sizeof group, "%s%s%s/", root, mount->point, membership.path + hidden) >=
        (int)sizeof group)
        return;
    char *below_top = group + strlen(root) + strlen(mount->point);
    for (char *slash; (slash = strrchr(below_top, '/'));) {
        *slash = '\0';
        (*membership.controllers ? heed_cgroup_v1 : heed_cgroup_v2)(machine, group);
    }
}

static void heed_membership(Machine *machine, const char *root, Membership membership) {
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    if (!mounts)
        return;
    char line[PATH_MAX];
    Mount mount;
    while (fgets(line, sizeof line, mounts))
        if (read_mount(line, &mount) && mount_serves(&mount, membership.controllers))
            heed_mount(machine, root, &mount, membership);
    fclose(mounts);
}

Machine machine_limited(Machine machine, const char *root) {
    uint64_t kibibytes[2];
    if (read_numbers(root, "proc/meminfo", "MemAvailable:", kibibytes) > 0)
        limit_memory(&machine, kibibytes[0] * 1024, 0);
    heed_memory_nodes(&machine, root);
    machine.addresses = heed_size_limit(&machine, root, "Max address space", "VmSize:");
    heed_size_limit(&machine, root, "Max data size", "VmData:");

    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups)
        return machine;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        const char *path = strsep(&rest, "\n");
        if (path && (!*controllers || strstr(controllers, "cpu") || strstr(controllers, "memory")))
            heed_membership(&machine, root, (Membership){controllers, path});
    }
    fclose(groups);
    return machine;
}

Machine machine_available(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    Machine whole = {
        .cores = omp_get_num_procs(), /* the affinity mask, as it was before any binding */
        .memory = pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX,
    };
    return machine_limited(whole, "");
}

/* The nearest of `folder` and the folders above it that is not known to be absent. */
static const char *nearest_folder(const char *folder, char copy[PATH_MAX]) {
    snprintf(copy, PATH_MAX, "%s", folder);
    char *path = copy;
    while (access(path, F_OK) != 0 && errno == ENOENT && strcmp(path, ".") != 0)
        path = dirname(path);
    return path;
}

uint64_t machine_free_disk(const char *folder) {
    struct statvfs disk;
    bool known = statvfs(nearest_folder(folder, (char[PATH_MAX]){0}), &disk) == 0;
    return known && disk.f_blocks > 0 ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

bool machine_keeps_in_memory(const char *folder) {
    struct statfs disk;
    return statfs(nearest_folder(folder, (char[PATH_MAX]){0}), &disk) == 0 &&
           (disk.f_type == TMPFS_MAGIC || disk.f_type == RAMFS_MAGIC);
}
