#include "platform/identity.h"

#include "platform/windows/win32.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* 0 if Windows will not say. */
static uint64_t start_of(HANDLE process) {
    FILETIME start;
    FILETIME unwanted;
    return GetProcessTimes(process, &start, &unwanted, &unwanted, &unwanted) ? ticks_of(start) : 0;
}

ProcessIdentity identity_of_this_process(void) {
    wchar_t name[256];
    DWORD length = ARRAYSIZE(name);
    bool named = GetComputerNameExW(ComputerNamePhysicalDnsFullyQualified, name, &length);
    return (ProcessIdentity){.machine = named ? XXH64(name, length * sizeof *name, 0) : 0,
                             .number = GetCurrentProcessId(),
                             .start = start_of(GetCurrentProcess())};
}

ProcessState identity_look_up(ProcessIdentity process) {
    HANDLE handle =
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, (DWORD)process.number);
    if (!handle)
        return GetLastError() == ERROR_INVALID_PARAMETER ? PROCESS_ENDED : PROCESS_OUT_OF_SIGHT;
    bool alive =
        start_of(handle) == process.start && WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
    CloseHandle(handle);
    return alive ? PROCESS_ALIVE : PROCESS_ENDED;
}
