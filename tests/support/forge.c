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
enum { LENGTH_OFFSET = 6, LENGTH_BYTES = 4, BLOCK_ROWS = 50 };

uint64_t block_offset(const Section *section, const uint8_t *bytes, uint64_t place) {
    int width = section_offset_bytes(section);
    return load_le(bytes + section->directory + place * (unsigned)width, width);
}

static void forge_block_checksums(const Header *header, Side side, uint8_t *bytes, size_t size) {
    const Section *section = &header->sections[side];
    for (uint64_t place = 0; place < section->blocks * (unsigned)section->layers; place++) {
        uint64_t start = block_offset(section, bytes, place);
        uint64_t end = block_offset(section, bytes, place + 1);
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
    uint16_t *codes[SIDES];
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

static size_t make_content(const Section *section, const uint16_t *codes, uint64_t place,
                           uint8_t *content) {
    uint64_t block = place % section->blocks;
    size_t rows = section_rows_in(section, block);
    codes += block * section->block_rows * section->row_entries;
    for (size_t row = 0; row < rows; row++)
        for (size_t entry = 0, bit = 0; entry < section->row_entries; entry++, codes++) {
            unsigned part = place < section->blocks ? *codes % LAYER_RADIX : *codes / LAYER_RADIX;
            content[row * section->row_bytes + bit / 8] |= (uint8_t)(part << bit % 8);
            bit += (size_t)section->bits;
        }
    return rows * (section->row_bytes + 1); /* the rows' codes are NEW_ROW already */
}

/* Appends a section's blocks and directory, and returns the new size. */
static size_t append_section(Section *section, const uint16_t *codes, ContentChange *change,
                             uint8_t *bytes, size_t size) {
    uint64_t places = section->blocks * (unsigned)section->layers;
    uint64_t *offsets = calloc(places + 1, sizeof *offsets);
    assert_non_null(offsets);
    for (uint64_t place = 0; place < places; place++) {
        uint8_t content[1 << 16] = {0};
        size_t length = make_content(section, codes, place, content);
        if (change)
            length = change(content, length);
        offsets[place] = size;
        size += ZSTD_compress(bytes + size, ZSTD_compressBound(length), content, length, 1);
    }
    section->directory = offsets[places] = size;
    int width = section_offset_bytes(section);
    for (uint64_t place = 0; places > 0 && place <= places; place++, size += (size_t)width)
        store_le(bytes + size, width, offsets[place]);
    free(offsets);
    return size;
}

void forge_file(const char *folder, Header *header, uint16_t *const codes[SIDES],
                ContentChange *change) {
    size_t size = header_size(header);
    uint8_t *bytes = calloc(size + 8 * header->sections[RED].layout.size + (1 << 17), 1);
    assert_non_null(bytes);
    for (int side = 0; side < header->section_count; side++) {
        Section *section = &header->sections[side];
        section->version = FORMAT_VERSION;
        section->row_digits = 1;
        section->block_rows = section->most_distinct = BLOCK_ROWS;
        section_shape(section, header->kind);
        size = append_section(section, codes[side], change, bytes, size);
    }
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
        draft->header.sections[side] =
            (Section){.layout = *layout, .symbols = draft->symbols[side]};
        draft->codes[side] = calloc(layout->size, sizeof(uint16_t));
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
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        forge_file(folder, &drafts[kind].header, drafts[kind].codes, NULL);
        free(drafts[kind].codes[RED]);
        free(drafts[kind].codes[BLACK]);
    }
}
