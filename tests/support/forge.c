#include "tests/support/forge.h"

#include "gen/verify/move_value.h"
#include "probe/digest.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

#define XXH_INLINE_ALL
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

/* The offset of the header's length is part of the frame that all format versions share. */
enum { LENGTH_OFFSET = 6, LENGTH_BYTES = 4, BLOCK_ENTRIES = 4096 };

static void forge_block_checksums(const Header *header, Side side, uint8_t *bytes, size_t size) {
    const Section *section = &header->sections[side];
    for (uint64_t place = 0; place < section->blocks * (unsigned)section->layers; place++) {
        const uint8_t *entry = bytes + section->directory + place * DIRECTORY_ENTRY_BYTES;
        uint64_t start = load_le(entry, DIRECTORY_ENTRY_BYTES);
        uint64_t end = load_le(entry + DIRECTORY_ENTRY_BYTES, DIRECTORY_ENTRY_BYTES);
        if (start < end && end <= size && end - start > BLOCK_CHECKSUM_BYTES)
            store_le(bytes + start, BLOCK_CHECKSUM_BYTES,
                     block_checksum(header, side, place, bytes + start + BLOCK_CHECKSUM_BYTES,
                                    end - start - BLOCK_CHECKSUM_BYTES));
    }
}

void forge_checksums(uint8_t *bytes, size_t size) {
    if (size < LENGTH_OFFSET + LENGTH_BYTES)
        return;
    size_t length = load_le(bytes + LENGTH_OFFSET, LENGTH_BYTES);
    if (length < HEADER_CHECKSUM_BYTES || length > size)
        return;
    length -= HEADER_CHECKSUM_BYTES;
    store_le(bytes + length, HEADER_CHECKSUM_BYTES, XXH3_64bits(bytes, length));
    Header header;
    if (!header_decode(bytes, size, &header, NULL))
        return;
    for (int side = 0; side < header.section_count; side++)
        forge_block_checksums(&header, side, bytes, size);
    header_free(&header);
}

void forge_header(const char *folder, const char *name, void (*change)(Header *header)) {
    size_t size = 0;
    uint8_t *bytes = read_whole_file(folder, name, &size);
    Header header;
    assert_true(header_decode(bytes, size, &header, NULL));
    change(&header);
    header_encode(&header, bytes);
    forge_checksums(bytes, size);
    write_whole_file(folder, name, bytes, size);
    header_free(&header);
    free(bytes);
}

typedef struct {
    Header header;
    Symbol symbols[SIDES][LAYER_RADIX];
    uint8_t *codes[SIDES];
} Draft;

static uint8_t symbol_for(Draft *draft, Side side, Reading outcome, uint64_t number) {
    Section *section = &draft->header.sections[side];
    Symbol *symbols = draft->symbols[side];
    uint32_t code = 0;
    while (code < section->symbol_count &&
           (symbols[code].result != outcome.result || symbols[code].distance != outcome.distance))
        code++;
    assert_true(code < LAYER_RADIX);
    if (code == section->symbol_count)
        symbols[section->symbol_count++] =
            (Symbol){outcome.result, (uint16_t)outcome.distance, 0, number};
    return (uint8_t)code;
}

/* Counts a position, and returns its code. */
static uint8_t enter(Draft *draft, Board board, uint64_t number, Reading outcome) {
    Header *header = &draft->header;
    Side side = board.to_move;
    if (outcome.result == DRAW && header->kind != TABLE_WDL)
        return 0;
    uint8_t code = symbol_for(draft, side, outcome, number);
    for (int image = layout_images(&header->sections[side].layout, number); image > 0; image--) {
        draft->symbols[side][code].count++;
        if (outcome.result != DRAW)
            header->digest += digest_position(&board) *
                              digest_value(side, outcome.result, (unsigned)outcome.distance);
        board_mirror(&board);
    }
    return code;
}

/* Appends a section's directory and blocks, and returns the new size. */
static size_t append_section(Section *section, const uint8_t *codes, uint8_t *bytes, size_t size) {
    if (section->layers == 0)
        return size;
    section->directory = size;
    uint8_t *directory = bytes + size;
    size += (section->blocks + 1) * DIRECTORY_ENTRY_BYTES;
    for (uint64_t block = 0; block < section->blocks; block++) {
        uint8_t packed[BLOCK_ENTRIES] = {0};
        uint64_t first = block * BLOCK_ENTRIES;
        for (size_t i = 0; i < BLOCK_ENTRIES && first + i < section->layout.size; i++)
            packed[i * section->bits / 8] |= (uint8_t)(codes[first + i] << i * section->bits % 8);
        store_le(directory + block * DIRECTORY_ENTRY_BYTES, DIRECTORY_ENTRY_BYTES, size);
        size += BLOCK_CHECKSUM_BYTES;
        size += ZSTD_compress(bytes + size, ZSTD_COMPRESSBOUND(BLOCK_ENTRIES), packed,
                              section_block_bytes(section, block), 1);
    }
    store_le(directory + section->blocks * DIRECTORY_ENTRY_BYTES, DIRECTORY_ENTRY_BYTES, size);
    return size;
}

static void write_draft(Draft *draft, const char *folder) {
    Header *header = &draft->header;
    size_t size = header_size(header);
    uint8_t *bytes = calloc(size + 4 * (header->sections[RED].layout.size + BLOCK_ENTRIES), 1);
    assert_non_null(bytes);
    for (int side = 0; side < header->section_count; side++) {
        section_shape(&header->sections[side], header->kind);
        size = append_section(&header->sections[side], draft->codes[side], bytes, size);
    }
    free(draft->codes[RED]);
    free(draft->codes[BLACK]);
    header->file_size = size;
    header_encode(header, bytes);
    forge_checksums(bytes, size);
    char material[MATERIAL_NAME_SIZE];
    char name[2 * MATERIAL_NAME_SIZE];
    snprintf(name, sizeof name, "%s.%s", material_name(&header->material, material),
             table_kind_name(header->kind));
    write_whole_file(folder, name, bytes, size);
    free(bytes);
}

static void start_draft(Draft *draft, const Layout *layout, TableKind kind) {
    int sections = material_is_symmetric(&layout->material) ? 1 : SIDES;
    draft->header = (Header){.kind = kind, .material = layout->material, .section_count = sections};
    for (int side = 0; side < SIDES; side++) {
        draft->header.sections[side] = (Section){
            .layout = *layout, .symbols = draft->symbols[side], .block_entries = BLOCK_ENTRIES};
        draft->codes[side] = calloc(layout->size, 1);
        assert_non_null(draft->codes[side]);
    }
}

void forge_table(Tables *tables, const Material *material, const char *folder, Forgery *forgery,
                 const void *context) {
    Ordering ordering = ordering_default(material);
    Layout layout;
    assert_true(layout_init(&layout, material, &ordering, NULL));
    Draft drafts[TABLE_KINDS];
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        start_draft(&drafts[kind], &layout, kind);

    for (int side = 0; side < drafts[TABLE_WDL].header.section_count; side++)
        for (uint64_t number = 0; number < layout.size; number++) {
            Board board;
            Value value;
            if (!layout_board(&layout, number, side, &board) || !board_is_legal(&board, NULL))
                continue;
            assert_true(tables_value(tables, &board, ALL_KINDS, &value, NULL));
            forgery(&board, &value, context);
            for (int kind = 0; kind < TABLE_KINDS; kind++)
                drafts[kind].codes[side][number] =
                    enter(&drafts[kind], board, number, outcome_of(value, kind));
        }
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        write_draft(&drafts[kind], folder);
}
