/* Reads any bytes as a table file. Their length and checksums are made valid first, since no
 * fuzzer would get past them. */
#include "gen/verify/verify.h"
#include "tests/support/folders.h"
#include "tests/support/forge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_SIZE_OFFSET = 30,
    FILE_SIZE_BYTES = 8,
    MOST_BLOCKS = 8,
    MOST_SYMBOLS = 16,
    SMALL_TABLE = 1 << 20
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *folder;

static void remove_folder(void) {
    scratch_remove(folder);
}

/* Into blocks of the exact size, where ASan sees a write past the end. */
static void read_blocks(const TableFile *file) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    for (int side = 0; side < file->header.section_count; side++) {
        const Section *section = &file->header.sections[side];
        for (int layer = 0; layer < section->layers; layer++)
            for (uint64_t i = 0; i < section->blocks && i < MOST_BLOCKS; i++) {
                uint64_t block = section->blocks - 1 - i;
                uint8_t *out = malloc(block_room(section));
                table_file_read(file, side, layer, block, context, out, NULL);
                free(out);
            }
    }
    ZSTD_freeDCtx(context);
}

static void probe_examples(Tables *tables, const Section *section, Side side) {
    for (uint32_t i = 0; i < section->symbol_count && i < MOST_SYMBOLS; i++) {
        Board board;
        Value value;
        Fault fault;
        if (!layout_board(&section->layout, section->symbols[i].example, side, &board) ||
            !board_is_legal(&board, NULL))
            continue;
        if (!tables_value(tables, &board, ALL_KINDS, &value, &fault)) {
            if (fault.kind != FAULT_DAMAGED && fault.kind != FAULT_MISSING)
                abort();
        } else if (abs(value.result) > WIN || abs(value.result) == 1) {
            abort();
        }
    }
}

/* The test tables stand behind the file, and give it its other kinds and its sub-tables. */
static void probe_and_verify(const Header *header, const uint8_t *bytes, size_t size) {
    char *path = table_path(folder, &header->material, table_kind_name(header->kind));
    write_whole_file(folder, strrchr(path, '/') + 1, bytes, size);
    TableFile file;
    if (table_file_open(&file, path, &header->material, header->kind, NULL))
        read_blocks(&file);
    table_file_close(&file);
    Tables *tables = tables_open((const char *[]){folder, test_tables()}, 2, 1 << 18, NULL);
    if (!tables)
        abort();
    for (int side = 0; side < header->section_count; side++)
        probe_examples(tables, &header->sections[side], side);
    if (material_armed_sides(&header->material) > 0 &&
        header->sections[RED].layout.size < SMALL_TABLE) {
        VerifyReport report;
        verify_table(tables, &header->material, &(VerifySettings){.deep = true, .sample = 2},
                     &report, NULL);
    }
    tables_close(tables);
    remove(path);
    free(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!folder) {
        folder = scratch_new();
        atexit(remove_folder);
    }
    uint8_t *bytes = malloc(size);
    if (!bytes)
        return 0;
    memcpy(bytes, data, size);
    if (size >= FILE_SIZE_OFFSET + FILE_SIZE_BYTES)
        store_le(bytes + FILE_SIZE_OFFSET, FILE_SIZE_BYTES, size);
    forge_checksums(bytes, size);

    Header header;
    if (header_decode(bytes, size, &header, NULL)) {
        probe_and_verify(&header, bytes, size);
        header_free(&header);
    }
    free(bytes);
    return 0;
}
