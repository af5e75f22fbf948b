#include "probe/file.h"

#include "platform/clock.h"
#include "platform/descriptors.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT_OFFSETS = 1 << 16, /* of a section; the blocks of a larger one take a second read */
    OFFSETS_PER_READ = 256,
    SMALL_BLOCK_BYTES = 8192, /* as stored */
    LARGEST_BLOCK_BYTES = 2 * MAX_BLOCK_BYTES,
};
static const double SECONDS_BETWEEN_IDENTITY_CHECKS = 1e-3;

struct TableReader {
    KeptFile *kept;
    _Atomic uint64_t
        *offsets[SIDES]; /* each section's directory, with 0 where it is still unread */
    uint64_t seal_offset;
    uint8_t seal[HEADER_CHECKSUM_BYTES];
    _Atomic double next_identity_check;
};

bool table_file_report(const TableFile *file, const char *cause, Fault *fault) {
    fault_record(fault, FAULT_DAMAGED, "cannot use %s: %s", file->path, AS_WORD(cause));
    fault_name_table(fault, &file->header.material);
    return false;
}

static bool read_bytes(const TableFile *file, uint64_t offset, void *bytes, size_t size,
                       Fault *fault) {
    if (kept_file_read(file->reader->kept, offset, bytes, size, fault))
        return true;
    fault_name_table(fault, &file->header.material);
    return false;
}

static bool open_reader(TableFile *file, Fault *fault) {
    file->reader = calloc(1, sizeof *file->reader);
    if (!file->reader)
        return FAIL_MEMORY(fault);
    file->reader->kept = kept_file_open(file->path, &file->size, fault);
    return file->reader->kept != NULL;
}

static bool read_header(TableFile *file, Fault *fault) {
    TableReader *reader = file->reader;
    uint8_t lead[HEADER_LEAD_BYTES];
    size_t size = file->size < sizeof lead ? (size_t)file->size : sizeof lead;
    if (!kept_file_read(reader->kept, 0, lead, size, fault))
        return false;
    size_t extent = header_extent(lead, file->size);
    uint8_t *bytes = malloc(extent + 1);
    if (!bytes)
        return FAIL_MEMORY(fault);
    memcpy(bytes, lead, size);
    Fault cause;
    bool ok = kept_file_read(reader->kept, size, bytes + size, extent - size, fault) &&
              (header_decode(bytes, file->size, &file->header, &cause) ||
               FAIL(fault, cause.kind, "cannot use %s: %s", file->path, &cause.message));
    if (ok) {
        reader->seal_offset = extent - sizeof reader->seal;
        memcpy(reader->seal, bytes + reader->seal_offset, sizeof reader->seal);
    }
    free(bytes);
    return ok;
}

static uint64_t section_places(const Section *section) {
    return section->blocks * (unsigned)section->layers;
}

static bool make_room_for_offsets(TableFile *file, Fault *fault) {
    for (int side = 0; side < file->header.section_count; side++) {
        uint64_t places = section_places(&file->header.sections[side]);
        if (places == 0 || places >= MOST_KEPT_OFFSETS)
            continue;
        file->reader->offsets[side] =
            calloc((size_t)places + 1, sizeof *file->reader->offsets[side]);
        if (!file->reader->offsets[side])
            return FAIL_MEMORY(fault);
    }
    return true;
}

static bool check_name(const TableFile *file, const Material *material, TableKind kind,
                       Fault *fault) {
    char name[MATERIAL_NAME_SIZE];
    if (file->header.kind != kind || !material_equals(&file->header.material, material))
        return FAIL(fault, FAULT_DAMAGED, "cannot use %s: it was renamed, and holds %s.%s",
                    file->path, material_name(&file->header.material, name),
                    table_kind_name(file->header.kind));
    return true;
}

bool table_file_open(TableFile *file, const char *path, const Material *material, TableKind kind,
                     Fault *fault) {
    *file = (TableFile){0};
    file->path = strdup(path);
    if (!file->path)
        return FAIL_MEMORY(fault);
    if (open_reader(file, fault) && read_header(file, fault) &&
        check_name(file, material, kind, fault) && make_room_for_offsets(file, fault))
        return true;
    fault_name_table(fault, material);
    table_file_close(file);
    return false;
}

bool table_file_find(TableFile *file, const char *const *folders, int folder_count,
                     const Material *material, TableKind kind, Fault *fault) {
    *file = (TableFile){0};
    for (int i = 0; i < folder_count; i++) {
        char *path = table_path(folders[i], material, table_kind_name(kind));
        if (!path)
            return FAIL_MEMORY(fault);
        Fault cause;
        bool opened = table_file_open(file, path, material, kind, &cause);
        free(path);
        if (opened)
            return true;
        if (cause.kind != FAULT_MISSING) {
            if (fault)
                *fault = cause;
            return false;
        }
    }
    char name[MATERIAL_NAME_SIZE];
    fault_record(fault, FAULT_MISSING, "the table %s.%s is missing", material_name(material, name),
                 table_kind_name(kind));
    fault_name_table(fault, material);
    return false;
}

void table_file_close(TableFile *file) {
    if (file->reader) {
        kept_file_close(file->reader->kept);
        for (int side = 0; side < SIDES; side++)
            free((void *)file->reader->offsets[side]);
    }
    free(file->reader);
    header_free(&file->header);
    free(file->path);
    *file = (TableFile){0};
}

/* Where a block starts and ends. A system call costs a good part of what decoding a block does, so
 * the offsets that follow are read too, and kept. */
static bool find_block(const TableFile *file, Side side, uint64_t place, uint64_t bounds[2],
                       Fault *fault) {
    const Section *section = &file->header.sections[side];
    _Atomic uint64_t *kept = file->reader->offsets[side];
    if (kept && (bounds[0] = atomic_load_explicit(&kept[place], memory_order_relaxed)) &&
        (bounds[1] = atomic_load_explicit(&kept[place + 1], memory_order_relaxed)))
        return true;
    int width = section_offset_bytes(section);
    uint8_t offsets[OFFSETS_PER_READ * sizeof(uint64_t)];
    uint64_t left = kept ? section_places(section) + 1 - place : 2;
    size_t count = left < OFFSETS_PER_READ ? (size_t)left : OFFSETS_PER_READ;
    if (!read_bytes(file, section->directory + place * (unsigned)width, offsets,
                    count * (unsigned)width, fault))
        return false;
    for (size_t i = 0; kept && i < count; i++)
        atomic_store_explicit(&kept[place + i], load_le(offsets + i * width, width),
                              memory_order_relaxed);
    for (int i = 0; i < 2; i++)
        bounds[i] = load_le(offsets + i * width, width);
    return true;
}

/* A file of the same values in another order has blocks that would pass our checksums. So the
 * header's checksum is read again, often enough to see a copy or a rename, and seldom enough to
 * cost nothing. */
static bool check_identity(const TableFile *file, Fault *fault) {
    TableReader *reader = file->reader;
    double now = clock_seconds();
    if (now < atomic_load_explicit(&reader->next_identity_check, memory_order_relaxed))
        return true;
    uint8_t seal[sizeof reader->seal];
    if (!read_bytes(file, reader->seal_offset, seal, sizeof seal, fault))
        return false;
    if (memcmp(seal, reader->seal, sizeof seal) != 0)
        return table_file_report(file, "it has changed since it was opened", fault);
    atomic_store_explicit(&reader->next_identity_check, now + SECONDS_BETWEEN_IDENTITY_CHECKS,
                          memory_order_relaxed);
    return true;
}

/* A block as it is stored: its checksum, and then its frame. */
typedef struct {
    uint8_t *large; /* for the caller to free; NULL if `small` had room, as for most WDL blocks */
    uint8_t *frame;
    size_t frame_size;
    uint8_t small[SMALL_BLOCK_BYTES];
} StoredBlock;

static bool read_stored(const TableFile *file, Side side, uint64_t place, StoredBlock *block,
                        Fault *fault) {
    assert(place < section_places(&file->header.sections[side]));
    block->large = NULL;
    uint64_t bounds[2];
    if (!find_block(file, side, place, bounds, fault))
        return false;
    if (bounds[0] > bounds[1] || bounds[1] > file->size ||
        bounds[1] - bounds[0] <= BLOCK_CHECKSUM_BYTES ||
        bounds[1] - bounds[0] > LARGEST_BLOCK_BYTES)
        return check_identity(file, fault) &&
               table_file_report(file, "its block directory is damaged", fault);
    size_t size = (size_t)(bounds[1] - bounds[0]);
    uint8_t *bytes = size <= sizeof block->small ? block->small : (block->large = malloc(size));
    if (!bytes)
        return FAIL_MEMORY(fault);
    block->frame = bytes + BLOCK_CHECKSUM_BYTES;
    block->frame_size = size - BLOCK_CHECKSUM_BYTES;
    return read_bytes(file, bounds[0], bytes, size, fault) && check_identity(file, fault) &&
           (block_checksum(&file->header, side, place, block->frame, block->frame_size) ==
                load_le(bytes, BLOCK_CHECKSUM_BYTES) ||
            table_file_report(file, "a damaged block fails its checksum", fault));
}

bool table_file_check(const TableFile *file, Fault *fault) {
    bool ok = true;
    for (int side = 0; side < file->header.section_count; side++)
        for (uint64_t place = 0; ok && place < section_places(&file->header.sections[side]);
             place++) {
            StoredBlock stored;
            ok = read_stored(file, (Side)side, place, &stored, fault);
            free(stored.large);
        }
    return ok;
}

size_t table_file_read(const TableFile *file, Side side, int layer, uint64_t block,
                       ZSTD_DCtx *context, uint8_t *out, Fault *fault) {
    const Section *section = &file->header.sections[side];
    StoredBlock stored;
    size_t size = 0;
    if (read_stored(file, side, layer * section->blocks + block, &stored, fault)) {
        /* Since format 2, the checksum stands in the place of the frame's magic number. */
        size_t magic = section->version > 1 ? BLOCK_CHECKSUM_BYTES : 0;
        store_le(stored.frame - magic, (int)magic, ZSTD_MAGICNUMBER);
        size = ZSTD_decompressDCtx(context, out + section->numbers_bytes,
                                   block_room(section) - section->numbers_bytes,
                                   stored.frame - magic, stored.frame_size + magic);
        const char *cause = NULL;
        if (!(size = block_decode(section, block, out, ZSTD_isError(size) ? 0 : size, &cause)))
            table_file_report(file, cause, fault);
    }
    free(stored.large);
    return size;
}

bool table_file_is_copy(const TableFile *file, const TableFile *other) {
    return file->header.digest == other->header.digest &&
           memcmp(file->reader->seal, other->reader->seal, sizeof file->reader->seal) != 0;
}

BlockDecoder *block_decoder_new(void) {
    BlockDecoder *decoder = malloc(sizeof *decoder);
    if (decoder && (decoder->context = ZSTD_createDCtx()))
        return decoder;
    free(decoder);
    return NULL;
}

void block_decoder_free(BlockDecoder *decoder) {
    if (decoder)
        ZSTD_freeDCtx(decoder->context);
    free(decoder);
}
