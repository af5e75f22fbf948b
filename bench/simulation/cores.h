/* What the simulated cores of parallel.c in this folder have done. */
#ifndef BENCH_SIMULATION_CORES_H
#define BENCH_SIMULATION_CORES_H

#include <stdint.h>

/* Totals since the program began. It must have one thread. */
typedef struct {
    double cpu_seconds;    /* of all the cores together */
    double wall_seconds;   /* on the simulated machine */
    double serial_seconds; /* of those, outside the loops that several cores took part in */
    uint64_t loops;        /* that several took part in */
} CoreTimes;

CoreTimes core_times(void);

#endif
