/* The OpenMP runtime acts on the whole process. It reads its variables and may bind the main thread
 * to one core before main begins, and it exits if the system refuses it a thread. These calls keep
 * that in hand; the loops themselves are in parallel.h. */
#ifndef PLATFORM_OPENMP_H
#define PLATFORM_OPENMP_H

#include "platform/machine.h"
#include "platform/thread.h"

enum { MAX_THREADS = 4096 };

/* The threads to use in all: `asked`, or for 0 those of OMP_NUM_THREADS or else the cores; but no
 * more than OMP_THREAD_LIMIT and the machine allow. */
int openmp_threads(Machine machine, int asked);

/* Whether OMP_PROC_BIND or OMP_PLACES bind threads. Every team then lands on the same places. */
bool openmp_binds_threads(void);

/* openmp_start_thread, at a moment when it cannot take a thread that another team has counted on.
 */
bool openmp_start_leader(Thread *leader);

/* Has the runtime start the caller's team, as far as the system allows, and returns its size. */
int openmp_start_team(int threads);
void openmp_end_team(void);

/* For main to call first. */
void openmp_settle(void);

/* Until then, and while any team exists, an exit is the runtime giving up. */
bool openmp_is_at_work(void);

/* ---- These differ from system to system ---- */

/* Like thread_start and thread_join, for a thread that will lead teams. */
bool openmp_start_thread(Thread *thread);
void openmp_join_thread(Thread *thread);

/* Takes our own settings for the runtime out of the environment again, so that no child inherits
 * them. */
void openmp_restore_environment(void);

/* Gives the calling thread, and so its threads and children, all the cores that the process had. */
void openmp_unbind(void);

/* Moves the calling thread to its share of the machine, where the system would not. Only its first
 * call counts. */
void openmp_place_thread(void);

/* How many more threads could run at once now, up to `wanted`. */
int openmp_spare_threads(int wanted);

#endif
