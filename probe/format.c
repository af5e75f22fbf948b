#include "probe/format.h"

#include "platform/amounts.h"

#define XXH_INLINE_ALL
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    MAGIC = 0x42545158, /* "XQTB" */
    RULE_SET_ASIAN = 1,
    RULES_VERSION = 1,
    NO_MOVE_LIMIT = 0,
    PREFIX_BYTES = 46,
    SHAPE_BYTES = MAX_GROUPS + 4,
    SECTION_BYTES = 29,
    FORMAT_1_SECTION_BYTES = 32,
    FORMAT_1_BLOCK_BYTES = 1 << 16,
    SYMBOL_BYTES = 19,
    MOST_HEADER_BYTES = 4 << 20, /* more than two sections of all possible symbols take */
};

const char *table_kind_name(TableKind kind) {
    return kind == TABLE_WDL ? "wdl" : kind == TABLE_DTM ? "dtm" : "dtc";
}

char *table_path(const char *folder, const Material *material, const char *extension) {
    char name[MATERIAL_NAME_SIZE];
    size_t size = strlen(folder) + sizeof name + strlen(extension) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s/%s.%s", folder, material_name(material, name), extension);
    return path;
}

const char *table_name_read(const char *file_name, Material *material) {
    char stem[MATERIAL_NAME_SIZE] = "";
    size_t length = strcspn(file_name, ".");
    if (length >= sizeof stem || !file_name[length])
        return NULL;
    memcpy(stem, file_name, length);
    char name[MATERIAL_NAME_SIZE];
    bool exact = material_read(stem, material, NULL) && material_is_stored(material) &&
                 material_armed_sides(material) > 0 &&
                 strcmp(stem, material_name(material, name)) == 0;
    return exact ? file_name + length + 1 : NULL;
}

static void put(uint8_t **at, int size, uint64_t value) {
    store_le(*at, size, value);
    *at += size;
}

static void put_shape(uint8_t **at, const Section *section) {
    const Ordering *ordering = &section->layout.ordering;
    for (int i = 0; i < MAX_GROUPS; i++)
        put(at, 1, i < section->layout.group_count ? ordering->order[i] : 0);
    put(at, 1, ordering->halved);
    put(at, 1, (uint64_t)section->row_digits);
    put(at, 2, section->block_rows);
}

static Divisor divisor_of(uint32_t value) {
    return (Divisor){value, UINT64_MAX / value + 1};
}

void section_shape(Section *section, TableKind kind) {
    const Layout *layout = &section->layout;
    uint32_t symbols = section_used_symbols(section);
    section->bits = kind != TABLE_WDL ? 8 : symbols <= 2 ? 1 : symbols <= 4 ? 2 : 4;
    section->layers = symbols < 2 ? 0 : symbols <= LAYER_RADIX ? 1 : 2;
    if (section->version > 1) {
        uint8_t shape[SHAPE_BYTES];
        put_shape(&(uint8_t *){shape}, section);
        section->shape_hash = XXH3_64bits(shape, sizeof shape);
        section->row_entries = (uint32_t)smaller(
            layout->stride[layout->ordering.order[section->row_digits]], UINT32_MAX);
        section->numbers_bytes = section->block_rows * (uint32_t)sizeof(uint16_t);
    }
    section->row_bytes =
        (uint32_t)(((uint64_t)section->row_entries * (unsigned)section->bits + 7) / 8);
    section->rows = (layout->size - 1) / section->row_entries + 1;
    section->blocks = (section->rows - 1) / section->block_rows + 1;
    section->by_row = divisor_of(section->row_entries);
    section->by_block = divisor_of(section->block_rows);
}

uint32_t section_rows_in(const Section *section, uint64_t block) {
    return (uint32_t)smaller(section->rows - block * section->block_rows, section->block_rows);
}

uint64_t section_entries_in(const Section *section, uint64_t block) {
    uint64_t entries = (uint64_t)section->block_rows * section->row_entries;
    return smaller(section->layout.size - block * entries, entries);
}

int section_offset_bytes(const Section *section) {
    return section->version == 1 ? 8 : (71 - __builtin_clzll(section->directory | 1)) / 8;
}

uint32_t section_longest(const Section *section) {
    uint64_t longest = 0;
    for (uint32_t i = 0; i < section->symbol_count; i++)
        longest = larger(longest, section->symbols[i].distance);
    return (uint32_t)longest;
}

uint32_t block_checksum(const Header *header, Side side, uint64_t place, const void *frame,
                        size_t size) {
    uint64_t seed = header->digest + header->sections[side].shape_hash + place * SIDES + side;
    return (uint32_t)XXH3_64bits_withSeed(frame, size, seed);
}

size_t header_size(const Header *header) {
    size_t size = PREFIX_BYTES + HEADER_CHECKSUM_BYTES;
    for (int side = 0; side < header->section_count; side++)
        size += SECTION_BYTES + (size_t)header->sections[side].symbol_count * SYMBOL_BYTES;
    return size;
}

static void put_section(uint8_t **at, const Section *section) {
    put_shape(at, section);
    put(at, 2, section->most_distinct);
    put(at, 1, section->packed);
    put(at, 8, section->directory);
    put(at, 2, section->symbol_count);
    put(at, 2, section->omitted_symbols);
    for (uint32_t i = 0; i < section->symbol_count; i++) {
        const Symbol *symbol = &section->symbols[i];
        put(at, 1, (uint64_t)(symbol->result - LOSS));
        put(at, 2, symbol->distance);
        put(at, 8, symbol->count);
        put(at, 8, symbol->example);
    }
}

void header_encode(const Header *header, uint8_t *bytes) {
    uint8_t *at = bytes;
    put(&at, 4, MAGIC);
    put(&at, 2, FORMAT_VERSION);
    put(&at, 4, header_size(header));
    put(&at, 1, header->kind);
    put(&at, 1, RULE_SET_ASIAN);
    put(&at, 2, RULES_VERSION);
    put(&at, 2, NO_MOVE_LIMIT);
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < KINDS; kind++)
            put(&at, 1, header->material.count[side][kind]);
    put(&at, 8, header->file_size);
    put(&at, 8, header->digest);
    for (int side = 0; side < header->section_count; side++)
        put_section(&at, &header->sections[side]);
    put(&at, HEADER_CHECKSUM_BYTES, XXH3_64bits(bytes, (size_t)(at - bytes)));
}

typedef struct {
    const uint8_t *at;
    size_t left;
    int version;
} HeaderReader;

/* The caller has checked that enough is left. */
static uint64_t take(HeaderReader *reader, int size) {
    uint64_t value = load_le(reader->at, size);
    reader->at += size;
    reader->left -= (size_t)size;
    return value;
}

static bool symbol_makes_sense(const Symbol *symbol, const Section *section, TableKind kind) {
    int strength = abs((int)symbol->result);
    if (symbol->example >= section->layout.size || strength == 1 || strength > WIN)
        return false;
    if (kind == TABLE_WDL)
        return symbol->distance == 0;
    return symbol->result != DRAW && symbol->distance % 2 == (symbol->result > DRAW);
}

/* The last test keeps the divisions of entry_place exact. */
static bool blocks_make_sense(const Section *section, const Header *header) {
    if (section->layers == 0)
        return true;
    bool fits =
        section->version == 1
            ? (uint64_t)section->row_entries * (unsigned)section->bits % 8 == 0 &&
                  section->row_entries <= 8U * FORMAT_1_BLOCK_BYTES / (unsigned)section->bits
            : section->row_entries <= MAX_ROW_ENTRIES && section->block_rows <= MAX_BLOCK_ROWS &&
                  section->block_rows * section->row_bytes <= MAX_BLOCK_BYTES &&
                  section->most_distinct <= section->block_rows;
    if (!fits || section->directory > header->file_size)
        return false;
    uint64_t room =
        (header->file_size - section->directory) / (unsigned)section_offset_bytes(section);
    return room > 0 && section->blocks <= (room - 1) / (unsigned)section->layers &&
           section->layout.size < UINT64_MAX / larger(section->row_entries, section->block_rows);
}

static void take_format_1_fields(HeaderReader *reader, Ordering *ordering, Section *section) {
    ordering->alignment = (uint8_t)take(reader, 1);
    section->row_entries = (uint32_t)larger(take(reader, 4), 1);
    section->block_rows = section->most_distinct = 1;
    section->directory = take(reader, 8);
    section->symbol_count = (uint32_t)take(reader, 4);
    section->omitted_symbols = (uint32_t)take(reader, 4);
}

static void take_fields(HeaderReader *reader, Section *section) {
    section->row_digits = (int)take(reader, 1);
    section->block_rows = (uint32_t)take(reader, 2);
    section->most_distinct = (uint32_t)take(reader, 2);
    section->packed = take(reader, 1) != 0;
    section->directory = take(reader, 8);
    section->symbol_count = (uint32_t)take(reader, 2);
    section->omitted_symbols = (uint32_t)take(reader, 2);
}

static bool take_section(HeaderReader *reader, const Header *header, Section *section,
                         Fault *fault) {
    section->version = reader->version;
    if (reader->left < (section->version == 1 ? FORMAT_1_SECTION_BYTES : SECTION_BYTES))
        return FAIL(fault, FAULT_DAMAGED, "its header is too short");
    Ordering ordering = {.alignment = 1};
    for (int i = 0; i < MAX_GROUPS; i++)
        ordering.order[i] = (uint8_t)take(reader, 1);
    ordering.halved = (uint8_t)take(reader, 1);
    if (section->version == 1)
        take_format_1_fields(reader, &ordering, section);
    else
        take_fields(reader, section);
    if (!layout_init(&section->layout, &header->material, &ordering, NULL))
        return FAIL(fault, FAULT_DAMAGED, "its order of groups does not fit its material");
    if (section->row_digits >= section->layout.group_count || section->block_rows == 0)
        return FAIL(fault, FAULT_DAMAGED, "its header gives impossible sizes");

    bool is_wdl = header->kind == TABLE_WDL;
    uint32_t most_symbols = is_wdl ? WIN - LOSS + 1 : LAYER_RADIX * LAYER_RADIX;
    section_shape(section, header->kind);
    if (section->symbol_count > most_symbols || (is_wdl && section->symbol_count == 0) ||
        section->omitted_symbols > (is_wdl ? 0 : section->symbol_count) ||
        section->symbol_count > reader->left / SYMBOL_BYTES || !blocks_make_sense(section, header))
        return FAIL(fault, FAULT_DAMAGED, "its header gives impossible sizes");

    section->symbols = calloc(section->symbol_count + 1, sizeof *section->symbols);
    if (!section->symbols)
        return FAIL_MEMORY(fault);
    for (uint32_t i = 0; i < section->symbol_count; i++) {
        Symbol *symbol = &section->symbols[i];
        symbol->result = (Result)((int)take(reader, 1) + LOSS);
        symbol->distance = (uint16_t)take(reader, 2);
        symbol->count = take(reader, 8);
        symbol->example = take(reader, 8);
        bool misplaced = section->omitted_symbols > 0 &&
                         (symbol->result > DRAW) != (i >= section_used_symbols(section));
        if (misplaced || !symbol_makes_sense(symbol, section, header->kind))
            return FAIL(fault, FAULT_DAMAGED, "its header lists an impossible value");
    }
    return true;
}

size_t header_extent(const uint8_t *lead, uint64_t file_size) {
    if (file_size < HEADER_LEAD_BYTES)
        return (size_t)file_size;
    uint64_t length = load_le(lead + HEADER_LEAD_BYTES - 4, 4);
    bool possible =
        length > HEADER_LEAD_BYTES && length <= file_size && length <= MOST_HEADER_BYTES;
    return possible ? (size_t)length : HEADER_LEAD_BYTES;
}

/* Checks the part that every format version will share, and leaves the reader on the rest. */
static bool take_frame(HeaderReader *reader, uint64_t size, Fault *fault) {
    const uint8_t *bytes = reader->at;
    if (size == 0)
        return FAIL(fault, FAULT_DAMAGED, "it is empty");
    if (size >= 4 && take(reader, 4) != MAGIC)
        return FAIL(fault, FAULT_DAMAGED, "it is not an xqtb table");
    if (size < PREFIX_BYTES + HEADER_CHECKSUM_BYTES)
        return FAIL(fault, FAULT_DAMAGED, "it is cut short");
    unsigned version = (unsigned)take(reader, 2);
    reader->version = (int)version;
    if (version < 1 || version > FORMAT_VERSION)
        return FAIL(fault, FAULT_DAMAGED,
                    version > FORMAT_VERSION
                        ? "it has format version %u, and this xqtb reads %d; use a newer one"
                        : "it has format version %u, and this xqtb reads %d",
                    version, FORMAT_VERSION);
    size_t length = (size_t)take(reader, 4);
    if (length < PREFIX_BYTES + HEADER_CHECKSUM_BYTES || length > header_extent(bytes, size))
        return FAIL(fault, FAULT_DAMAGED, "it is cut short, or its header is damaged");
    length -= HEADER_CHECKSUM_BYTES;
    if (XXH3_64bits(bytes, length) != load_le(bytes + length, HEADER_CHECKSUM_BYTES))
        return FAIL(fault, FAULT_DAMAGED, "its header fails its checksum");
    reader->left = length - (size_t)(reader->at - bytes);
    return true;
}

static bool take_prefix(HeaderReader *reader, uint64_t file_size, Header *header, Fault *fault) {
    uint64_t kind = take(reader, 1);
    uint64_t rule_set = take(reader, 1);
    uint64_t rules_version = take(reader, 2);
    uint64_t move_limit = take(reader, 2);
    for (int side = 0; side < SIDES; side++)
        for (int piece = 0; piece < KINDS; piece++)
            header->material.count[side][piece] = (uint8_t)take(reader, 1);
    header->file_size = take(reader, 8);
    header->digest = take(reader, 8);

    if (kind >= TABLE_KINDS || rule_set != RULE_SET_ASIAN || rules_version != RULES_VERSION ||
        move_limit != NO_MOVE_LIMIT)
        return FAIL(fault, FAULT_DAMAGED, "it was made under rules that need a newer xqtb");
    if (!material_is_legal(&header->material, NULL))
        return FAIL(fault, FAULT_DAMAGED, "its header names an impossible material");
    if (header->file_size != file_size)
        return FAIL(fault, FAULT_DAMAGED,
                    file_size < header->file_size ? "it is cut short: %llu bytes, not %llu"
                                                  : "it is too long: %llu bytes, not %llu",
                    (unsigned long long)file_size, (unsigned long long)header->file_size);
    header->kind = (TableKind)kind;
    header->section_count = material_is_symmetric(&header->material) ? 1 : SIDES;
    return true;
}

bool header_decode(const uint8_t *bytes, uint64_t size, Header *header, Fault *fault) {
    *header = (Header){0};
    HeaderReader reader = {bytes, header_extent(bytes, size), 0};
    bool ok = take_frame(&reader, size, fault) && take_prefix(&reader, size, header, fault);
    for (int side = 0; ok && side < header->section_count; side++)
        ok = take_section(&reader, header, &header->sections[side], fault);
    if (!ok)
        header_free(header);
    return ok;
}

void header_free(Header *header) {
    for (int side = 0; side < SIDES; side++) {
        free(header->sections[side].symbols);
        header->sections[side].symbols = NULL;
    }
}
