#include "platform/thread.h"

#include "platform/clock.h"
#include "platform/windows/win32.h"

#include <process.h>

typedef struct {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
} WindowsMonitor;

_Static_assert(sizeof(WindowsMonitor) <= sizeof(Monitor), "a monitor has room for both");

double clock_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart / (double)ticks_a_second.QuadPart;
}

static unsigned WINAPI enter_thread(void *context) {
    const Thread *thread = context;
    thread->run(thread->context);
    return 0;
}

bool thread_start(Thread *thread, Fault *fault) {
    thread->handle = _beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle || FAIL_ERRNO(fault, "cannot start a thread: %s");
}

void thread_join(Thread *thread) {
    HANDLE handle = (HANDLE)thread->handle; // NOLINT(performance-no-int-to-ptr)
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

uintptr_t thread_identity(void) {
    return GetCurrentThreadId();
}

void monitor_init(Monitor *monitor) {
    InitializeSRWLock(&((WindowsMonitor *)monitor)->lock);
    InitializeConditionVariable(&((WindowsMonitor *)monitor)->condition);
}

void monitor_free(Monitor *monitor) {
    (void)monitor;
}

void monitor_lock(Monitor *monitor) {
    AcquireSRWLockExclusive(&((WindowsMonitor *)monitor)->lock);
}

void monitor_unlock(Monitor *monitor) {
    ReleaseSRWLockExclusive(&((WindowsMonitor *)monitor)->lock);
}

void monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&((WindowsMonitor *)monitor)->condition);
}

/* Windows may end a wait a tick early, so the clock has the last word. */
bool monitor_wait(Monitor *monitor, double deadline) {
    WindowsMonitor *own = (WindowsMonitor *)monitor;
    double left = (deadline - clock_seconds()) * 1000;
    DWORD milliseconds = left <= 0 ? 0 : left < INFINITE - 1 ? (DWORD)left + 1 : INFINITE;
    return SleepConditionVariableSRW(&own->condition, &own->lock, milliseconds, 0) ||
           clock_seconds() < deadline;
}

void run_once(atomic_bool *done, void (*set_up)(void)) {
    static SRWLOCK setting_up = SRWLOCK_INIT;
    if (*done)
        return;
    AcquireSRWLockExclusive(&setting_up);
    if (!*done)
        set_up();
    *done = true;
    ReleaseSRWLockExclusive(&setting_up);
}
