/* Where a solution's packed lists are kept: in memory while there is room, and otherwise in the
 * store, a scratch file. A reader cannot tell which.
 *
 * Each worker appends its parcels to a chunk of its own. A chunk that memory has no room for is
 * made in a buffer, and written in one piece once it is full. The store only grows, so its writes
 * are large and sequential, and what a checkpoint refers to stays as it is. */
#ifndef GEN_STORAGE_ARCHIVE_H
#define GEN_STORAGE_ARCHIVE_H

#include "gen/sweep/sweep.h"
#include "platform/file.h"
#include "platform/thread.h"

/* How long parcels are kept. */
typedef enum { FOR_TABLE, FOR_PHASE, FOR_ANALYSIS, LIFETIMES } Lifetime;

enum { CHUNK_BITS = 19, LARGEST_CHUNK = 1 << CHUNK_BITS };

/* It is opened by the first write, unless `open` is set. */
typedef struct {
    const char *path;
    FileMode mode;
    File file;
    atomic_bool open;
    Monitor opening;
    _Atomic uint64_t size;
} Store;

typedef struct Chunk {
    _Atomic(const uint8_t *) bytes; /* NULL unless in memory */
    uint64_t offset;                /* in the store, once it is written */
    uint32_t size;
    bool is_written;
    struct Chunk *earlier;
} Chunk;

/* Some bytes of a chunk, with room for its owner to note their form and a label. */
enum { LABEL_BITS = 24 };
typedef struct {
    Chunk *chunk;
    uint64_t start : CHUNK_BITS, size : CHUNK_BITS, form : 2, label : LABEL_BITS;
} Parcel;

typedef struct ArchiveShare ArchiveShare;

typedef struct {
    Team *team;
    Store store;
    size_t chunk_bytes;
    ArchiveShare *shares; /* by worker */
    /* What an earlier process stored: a chunk for the parcels that begin in each LARGEST_CHUNK
     * bytes. */
    Chunk *inherited;
    size_t inherited_count;
} Archive;

/* Takes the store over. A parcel may be a packed row of that stride, or of USUAL_COLUMNS.
 * archive_free is needed even on a fault, and accepts a zeroed archive. */
bool archive_init(Archive *archive, Team *team, Store store, uint32_t stride, Fault *fault);
void archive_free(Archive *archive);

/* Frees the parcels that were kept for so long, and what came from archive_arena. */
void archive_release(Archive *archive, Lifetime lifetime);

/* A worker's memory for whatever else is kept as long. */
Arena *archive_arena(const Archive *archive, const Worker *worker, Lifetime lifetime);

/* A fault in the next two is the worker's. */

/* Keeps a copy of some bytes. In this sweep, no other worker may read them. */
bool archive_put(Archive *archive, Worker *worker, Lifetime lifetime, const void *bytes,
                 size_t size, Parcel *parcel);

/* A parcel's bytes, which last until the worker's next call. PACKING_SLACK more may be read. NULL
 * on a fault. */
const uint8_t *archive_get(const Archive *archive, Worker *worker, Parcel parcel);

/* ---- For checkpoints, between sweeps ---- */

/* Writes all that the store lacks. A fault is the team's. */
void archive_write_out(Archive *archive);

/* Where a parcel is, once that is done. */
static inline uint64_t parcel_offset(Parcel parcel) {
    return parcel.chunk->offset + parcel.start;
}

/* Takes over the parcels of an open store, in three steps: the store as a whole; each parcel, which
 * fails if it cannot be there; and then as many of them into memory as it has room for. */
bool archive_inherit(Archive *archive, Fault *fault);
bool archive_inherit_parcel(Archive *archive, uint64_t offset, uint32_t size, Parcel *parcel);
void archive_recall(Archive *archive);

/* Holds a parcel against its checksum. One that cannot be read is the worker's fault, and may well
 * be sound. */
bool archive_finds_damage(const Archive *archive, Worker *worker, Parcel parcel);

#endif
