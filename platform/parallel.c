#include "platform/parallel.h"

#include "platform/clock.h"
#include "platform/memory.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>

/* A brief spin saves short loops a wake-up each. A long one would slow a busy machine down. */
static const double SPIN_SECONDS = 1e-4;

/* A thread takes about one part in so many of what is left of a stretch. A larger bite would keep
 * the others waiting if it held all of a loop's hard indices. */
enum { BITES = 64, LARGEST_BITE = 8 };

typedef struct {
    _Alignas(64) _Atomic uint64_t next; /* of the stretch of indices that it begins on */
    uint64_t end;
    Thread thread;
    ThreadPool *pool;
} PoolMember;

struct ThreadPool {
    Monitor monitor;
    atomic_uint loops_begun, loops_ended, busy;
    atomic_int at_work;
    _Atomic int64_t parallel_nanoseconds; /* of this loop: its spells' ends less their starts */
    LoopBody *body;                       /* NULL tells the threads to end */
    void *context;
    _Atomic uint64_t first_failed;
    Fault fault;
    int size;
    PoolMember members[];
};

static _Thread_local double seconds_in_parallel;

static int64_t clock_nanoseconds(void) {
    return (int64_t)(clock_seconds() * 1e9);
}

static void await_count(ThreadPool *pool, const atomic_uint *count, unsigned value) {
    for (double until = clock_seconds() + SPIN_SECONDS; clock_seconds() < until;)
        if (*count == value)
            return;
    monitor_lock(&pool->monitor);
    while (*count != value)
        monitor_wait(&pool->monitor, INFINITY);
    monitor_unlock(&pool->monitor);
}

static void raise_count(ThreadPool *pool, atomic_uint *count) {
    monitor_lock(&pool->monitor);
    ++*count;
    monitor_wake_all(&pool->monitor);
    monitor_unlock(&pool->monitor);
}

static void note_failure(ThreadPool *pool, uint64_t index, const Fault *fault) {
    monitor_lock(&pool->monitor);
    if (index < pool->first_failed) {
        pool->first_failed = index;
        pool->fault = *fault;
    }
    monitor_unlock(&pool->monitor);
}

/* The bites shrink as a stretch runs out, so that they are few and yet all threads end together. */
static void take_part(ThreadPool *pool, int thread) {
    Fault fault;
    if (++pool->at_work == 2)
        pool->parallel_nanoseconds -= clock_nanoseconds();
    for (int i = 0; i < pool->size; i++) {
        PoolMember *owner = &pool->members[(thread + i) % pool->size];
        for (uint64_t next; (next = owner->next) < owner->end;) {
            uint64_t bite = 1 + (owner->end - next) / BITES;
            uint64_t end = next + (bite < LARGEST_BITE ? bite : LARGEST_BITE);
            if (!atomic_compare_exchange_weak(&owner->next, &next, end))
                continue;
            for (; next < end && next < pool->first_failed; next++)
                if (!pool->body(pool->context, thread, next, &fault))
                    note_failure(pool, next, &fault);
        }
    }
    if (--pool->at_work == 1)
        pool->parallel_nanoseconds += clock_nanoseconds();
    if (--pool->busy == 0)
        raise_count(pool, &pool->loops_ended);
}

static void serve_pool(void *context) {
    PoolMember *member = context;
    ThreadPool *pool = member->pool;
    for (unsigned loop = 1; await_count(pool, &pool->loops_begun, loop), pool->body; loop++)
        take_part(pool, (int)(member - pool->members));
}

ThreadPool *pool_start(int threads) {
    if (threads < 2)
        return NULL;
    ThreadPool *pool =
        memory_aligned(_Alignof(ThreadPool), sizeof *pool + (size_t)threads * sizeof(PoolMember));
    if (!pool)
        return NULL;
    *pool = (ThreadPool){.size = 1};
    monitor_init(&pool->monitor);
    for (; pool->size < threads; pool->size++) {
        PoolMember *member = &pool->members[pool->size];
        *member = (PoolMember){.thread = {serve_pool, member, 0}, .pool = pool};
        if (!thread_start(&member->thread, NULL))
            break;
    }
    return pool;
}

void pool_stop(ThreadPool *pool) {
    if (!pool)
        return;
    pool->body = NULL;
    raise_count(pool, &pool->loops_begun);
    for (int i = 1; i < pool->size; i++)
        thread_join(&pool->members[i].thread);
    monitor_free(&pool->monitor);
    memory_free_aligned(pool);
}

int pool_size(const ThreadPool *pool) {
    return pool ? pool->size : 1;
}

bool parallel_for(ThreadPool *pool, uint64_t count, LoopBody *body, void *context, Fault *fault) {
    if (!pool || count < 2) {
        Fault unwanted;
        bool ok = true;
        for (uint64_t index = 0; ok && index < count; index++)
            ok = body(context, 0, index, fault ? fault : &unwanted);
        return ok;
    }
    for (int i = 0; i < pool->size; i++) {
        pool->members[i].next = count * (unsigned)i / (unsigned)pool->size;
        pool->members[i].end = count * (i + 1U) / (unsigned)pool->size;
    }
    pool->body = body;
    pool->context = context;
    pool->first_failed = count;
    pool->busy = (unsigned)pool->size;
    raise_count(pool, &pool->loops_begun);
    take_part(pool, 0);
    await_count(pool, &pool->loops_ended, pool->loops_begun);
    seconds_in_parallel += 1e-9 * (double)atomic_exchange(&pool->parallel_nanoseconds, 0);
    if (fault && pool->first_failed < count)
        *fault = pool->fault;
    return pool->first_failed == count;
}

double parallel_seconds(void) {
    return seconds_in_parallel;
}
