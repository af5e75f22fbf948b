#define _GNU_SOURCE /* for mremap */
#include "platform/memory.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Whole huge pages within one of the kernel's mappings, which is what mremap can move. */
struct PageSpan {
    PageSpan *next;
    char *bytes;
    size_t size;
    bool spare;
};

/* A buffer too small for a huge page, waiting to be used again. This is written at its start. */
struct SmallSpare {
    SmallSpare *next;
    size_t size;
};

static void *take_small_spare(Pages *pages, size_t size) {
    SmallSpare **link = &pages->small_spares;
    while (*link && (*link)->size != size)
        link = &(*link)->next;
    SmallSpare *spare = *link;
    if (spare)
        *link = spare->next;
    return spare;
}

void *memory_map(size_t size) {
    /* Huge pages need an aligned address, so map more and cut the ends off. */
    if (size > SIZE_MAX / 2)
        return NULL;
    size += -size % memory_page_size();
    size_t extra = size >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *raw =
        mmap(NULL, size + extra, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (raw == MAP_FAILED || extra == 0)
        return raw == MAP_FAILED ? NULL : raw;
    size_t lead = -(uintptr_t)raw % HUGE_PAGE;
    if (lead > 0)
        munmap(raw, lead);
    munmap(raw + lead + size, extra - lead);
    madvise(raw + lead, size, MADV_HUGEPAGE);
    return raw + lead;
}

/* Moves spare pages to `bytes`, and returns how many bytes they came to; SIZE_MAX on failure. */
static size_t move_spares(Pages *pages, char *bytes, size_t most) {
    PageSpan **link = &pages->spans;
    while (*link && !(*link)->spare)
        link = &(*link)->next;
    PageSpan *spare = *link;
    if (!spare)
        return 0;
    size_t size = spare->size < most ? spare->size : most;
    if (mremap(spare->bytes, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, bytes) == MAP_FAILED)
        return SIZE_MAX;
    spare->bytes += size;
    spare->size -= size;
    if (spare->size == 0) {
        *link = spare->next;
        free(spare);
    }
    return size;
}

void *pages_take(Pages *pages, size_t size) {
    char *buffer = take_small_spare(pages, size);
    buffer = buffer ? buffer : memory_map(size);
    size_t whole = size / HUGE_PAGE * HUGE_PAGE;
    for (size_t done = 0; buffer && done < whole;) {
        PageSpan *span = malloc(sizeof *span);
        size_t moved = span ? move_spares(pages, buffer + done, whole - done) : SIZE_MAX;
        if (moved == SIZE_MAX) {
            free(span);
            if (done > 0)
                pages_give_back(pages, buffer, done);
            munmap(buffer + done, size - done);
            return NULL;
        }
        *span = (PageSpan){pages->spans, buffer + done, moved ? moved : whole - done, false};
        pages->spans = span;
        done += span->size;
    }
    return buffer;
}

void pages_give_back(Pages *pages, void *buffer, size_t size) {
    if (size < HUGE_PAGE) {
        SmallSpare *spare = buffer;
        *spare = (SmallSpare){pages->small_spares, size};
        pages->small_spares = spare;
        return;
    }
    size_t whole = size / HUGE_PAGE * HUGE_PAGE;
    for (PageSpan *span = pages->spans; span; span = span->next)
        span->spare |= (uintptr_t)span->bytes - (uintptr_t)buffer < whole;
    if (whole < size)
        munmap((char *)buffer + whole, size - whole);
}

void pages_drop_spares(Pages *pages) {
    while (pages->small_spares) {
        SmallSpare *spare = pages->small_spares;
        pages->small_spares = spare->next;
        munmap(spare, spare->size);
    }
    for (PageSpan **link = &pages->spans; *link;) {
        PageSpan *span = *link;
        if (span->spare) {
            munmap(span->bytes, span->size);
            *link = span->next;
            free(span);
        } else {
            link = &span->next;
        }
    }
}

void *memory_aligned(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size + -size % alignment);
}

void memory_free_aligned(void *bytes) {
    free(bytes);
}

size_t memory_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

void memory_unmap(const void *bytes, size_t size) {
    if (bytes)
        munmap((void *)bytes, size);
}

void memory_evict(const void *bytes, size_t size) {
    madvise((void *)bytes, size, MADV_DONTNEED);
}

void memory_trim_heap(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

uint64_t memory_resident(void) {
    static _Atomic int statm = -1; /* kept open, since it is read between small pieces of work */
    if (statm < 0)
        statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    char text[128];
    ssize_t length = pread(statm, text, sizeof text - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    const char *second = strchr(text, ' ');
    return second ? strtoull(second, NULL, 10) * memory_page_size() : UINT64_MAX;
}
