#include "gen/output/writer.h"

#include "gen/output/packing.h"

#include <stdlib.h>

static bool plan_section(Solution *solution, Side side, SideValues *values, Header *header,
                         Fault *fault) {
    Section *section = &header->sections[side];
    Ordering ordering = ordering_for_size(&solution->grid, header->kind);
    if (!layout_init(&section->layout, &header->material, &ordering, fault) ||
        !list_symbols(solution, side, header->kind, section, values, &header->digest, fault))
        return false;
    bool omit_wins = !solution->keeps_wins && header->kind != TABLE_WDL;
    for (uint32_t i = 0; omit_wins && i < section->symbol_count; i++)
        section->omitted_symbols += section->symbols[i].result > DRAW;
    section_shape(section, header->kind);
    int block_bytes = header->kind == TABLE_WDL ? MAX_WDL_BLOCK_BYTES : MAX_BLOCK_BYTES;
    section->block_entries = (uint32_t)(block_bytes * 8 / section->bits);
    section_shape(section, header->kind);
    return true;
}

static bool write_section(Solution *solution, const SideValues *values, Header *header,
                          Outfile *file, WriteProgress progress, Fault *fault) {
    Section *section = &header->sections[values->side];
    if (section->layers == 0)
        return true;
    size_t offsets = (size_t)section->layers * section->blocks + 1;
    uint64_t *directory = malloc(offsets * sizeof *directory);
    if (!directory)
        return FAIL_MEMORY(fault);
    Sheet sheet;
    bool ok = sheet_init(&sheet, solution, values, section, fault);
    for (int layer = 0; ok && layer < section->layers; layer++)
        ok = write_blocks(&sheet, header, layer, file, directory + (size_t)layer * section->blocks,
                          progress, fault);
    sheet_free(&sheet);

    /* The last block ends where the directory begins. */
    section->directory = directory[offsets - 1] = file->size;
    for (size_t i = 0; ok && i < offsets; i++)
        store_le((uint8_t *)&directory[i], DIRECTORY_ENTRY_BYTES, directory[i]);
    ok = ok && outfile_append(file, directory, offsets * DIRECTORY_ENTRY_BYTES, fault);
    free(directory);
    return ok;
}

static bool write_planned(Solution *solution, const SideValues *values, Header *header,
                          Outfile *file, WriteProgress progress, Fault *fault) {
    size_t size = header_size(header);
    uint8_t *head = calloc(size, 1);
    bool ok = (head || FAIL_MEMORY(fault)) && outfile_append(file, head, size, fault);
    for (int side = 0; ok && side < header->section_count; side++)
        ok = write_section(solution, &values[side], header, file, progress, fault);
    if (ok) {
        header->file_size = file->size;
        header_encode(header, head);
        ok = outfile_finish(file, head, size, fault);
    }
    free(head);
    return ok;
}

bool write_table(Solution *solution, TableKind kind, Outfile *file, WriteProgress progress,
                 Fault *fault) {
    SideValues values[SIDES] = {0};
    Header header = {.kind = kind, .material = solution->grid.material};
    header.section_count = material_is_symmetric(&header.material) ? 1 : SIDES;
    bool ok = true;
    for (int side = 0; ok && side < header.section_count; side++)
        ok = plan_section(solution, (Side)side, &values[side], &header, fault);
    ok = ok && write_planned(solution, values, &header, file, progress, fault);
    free(values[RED].codes);
    free(values[BLACK].codes);
    header_free(&header);
    return ok;
}
