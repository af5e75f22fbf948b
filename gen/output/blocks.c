#include "gen/output/blocks.h"

#include "gen/output/bytes.h"
#include "gen/output/packing.h"
#include "gen/output/unfold.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    LEAST_BATCH_ENTRIES = MAX_BLOCK_BYTES,
    STRIPS_PER_BATCH = 4,  /* at least, since those at a batch's ends are made twice */
    BATCHES_PER_ROUND = 64 /* for each thread; this bounds what waits to be written */
};

/* Blocks that one thread makes in one go. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    atomic_bool finished;
} BlockBatch;

typedef struct {
    ZSTD_CCtx *zstd;
    uint8_t *entries;
} Tools;

typedef struct {
    const Sheet *sheet;
    const Header *header;
    const Section *section;
    Side side;
    int layer;
    uint64_t batch_blocks, first_batch;
    BlockBatch *batches;
    Tools *tools; /* for each worker */
    uint64_t *directory;
    Outfile *file;
    /* Batches are begun in order, so that the early ones can be written while others are made. */
    atomic_uint begun;
    atomic_flag writing; /* held by the worker that may use the file and `written` */
    uint32_t written, round_size;
} Encoding;

static inline void pack_as(uint8_t *entries, size_t count, int bits) {
    for (size_t i = 0; i < count; i += 8) {
        uint64_t eight;
        memcpy(&eight, entries + i, sizeof eight);
        eight = pack_eight(eight, bits);
        memcpy(entries + i / 8 * (size_t)bits, &eight, (size_t)bits);
    }
}

static void pack(uint8_t *entries, size_t count, int bits) {
    if (bits == 1)
        pack_as(entries, count, 1);
    else if (bits == 2)
        pack_as(entries, count, 2);
    else if (bits == 4)
        pack_as(entries, count, 4);
}

static bool compress_block(const Encoding *job, ZSTD_CCtx *zstd, uint64_t block,
                           const uint8_t *entries, BlockBatch *batch, Fault *fault) {
    uint8_t framed[BLOCK_CHECKSUM_BYTES + ZSTD_COMPRESSBOUND(MAX_BLOCK_BYTES)];
    uint8_t *frame = framed + BLOCK_CHECKSUM_BYTES;
    size_t size = ZSTD_compress2(zstd, frame, sizeof framed - BLOCK_CHECKSUM_BYTES, entries,
                                 section_block_bytes(job->section, block));
    if (ZSTD_isError(size))
        return FAIL(fault, FAULT_MEMORY, "cannot compress: %s", ZSTD_getErrorName(size));
    uint64_t place = (uint64_t)job->layer * job->section->blocks + block;
    store_le(framed, BLOCK_CHECKSUM_BYTES,
             block_checksum(job->header, job->side, place, frame, size));
    size += BLOCK_CHECKSUM_BYTES;

    uint8_t *bytes = realloc(batch->bytes, batch->size + size);
    if (!bytes)
        return FAIL_MEMORY(fault);
    memcpy(bytes + batch->size, framed, size);
    job->directory[block] = batch->size;
    batch->bytes = bytes;
    batch->size += size;
    return true;
}

static uint64_t batch_end(const Encoding *job, uint64_t first_block) {
    uint64_t end = first_block + job->batch_blocks;
    return end < job->section->blocks ? end : job->section->blocks;
}

static bool write_finished(Encoding *job, Fault *fault) {
    for (; job->written < job->round_size && job->batches[job->written].finished; job->written++) {
        BlockBatch *batch = &job->batches[job->written];
        uint64_t first = (job->first_batch + job->written) * job->batch_blocks;
        for (uint64_t block = first; block < batch_end(job, first); block++)
            job->directory[block] += job->file->size;
        if (!outfile_append(job->file, batch->bytes, batch->size, fault))
            return false;
        free(batch->bytes);
        batch->bytes = NULL;
    }
    return true;
}

static void encode_batch(const Encoding *job, Worker *worker, uint32_t index) {
    const Section *section = job->section;
    Tools *tools = &job->tools[worker->number];
    if (!tools->zstd) {
        if ((tools->zstd = ZSTD_createCCtx()))
            tune_compressor(tools->zstd, &job->header->material, job->header->kind);
        tools->entries =
            malloc(job->batch_blocks * section->block_entries + sheet_slack(job->sheet));
    }
    if (!worker_check(worker, (tools->zstd && tools->entries) || FAIL_MEMORY(&worker->fault)))
        return;

    uint64_t block = (job->first_batch + index) * job->batch_blocks;
    uint64_t end_block = batch_end(job, block);
    uint64_t begin = block * section->block_entries;
    uint64_t end = end_block * section->block_entries;
    end = end < section->layout.size ? end : section->layout.size;
    uint8_t *entries = sheet_entries(job->sheet, worker, begin, end, tools->entries);
    pack(entries, end - begin, section->bits);
    for (bool ok = true; ok && block < end_block; entries += section_block_bytes(section, block++))
        ok = worker_check(worker, compress_block(job, tools->zstd, block, entries,
                                                 &job->batches[index], &worker->fault));
}

static void encode_and_write(void *context, Worker *worker, uint32_t unused) {
    (void)unused;
    Encoding *job = context;
    uint32_t index = job->begun++;
    encode_batch(job, worker, index);
    job->batches[index].finished = !worker->team->failed;
    /* After a fault the flag stays set, so that nothing more is written. */
    if (!atomic_flag_test_and_set(&job->writing) &&
        worker_check(worker, write_finished(job, &worker->fault)))
        atomic_flag_clear(&job->writing);
}

static bool write_round(Encoding *job, uint32_t count, Team *team, Fault *fault) {
    job->round_size = count;
    job->begun = job->written = 0;
    team_sweep(team, encode_and_write, job, (Range){0, count}, count > 1 ? SIZE_MAX : 0);
    bool ok = team_check(team, fault) && write_finished(job, fault);
    for (uint32_t i = 0; i < count; i++) {
        free(job->batches[i].bytes);
        job->batches[i] = (BlockBatch){0};
    }
    return ok;
}

bool write_blocks(Sheet *sheet, const Header *header, int layer, Outfile *file, uint64_t *directory,
                  WriteProgress progress, Fault *fault) {
    Side side = sheet->values->side;
    Team *team = sheet->solution->team;
    const Section *section = &header->sections[side];
    uint32_t round = (uint32_t)team->size * BATCHES_PER_ROUND;
    uint64_t entries = (uint64_t)STRIPS_PER_BATCH * STRIP_LANES * sheet->tile_slots;
    entries = entries > LEAST_BATCH_ENTRIES ? entries : LEAST_BATCH_ENTRIES;
    Encoding job = {
        .sheet = sheet,
        .header = header,
        .section = section,
        .side = side,
        .layer = layer,
        .batch_blocks = entries / section->block_entries,
        .batches = calloc(round, sizeof(BlockBatch)),
        .tools = calloc((size_t)team->size, sizeof(Tools)),
        .file = file,
        .writing = ATOMIC_FLAG_INIT,
    };
    job.directory = directory;
    bool ok = (job.batches && job.tools) || FAIL_MEMORY(fault);
    uint64_t batches = (section->blocks - 1) / job.batch_blocks + 1;
    for (uint64_t painted = 0; ok && job.first_batch < batches; job.first_batch += job.round_size) {
        if (job.first_batch == painted) {
            double layers = layer + (double)painted / (double)batches;
            if (progress.report && painted > 0)
                progress.report(progress.context,
                                ((int)side + layers / section->layers) / header->section_count);
            ok = sheet_paint(sheet, layer, job.batch_blocks * section->block_entries, painted,
                             &painted, fault);
        }
        uint64_t left = painted - job.first_batch;
        ok = ok && write_round(&job, left < round ? (uint32_t)left : round, team, fault);
    }
    for (int w = 0; job.tools && w < team->size; w++) {
        ZSTD_freeCCtx(job.tools[w].zstd);
        free(job.tools[w].entries);
    }
    free(job.tools);
    free(job.batches);
    return ok;
}
