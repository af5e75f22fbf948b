#include "gen/run/folder.h"
#include "platform/machine.h"
#include "platform/processor_groups.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#include <libgen.h>
#include <string.h>

#define V2_MOUNT "30 24 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS(top)                                                                             \
    "33 30 0:29 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"                                       \
    "34 30 0:30 " top " /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"                       \
    "35 30 0:31 " top " /cg/memory rw - cgroup cgroup rw,memory\n"
#define V1_GROUPS(path) "5:cpuset:/\n4:cpu,cpuacct:" path "\n3:memory:" path "\n0::/\n"

#define NODE(n)                                                                                    \
    {                                                                                              \
        "sys/devices/system/node/node" #n "/meminfo",                                              \
            "Node " #n " MemTotal: 900 kB\nNode " #n " MemFree:   60 kB\nNode " #n                 \
            " Active: 500 kB\n"                                                                    \
            "Node " #n " Active(file): 30 kB\nNode " #n " Inactive(file): 10 kB\n"                 \
    }
#define FOUR_NODES                                                                                 \
    {"sys/devices/system/node/has_memory", "0-3\n"}, NODE(0), NODE(1), NODE(2), NODE(3)

enum { CORES = 64, MEMORY = 1000000000 };

static const struct {
    const char *name;
    Machine expected;
    const char *files[9][2];
} cases[] = {
    {"nothing to read", {CORES, MEMORY, 0, 0}, {{NULL}}},
    {"other programs hold memory",
     {CORES, 204800, 0, 0},
     {{"proc/meminfo", "MemTotal: 900 kB\nMemFree: 10 kB\nMemAvailable:    200 kB\n"}}},
    {"ulimit -v leaves an eighth to the stacks",
     {CORES, 448 << 20, 8, 448 << 20},
     {{"proc/self/limits", "Max data size  unlimited  unlimited  bytes\n"
                           "Max address space  537919488  unlimited  bytes\n"},
      {"proc/self/status", "VmSize:\t  1024 kB\nVmData:\t  4 kB\n"}}},
    {"ulimit -d is the lower limit",
     {CORES, 7168, 1, 448 << 20},
     {{"proc/self/limits", "Max data size  12288  12288  bytes\n"
                           "Max address space  537919488  unlimited  bytes\n"},
      {"proc/self/status", "VmSize:\t  1024 kB\nVmData:\t  4 kB\n"}}},
    {"every node is allowed",
     {CORES, MEMORY, 0, 0},
     {FOUR_NODES, {"proc/self/status", "Mems_allowed:\t0f\nMems_allowed_list:\t0-3\n"}}},
    {"cpuset.mems allows some nodes",
     {CORES, 307200, 0, 0},
     {FOUR_NODES, {"proc/self/status", "Mems_allowed:\t0d\nMems_allowed_list:\t0,2-3\n"}}},
    {"numactl binds memory to one node",
     {CORES, 102400, 0, 0},
     {FOUR_NODES, {"proc/self/numa_maps", "55d0c0de0000 bind:1 file=/bin/xqtb mapped=2 N1=2\n"}}},
    {"numactl only prefers one",
     {CORES, MEMORY, 0, 0},
     {FOUR_NODES, {"proc/self/numa_maps", "55d0c0de0000 prefer:1 file=/bin/xqtb\n"}}},
    {"version 2 without limits",
     {CORES, MEMORY, 0, 0},
     {{"proc/self/cgroup", "0::/job\n"},
      {"proc/self/mountinfo", V2_MOUNT},
      {"cg/job/memory.max", "max\n"},
      {"cg/job/cpu.max", "max 100000\n"}}},
    {"version 2, where the page cache is free and part of a core is a core",
     {3, 4000, 0, 0},
     {{"proc/self/cgroup", "0::/\n"},
      {"proc/self/mountinfo", V2_MOUNT},
      {"cg/memory.max", "5000\n"},
      {"cg/memory.stat", "anon_thp 7\nanon 900\nfile 3000\nshmem 100\n"},
      {"cg/cpu.max", "250000 100000\n"}}},
    {"version 2, limited higher up",
     {2, 3000, 0, 0},
     {{"proc/self/cgroup", "0::/job/step/task\n"},
      {"proc/self/mountinfo", V2_MOUNT},
      {"cg/job/step/task/memory.max", "9000\n"},
      {"cg/job/step/cpu.max", "200000 100000\n"},
      {"cg/job/memory.high", "3000\n"},
      {"cg/other/memory.max", "1\n"}}},
    {"version 2, over its limit",
     {CORES, 0, 0, 0},
     {{"proc/self/cgroup", "0::/\n"},
      {"proc/self/mountinfo", V2_MOUNT},
      {"cg/memory.high", "500\n"},
      {"cg/memory.stat", "anon 900\n"}}},
    {"version 1 without limits",
     {CORES, MEMORY, 0, 0},
     {{"proc/self/cgroup", V1_GROUPS("/")},
      {"proc/self/mountinfo", V1_MOUNTS("/")},
      {"cg/memory/memory.limit_in_bytes", "9223372036854771712\n"},
      {"cg/cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
      {"cg/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}},
    {"version 1, limited higher up",
     {4, 7000, 0, 0},
     {{"proc/self/cgroup", V1_GROUPS("/job/step")},
      {"proc/self/mountinfo", V1_MOUNTS("/")},
      {"cg/memory/job/memory.limit_in_bytes", "8000\n"},
      {"cg/memory/job/memory.stat", "rss 5\ntotal_rss_huge 9\ntotal_rss 1000\n"},
      {"cg/cpu,cpuacct/job/step/cpu.cfs_quota_us", "400000\n"},
      {"cg/cpu,cpuacct/job/step/cpu.cfs_period_us", "100000\n"}}},
    {"version 1 in a container, which mounts only its own group",
     {1, 6000, 0, 0},
     {{"proc/self/cgroup", V1_GROUPS("/docker/abc/inner")},
      {"proc/self/mountinfo", V1_MOUNTS("/docker/abc")},
      {"cg/memory/inner/memory.limit_in_bytes", "6000\n"},
      {"cg/cpu,cpuacct/cpu.cfs_quota_us", "5000\n"},
      {"cg/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}},
};

static void limits_are_read(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *root = scratch_new();
        for (const char *const(*file)[2] = cases[i].files; (*file)[0]; file++) {
            char path[TEST_PATH_SIZE];
            assert_true(folder_make(dirname(path_in(root, (*file)[0], path)), NULL));
            write_whole_file(root, (*file)[0], (*file)[1], strlen((*file)[1]));
        }
        Machine machine = machine_limited((Machine){CORES, MEMORY, 0, 0}, root);
        scratch_remove(root);
        if (machine.cores != cases[i].expected.cores ||
            machine.memory != cases[i].expected.memory ||
            machine.most_threads != cases[i].expected.most_threads ||
            machine.addresses != cases[i].expected.addresses)
            fail_msg("%s: %d cores, %d bytes", cases[i].name, machine.cores, (int)machine.memory);
    }
}

static void a_folder_yet_to_be_made_has_its_parents_disk(void **state) {
    (void)state;
    assert_in_range(machine_free_disk("no/such/folder/"), 1, UINT64_MAX - 1);
}

static void threads_are_spread_over_processor_groups_by_their_sizes(void **state) {
    (void)state;
    ProcessorGroups groups = {.count = 3, .processors = {64, 64, 16}};
    for (int thread = 0; thread < 9; thread++)
        processor_groups_choose(&groups);
    assert_memory_equal(groups.threads, ((uint64_t[]){4, 4, 1}), 3 * sizeof(uint64_t));
    uint64_t later[3] = {0};
    for (int thread = 0; thread < 144; thread++)
        later[processor_groups_choose(&groups)]++;
    assert_memory_equal(later, groups.processors, sizeof later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_are_spread_over_processor_groups_by_their_sizes),
        cmocka_unit_test(limits_are_read),
        cmocka_unit_test(a_folder_yet_to_be_made_has_its_parents_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
