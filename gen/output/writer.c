#include "gen/output/writer.h"

#include "gen/output/shapes.h"
#include "gen/output/trial.h"

#include <stdlib.h>

static bool plan_section(Solution *solution, const WriteJob *job, Side side, SideValues *values,
                         Header *header, Fault *fault) {
    Section *section = &header->sections[side];
    if (!list_symbols(solution, side, job->kind, section, values, &header->digest, fault))
        return false;
    bool omit_wins = !solution->keeps_wins && job->kind != TABLE_WDL;
    for (uint32_t i = 0; omit_wins && i < section->symbol_count; i++)
        section->omitted_symbols += section->symbols[i].result > DRAW;
    section->packed = job->thorough;
    shape_apply(shape_first_guess(&solution->grid), &solution->grid, job->kind, MAX_BLOCK_BYTES,
                section);
    if (section->layers > 0 &&
        !choose_shape(solution, values, job->kind,
                      effort_for(&header->material, job->kind, job->thorough), section, fault))
        return false;
    number_examples(solution, values, section);
    return true;
}

static bool write_section(Solution *solution, const WriteJob *job, const SideValues *values,
                          Header *header, Fault *fault) {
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
        ok = write_blocks(&sheet, header, layer, job, directory + (size_t)layer * section->blocks,
                          fault);
    sheet_free(&sheet);

    /* The last block ends where the directory begins. */
    section->directory = directory[offsets - 1] = job->file->size;
    int width = section_offset_bytes(section);
    for (size_t i = 0; ok && i < offsets; i++)
        store_le((uint8_t *)directory + i * (size_t)width, width, directory[i]);
    ok = ok && outfile_append(job->file, directory, offsets * (size_t)width, fault);
    free(directory);
    return ok;
}

static bool write_planned(Solution *solution, const WriteJob *job, const SideValues *values,
                          Header *header, Fault *fault) {
    size_t size = header_size(header);
    uint8_t *head = calloc(size, 1);
    bool ok = (head || FAIL_MEMORY(fault)) && outfile_append(job->file, head, size, fault);
    for (int side = 0; ok && side < header->section_count; side++)
        ok = write_section(solution, job, &values[side], header, fault);
    if (ok) {
        header->file_size = job->file->size;
        header_encode(header, head);
        ok = outfile_finish(job->file, head, size, fault);
    }
    free(head);
    return ok;
}

/* Omitted wins count in a digest, but cannot be read from a file. */
static bool settle_digest(const Solution *solution, const TableFile *original, Header *header,
                          Fault *fault) {
    if (!solution->keeps_wins)
        header->digest = original->header.digest;
    return header->digest == original->header.digest ||
           table_file_report(original, "it contradicts itself or another table", fault);
}

bool write_table(Solution *solution, const WriteJob *job, Fault *fault) {
    SideValues values[SIDES] = {0};
    Header header = {.kind = job->kind, .material = solution->grid.material};
    header.section_count = material_is_symmetric(&header.material) ? 1 : SIDES;
    bool ok = true;
    for (int side = 0; ok && side < header.section_count; side++)
        ok = plan_section(solution, job, (Side)side, &values[side], &header, fault);
    ok = ok && (!job->original || settle_digest(solution, job->original, &header, fault)) &&
         write_planned(solution, job, values, &header, fault);
    side_values_free(&values[RED]);
    side_values_free(&values[BLACK]);
    header_free(&header);
    return ok;
}
