#include "gen/output/packing.h"

#include <stdlib.h>

static bool has_more_positions(const Material *material, uint64_t positions) {
    Ordering ordering = ordering_default(material);
    Layout layout;
    return !layout_init(&layout, material, &ordering, NULL) || layout.size > positions;
}

bool omits_wins(const Material *material) {
    return has_more_positions(material, 1U << 20);
}

/* Distances repeat in long runs, where short matches mislead zstd. With both sides armed they have
 * few equal rows, so zstd does most of the work, and gets more time unless the table is large. */
Effort effort_for(const Material *material, TableKind kind, bool thorough) {
    /* A search waits for WDL blocks, so they are small. Twice the size saves a tenth. */
    uint32_t block_bytes = kind != TABLE_WDL ? 64 << 10 : thorough ? 8 << 10 : 4 << 10;
    if (thorough)
        return (Effort){true, 19, 0, MOST_ROWS_BACK, block_bytes};
    if (kind == TABLE_WDL)
        return (Effort){false, 3, 0, 32, block_bytes};
    if (material_armed_sides(material) < SIDES)
        return (Effort){false, 1, 0, 8, block_bytes};
    return has_more_positions(material, 40000000) ? (Effort){false, 3, 6, 8, block_bytes}
                                                  : (Effort){false, 6, 5, 8, block_bytes};
}

static size_t frame_room(const Section *section) {
    return ZSTD_compressBound(section->block_rows * (section->row_bytes + 1UL));
}

bool compressor_ready(Compressor *compressor, Worker *worker, const Sheet *sheet, uint32_t window) {
    if (compressor->maker.sheet)
        return true;
    compressor->zstd = ZSTD_createCCtx();
    compressor->frame = malloc(frame_room(sheet->section));
    return maker_init(&compressor->maker, worker, sheet, window) &&
           worker_check(worker,
                        (compressor->zstd && compressor->frame) || FAIL_MEMORY(&worker->fault));
}

size_t compress_block(Compressor *compressor, Worker *worker, int level, int least_match) {
    const Section *section = compressor->maker.sheet->section;
    size_t size = maker_finish(&compressor->maker);
    ZSTD_CCtx_setParameter(compressor->zstd, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(compressor->zstd, ZSTD_c_minMatch, least_match);
    size = ZSTD_compress2(compressor->zstd, compressor->frame, frame_room(section),
                          compressor->maker.bytes + section->numbers_bytes, size);
    bool ok = !ZSTD_isError(size) ||
              FAIL(&worker->fault, FAULT_MEMORY, "cannot compress: %s", ZSTD_getErrorName(size));
    return worker_check(worker, ok) ? size : 0;
}

void compressors_free(Compressor *compressors, const Team *team) {
    for (int w = 0; compressors && w < team->size; w++) {
        maker_free(&compressors[w].maker);
        ZSTD_freeCCtx(compressors[w].zstd);
        free(compressors[w].frame);
    }
    free(compressors);
}
