#include "platform/thread.h"

#include "platform/clock.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sys/resource.h>
#include <time.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
} PosixMonitor;

_Static_assert(sizeof(PosixMonitor) <= sizeof(Monitor), "a monitor has room for both");

double clock_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *enter_thread(void *context) {
    const Thread *thread = context;
    thread->run(thread->context);
    return NULL;
}

/* glibc reserves 64 MiB of addresses for each thread's own heap, and ulimit -v counts them. */
static void share_heap_if_limited(void) {
#ifdef __GLIBC__
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

bool thread_start(Thread *thread, Fault *fault) {
    share_heap_if_limited();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES_PER_THREAD);
    pthread_t handle;
    int cause = pthread_create(&handle, &attributes, enter_thread, thread);
    pthread_attr_destroy(&attributes);
    if ((errno = cause) != 0)
        return FAIL_ERRNO(fault, "cannot start a thread: %s");
    thread->handle = (uintptr_t)handle;
    return true;
}

void thread_join(Thread *thread) {
    pthread_join((pthread_t)thread->handle, NULL);
}

uintptr_t thread_identity(void) {
    return (uintptr_t)pthread_self();
}

void monitor_init(Monitor *monitor) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&((PosixMonitor *)monitor)->condition, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&((PosixMonitor *)monitor)->mutex, NULL);
}

void monitor_free(Monitor *monitor) {
    pthread_mutex_destroy(&((PosixMonitor *)monitor)->mutex);
    pthread_cond_destroy(&((PosixMonitor *)monitor)->condition);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&((PosixMonitor *)monitor)->mutex);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&((PosixMonitor *)monitor)->mutex);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&((PosixMonitor *)monitor)->condition);
}

bool monitor_wait(Monitor *monitor, double deadline) {
    PosixMonitor *own = (PosixMonitor *)monitor;
    if (isinf(deadline))
        return pthread_cond_wait(&own->condition, &own->mutex) == 0;
    time_t seconds = (time_t)deadline;
    struct timespec until = {seconds, (long)((deadline - (double)seconds) * 1e9)};
    return pthread_cond_timedwait(&own->condition, &own->mutex, &until) == 0;
}

void run_once(atomic_bool *done, void (*set_up)(void)) {
    static pthread_mutex_t setting_up = PTHREAD_MUTEX_INITIALIZER;
    if (*done)
        return;
    pthread_mutex_lock(&setting_up);
    if (!*done)
        set_up();
    *done = true;
    pthread_mutex_unlock(&setting_up);
}
