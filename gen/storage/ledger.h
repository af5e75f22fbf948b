/* A table's solution has many sets of positions that are written once and read a few times, a row
 * at a time: the captures of each cost, the losses at each distance. As planes they would not fit.
 *
 * A ledger keeps such sets as word lists, each with a label. Its archive holds a list in memory
 * while there is room, and otherwise packs it into the store, on disk. A reader cannot tell which.
 */
#ifndef GEN_STORAGE_LEDGER_H
#define GEN_STORAGE_LEDGER_H

#include "gen/storage/store.h"
#include "gen/sweep/marks.h"

/* How long a ledger's lists are kept. */
typedef enum { FOR_TABLE, FOR_PHASE, FOR_ANALYSIS, LIFETIMES } Lifetime;

/* What one worker uses of an archive. */
typedef struct {
    Packer packer;
    Arena words[LIFETIMES], records[LIFETIMES];
} ArchiveShare;

typedef struct {
    Store store;
    ArchiveShare *shares; /* by worker */
    int share_count;
} Archive;

/* Takes the store over. archive_free is needed even on a fault, and accepts a zeroed archive. */
bool archive_init(Archive *archive, const Team *team, Store store, Fault *fault);
void archive_free(Archive *archive);

/* Frees the lists that were kept for so long. Their ledgers must be cleared. */
void archive_release(Archive *archive, Lifetime lifetime);

typedef struct {
    ListRecord *records; /* by rising label */
    uint32_t count, bytes;
} LedgerRow;

/* Threads may add to different rows at once. */
typedef struct {
    Archive *archive;
    LedgerRow *rows;
    uint32_t row_count;
    Lifetime lifetime;
    atomic_uint end; /* one more than the greatest label, or 0 if there is no list */
} Ledger;

#define FOR_RECORDS(record, ledger, row)                                                           \
    for (ListRecord * (record) = (ledger)->rows[row].records;                                      \
         (record) && (record) < (ledger)->rows[row].records + (ledger)->rows[row].count;           \
         (record)++)

bool ledger_init(Ledger *ledger, Archive *archive, uint32_t rows, Lifetime lifetime, Fault *fault);
void ledger_free(Ledger *ledger);
void ledger_clear(Ledger *ledger);

/* A fault in any of the rest is the worker's. */

/* Keeps a copy of a list, unless it is empty. */
void ledger_add(Ledger *ledger, Worker *worker, uint32_t row, WordList list, uint32_t label);

/* The two halves of that. The first returns NULL if memory has no room. */
const Bitboard *ledger_copy_words(const Ledger *ledger, const Worker *worker, WordList list);
bool ledger_append(Ledger *ledger, Worker *worker, uint32_t row, ListRecord record);

/* A row's record with this label, or NULL. */
const ListRecord *ledger_find(const Ledger *ledger, uint32_t row, uint32_t label);

/* A record's list, which lasts until the worker reads the next. Empty for NULL, and on a fault. */
WordList ledger_read(const Ledger *ledger, Worker *worker, const ListRecord *record);

static inline WordList ledger_list(const Ledger *ledger, Worker *worker, uint32_t row,
                                   uint32_t label) {
    return ledger_read(ledger, worker, ledger_find(ledger, row, label));
}

/* These use every list of a row: for words_set or words_clear on a row of words, or as marks. */
void ledger_apply(const Ledger *ledger, Worker *worker, uint32_t row,
                  void (*apply)(WordList, Bitboard *), Bitboard *words);
void ledger_mark(const Ledger *ledger, Worker *worker, uint32_t row);

#endif
