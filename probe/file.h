/* One table file, with its header checked. It is read and never mapped, so a file that shrinks or
 * goes away gives a fault and no signal. */
#ifndef PROBE_FILE_H
#define PROBE_FILE_H

#include "probe/block.h"

#include <zstd.h>

typedef struct TableReader TableReader;

typedef struct {
    Header header;
    char *path;
    uint64_t size;
    TableReader *reader;
} TableFile;

/* Opens the file at `path`, which must hold this stored material and kind. */
bool table_file_open(TableFile *file, const char *path, const Material *material, TableKind kind,
                     Fault *fault);

/* Opens it in the first folder that has it. FAULT_MISSING if none has. */
bool table_file_find(TableFile *file, const char *const *folders, int folder_count,
                     const Material *material, TableKind kind, Fault *fault);

/* Accepts a zeroed file, and one that failed to open. */
void table_file_close(TableFile *file);

/* Records that the file is damaged, and returns false. */
bool table_file_report(const TableFile *file, const char *cause, Fault *fault);

/* Holds every block against its checksum, and decodes none. */
bool table_file_check(const TableFile *file, Fault *fault);

/* Checks a block and decodes it into `out`, which has block_room. Returns its decoded size, or 0 on
 * a fault. Thread-safe, given a context for each thread. An entry may still exceed the symbols: see
 * section_symbol. */
size_t table_file_read(const TableFile *file, Side side, int layer, uint64_t block,
                       ZSTD_DCtx *context, uint8_t *out, Fault *fault);

/* Whether another file has taken this one's name, with the same values in other bytes. */
bool table_file_is_copy(const TableFile *file, const TableFile *other);

/* What one thread needs to decode any block. */
typedef struct {
    ZSTD_DCtx *context;
    uint8_t block[MAX_BLOCK_BYTES + 3 * MAX_BLOCK_ROWS + sizeof(uint64_t)];
} BlockDecoder;

/* NULL if memory is short. */
BlockDecoder *block_decoder_new(void);
void block_decoder_free(BlockDecoder *decoder);

#endif
