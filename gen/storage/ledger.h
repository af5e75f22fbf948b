/* A table's solution has many sets of positions that are written once and read a few times, a row
 * at a time: the legal ones, the captures of each cost, the losses of each round or distance. As
 * planes they would not fit.
 *
 * A ledger keeps such sets packed (kernels/packing.h), as records with a label each, in an archive.
 */
#ifndef GEN_STORAGE_LEDGER_H
#define GEN_STORAGE_LEDGER_H

#include "gen/storage/archive.h"
#include "gen/sweep/marks.h"

/* What the ledgers of one grid share. */
typedef struct {
    const Grid *grid;
    PieceOrders orders;
    Bitboard *rooms; /* a few rows for each worker */
} Packer;

/* packer_free is needed even on a fault. */
bool packer_init(Packer *packer, const Grid *grid, Team *team, Fault *fault);
void packer_free(Packer *packer);

/* Threads may add to different rows at once. */
typedef struct {
    Archive *archive;
    const Packer *packer; /* NULL if its records are not sets of positions */
    Lifetime lifetime;
    uint32_t row_count;
    Parcel **records; /* for each row, in the order of their adding */
    uint32_t *counts;
    atomic_uint end; /* one more than the greatest label, or 0 if there is no record */
} Ledger;

static inline uint32_t ledger_count(const Ledger *ledger, uint32_t row) {
    return atomic_load_explicit(&ledger->end, memory_order_relaxed) > 0 ? ledger->counts[row] : 0;
}

#define FOR_RECORDS(record, ledger, row)                                                           \
    for (const Parcel *(record) = ledger_count(ledger, row) > 0 ? (ledger)->records[row] : NULL;   \
         (record) && (record) < (ledger)->records[row] + (ledger)->counts[row]; (record)++)

/* For one whose first four members are set. ledger_free is needed even on a fault. */
bool ledger_init(Ledger *ledger, Fault *fault);
void ledger_free(Ledger *ledger);
void ledger_clear(Ledger *ledger);

/* A fault in any of the rest is the worker's. None uses its marks, draft or spare rows. */

/* Each keeps a set, unless it is empty. A row of words may hold only legal positions, and packs far
 * better than a list if most of its words have some. */
void ledger_add(Ledger *ledger, Worker *worker, uint32_t row, WordList list, uint32_t label);
void ledger_add_row(Ledger *ledger, Worker *worker, uint32_t row, const Bitboard *words,
                    uint32_t label);

/* Rows that differ only in Red's king and guards have nearly the same legal positions and captures.
 * A model is such a row that one worker has kept, and whose record later rows may share. It starts
 * as zero, but for the room for a row of changes. */
typedef struct {
    Bitboard *changes;
    uint32_t count; /* of the words that have any; 0 for no model yet */
    Parcel parcel;
} Model;

/* As ledger_add_row, but as two records if that is much smaller: the model's, and what sets the row
 * apart from it. Otherwise the row becomes the model. */
void ledger_add_like(Ledger *ledger, Worker *worker, uint32_t row, const Bitboard *words,
                     uint32_t label, Model *model);

/* Makes a parcel of its archive a record. */
void ledger_append(Ledger *ledger, Worker *worker, uint32_t row, Parcel parcel, uint32_t label);

/* Takes out a row's records that have one of these labels. None may be from ledger_add_like. */
void ledger_discard(Ledger *ledger, uint32_t row, Range labels);

/* A row's first record with this label, or NULL. Here and in ledger_list its labels must be rising.
 */
const Parcel *ledger_find(const Ledger *ledger, uint32_t row, uint32_t label);

/* The positions of one record, which must not be from ledger_add_like, or of a label that was added
 * once. The list lasts until the worker's next use
 * of a ledger, and some of its words may be empty. It has none on a fault. */
WordList ledger_read(const Ledger *ledger, Worker *worker, uint32_t row, const Parcel *record);
WordList ledger_list(const Ledger *ledger, Worker *worker, uint32_t row, uint32_t label);

/* A ledger's records that have one of some labels. */
typedef struct {
    const Ledger *ledger;
    Range labels;
} Selection;

#define ALL_LABELS ((Range){0, 1U << LABEL_BITS})

/* Applies to a row of words the positions that an odd number of its selected records have. So
 * records that have none in common give their union, and a set with some of its subsets gives what
 * they leave; the latter serves only for a copy. However many they are, the row is gone through
 * once. */
void ledgers_apply(const Selection *selections, int count, Worker *worker, uint32_t row,
                   Effect effect, Bitboard *words);

static inline void ledger_apply(const Ledger *ledger, Worker *worker, uint32_t row, Effect effect,
                                Bitboard *words) {
    ledgers_apply(&(Selection){ledger, ALL_LABELS}, 1, worker, row, effect, words);
}

/* A row's records lie far apart, and each takes two cache misses to reach. To have all of those
 * overlap, call the first of these for every ledger that is about to be read, and then the second.
 */
INLINE void ledger_prefetch_records(const Ledger *ledger, uint32_t row) {
    if (ledger_count(ledger, row) > 0)
        __builtin_prefetch(ledger->records[row]);
}

INLINE void ledger_prefetch_bytes(const Ledger *ledger, uint32_t row) {
    FOR_RECORDS (record, ledger, row) {
        const uint8_t *bytes = atomic_load_explicit(&record->chunk->bytes, memory_order_relaxed);
        if (bytes) {
            __builtin_prefetch(bytes + record->start);
            __builtin_prefetch(bytes + record->start + record->size / 2);
            __builtin_prefetch(bytes + record->start + record->size);
        }
    }
}

/* Marks the positions of all the row's labels. */
void ledger_mark(const Ledger *ledger, Worker *worker, uint32_t row);

#endif
