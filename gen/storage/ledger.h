/* Sets of positions kept as lists, which suits sets that are sparse or seldom read. */
#ifndef GEN_STORAGE_LEDGER_H
#define GEN_STORAGE_LEDGER_H

#include "board/scene/bitboard.h"
#include "gen/memory/arena.h"

#include <stdatomic.h>
#include <stddef.h>

/* An entry is a word with its column in the spare bits. */
static inline Bitboard entry_of(uint32_t column, Bitboard lanes) {
    return lanes | (Bitboard){(uint64_t)column << HALF_BITS, 0};
}

static inline uint32_t entry_column(Bitboard entry) {
    return (uint32_t)(entry[0] >> HALF_BITS);
}

static inline Bitboard entry_lanes(Bitboard entry) {
    return entry & HALF_POINTS;
}

/* Positions of one row. In a ledger they are by rising column. */
typedef struct {
    const Bitboard *entries;
    uint32_t count;
} Run;

/* A run that is kept: in an arena, packed in a store, or both. */
typedef struct {
    const Bitboard *entries; /* NULL unless in an arena */
    uint64_t offset;
    uint32_t packed_size; /* 0 unless in a store */
    uint16_t count;
    uint16_t label; /* a distance or a tier */
} RunRecord;

typedef struct {
    RunRecord *records;
    uint32_t count, bytes;
} RecordList;

#define FOR_RECORDS(record, ledger, row)                                                           \
    for (RunRecord * (record) = (ledger)->rows[row].records;                                       \
         (record) && (record) < (ledger)->rows[row].records + (ledger)->rows[row].count;           \
         (record)++)

/* How long entries are kept. */
typedef enum { FOR_TABLE, FOR_METRIC, FOR_PASS, LIFETIMES } Lifetime;

/* For each row, runs by rising label. Threads may append to different rows at once. */
typedef struct {
    RecordList *rows;
    uint32_t row_count;
    Lifetime lifetime;
    atomic_uint end; /* one more than the greatest label, or 0 if there is no run */
} Ledger;

bool ledger_init(Ledger *ledger, uint32_t rows, Lifetime lifetime, Fault *fault);
void ledger_free(Ledger *ledger);
void ledger_clear(Ledger *ledger);

/* The arena holds the row's list, so that a ceiling on memory covers that too. */
bool ledger_append(Ledger *ledger, Arena *arena, uint32_t row, RunRecord record, Fault *fault);

/* A row's record with this label, or NULL. */
const RunRecord *ledger_find(const Ledger *ledger, uint32_t row, uint32_t label);

/* Starts fetching a run's first entries. The processor sees to the rest once they are read. */
INLINE void run_prefetch(Run run) {
    for (uint32_t i = 0; i < run.count && i < 64; i += 4)
        __builtin_prefetch(run.entries + i);
}

enum { BATCH_ENTRIES = 8 };

/* Visits a run's entries in order; `visit` must be an inline function. They are read a batch ahead
 * of the visits: with speculative store bypass off, as on many virtual machines, a load waits until
 * the address of every earlier store is known, and each visit would wait for the one before. */
INLINE void run_visit(Run run, void (*visit)(void *context, Bitboard entry), void *context) {
    uint32_t i = 0;
    for (; i + BATCH_ENTRIES <= run.count; i += BATCH_ENTRIES) {
        Bitboard batch[BATCH_ENTRIES];
#pragma GCC unroll 8
        for (uint32_t b = 0; b < BATCH_ENTRIES; b++)
            batch[b] = run.entries[i + b];
#pragma GCC unroll 8
        for (uint32_t b = 0; b < BATCH_ENTRIES; b++)
            visit(context, batch[b]);
    }
    for (; i < run.count; i++)
        visit(context, run.entries[i]);
}

/* Copies the entries that have any of these lanes to `out`, which may be where they are. */
static inline Run run_select(Run run, Bitboard lanes, Bitboard *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        Bitboard entry = run.entries[i];
        out[count] = entry;
        count += bitboard_any(entry & lanes);
    }
    return (Run){out, count};
}

/* Sets or clears a run's positions in its row of a plane. */
void run_set(Run run, Bitboard *row);
void run_clear(Run run, Bitboard *row);

#endif
