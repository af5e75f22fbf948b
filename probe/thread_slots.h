/* What each probing thread has to itself: its counters and a decoder. A thread finds its slot by
 * its identity, so callers pass no context, and there is no thread-local storage to clean up. */
#ifndef PROBE_THREAD_SLOTS_H
#define PROBE_THREAD_SLOTS_H

#include "probe/file.h"

#include <stdatomic.h>

typedef enum { CACHE_HIT, CACHE_MISS } CacheEvent;
enum {
    CACHE_EVENTS = 2,
    THREAD_SLOT_BITS = 8,
    THREAD_SLOTS = 1 << THREAD_SLOT_BITS,
    THREAD_SLOT_ALIGNMENT = 128
};

typedef struct {
    _Alignas(THREAD_SLOT_ALIGNMENT) _Atomic uint64_t owner_counts[CACHE_EVENTS];
    _Atomic uint64_t guest_counts[CACHE_EVENTS]; /* of threads that found no slot free */
    BlockDecoder *_Atomic decoder;
} ThreadSlot;

/* Starts zeroed. The owners are kept apart because every thread reads them. */
typedef struct {
    _Atomic uintptr_t owners[THREAD_SLOTS];
    ThreadSlot slots[THREAD_SLOTS];
} ThreadSlots;

void thread_slots_free(ThreadSlots *slots);

void thread_slots_count(ThreadSlots *slots, CacheEvent event);
uint64_t thread_slots_total(const ThreadSlots *slots, CacheEvent event);

/* NULL if memory is short. */
BlockDecoder *thread_slots_borrow_decoder(ThreadSlots *slots);
void thread_slots_return_decoder(ThreadSlots *slots, BlockDecoder *decoder);

#endif
