#include "gen/storage/ledger.h"

#include <stdlib.h>

bool archive_init(Archive *archive, const Team *team, Store store, Fault *fault) {
    /* Not zeroed, since a packer that is never used should cost no pages. */
    *archive = (Archive){store, malloc((size_t)team->size * sizeof(ArchiveShare)), 0};
    if (!archive->shares)
        return FAIL_MEMORY(fault);
    monitor_init(&archive->store.opening);
    for (; archive->share_count < team->size; archive->share_count++)
        for (int lifetime = 0; lifetime < LIFETIMES; lifetime++) {
            ArchiveShare *share = &archive->shares[archive->share_count];
            share->words[lifetime] = (Arena){.workspace = team->workspace, .optional = true};
            share->records[lifetime] = (Arena){.workspace = team->workspace};
        }
    return true;
}

void archive_free(Archive *archive) {
    if (!archive->shares)
        return;
    for (int lifetime = 0; lifetime < LIFETIMES; lifetime++)
        archive_release(archive, (Lifetime)lifetime);
    free(archive->shares);
    file_close(&archive->store.file);
    monitor_free(&archive->store.opening);
}

void archive_release(Archive *archive, Lifetime lifetime) {
    for (int w = 0; w < archive->share_count; w++) {
        arena_clear(&archive->shares[w].words[lifetime]);
        arena_clear(&archive->shares[w].records[lifetime]);
    }
}

bool ledger_init(Ledger *ledger, Archive *archive, uint32_t rows, Lifetime lifetime, Fault *fault) {
    *ledger = (Ledger){
        .archive = archive, .rows = calloc(rows, sizeof *ledger->rows), .lifetime = lifetime};
    ledger->row_count = ledger->rows ? rows : 0;
    return ledger->rows || FAIL_MEMORY(fault);
}

void ledger_clear(Ledger *ledger) {
    if (ledger->end > 0)
        memset(ledger->rows, 0, ledger->row_count * sizeof *ledger->rows);
    ledger->end = 0;
}

void ledger_free(Ledger *ledger) {
    free(ledger->rows);
    *ledger = (Ledger){0};
}

static ArchiveShare *share_of(const Ledger *ledger, const Worker *worker) {
    return &ledger->archive->shares[worker->number];
}

/* The records are in an arena, so that a ceiling on memory covers them too. */
static bool grow_row(LedgerRow *row, Arena *arena, Fault *fault) {
    uint32_t bytes = row->bytes ? 2 * row->bytes : 32;
    ListRecord *records = arena_borrow(arena, bytes, fault);
    if (!records)
        return false;
    if (row->bytes) {
        memcpy(records, row->records, row->count * sizeof *records);
        arena_return(arena, row->records, row->bytes);
    }
    *row = (LedgerRow){records, row->count, bytes};
    return true;
}

bool ledger_append(Ledger *ledger, Worker *worker, uint32_t row, ListRecord record) {
    LedgerRow *own = &ledger->rows[row];
    if ((own->count + 1) * sizeof record > own->bytes &&
        !grow_row(own, &share_of(ledger, worker)->records[ledger->lifetime], &worker->fault))
        return worker_check(worker, false);
    own->records[own->count++] = record;
    for (unsigned end = ledger->end; end <= record.label;)
        if (atomic_compare_exchange_weak(&ledger->end, &end, record.label + 1U))
            break;
    return true;
}

const Bitboard *ledger_copy_words(const Ledger *ledger, const Worker *worker, WordList list) {
    size_t bytes = list.count * sizeof *list.words;
    Bitboard *kept = arena_take(&share_of(ledger, worker)->words[ledger->lifetime], bytes, NULL);
    return kept ? memcpy(kept, list.words, bytes) : NULL;
}

void ledger_add(Ledger *ledger, Worker *worker, uint32_t row, WordList list, uint32_t label) {
    if (list.count == 0)
        return;
    ListRecord record = {.words = ledger_copy_words(ledger, worker, list),
                         .count = (uint16_t)list.count,
                         .label = (uint16_t)label};
    if (record.words ||
        worker_check(worker, store_put(&ledger->archive->store, &share_of(ledger, worker)->packer,
                                       list, &record, &worker->fault)))
        ledger_append(ledger, worker, row, record);
}

const ListRecord *ledger_find(const Ledger *ledger, uint32_t row, uint32_t label) {
    if (label >= ledger->end)
        return NULL;
    const LedgerRow *own = &ledger->rows[row];
    uint32_t low = 0;
    uint32_t high = own->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (own->records[middle].label < label)
            low = middle + 1;
        else
            high = middle;
    }
    return low < own->count && own->records[low].label == label ? &own->records[low] : NULL;
}

WordList ledger_read(const Ledger *ledger, Worker *worker, const ListRecord *record) {
    if (!record)
        return (WordList){0};
    if (record->words)
        return (WordList){record->words, record->count};
    Packer *packer = &share_of(ledger, worker)->packer;
    bool ok = store_get(&ledger->archive->store, packer, record, &worker->fault);
    return worker_check(worker, ok) ? (WordList){packer->unpacked, record->count} : (WordList){0};
}

void ledger_apply(const Ledger *ledger, Worker *worker, uint32_t row,
                  void (*apply)(WordList, Bitboard *), Bitboard *words) {
    FOR_RECORDS (record, ledger, row)
        apply(ledger_read(ledger, worker, record), words);
}

void ledger_mark(const Ledger *ledger, Worker *worker, uint32_t row) {
    FOR_RECORDS (record, ledger, row)
        worker_mark_list(worker, ledger_read(ledger, worker, record));
}
