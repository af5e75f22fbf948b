/* Large memory. Huge pages pass from one buffer to the next, since a fresh page costs a fault
 * and is cleared, and in a virtual machine that can take a tenth of a build. */
#ifndef PLATFORM_MEMORY_H
#define PLATFORM_MEMORY_H

#include <stddef.h>
#include <stdint.h>

enum { HUGE_PAGE = 2 << 20 };

typedef struct PageSpan PageSpan;
typedef struct SmallSpare SmallSpare;

/* Starts zeroed. One thread at a time may use it. */
typedef struct {
    SmallSpare *small_spares;
    PageSpan *spans;
} Pages;

/* `size` is a multiple of the page size. The contents are arbitrary. NULL if memory is short. */
void *pages_take(Pages *pages, size_t size);

/* Keeps a buffer's huge pages as spares, and unmaps the rest. A buffer too small for any is kept
 * whole, for the next one of its size. */
void pages_give_back(Pages *pages, void *buffer, size_t size);

void pages_drop_spares(Pages *pages);

/* As aligned_alloc, for any size. Windows lacks that, because its free could not take the result.
 */
void *memory_aligned(size_t alignment, size_t size);
void memory_free_aligned(void *bytes);

size_t memory_page_size(void);

/* Zeroed memory, in huge pages where it can be, that is taken only as it is touched. NULL if the
 * system refuses. */
void *memory_map(size_t size);
void memory_unmap(const void *bytes, size_t size);

/* Takes a mapped file's pages out of the process's resident size. The data stays in the file. */
void memory_evict(const void *bytes, size_t size);

/* Gives the free part of the heap back to the system. */
void memory_trim_heap(void);

/* The process's resident bytes. Where the system does not say, the worst is assumed. */
uint64_t memory_resident(void);

#endif
