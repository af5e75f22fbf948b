/* What a probe costs, beside the two things that it cannot do without: a read of main memory when
 * its block is cached, and a decode when it is not. Positions are drawn evenly from the table,
 * which is the worst case for every cache.
 *
 *     build/bench/probe FOLDER MATERIAL
 *
 * It prints lines of a name and a figure. Those that begin "distances" are for xqtb_probe, and the
 * rest for xqtb_probe_wdl; each includes setting up the position.
 */
#include "board/fen.h"
#include "platform/file.h"
#include "probe/digest.h"
#include "probe/tables.h"
#include "probe/xqtb.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum {
    SAMPLES = 1 << 19,
    SLOW_SAMPLES = 1 << 14, /* for what decodes a block each time */
    REPEATS = 7,            /* the best is kept, since noise only adds */
    ROUNDS = 21,            /* of one thread against two */
    MEMORY_WORDS = 1 << 27, /* 512 MiB, far more than a processor caches */
    SMALL_CACHE = 1 << 16,
};
#define LARGE_CACHE ((size_t)2 << 30)

typedef struct {
    xqtb_tables *tables;
    const xqtb_piece *pieces; /* piece_count for each sample; its number's last bit is to move */
    size_t piece_count, first, count;
    bool distances;
} Probes;

static void stop(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

static void *allocate(size_t bytes) {
    void *memory = bytes ? malloc(bytes) : NULL;
    if (!memory)
        stop("out of memory");
    return memory;
}

static double nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static uint64_t random_below(uint64_t bound) {
    static uint64_t seed;
    return (digest_mix(++seed) >> 1) % bound;
}

static double cpu_time(void *(*work)(void *), void *argument, size_t count) {
    double best = 0;
    for (int i = 0; i < REPEATS; i++) {
        double start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        work(argument);
        double time = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start;
        if (i == 0 || time < best)
            best = time;
    }
    return best / (double)count;
}

/* Each read needs the one before, so none overlap. */
static void *read_memory(void *argument) {
    const uint32_t *next = argument;
    static volatile uint32_t place;
    for (int i = 0; i < SAMPLES; i++)
        place = next[place];
    return NULL;
}

static double time_memory(void) {
    uint32_t *next = allocate(MEMORY_WORDS * sizeof *next);
#ifdef MADV_HUGEPAGE
    /* As for the cache. Walks of the page tables would slow the reads, and flatter the probes. */
    madvise((char *)next - (uintptr_t)next % 4096, MEMORY_WORDS * sizeof *next, MADV_HUGEPAGE);
#endif
    /* A congruential generator of full period visits every word once. */
    for (uint32_t i = 0; i < MEMORY_WORDS; i++)
        next[i] = (i * 1664525U + 1013904223U) % MEMORY_WORDS;
    double time = cpu_time(read_memory, next, SAMPLES);
    free(next);
    return time;
}

typedef struct {
    const TableFile *file;
    uint8_t *bytes;
} Frames;

/* Bare zstd on the frames of the WDL file: no checksum and no cache. */
static void *decode_blocks(void *argument) {
    const TableFile *file = ((const Frames *)argument)->file;
    uint8_t *bytes = ((const Frames *)argument)->bytes;
    ZSTD_DCtx *context = ZSTD_createDCtx();
    uint8_t *block = allocate(sizeof(BlockDecoder));
    for (int i = 0; i < SLOW_SAMPLES; i++) {
        const Section *section = &file->header.sections[i % file->header.section_count];
        if (section->layers == 0)
            continue;
        int width = section_offset_bytes(section);
        const uint8_t *offset = bytes + section->directory + random_below(section->blocks) * width;
        uint64_t start = load_le(offset, width);
        uint64_t end = load_le(offset + width, width);
        if (!context || start + BLOCK_CHECKSUM_BYTES > end || end > file->size)
            stop("a block does not decode");
        if (section->version == 1)
            start += BLOCK_CHECKSUM_BYTES;
        store_le(bytes + start, sizeof(uint32_t), ZSTD_MAGICNUMBER);
        if (ZSTD_isError(ZSTD_decompressDCtx(context, block, block_room(section), bytes + start,
                                             end - start)))
            stop("a block does not decode");
    }
    free(block);
    ZSTD_freeDCtx(context);
    return NULL;
}

static double time_decoding(const TableFile *table) {
    uint8_t *bytes = allocate(table->size);
    File file;
    Fault fault;
    if (!file_open(&file, table->path, FILE_READ, &fault) ||
        !file_read(&file, 0, bytes, table->size, &fault))
        stop(FAULT_TEXT(&fault));
    file_close(&file);
    double time = cpu_time(decode_blocks, &(Frames){table, bytes}, SLOW_SAMPLES);
    free(bytes);
    return time;
}

/* As an engine would: from a list of pieces, through the public calls. */
static void *probe(void *argument) {
    /* A copy, since the original may share a cache line with another thread's busy stack. */
    Probes probes = *(const Probes *)argument;
    xqtb_error error;
    for (size_t i = probes.first; i < probes.first + probes.count; i++) {
        xqtb_position position;
        xqtb_value value;
        if (xqtb_position_from_pieces(&position, probes.pieces + i * probes.piece_count,
                                      probes.piece_count, (xqtb_side)(i % 2), &error) ||
            (probes.distances ? xqtb_probe(probes.tables, &position, &value, &error)
                              : xqtb_probe_wdl(probes.tables, &position, &value.result, &error)))
            stop(error.message);
    }
    return NULL;
}

static double wall_time_alone(Probes probes) {
    double start = nanoseconds(CLOCK_MONOTONIC);
    probe(&probes);
    return nanoseconds(CLOCK_MONOTONIC) - start;
}

/* A second thread makes half of the probes, in the tables given. */
static double wall_time_helped(Probes probes, xqtb_tables *helpers_tables) {
    probes.count /= 2;
    Probes rest = probes;
    rest.first = probes.count;
    rest.tables = helpers_tables;
    double start = nanoseconds(CLOCK_MONOTONIC);
    pthread_t helper;
    if (pthread_create(&helper, NULL, probe, &rest) != 0)
        stop("cannot start a thread");
    probe(&probes);
    pthread_join(helper, NULL);
    return nanoseconds(CLOCK_MONOTONIC) - start;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double rounds[ROUNDS]) {
    qsort(rounds, ROUNDS, sizeof *rounds, compare_doubles);
    return rounds[ROUNDS / 2];
}

/* The runs take turns, and the best of each would not do: one core is quiet more often than two.
 * A second thread with tables of its own shows what the machine can give. */
static void report_threads(const char *name, Probes probes, xqtb_tables *separate) {
    double sharing[ROUNDS];
    double apart[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        double alone = wall_time_alone(probes);
        sharing[i] = alone / wall_time_helped(probes, probes.tables);
        apart[i] = alone / wall_time_helped(probes, separate);
    }
    printf("%s_two_thread_speedup %.2f\n", name, median(sharing));
    printf("%s_speedup_sharing_nothing %.2f\n", name, median(apart));
}

static Probes draw_samples(const Layout *layout) {
    Probes probes = {0};
    for (int group = 0; group < layout->group_count; group++)
        probes.piece_count += layout->groups[group].pieces;
    xqtb_piece *next = allocate(SAMPLES * probes.piece_count * sizeof *next);
    probes.pieces = next;
    for (int i = 0; i < SAMPLES; i++) {
        Board board;
        while (!layout_board(layout, random_below(layout->size), (Side)(i % 2), &board) ||
               !board_is_legal(&board, NULL))
            continue;
        if (random_below(2))
            board_mirror(&board);
        for (int side = 0; side < SIDES; side++)
            for (int slot = 0; slot < board.count[side]; slot++) {
                Point point = board.points[side][slot];
                *next++ = (xqtb_piece){piece_letter(board.at[point]), point};
            }
    }
    return probes;
}

/* Prints a cost, also as a multiple of `unit`, and how much faster two threads are than one. */
static void report(const char *name, const char *folder, Probes probes, size_t cache_bytes,
                   double unit) {
    xqtb_error error;
    xqtb_tables *separate = NULL;
    if (xqtb_open(&probes.tables, &folder, 1, cache_bytes, &error) ||
        xqtb_open(&separate, &folder, 1, cache_bytes, &error))
        stop(error.message);
    bool cached = cache_bytes != SMALL_CACHE;
    probes.count = cached ? SAMPLES : SLOW_SAMPLES;
    probe(&probes);
    xqtb_info before = xqtb_get_info(probes.tables);
    double time = cpu_time(probe, &probes, probes.count);
    xqtb_info after = xqtb_get_info(probes.tables);
    double hits = (double)(after.cache_hits - before.cache_hits);
    double misses = (double)(after.cache_misses - before.cache_misses);
    printf("%s_ns %.0f\n", name, time);
    printf("%s_in_%s %.2f\n", name, cached ? "memory_reads" : "decodes", time / unit);
    printf("%s_hit_percent %.1f\n", name, misses > 0 ? 100 * hits / (hits + misses) : 100);
    report_threads(name, probes, separate);
    xqtb_close(separate);
    xqtb_close(probes.tables);
}

int main(int argc, char **argv) {
    if (argc != 3)
        stop("usage: probe FOLDER MATERIAL");
    const char *folder = argv[1];
    Material material;
    Fault fault;
    if (!material_read(argv[2], &material, &fault))
        stop(FAULT_TEXT(&fault));
    material = material_stored(&material);
    TableFile file;
    if (!table_file_find(&file, &folder, 1, &material, TABLE_WDL, &fault))
        stop(FAULT_TEXT(&fault));
    Probes probes = draw_samples(&file.header.sections[RED].layout);

    double read = time_memory();
    double decode = time_decoding(&file);
    printf("memory_read_ns %.0f\ndecode_ns %.0f\n", read, decode);
    report("cached", folder, probes, LARGE_CACHE, read);
    report("uncached", folder, probes, SMALL_CACHE, decode);
    probes.distances = true;
    report("distances_cached", folder, probes, LARGE_CACHE, read);
    report("distances_uncached", folder, probes, SMALL_CACHE, decode);
    free((void *)probes.pieces);
    table_file_close(&file);
    return 0;
}
