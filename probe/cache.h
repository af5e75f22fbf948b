/* Decoded bytes, in numbered pages. Any number of threads may read and store at once, and none
 * ever waits: a read that meets a store is a miss, and a store that meets another is dropped. */
#ifndef PROBE_CACHE_H
#define PROBE_CACHE_H

#include "platform/fault.h"

#include <assert.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { CACHE_PAGE_BYTES = 4096, CACHE_PAGE_WORDS = CACHE_PAGE_BYTES / 8, CACHE_WAYS = 4 };

/* One place for a page, under a sequence lock. */
typedef struct {
    _Atomic uint64_t page;    /* 0 while empty */
    _Atomic uint32_t version; /* odd during a store */
    _Atomic bool used;        /* read since a store last passed it over */
} CacheWay;

/* A page can be in the ways of set `page % sets`. So while the pages in use are numbered without
 * gaps and fit, none evicts another, and they lie together in memory. */
typedef struct {
    uint64_t sets;
    CacheWay *ways;          /* by set, then by way: a set is one line of the processor's cache */
    _Atomic uint64_t *words; /* by way, then by set */
    size_t bytes;
} Cache;

/* The limit that would hold so many pages, or `most` if that is less. */
size_t cache_bytes_for(uint64_t pages, size_t most);

/* Reserves at most `limit` bytes, which are taken as they are used. Too few cache nothing. */
bool cache_init(Cache *cache, size_t limit, Fault *fault);
void cache_free(Cache *cache);

/* Pages are numbered from 1. `bytes` must have room for a whole number of words. */
void cache_store(Cache *cache, uint64_t page, const uint8_t *bytes, size_t size);

static inline _Atomic uint64_t *cache_words(const Cache *cache, uint64_t set, unsigned way) {
    return cache->words + (way * cache->sets + set) * CACHE_PAGE_WORDS;
}

/* Copies some words of a page, if the page is there. A miss may leave anything in `out`. */
static inline bool cache_read_words(Cache *cache, uint64_t page, size_t first, size_t count,
                                    void *out) {
    assert(page > 0 && first + count <= CACHE_PAGE_WORDS);
    if (cache->sets == 0)
        return false;
    uint64_t set = page % cache->sets;
    for (unsigned w = 0; w < CACHE_WAYS; w++) {
        CacheWay *way = &cache->ways[set * CACHE_WAYS + w];
        uint32_t version = atomic_load_explicit(&way->version, memory_order_acquire);
        if (atomic_load_explicit(&way->page, memory_order_acquire) != page)
            continue;
        _Atomic uint64_t *words = cache_words(cache, set, w) + first;
        for (size_t i = 0; i < count; i++) {
            uint64_t word = atomic_load_explicit(&words[i], memory_order_acquire);
            memcpy((uint8_t *)out + i * sizeof word, &word, sizeof word);
        }
        if (version % 2 || atomic_load_explicit(&way->version, memory_order_relaxed) != version)
            return false;
        /* Written only when it changes, so that readers share the line. */
        if (!atomic_load_explicit(&way->used, memory_order_relaxed))
            atomic_store_explicit(&way->used, true, memory_order_relaxed);
        return true;
    }
    return false;
}

/* The same for a few bytes that lie in one word. */
static inline bool cache_read(Cache *cache, uint64_t page, size_t offset, void *out, size_t size) {
    uint8_t word[sizeof(uint64_t)];
    if (!cache_read_words(cache, page, offset / sizeof word, 1, word))
        return false;
    memcpy(out, word + offset % sizeof word, size);
    return true;
}

#endif
