#include "gen/output/trial.h"

#include "gen/output/shapes.h"
#include "platform/amounts.h"

#include <stdlib.h>

/* Values differ most along the slowest digit. So every shape is sampled at the same few values of
 * that, its slabs. In each slab some spots are painted, and in each spot some blocks are made. */
enum { MOST_SPOTS = 6, LEAST_SPOT_SLOTS = 1 << 12, MOST_SAMPLES = 64 };

/* Shapes rank much alike at all of zstd's levels. */
enum { TRIAL_LEVEL = 1 };

enum { TINY_ENTRIES = 1 << 15 };

/* Sums are of bytes for so many entries, in whole numbers, which are the same on every machine. */
enum { SCALE = 1 << 24 };

typedef struct {
    uint32_t slabs, samples; /* the latter in each slab */
    int changes;             /* how many of shape_change's are tried */
    bool repeats;            /* all of them again, while any gains */
} TrialBudget;

typedef struct {
    uint64_t stored, decoded, samples;
} SampleSums;

typedef struct {
    Solution *solution;
    const SideValues *values;
    TableKind kind;
    Effort effort;
    TrialBudget budget;
    KeptRows kept;
    Sheet sheet;
    Compressor *compressors;
    SampleSums found[MOST_SAMPLES];
} Trial;

static uint64_t clamped(uint64_t value, uint64_t least, uint64_t most) {
    return larger(least, smaller(value, most));
}

/* For gen, the trials take a small share of the time that writing the file does. A tiny table has
 * too few guards for the first guess to suit it, and its trials take no time worth counting. */
static TrialBudget budget_for(uint64_t entries, bool thorough) {
    if (thorough)
        return (TrialBudget){8, (uint32_t)clamped(entries >> 22, 4, 24), SHAPE_CHANGES, true};
    if (entries <= TINY_ENTRIES)
        return (TrialBudget){1, 1, SHAPE_CHANGES, false};
    return (TrialBudget){(uint32_t)clamped(entries >> 23, 2, 4),
                         (uint32_t)clamped(entries >> 24, 2, 24), entries >> 22 ? 4 : 0, false};
}

/* Points that are spread evenly below `count`, and fall in step with no digit. */
static uint64_t spread(uint32_t index, uint64_t count) {
    uint64_t fraction = (index * 40503U + 22000U) % 65536; /* by the golden ratio */
    return count / 65536 * fraction + count % 65536 * fraction / 65536;
}

/* Takes rows until the block is as large as one should be, and compresses it. */
static void make_sample(void *context, Worker *worker, uint32_t index) {
    Trial *trial = context;
    const Sheet *sheet = &trial->sheet;
    const Section *section = sheet->section;
    Compressor *compressor = &trial->compressors[worker->number];
    BlockMaker *maker = &compressor->maker;
    if (!compressor_ready(compressor, worker, sheet, trial->effort.window))
        return;
    uint64_t rows = sheet->end_row - sheet->first_row;
    uint64_t most = smaller(rows, section->block_rows);
    uint64_t start = spread(index + (uint32_t)sheet->first_tile, rows - most / 2);
    most = smaller(most, rows - start);
    SheetReader reader = sheet_reader(sheet, sheet->first_row + start);
    uint64_t decoded = 0;
    for (maker_begin(maker); maker->rows < most && decoded < trial->effort.block_bytes;) {
        maker_add_row(maker, &reader);
        decoded = maker->rows * sizeof(uint16_t) + (uint64_t)maker->distinct * section->row_bytes;
    }
    uint64_t entries = (uint64_t)maker->rows * section->row_entries;
    uint64_t stored = compress_block(compressor, worker, TRIAL_LEVEL, 0);
    trial->found[index] = (SampleSums){stored * SCALE / entries, decoded * SCALE / entries, 1};
}

static bool sample_spot(Trial *trial, uint64_t first_tile, uint64_t tiles, uint32_t samples,
                        SampleSums *sums, Fault *fault) {
    Sheet *sheet = &trial->sheet;
    if (!sheet_paint(sheet, 0, first_tile, first_tile + tiles, fault))
        return false;
    if (sheet->end_row == sheet->first_row) /* twins leave some tiles no lane */
        return true;
    team_sweep(trial->solution->team, make_sample, trial, (Range){0, samples}, SIZE_MAX);
    for (uint32_t i = 0; i < samples; i++) {
        sums->stored += trial->found[i].stored;
        sums->decoded += trial->found[i].decoded;
        sums->samples++;
    }
    return team_check(trial->solution->team, fault);
}

static bool sample_slabs(Trial *trial, SampleSums *sums, Fault *fault) {
    const Sheet *sheet = &trial->sheet;
    const Layout *layout = &sheet->section->layout;
    uint64_t slab =
        sheet->slot_stride[layout->ordering.order[layout->group_count - 1]] / sheet->tile_slots;
    uint64_t spot = clamped(LEAST_SPOT_SLOTS / sheet->tile_slots, 1, sheet->tiles);
    slab = larger(slab, spot);
    uint32_t spots =
        (uint32_t)clamped(slab / spot, 1, smaller(trial->budget.samples / 2, MOST_SPOTS));
    uint32_t slabs = (uint32_t)clamped(sheet->tiles / slab, 1, trial->budget.slabs);
    uint32_t samples = trial->budget.slabs * trial->budget.samples / slabs / spots;
    bool ok = true;
    for (uint32_t i = 0; ok && i < slabs * spots; i++) {
        uint64_t first =
            spread(i / spots, sheet->tiles / slab) * slab + spread(i, slab / spot) * spot;
        ok = sample_spot(trial, first, spot, (uint32_t)smaller(samples, MOST_SAMPLES), sums, fault);
    }
    return ok;
}

/* Gives the section that shape and blocks to suit, and estimates its size. */
static bool try_shape(Trial *trial, Shape shape, Section *section, uint64_t *size, Fault *fault) {
    Solution *solution = trial->solution;
    shape_apply(shape, &solution->grid, trial->kind, MAX_BLOCK_BYTES, section);
    trial->compressors = calloc((size_t)solution->team->size, sizeof *trial->compressors);
    SampleSums sums = {0};
    bool ok = sheet_init(&trial->sheet, solution, trial->values, section, fault) &&
              (trial->compressors || FAIL_MEMORY(fault));
    trial->sheet.kept = &trial->kept;
    ok = ok && sample_slabs(trial, &sums, fault);
    compressors_free(trial->compressors, solution->team);
    sheet_free(&trial->sheet);
    *size = UINT64_MAX;
    if (!ok || sums.samples == 0)
        return ok;
    uint64_t entries = trial->effort.block_bytes * sums.samples * SCALE / sums.decoded;
    section->block_rows = (uint32_t)clamped(entries / section->row_entries, 1, section->block_rows);
    section_shape(section, trial->kind);
    *size = sums.stored / sums.samples * (section->layout.size / 1024 + 1);
    return true;
}

static bool try_shapes(Trial *trial, Section *section, Fault *fault) {
    const Solution *solution = trial->solution;
    Shape best = shape_first_guess(&solution->grid);
    uint64_t least;
    if (!try_shape(trial, best, section, &least, fault))
        return false;
    int changes = trial->budget.changes;
    for (int turn = 0, left = changes; left-- > 0; turn++) {
        Shape shape = best;
        Section tried = *section;
        uint64_t size;
        if (!shape_change(&shape, &solution->grid, turn % changes))
            continue;
        if (!try_shape(trial, shape, &tried, &size, fault))
            return false;
        if (size >= least - least / 64)
            continue;
        best = shape;
        least = size;
        *section = tried;
        left = trial->budget.repeats ? changes - 1 : left;
    }
    return true;
}

bool choose_shape(Solution *solution, const SideValues *values, TableKind kind, Effort effort,
                  Section *section, Fault *fault) {
    TrialBudget budget = budget_for(section->layout.size, effort.thorough);
    Trial trial = {solution, values, kind, effort, budget, .compressors = NULL};
    if (budget.changes > 0)
        kept_rows_init(&trial.kept, solution, section);
    bool ok = try_shapes(&trial, section, fault);
    kept_rows_free(&trial.kept, solution);
    return ok;
}
