#include "gen/storage/ledger.h"

#include <stdlib.h>
#include <string.h>

bool ledger_init(Ledger *ledger, uint32_t rows, Lifetime lifetime, Fault *fault) {
    *ledger = (Ledger){.rows = calloc(rows, sizeof *ledger->rows), .lifetime = lifetime};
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

static bool grow_list(RecordList *list, Arena *arena, Fault *fault) {
    uint32_t bytes = list->bytes ? 2 * list->bytes : 32;
    RunRecord *records = arena_borrow(arena, bytes, fault);
    if (!records)
        return false;
    if (list->bytes) {
        memcpy(records, list->records, list->count * sizeof *records);
        arena_return(arena, list->records, list->bytes);
    }
    *list = (RecordList){records, list->count, bytes};
    return true;
}

bool ledger_append(Ledger *ledger, Arena *arena, uint32_t row, RunRecord record, Fault *fault) {
    RecordList *list = &ledger->rows[row];
    if ((list->count + 1) * sizeof record > list->bytes && !grow_list(list, arena, fault))
        return false;
    list->records[list->count++] = record;
    for (unsigned end = ledger->end; end <= record.label;)
        if (atomic_compare_exchange_weak(&ledger->end, &end, record.label + 1U))
            break;
    return true;
}

const RunRecord *ledger_find(const Ledger *ledger, uint32_t row, uint32_t label) {
    if (label >= ledger->end)
        return NULL;
    const RecordList *list = &ledger->rows[row];
    uint32_t low = 0;
    uint32_t high = list->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (list->records[middle].label < label)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->records[low].label == label ? &list->records[low] : NULL;
}

INLINE void set_entry(void *row, Bitboard entry) {
    ((Bitboard *)row)[entry_column(entry)] |= entry_lanes(entry);
}

INLINE void clear_entry(void *row, Bitboard entry) {
    ((Bitboard *)row)[entry_column(entry)] &= ~entry_lanes(entry);
}

void run_set(Run run, Bitboard *row) {
    run_visit(run, set_entry, row);
}

void run_clear(Run run, Bitboard *row) {
    run_visit(run, clear_entry, row);
}
