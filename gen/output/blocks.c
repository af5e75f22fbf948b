#include "gen/output/blocks.h"

#include <stdlib.h>

enum {
    LEAST_BATCH_ENTRIES = 1 << 16,
    BATCHES_PER_ROUND = 64 /* for each thread; this bounds what waits to be written */
};

/* Blocks that one thread makes in one go. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    uint32_t most_distinct;
    atomic_bool finished;
} BlockBatch;

typedef struct {
    const Sheet *sheet;
    const Header *header;
    Section *section;
    Effort effort;
    uint64_t batch_blocks;
    uint64_t first_block, end_block; /* of the round */
    BlockBatch *batches;
    Compressor *compressors; /* for each worker */
    uint64_t *directory;
    Outfile *file;
    /* Batches are begun in order, so that the early ones can be written while others are made. */
    atomic_uint begun;
    atomic_flag writing; /* held by the worker that may use the file, the section and `written` */
    uint32_t written, round_size;
} Encoding;

/* The checksum takes the place of the frame's magic number. */
static bool add_frame(const Encoding *job, uint64_t block, uint8_t *frame, size_t size,
                      BlockBatch *batch, Fault *fault) {
    uint64_t place = (uint64_t)job->sheet->layer * job->section->blocks + block;
    store_le(frame, BLOCK_CHECKSUM_BYTES,
             block_checksum(job->header, job->sheet->values->side, place,
                            frame + BLOCK_CHECKSUM_BYTES, size - BLOCK_CHECKSUM_BYTES));
    uint8_t *bytes = realloc(batch->bytes, batch->size + size);
    if (!bytes)
        return FAIL_MEMORY(fault);
    memcpy(bytes + batch->size, frame, size);
    job->directory[block] = batch->size;
    batch->bytes = bytes;
    batch->size += size;
    return true;
}

static uint64_t batch_start(const Encoding *job, uint32_t batch) {
    uint64_t block = job->first_block + batch * job->batch_blocks;
    return block < job->end_block ? block : job->end_block;
}

static bool write_finished(Encoding *job, Fault *fault) {
    for (; job->written < job->round_size && job->batches[job->written].finished; job->written++) {
        BlockBatch *batch = &job->batches[job->written];
        for (uint64_t block = batch_start(job, job->written);
             block < batch_start(job, job->written + 1); block++)
            job->directory[block] += job->file->size;
        if (!outfile_append(job->file, batch->bytes, batch->size, fault))
            return false;
        if (batch->most_distinct > job->section->most_distinct)
            job->section->most_distinct = batch->most_distinct;
        free(batch->bytes);
        batch->bytes = NULL;
    }
    return true;
}

static void encode_batch(const Encoding *job, Worker *worker, uint32_t index) {
    Compressor *compressor = &job->compressors[worker->number];
    BlockBatch *batch = &job->batches[index];
    bool ok = compressor_ready(compressor, worker, job->sheet, job->effort.window);
    for (uint64_t block = batch_start(job, index); ok && block < batch_start(job, index + 1);
         block++) {
        maker_take_block(&compressor->maker, block);
        if (compressor->maker.distinct > batch->most_distinct)
            batch->most_distinct = compressor->maker.distinct;
        size_t size =
            compress_block(compressor, worker, job->effort.level, job->effort.least_match);
        ok = size > 0 && worker_check(worker, add_frame(job, block, compressor->frame, size, batch,
                                                        &worker->fault));
    }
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

static bool write_round(Encoding *job, Team *team, Fault *fault) {
    job->round_size = (uint32_t)((job->end_block - job->first_block - 1) / job->batch_blocks + 1);
    job->begun = job->written = 0;
    team_sweep(team, encode_and_write, job, (Range){0, job->round_size}, SIZE_MAX);
    bool ok = team_check(team, fault) && write_finished(job, fault);
    for (uint32_t i = 0; i < job->round_size; i++) {
        free(job->batches[i].bytes);
        job->batches[i] = (BlockBatch){0};
    }
    return ok;
}

bool write_blocks(Sheet *sheet, Header *header, int layer, const WriteJob *settings,
                  uint64_t *directory, Fault *fault) {
    Side side = sheet->values->side;
    Team *team = sheet->solution->team;
    Section *section = &header->sections[side];
    uint32_t round = (uint32_t)team->size * BATCHES_PER_ROUND;
    Encoding job = {
        .sheet = sheet,
        .header = header,
        .section = section,
        .effort = effort_for(&header->material, header->kind, settings->thorough),
        .batch_blocks = LEAST_BATCH_ENTRIES / section->block_rows / section->row_entries + 1,
        .batches = calloc(round, sizeof(BlockBatch)),
        .compressors = calloc((size_t)team->size, sizeof(Compressor)),
        .file = settings->file,
        .writing = ATOMIC_FLAG_INIT,
    };
    job.directory = directory;
    bool ok = (job.batches && job.compressors) || FAIL_MEMORY(fault);
    for (uint64_t painted = 0; ok && job.first_block < section->blocks;
         job.first_block = job.end_block) {
        if (job.first_block == painted) {
            double layers = layer + (double)painted / (double)section->blocks;
            if (settings->report && painted > 0)
                settings->report(settings->context,
                                 ((int)side + layers / section->layers) / header->section_count);
            ok = sheet_advance(sheet, layer, painted, &painted, fault);
        }
        uint64_t end = job.first_block + round * job.batch_blocks;
        job.end_block = end < painted ? end : painted;
        ok = ok && write_round(&job, team, fault);
    }
    compressors_free(job.compressors, team);
    free(job.batches);
    return ok;
}
