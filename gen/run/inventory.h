/* Which of a run's files are there already, and whether they can be trusted. */
#ifndef GEN_RUN_INVENTORY_H
#define GEN_RUN_INVENTORY_H

#include "index/material.h"

/* All but the folders may be left zero. */
typedef struct {
    const char *const *folders; /* all are searched; new files go to the first */
    int folder_count;
    const char *scratch; /* the folder for temporary data; NULL for the first of those */
    unsigned kinds;      /* 0 for all; WDL is always built */
    bool top_only;       /* the tables below those wanted get only the kinds that a build reads */
    int threads;         /* 0 for OMP_NUM_THREADS, or else the cores available */
    uint64_t memory;     /* a ceiling on the process's resident bytes; 0 for what is available */
    double save_seconds; /* between saves of a table's progress; 0 for the default */
    bool skip_disk_check;
    bool elsewhere;        /* for other machines, so this one's memory sets no limit */
    bool threads_as_given; /* likewise, so its limits do not lower `threads` */
} RunSettings;

/* Takes out of `*kinds` those that one of the folders has. A damaged file is a fault: to count it
 * as missing would be to overwrite it. */
bool inventory_missing(const RunSettings *settings, const Material *material, unsigned *kinds,
                       Fault *fault);

#endif
