/* How the indices of a parallel loop are shared out, when nobody knows which are the hard ones.
 *
 * Each thread begins on a stretch of its own. That is the same in loop after loop, so the data may
 * still be in the thread's cache. It takes the stretch in bites, and then bites into the others'.
 */
#ifndef PLATFORM_STRETCHES_H
#define PLATFORM_STRETCHES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    _Alignas(64) _Atomic uint64_t next;
    uint64_t end;
} Stretch;

/* Gives a stretch to each of as many threads as the loop can use, and returns their number. */
static inline int stretches_deal(Stretch *stretches, int team_size, uint64_t most_threads,
                                 uint64_t count) {
    uint64_t threads = most_threads < count ? most_threads : count;
    threads = threads < (uint64_t)team_size ? threads : (uint64_t)team_size;
    for (uint64_t i = 0; threads > 1 && i < threads; i++) {
        atomic_store_explicit(&stretches[i].next, count * i / threads, memory_order_relaxed);
        stretches[i].end = count * (i + 1) / threads;
    }
    return threads > 1 ? (int)threads : 1;
}

/* The indices that a thread has in hand. It starts as (Bite){.thread = ...}. */
typedef struct {
    int thread;
    int stretches_done;
    uint64_t first, end;
} Bite;

/* Takes the thread's next bite, unless the loop is over. The bites shrink as a stretch runs out, so
 * that they are few and yet all threads end together. Even the first are small, since one that held
 * all of a loop's hard indices would keep the other threads waiting. */
static inline bool stretches_bite(Stretch *stretches, int threads, Bite *bite) {
    enum { BITES = 64, LARGEST_BITE = 8 };
    for (; bite->stretches_done < threads; bite->stretches_done++) {
        int owner = bite->thread + bite->stretches_done;
        Stretch *stretch = &stretches[owner < threads ? owner : owner - threads];
        for (bite->first = stretch->next; bite->first < stretch->end;) {
            uint64_t size = 1 + (stretch->end - bite->first) / BITES;
            bite->end = bite->first + (size < LARGEST_BITE ? size : LARGEST_BITE);
            if (atomic_compare_exchange_weak(&stretch->next, &bite->first, bite->end))
                return true;
        }
    }
    return false;
}

#endif
