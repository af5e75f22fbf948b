#include "platform/openmp.h"

#include "platform/amounts.h"
#include "platform/environment.h"

#include <omp.h>
#include <stddef.h>

static bool settled;
static atomic_int teams;

int openmp_threads(Machine machine, int asked) {
    int threads = asked > 0                              ? asked
                  : environment_value("OMP_NUM_THREADS") ? omp_get_max_threads()
                                                         : machine.cores;
    /* The runtime would apply its limit to each team, and we run several. */
    threads = (int)smaller(smaller(threads, MAX_THREADS), omp_get_thread_limit());
    return machine_threads(machine, threads);
}

bool openmp_binds_threads(void) {
    return omp_get_proc_bind() != omp_proc_bind_false;
}

bool openmp_start_leader(Thread *leader) {
    bool started;
#pragma omp critical(starting_threads)
    started = openmp_start_thread(leader);
    return started;
}

int openmp_start_team(int threads) {
    teams++;
    omp_set_dynamic(false); /* a team that changed its size would start threads again */
    int size = 1;
#pragma omp critical(starting_threads)
#pragma omp parallel num_threads(1 + openmp_spare_threads(threads - 1))
    {
        openmp_place_thread();
#pragma omp master
        size = omp_get_num_threads();
    }
    return size;
}

void openmp_end_team(void) {
    omp_pause_resource_all(omp_pause_soft); /* in libgomp, this ends the caller's idle threads */
    teams--;
}

void openmp_settle(void) {
    openmp_restore_environment();
    settled = true;
}

bool openmp_is_at_work(void) {
    return !settled || teams > 0;
}
