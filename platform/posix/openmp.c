#define _GNU_SOURCE /* for sched_getaffinity and gettid */
#include "platform/openmp.h"

#include <omp.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <execinfo.h>
#endif

static cpu_set_t first_cores[16]; /* one holds only 1,024 */
static const char *users_stack_size;
static bool spin_is_ours;

_Static_assert(STACK_BYTES_PER_THREAD == 8 << 20, "OMP_STACKSIZE below says the same");

/* libgomp reads its variables in a constructor, and offers no other way to set these. Ours runs
 * first only if the library is linked statically, as the Makefile has it.
 *
 * A brief spin saves short loops a wake-up each. libgomp's own is sixty times as long, which slows
 * a busy machine down. Stacks are what the limits on memory were worked out for. */
__attribute__((constructor(101))) static void precede_runtime(void) {
    sched_getaffinity(0, sizeof first_cores, first_cores);
    spin_is_ours = !getenv("OMP_WAIT_POLICY") && !getenv("GOMP_SPINCOUNT");
    if (spin_is_ours)
        setenv("GOMP_SPINCOUNT", "5000", true);
    users_stack_size = getenv("OMP_STACKSIZE");
    setenv("OMP_STACKSIZE", "8M", true);
}

void openmp_restore_environment(void) {
    (void)omp_get_max_threads(); /* LLVM's runtime reads its variables at the first call */
    if (spin_is_ours)
        unsetenv("GOMP_SPINCOUNT");
    if (users_stack_size)
        setenv("OMP_STACKSIZE", users_stack_size, true);
    else
        unsetenv("OMP_STACKSIZE");
}

bool openmp_start_thread(Thread *thread) {
    return thread_start(thread, NULL);
}

void openmp_join_thread(Thread *thread) {
    thread_join(thread);
}

void openmp_unbind(void) {
    if (omp_get_num_places() > 0)
        sched_setaffinity(0, sizeof first_cores, first_cores);
}

/* Linux spreads threads over all cores by itself. */
void openmp_place_thread(void) {}

/* A thread that only shows that it could start. It lasts until the gate is unlocked. */
typedef struct {
    Thread thread;
    Monitor *gate;
    pid_t id;
} TrialThread;

static void wait_at_gate(void *context) {
    TrialThread *trial = context;
    trial->id = gettid();
    monitor_lock(trial->gate);
    monitor_unlock(trial->gate);
}

/* libgomp ends its threads with pthread_exit, for which glibc loads an unwinder, and aborts if it
 * cannot. backtrace loads the same one, and only fails. */
static bool threads_can_end(void) {
#ifdef __GLIBC__
    return backtrace((void *[1]){0}, 1) > 0;
#else
    return true;
#endif
}

int openmp_spare_threads(int wanted) {
    TrialThread *trials = threads_can_end() ? calloc((size_t)wanted, sizeof *trials) : NULL;
    Monitor gate;
    monitor_init(&gate);
    monitor_lock(&gate);
    int started = 0;
    for (; trials && started < wanted; started++) {
        trials[started] = (TrialThread){{wait_at_gate, &trials[started], 0}, &gate, 0};
        if (!thread_start(&trials[started].thread, NULL))
            break;
    }
    monitor_unlock(&gate);
    for (int i = 0; i < started; i++) {
        thread_join(&trials[i].thread);
        /* A joined thread counts against the limits until the kernel has forgotten it. */
        while (tgkill(getpid(), trials[i].id, 0) == 0)
            sched_yield();
    }
    monitor_free(&gate);
    free(trials);
    return started;
}
