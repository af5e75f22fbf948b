/* Turns a sheet into compressed blocks. The bytes do not depend on the number of threads. */
#ifndef GEN_OUTPUT_BLOCKS_H
#define GEN_OUTPUT_BLOCKS_H

#include "gen/output/outfile.h"
#include "gen/output/packing.h"
#include "probe/file.h"

typedef struct {
    TableKind kind;
    Outfile *file;
    const TableFile *original; /* NULL, unless the solution was read from this file */
    bool thorough;             /* it may take long, for the smallest file */
    /* If not NULL, told now and then the share of the file that is written. */
    void (*report)(void *context, double share);
    void *context;
} WriteJob;

/* Appends one layer's blocks to the file, and notes where each begins in `directory`. It raises the
 * section's most_distinct to fit them. */
bool write_blocks(Sheet *sheet, Header *header, int layer, const WriteJob *settings,
                  uint64_t *directory, Fault *fault);

#endif
