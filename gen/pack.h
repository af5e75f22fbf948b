/* gen must not spend long on a file, and old files are of format 1. Packing writes a finished file
 * again, as small as the writer can make it. */
#ifndef GEN_PACK_H
#define GEN_PACK_H

#include "index/material.h"
#include "probe/value.h"

typedef struct {
    Material material; /* as stored */
    TableKind kind;
    /* The file is in the first. A distance file needs its WDL file, which may be in any. */
    const char *const *folders;
    int folder_count;
    const char *scratch;
    int threads;
    uint64_t memory; /* a ceiling on the process's resident bytes */
    /* If not NULL, called now and then on the calling thread with the share done, 0 to 1. */
    void (*progress)(void *context, double share);
    void *context;
} PackJob;

typedef struct {
    bool was_packed; /* already, and so it was left alone */
    uint64_t bytes_before, bytes_after;
} PackReport;

/* The new file takes the old one's name only once it is on the disk, and has been read back to the
 * same values. The caller sees to it that nobody else is writing this material in this folder. */
bool pack_file(const PackJob *job, PackReport *report, Fault *fault);

#endif
