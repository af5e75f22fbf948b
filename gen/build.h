/* Solves one material whose sub-tables exist, and writes its files. */
#ifndef GEN_BUILD_H
#define GEN_BUILD_H

#include "gen/memory/workspace.h"
#include "index/material.h"
#include "platform/file.h"
#include "probe/value.h"

/* What became of a table's saved progress. All zeros if it had none. */
typedef struct {
    bool resumes;
    double share;    /* of the build, that is thus done */
    Message setback; /* empty, or what must be done again and why, to follow the table's name */
} Resumption;

typedef struct {
    Material material; /* as stored */
    unsigned kinds; /* the files to write; the sub-tables need WDL, and DTM if it is among them */
    const char *const *folders; /* searched for sub-tables; the files go to the first */
    int folder_count;
    const char *scratch;            /* the folder for temporary data */
    const char *progress_extension; /* of the file there that holds the saved progress */
    const File *lock;               /* if not NULL, the build stops once this has lost its name */
    int threads;
    const struct Kernels *kernels; /* NULL for the widest that the machine has */
    /* Large tables leave the distances of wins out of their files. This has small ones do so too.
     */
    bool always_omit_wins;
    /* Results are solved in blocks only where that pays. This cuts any table into so many, at
     * least. */
    uint32_t least_blocks;
    /* Progress is saved this often, found again by the next build, and
     * removed at the end. 0 saves after every iteration. */
    double save_seconds;
    /* If not NULL, called now and then on the calling thread with the share done, 0 to 1.
     * It is 1 when nothing is left but to wait for the disk. */
    void (*progress)(void *context, double share);
    /* If not NULL, called likewise before that, once saved progress has been looked for. */
    void (*begun)(void *context, const Resumption *resumption);
    void *context;
} BuildJob;

/* Each file is written as <material>.<kind>.tmp, synced and renamed. The caller sees to it that
 * nobody else is building this material in this folder. */
bool build_table(const BuildJob *job, Workspace *workspace, Fault *fault);

#endif
