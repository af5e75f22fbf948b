#include "gen/output/plain_blocks.h"

#include "gen/output/distinct.h"
#include "gen/output/shapes.h"
#include "probe/block.h"

#include <assert.h>
#include <stdlib.h>

/* A decoded block must fit in a parcel. */
enum { MOST_ROW_BYTES = USUAL_COLUMNS * sizeof(Bitboard) - MAX_BLOCK_ROWS * sizeof(uint16_t) };

/* Merging saves memory and time here too, but a long search for it would not pay. */
enum { WINDOW = 4 };

typedef struct {
    Sheet sheet;
    Ledger *blocks;
    BlockMaker *makers; /* by worker */
} PlainWriting;

static void keep_block(void *context, Worker *worker, uint32_t block) {
    PlainWriting *job = context;
    const Section *section = job->sheet.section;
    BlockMaker *maker = &job->makers[worker->number];
    if (!maker->sheet && !maker_init(maker, worker, &job->sheet, WINDOW))
        return;
    maker_take_block(maker, block);
    size_t size =
        block_decode(section, block, maker->bytes, maker_finish(maker), &(const char *){0});
    assert(size > 0);
    Ledger *blocks = job->blocks;
    Parcel parcel;
    if (archive_put(blocks->archive, worker, blocks->lifetime, maker->bytes, size, &parcel))
        ledger_append(blocks, worker, (uint32_t)(job->sheet.layer * section->blocks + block),
                      parcel, 0);
}

static bool keep_layers(Solution *solution, const SideValues *values, const Section *section,
                        Ledger *blocks, Fault *fault) {
    Team *team = solution->team;
    PlainWriting job = {.blocks = blocks, .makers = calloc((size_t)team->size, sizeof(BlockMaker))};
    bool ok = sheet_init(&job.sheet, solution, values, section, fault) &&
              (job.makers || FAIL_MEMORY(fault));
    for (int layer = 0; layer < section->layers; layer++)
        for (uint64_t first = 0, end; ok && first < section->blocks; first = end) {
            ok = sheet_advance(&job.sheet, layer, first, &end, fault);
            if (ok)
                team_sweep(team, keep_block, &job, (Range){(uint32_t)first, (uint32_t)end},
                           SIZE_MAX);
        }
    for (int w = 0; job.makers && w < team->size; w++)
        maker_free(&job.makers[w]);
    free(job.makers);
    sheet_free(&job.sheet);
    return ok && team_check(team, fault);
}

bool write_plain_blocks(Solution *solution, Side side, Section *section, Ledger *blocks,
                        Archive *archive, Fault *fault) {
    const Grid *grid = &solution->grid;
    SideValues values = {0};
    bool ok = list_symbols(solution, side, TABLE_DTM, section, &values, &(uint64_t){0}, fault);
    if (ok) {
        shape_apply(shape_first_guess(grid), grid, TABLE_DTM, MOST_ROW_BYTES, section);
        section->most_distinct = section->block_rows;
        *blocks = (Ledger){archive, NULL, FOR_ANALYSIS,
                           .row_count = (uint32_t)(section->layers * section->blocks + 1)};
        ok = ledger_init(blocks, fault) &&
             (section->layers == 0 || keep_layers(solution, &values, section, blocks, fault));
    }
    side_values_free(&values);
    return ok;
}
