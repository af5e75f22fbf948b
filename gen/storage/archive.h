/* Where a solution's packed lists are kept: in memory while there is room, and otherwise in the
 * store. A reader cannot tell which.
 *
 * Each worker appends its parcels to a chunk of its own. A chunk that memory has no room for is
 * made in a buffer, as a rule from parcels that zstd has compressed, and is written in one piece
 * once it is full. When all of a chunk's parcels have been discarded, its memory and its place in
 * the store are used again. */
#ifndef GEN_STORAGE_ARCHIVE_H
#define GEN_STORAGE_ARCHIVE_H

#include "gen/storage/store.h"
#include "gen/sweep/sweep.h"

/* How long parcels are kept. Those of the second kind last as long as the first, and are seldom
 * read. */
typedef enum { FOR_TABLE, FOR_TABLE_SELDOM_READ, FOR_PHASE, FOR_ANALYSIS, LIFETIMES } Lifetime;

enum { CHUNK_BITS = 19, LARGEST_CHUNK = 1 << CHUNK_BITS };

typedef struct Chunk {
    _Alignas(16) _Atomic(const uint8_t *) bytes; /* NULL unless in memory */
    uint64_t offset;                             /* in the store, once it is written */
    uint32_t size;
    atomic_uint parcels; /* that are not discarded */
    bool is_written, is_saved;
    bool has_own_room; /* in memory, which another chunk can have after it */
    struct Chunk *earlier;
} Chunk;

/* Some bytes of a chunk, with room for its owner to note their form and a label. */
enum { LABEL_BITS = 23 };
typedef struct {
    Chunk *chunk;
    uint64_t start : CHUNK_BITS, size : CHUNK_BITS, is_compressed : 1, form : 2, label : LABEL_BITS;
} Parcel;

typedef struct ArchiveShare ArchiveShare;

typedef struct {
    Team *team;
    Store store;
    size_t chunk_bytes;
    bool is_cramped;      /* then what is seldom read leaves all the memory to the rest */
    bool skips_zstd;      /* for parcels that are read too often to be worth it */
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

/* A parcel's bytes, which last until the worker's next call, and their number. PACKING_SLACK more
 * may be read. NULL on a fault. */
const uint8_t *archive_get(const Archive *archive, Worker *worker, Parcel parcel, size_t *size);

static inline void parcel_discard(Parcel parcel) {
    atomic_fetch_sub_explicit(&parcel.chunk->parcels, 1, memory_order_relaxed);
}

/* ---- Between sweeps ---- */

/* Frees the chunks whose parcels are all discarded. */
void archive_reclaim(Archive *archive);

/* For a checkpoint, writes all that the store lacks. A fault is the team's. */
void archive_write_out(Archive *archive);

/* Where a parcel is, once that is done. */
static inline uint64_t parcel_offset(Parcel parcel) {
    return parcel.chunk->offset + parcel.start;
}

/* Takes over the parcels of an open store, in three steps: the store as a whole; each parcel, given
 * its size, which fails if it cannot be there; and then as many of them into memory as it has room
 * for. */
bool archive_inherit(Archive *archive, Fault *fault);
bool archive_inherit_parcel(Archive *archive, uint64_t offset, Parcel *parcel);
void archive_recall(Archive *archive);

/* Holds a parcel against its checksum. One that cannot be read is the worker's fault, and may well
 * be sound. */
bool archive_finds_damage(const Archive *archive, Worker *worker, Parcel parcel);

#endif
