#include "gen/output/plain_blocks.h"

#include "gen/output/packing.h"
#include "gen/output/unfold.h"

#include <stdlib.h>

/* With the lane's digit first there is next to no slack, so two spare rows hold a block. */
enum { BLOCK_ROWS };

typedef struct {
    Sheet sheet;
    Ledger *blocks;
} Unfolding;

static void unfold_block(void *context, Worker *worker, uint32_t block) {
    Unfolding *job = context;
    const Section *section = job->sheet.section;
    uint64_t begin = (uint64_t)block * MAX_BLOCK_BYTES;
    size_t size = section_block_bytes(section, block);
    const uint8_t *entries = sheet_entries(&job->sheet, worker, begin, begin + size,
                                           (uint8_t *)&worker->spare_rows[BLOCK_ROWS]);
    WordList list = {worker->draft, (uint32_t)((size - 1) / sizeof(Bitboard) + 1)};
    worker->draft[list.count - 1] = NO_POINTS;
    memcpy(worker->draft, entries, size);
    ledger_add(job->blocks, worker, (uint32_t)(job->sheet.layer * section->blocks + block), list,
               0);
}

static bool paint_layers(Solution *solution, const SideValues *values, const Section *section,
                         Ledger *blocks, Fault *fault) {
    Unfolding job = {.blocks = blocks};
    bool ok = sheet_init(&job.sheet, solution, values, section, fault);
    for (int layer = 0; layer < section->layers; layer++)
        for (uint64_t first = 0, end; ok && first < section->blocks; first = end) {
            ok = sheet_paint(&job.sheet, layer, MAX_BLOCK_BYTES, first, &end, fault);
            if (ok)
                team_sweep(solution->team, unfold_block, &job,
                           (Range){(uint32_t)first, (uint32_t)end}, SIZE_MAX);
        }
    sheet_free(&job.sheet);
    return ok && team_check(solution->team, fault);
}

bool write_plain_blocks(Solution *solution, Side side, Section *section, Ledger *blocks,
                        Archive *archive, Fault *fault) {
    Ordering ordering = ordering_of_grid(&solution->grid);
    SideValues values = {0};
    bool ok = layout_init(&section->layout, &solution->grid.material, &ordering, fault) &&
              list_symbols(solution, side, TABLE_DTM, section, &values, &(uint64_t){0}, fault);
    if (ok) {
        section->block_entries = MAX_BLOCK_BYTES;
        section_shape(section, TABLE_DTM);
        ok = ledger_init(blocks, archive, (uint32_t)(section->layers * section->blocks + 1),
                         FOR_ANALYSIS, fault) &&
             paint_layers(solution, &values, section, blocks, fault);
    }
    free(values.codes);
    return ok;
}
