#include "gen/storage/archive.h"

#include "platform/amounts.h"

#include <stdlib.h>
#include <zstd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A parcel's bytes are followed by their checksum. */
typedef uint32_t ParcelChecksum;

/* zstd about halves a packed row. On a small parcel it would spend its time starting up, and most
 * of that on the Huffman codes, which its fast level does without. */
enum {
    LEAST_COMPRESSED = 2 << 10,
    LEAST_HUFFMAN_CODED = 4 << 10,
    FAST_LEVEL = -1,
    USUAL_LEVEL = 1
};

/* One worker's parcels of one lifetime. */
typedef struct {
    Arena kept; /* the rooms of the chunks that stay in memory; it may be refused more */
    Arena needed;
    Chunk *chunks; /* from the newest */
    Chunk *vacant; /* freed ones, whose rooms are to be used again */
    bool is_open;  /* the newest takes more parcels */
    uint8_t *room, *next;

    /* For the chunks that do not stay. Another worker may still be reading one that was begun
     * before this sweep, so its buffer is left alone until a later sweep, and the other is used. */
    bool spills;
    uint8_t *buffers[2];
    int buffer;
    uint64_t begun_in_sweep;
} Tray;

struct ArchiveShare {
    Tray trays[LIFETIMES];
    /* These are NULL until the store is used. Each buffer has room for a chunk. */
    uint8_t *stored, *expanded;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
};

static Tray empty_tray(const Archive *archive) {
    Workspace *workspace = archive->team->workspace;
    return (Tray){.kept = {.workspace = workspace, .optional = true},
                  .needed = {.workspace = workspace}};
}

bool archive_init(Archive *archive, Team *team, Store store, uint32_t stride, Fault *fault) {
    *archive = (Archive){.team = team,
                         .store = store,
                         .chunk_bytes = stride > USUAL_COLUMNS ? LARGEST_CHUNK : LARGEST_CHUNK / 4,
                         .shares = calloc((size_t)team->size, sizeof(ArchiveShare))};
    if (!archive->shares)
        return FAIL_MEMORY(fault);
    store_init(&archive->store);
    for (int w = 0; w < team->size; w++)
        for (int lifetime = 0; lifetime < LIFETIMES; lifetime++)
            archive->shares[w].trays[lifetime] = empty_tray(archive);
    return true;
}

void archive_free(Archive *archive) {
    if (!archive->shares)
        return;
    for (int lifetime = 0; lifetime < LIFETIMES; lifetime++)
        archive_release(archive, (Lifetime)lifetime);
    for (ArchiveShare *share = archive->shares; share < archive->shares + archive->team->size;
         share++) {
        free(share->stored);
        ZSTD_freeCCtx(share->compressor);
        ZSTD_freeDCtx(share->decompressor);
    }
    free(archive->shares);
    store_free(&archive->store);
}

static void vacate(Archive *archive, const Chunk *chunk) {
    if (chunk->is_written)
        store_vacate(&archive->store, (Extent){chunk->offset, chunk->size}, chunk->is_saved);
}

void archive_release(Archive *archive, Lifetime lifetime) {
    for (int w = 0; w < archive->team->size; w++) {
        Tray *tray = &archive->shares[w].trays[lifetime];
        for (const Chunk *chunk = tray->chunks; chunk; chunk = chunk->earlier)
            vacate(archive, chunk);
        arena_clear(&tray->kept);
        arena_clear(&tray->needed);
        *tray = empty_tray(archive);
    }
    store_tidy(&archive->store);
    if (lifetime == FOR_TABLE) {
        free(archive->inherited);
        archive->inherited = NULL;
        archive->inherited_count = 0;
    }
}

static Tray *tray_of(const Archive *archive, const Worker *worker, Lifetime lifetime) {
    return &archive->shares[worker->number].trays[lifetime];
}

Arena *archive_arena(const Archive *archive, const Worker *worker, Lifetime lifetime) {
    return &tray_of(archive, worker, lifetime)->needed;
}

/* NULL on a fault. */
static ArchiveShare *tools_of(const Archive *archive, Worker *worker) {
    ArchiveShare *share = &archive->shares[worker->number];
    if (!share->stored && (share->stored = malloc(2 * archive->chunk_bytes))) {
        share->expanded = share->stored + archive->chunk_bytes;
        share->compressor = ZSTD_createCCtx();
        share->decompressor = ZSTD_createDCtx();
    }
    bool ok = (share->compressor && share->decompressor) || FAIL_MEMORY(&worker->fault);
    return worker_check(worker, ok) ? share : NULL;
}

/* ---- Writing ---- */

static bool write_chunk(Archive *archive, Chunk *chunk, Fault *fault) {
    return chunk->is_written =
               store_write(&archive->store, chunk->bytes, chunk->size, &chunk->offset, fault);
}

static bool close_chunk(Archive *archive, Tray *tray, Fault *fault) {
    if (tray->is_open && tray->spills) {
        if (!write_chunk(archive, tray->chunks, fault))
            return false;
        tray->chunks->bytes = NULL;
    }
    tray->is_open = false;
    return true;
}

/* NULL if memory has none to spare. */
static uint8_t *room_to_stay(const Archive *archive, Tray *tray) {
    Chunk *freed = tray->vacant;
    if (!freed)
        return arena_take(&tray->kept, archive->chunk_bytes, NULL);
    tray->vacant = freed->earlier;
    return (uint8_t *)freed->bytes;
}

static bool renew_room(Archive *archive, Tray *tray, bool may_stay, Fault *fault) {
    if (tray->is_open && !tray->spills)
        tray->chunks->has_own_room = tray->chunks->bytes == tray->room;
    if (!close_chunk(archive, tray, fault))
        return false;
    if (tray->spills && tray->begun_in_sweep != archive->team->sweeps)
        tray->buffer = !tray->buffer;
    tray->begun_in_sweep = archive->team->sweeps;
    tray->room = may_stay ? room_to_stay(archive, tray) : NULL;
    if ((tray->spills = !tray->room)) {
        uint8_t **buffer = &tray->buffers[tray->buffer];
        tray->room = *buffer =
            *buffer ? *buffer : arena_take(&tray->needed, archive->chunk_bytes, fault);
    }
    return (tray->next = tray->room) != NULL;
}

static bool open_chunk(Tray *tray, Fault *fault) {
    Chunk *chunk = arena_take(&tray->needed, sizeof *chunk, fault);
    if (!chunk)
        return false;
    *chunk = (Chunk){.bytes = tray->next, .earlier = tray->chunks};
    tray->chunks = chunk;
    return tray->is_open = true;
}

static ParcelChecksum checksum_of(const void *bytes, size_t size) {
    return (ParcelChecksum)XXH3_64bits(bytes, size);
}

/* Writes the bytes compressed if that makes them fewer, and returns their number, or else 0. */
static size_t compress_into(const Archive *archive, Worker *worker, uint8_t *out, const void *bytes,
                            size_t size) {
    ArchiveShare *tools = tools_of(archive, worker);
    int level = size < LEAST_HUFFMAN_CODED ? FAST_LEVEL : USUAL_LEVEL;
    size = tools ? ZSTD_compressCCtx(tools->compressor, out, size - 1, bytes, size, level) : 0;
    return ZSTD_isError(size) ? 0 : size;
}

bool archive_put(Archive *archive, Worker *worker, Lifetime lifetime, const void *bytes,
                 size_t size, Parcel *parcel) {
    Tray *tray = tray_of(archive, worker, lifetime);
    bool may_stay = lifetime != FOR_TABLE_SELDOM_READ || !archive->is_cramped;
    bool fits = tray->room &&
                (size_t)(tray->next - tray->room) + size + sizeof(ParcelChecksum) + PACKING_SLACK <=
                    archive->chunk_bytes;
    if (!worker_check(worker, (fits || renew_room(archive, tray, may_stay, &worker->fault)) &&
                                  (tray->is_open || open_chunk(tray, &worker->fault))))
        return false;
    size_t compressed = tray->spills && !archive->skips_zstd && size >= LEAST_COMPRESSED
                            ? compress_into(archive, worker, tray->next, bytes, size)
                            : 0;
    if (compressed > 0)
        size = compressed;
    else
        memcpy(tray->next, bytes, size);
    ParcelChecksum checksum = checksum_of(tray->next, size);
    memcpy(tray->next + size, &checksum, sizeof checksum);
    Chunk *chunk = tray->chunks;
    *parcel =
        (Parcel){chunk, chunk->size % LARGEST_CHUNK, size % LARGEST_CHUNK, compressed > 0, 0, 0};
    tray->next += size + sizeof checksum;
    chunk->size += (uint32_t)(size + sizeof checksum);
    atomic_fetch_add_explicit(&chunk->parcels, 1, memory_order_relaxed);
    return true;
}

static void write_out_share(void *context, Worker *worker, uint32_t share) {
    Archive *archive = context;
    bool ok = true;
    for (int lifetime = 0; ok && lifetime < LIFETIMES; lifetime++) {
        Tray *tray = &archive->shares[share].trays[lifetime];
        ok = close_chunk(archive, tray, &worker->fault);
        for (Chunk *chunk = tray->chunks; ok && chunk; chunk = chunk->earlier)
            chunk->is_saved = ok = chunk->is_written || write_chunk(archive, chunk, &worker->fault);
    }
    worker_check(worker, ok);
}

void archive_write_out(Archive *archive) {
    team_sweep(archive->team, write_out_share, archive, (Range){0, (uint32_t)archive->team->size},
               SIZE_MAX);
}

/* ---- Reclaiming ---- */

static void reclaim_tray(Archive *archive, Tray *tray) {
    for (Chunk **link = tray->is_open ? &tray->chunks->earlier : &tray->chunks; *link;) {
        Chunk *chunk = *link;
        if (chunk->parcels > 0) {
            link = &chunk->earlier;
            continue;
        }
        vacate(archive, chunk);
        *link = chunk->earlier;
        if (chunk->has_own_room) {
            chunk->earlier = tray->vacant;
            tray->vacant = chunk;
        }
    }
}

/* Its own stretch of the store begins where the last parcel of the one before ends. */
static void reclaim_inherited(Archive *archive, Chunk *chunk) {
    if (chunk->parcels > 0 || !chunk->is_written ||
        chunk + 1 == archive->inherited + archive->inherited_count)
        return;
    uint64_t overhang =
        chunk > archive->inherited ? larger(chunk[-1].size, LARGEST_CHUNK) - LARGEST_CHUNK : 0;
    store_vacate(&archive->store, (Extent){chunk->offset + overhang, LARGEST_CHUNK - overhang},
                 true);
    chunk->is_written = false;
}

void archive_reclaim(Archive *archive) {
    for (int w = 0; w < archive->team->size; w++)
        for (int lifetime = 0; lifetime < LIFETIMES; lifetime++)
            reclaim_tray(archive, &archive->shares[w].trays[lifetime]);
    for (size_t i = 0; i < archive->inherited_count; i++)
        reclaim_inherited(archive, &archive->inherited[i]);
    store_tidy(&archive->store);
}

/* ---- Reading ---- */

/* The bytes as they are kept, and whether they are sound. NULL on a fault. */
static const uint8_t *fetch(const Archive *archive, Worker *worker, Parcel parcel,
                            bool doubts_memory, bool *is_sound) {
    const uint8_t *bytes = atomic_load_explicit(&parcel.chunk->bytes, memory_order_acquire);
    *is_sound = true;
    if (bytes && !doubts_memory)
        return bytes + parcel.start;
    const ArchiveShare *tools = bytes ? NULL : tools_of(archive, worker);
    if (!bytes &&
        (!tools ||
         !worker_check(worker, file_read(&archive->store.file, parcel_offset(parcel), tools->stored,
                                         parcel.size + sizeof(ParcelChecksum), &worker->fault))))
        return NULL;
    bytes = bytes ? bytes + parcel.start : tools->stored;
    ParcelChecksum checksum = checksum_of(bytes, parcel.size);
    *is_sound = memcmp(bytes + parcel.size, &checksum, sizeof checksum) == 0;
    return bytes;
}

const uint8_t *archive_get(const Archive *archive, Worker *worker, Parcel parcel, size_t *size) {
    bool is_sound;
    const uint8_t *bytes = fetch(archive, worker, parcel, false, &is_sound);
    *size = parcel.size;
    if (bytes && is_sound && parcel.is_compressed) {
        const ArchiveShare *tools = tools_of(archive, worker);
        if (!tools)
            return NULL;
        *size = ZSTD_decompressDCtx(tools->decompressor, tools->expanded,
                                    archive->chunk_bytes - PACKING_SLACK, bytes, parcel.size);
        is_sound = !ZSTD_isError(*size);
        bytes = tools->expanded;
    }
    return worker_check(worker,
                        is_sound || FAIL(&worker->fault, FAULT_SYSTEM,
                                         "the scratch data in %s is damaged", archive->store.path))
               ? bytes
               : NULL;
}

bool archive_finds_damage(const Archive *archive, Worker *worker, Parcel parcel) {
    bool is_sound;
    return fetch(archive, worker, parcel, true, &is_sound) && !is_sound;
}

/* ---- An earlier process's store ---- */

bool archive_inherit(Archive *archive, Fault *fault) {
    size_t count = archive->store.size / LARGEST_CHUNK + 1;
    if (!(archive->inherited = calloc(count, sizeof(Chunk))))
        return FAIL_MEMORY(fault);
    archive->inherited_count = count;
    for (size_t i = 0; i < count; i++)
        archive->inherited[i] = (Chunk){.offset = i * LARGEST_CHUNK, .is_written = true};
    return true;
}

bool archive_inherit_parcel(Archive *archive, uint64_t offset, Parcel *parcel) {
    uint64_t extent = parcel->size + sizeof(ParcelChecksum);
    if (extent + PACKING_SLACK > archive->chunk_bytes || offset > archive->store.size ||
        extent > archive->store.size - offset)
        return false;
    Chunk *chunk = parcel->chunk = &archive->inherited[offset / LARGEST_CHUNK];
    parcel->start = offset % LARGEST_CHUNK;
    chunk->size = (uint32_t)larger(chunk->size, parcel->start + extent);
    chunk->parcels++;
    return true;
}

static void recall_chunk(void *context, Worker *worker, uint32_t index) {
    Archive *archive = context;
    Chunk *chunk = &archive->inherited[index];
    size_t room = (chunk->size + 2 * PACKING_SLACK) / 16 * 16;
    uint8_t *bytes =
        chunk->size > 0 ? arena_take(&tray_of(archive, worker, FOR_TABLE)->kept, room, NULL) : NULL;
    if (bytes && worker_check(worker, file_read(&archive->store.file, chunk->offset, bytes,
                                                chunk->size, &worker->fault)))
        chunk->bytes = bytes;
}

void archive_recall(Archive *archive) {
    team_sweep(archive->team, recall_chunk, archive, (Range){0, (uint32_t)archive->inherited_count},
               SIZE_MAX);
    archive_reclaim(archive);
}
