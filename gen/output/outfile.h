/* A file that gets its final name only once it is whole and on the disk. */
#ifndef GEN_OUTPUT_OUTFILE_H
#define GEN_OUTPUT_OUTFILE_H

#include "index/material.h"

#include <stdio.h>

typedef struct {
    FILE *stream; /* NULL unless open */
    char *path, *temporary_path;
    uint64_t size;
    uint64_t syncing; /* the size when the disk was last told to start */
} Outfile;

/* Opens <material>.<extension>.tmp. outfile_close is needed even on a fault. */
bool outfile_open(Outfile *file, const char *folder, const Material *material,
                  const char *extension, Fault *fault);

bool outfile_append(Outfile *file, const void *bytes, size_t size, Fault *fault);

/* Overwrites the first bytes, and starts the file on its way to the disk. */
bool outfile_finish(Outfile *file, const void *head, size_t size, Fault *fault);

/* Waits for the disk, then renames. */
bool outfile_publish(Outfile *file, Fault *fault);

/* Removes the file unless it was published. Accepts a zeroed one. */
void outfile_close(Outfile *file);

/* Makes the renames in a folder last. */
bool sync_folder(const char *folder, Fault *fault);

#endif
