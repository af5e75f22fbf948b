#include "platform/machine.h"

#include "platform/amounts.h"
#include "platform/windows/win32.h"

#include <stdlib.h>

/* A mask covers one group of 64 cores at most, so it counts only where it leaves some out. */
static int cores_allowed(void) {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own != all ? __builtin_popcountll(own)
                      : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

/* A job is to Windows what a cgroup is to Linux. */
static uint64_t memory_of_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = {0};
    QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL);
    DWORD limits = job.BasicLimitInformation.LimitFlags;
    return smaller(limits & JOB_OBJECT_LIMIT_JOB_MEMORY ? job.JobMemoryLimit : UINT64_MAX,
                   limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY ? job.ProcessMemoryLimit : UINT64_MAX);
}

Machine machine_available(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    /* Windows grants no more than it could page out, whether or not it is touched. */
    uint64_t memory = GlobalMemoryStatusEx(&status)
                          ? smaller(status.ullAvailPhys, status.ullAvailPageFile)
                          : UINT64_MAX;
    return (Machine){.cores = cores_allowed(), .memory = smaller(memory, memory_of_job())};
}

uint64_t machine_free_disk(const char *folder) {
    wchar_t *nearest = nearest_folder(folder);
    ULARGE_INTEGER bytes;
    bool known = nearest && GetDiskFreeSpaceExW(nearest, &bytes, NULL, NULL);
    free(nearest);
    return known ? bytes.QuadPart : UINT64_MAX;
}

bool machine_keeps_in_memory(const char *folder) {
    (void)folder; /* a RAM disk has memory of its own, which was set aside when it was made */
    return false;
}
