#include "gen/verify/budget.h"

#include "platform/amounts.h"

enum {
    PROGRAM_BYTES = 8 << 20,
    THREAD_BYTES = 8 << 20, /* mostly the answers that its sets remember */
    LEAST_CACHE_BYTES = 8 << 20,
    BYTES_PER_SAMPLE = 256 << 10, /* random positions share few blocks, so more would lie idle */
};

/* The subject's files at a byte for each distance and half a byte for each result, and as much
 * again for the tables below it. */
static uint64_t decoded_bytes(const Subject *subject) {
    const Header *header = &subject->files[TABLE_WDL]->header;
    uint64_t entries = header->sections[RED].layout.size * (unsigned)header->section_count;
    return entries * (2U * (unsigned)__builtin_popcount(subject->kinds) - 1);
}

Budget budget_for(const Subject *subject, uint64_t sample, int threads, uint64_t ceiling) {
    uint64_t room = ceiling > 0 ? smaller(ceiling, SIZE_MAX) : SIZE_MAX;
    /* Threads get half at most, since each miss of a cache costs more than a thread brings. */
    threads = (int)smaller((uint64_t)threads, room / 2 / THREAD_BYTES);
    threads += threads == 0;
    uint64_t fixed = PROGRAM_BYTES + (uint64_t)threads * THREAD_BYTES;
    room = room > fixed + LEAST_CACHE_BYTES ? room - fixed : LEAST_CACHE_BYTES;

    uint64_t wanted = decoded_bytes(subject);
    if (sample > 0 && sample < wanted / BYTES_PER_SAMPLE)
        wanted = sample * BYTES_PER_SAMPLE;
    wanted += (uint64_t)threads * LEAST_CACHE_BYTES;
    uint64_t blocks = smaller(wanted, sample > 0 ? room : room / 3);
    return (Budget){threads, (size_t)blocks, (size_t)(room - blocks)};
}
