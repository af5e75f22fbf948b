#include "gen/storage/archive.h"

#include "platform/amounts.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A parcel's bytes are followed by their checksum. */
typedef uint32_t ParcelChecksum;

/* One worker's parcels of one lifetime. */
typedef struct {
    Arena kept; /* the chunks that stay in memory; it may be refused more */
    Arena needed;
    Chunk *chunks; /* from the newest */
    bool is_open;  /* the newest takes more parcels */
    uint8_t *next, *end;

    /* For the chunks that do not stay. Another worker may still be reading one that was begun
     * before this sweep, so its buffer is left alone until a later sweep, and the other is used. */
    bool spills;
    uint8_t *buffers[2];
    int buffer;
    uint64_t begun_in_sweep;
} Tray;

struct ArchiveShare {
    Tray trays[LIFETIMES];
    uint8_t *fetched; /* NULL until a parcel is read from the store */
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
    monitor_init(&archive->store.opening);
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
    for (int w = 0; w < archive->team->size; w++)
        free(archive->shares[w].fetched);
    free(archive->shares);
    file_close(&archive->store.file);
    monitor_free(&archive->store.opening);
}

void archive_release(Archive *archive, Lifetime lifetime) {
    for (int w = 0; w < archive->team->size; w++) {
        Tray *tray = &archive->shares[w].trays[lifetime];
        arena_clear(&tray->kept);
        arena_clear(&tray->needed);
        *tray = empty_tray(archive);
    }
    if (lifetime == FOR_TABLE) {
        free(archive->inherited);
        archive->inherited = NULL;
    }
}

static Tray *tray_of(const Archive *archive, const Worker *worker, Lifetime lifetime) {
    return &archive->shares[worker->number].trays[lifetime];
}

Arena *archive_arena(const Archive *archive, const Worker *worker, Lifetime lifetime) {
    return &tray_of(archive, worker, lifetime)->needed;
}

/* ---- Writing ---- */

static bool open_once(Store *store, Fault *fault) {
    if (store->open)
        return true;
    monitor_lock(&store->opening);
    bool ok = store->open || file_open(&store->file, store->path, store->mode, fault);
    store->open = ok;
    monitor_unlock(&store->opening);
    return ok;
}

static bool write_chunk(Store *store, Chunk *chunk, Fault *fault) {
    if (!open_once(store, fault))
        return false;
    chunk->offset = atomic_fetch_add(&store->size, chunk->size);
    return chunk->is_written =
               file_write(&store->file, chunk->offset, chunk->bytes, chunk->size, fault);
}

static bool close_chunk(Archive *archive, Tray *tray, Fault *fault) {
    if (tray->is_open && tray->spills) {
        if (!write_chunk(&archive->store, tray->chunks, fault))
            return false;
        tray->chunks->bytes = NULL;
    }
    tray->is_open = false;
    return true;
}

static bool renew_room(Archive *archive, Tray *tray, Fault *fault) {
    if (!close_chunk(archive, tray, fault))
        return false;
    if (tray->spills && tray->begun_in_sweep != archive->team->sweeps)
        tray->buffer = !tray->buffer;
    uint8_t *room = arena_take(&tray->kept, archive->chunk_bytes, NULL);
    if ((tray->spills = !room)) {
        uint8_t **buffer = &tray->buffers[tray->buffer];
        room = *buffer = *buffer ? *buffer : arena_take(&tray->needed, archive->chunk_bytes, fault);
    }
    tray->begun_in_sweep = archive->team->sweeps;
    tray->next = room;
    tray->end = room ? room + archive->chunk_bytes - PACKING_SLACK : NULL;
    return room != NULL;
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

bool archive_put(Archive *archive, Worker *worker, Lifetime lifetime, const void *bytes,
                 size_t size, Parcel *parcel) {
    Tray *tray = tray_of(archive, worker, lifetime);
    size_t extent = size + sizeof(ParcelChecksum);
    bool fits = tray->next && extent <= (size_t)(tray->end - tray->next);
    if (!worker_check(worker, (fits || renew_room(archive, tray, &worker->fault)) &&
                                  (tray->is_open || open_chunk(tray, &worker->fault))))
        return false;
    ParcelChecksum checksum = checksum_of(bytes, size);
    memcpy(tray->next, bytes, size);
    memcpy(tray->next + size, &checksum, sizeof checksum);
    *parcel =
        (Parcel){tray->chunks, tray->chunks->size % LARGEST_CHUNK, size % LARGEST_CHUNK, 0, 0};
    tray->next += extent;
    tray->chunks->size += (uint32_t)extent;
    return true;
}

static void write_out_share(void *context, Worker *worker, uint32_t share) {
    Archive *archive = context;
    bool ok = true;
    for (int lifetime = 0; ok && lifetime < LIFETIMES; lifetime++) {
        Tray *tray = &archive->shares[share].trays[lifetime];
        ok = close_chunk(archive, tray, &worker->fault);
        for (Chunk *chunk = tray->chunks; ok && chunk; chunk = chunk->earlier)
            ok = chunk->is_written || write_chunk(&archive->store, chunk, &worker->fault);
    }
    worker_check(worker, ok);
}

void archive_write_out(Archive *archive) {
    team_sweep(archive->team, write_out_share, archive, (Range){0, (uint32_t)archive->team->size},
               SIZE_MAX);
}

/* ---- Reading ---- */

static const uint8_t *fetch(const Archive *archive, Worker *worker, Parcel parcel) {
    ArchiveShare *share = &archive->shares[worker->number];
    bool ok = (share->fetched || (share->fetched = malloc(archive->chunk_bytes)) ||
               FAIL_MEMORY(&worker->fault)) &&
              file_read(&archive->store.file, parcel_offset(parcel), share->fetched,
                        parcel.size + sizeof(ParcelChecksum), &worker->fault);
    return worker_check(worker, ok) ? share->fetched : NULL;
}

static bool is_sound(const uint8_t *bytes, size_t size) {
    ParcelChecksum checksum = checksum_of(bytes, size);
    return memcmp(bytes + size, &checksum, sizeof checksum) == 0;
}

const uint8_t *archive_get(const Archive *archive, Worker *worker, Parcel parcel) {
    const uint8_t *bytes = atomic_load_explicit(&parcel.chunk->bytes, memory_order_acquire);
    if (bytes)
        return bytes + parcel.start;
    bytes = fetch(archive, worker, parcel);
    bool ok = bytes && (is_sound(bytes, parcel.size) ||
                        FAIL(&worker->fault, FAULT_SYSTEM, "the scratch data in %s is damaged",
                             archive->store.path));
    return worker_check(worker, ok) ? bytes : NULL;
}

bool archive_finds_damage(const Archive *archive, Worker *worker, Parcel parcel) {
    const uint8_t *bytes = parcel.chunk->bytes;
    bytes = bytes ? bytes + parcel.start : fetch(archive, worker, parcel);
    return bytes && !is_sound(bytes, parcel.size);
}

/* ---- An earlier process's store ---- */

bool archive_inherit(Archive *archive, Fault *fault) {
    archive->inherited_count = archive->store.size / LARGEST_CHUNK + 1;
    if (!(archive->inherited = calloc(archive->inherited_count, sizeof(Chunk))))
        return FAIL_MEMORY(fault);
    for (size_t i = 0; i < archive->inherited_count; i++)
        archive->inherited[i] = (Chunk){.offset = i * LARGEST_CHUNK, .is_written = true};
    return true;
}

bool archive_inherit_parcel(Archive *archive, uint64_t offset, uint32_t size, Parcel *parcel) {
    uint64_t extent = size + sizeof(ParcelChecksum);
    if (extent + PACKING_SLACK > archive->chunk_bytes || offset > archive->store.size ||
        extent > archive->store.size - offset)
        return false;
    *parcel = (Parcel){&archive->inherited[offset / LARGEST_CHUNK], offset % LARGEST_CHUNK,
                       size % LARGEST_CHUNK, 0, 0};
    parcel->chunk->size = (uint32_t)larger(parcel->chunk->size, parcel->start + extent);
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
}
