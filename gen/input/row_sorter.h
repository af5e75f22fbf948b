/* Files give a row's values column by column, and a ledger wants a word list for each value. So the
 * words are collected with a key each, and sorted by it at the end of the row. */
#ifndef GEN_INPUT_ROW_SORTER_H
#define GEN_INPUT_ROW_SORTER_H

#include "gen/grid/word_list.h"

#include <stddef.h>

typedef struct {
    uint32_t key_limit;
    Bitboard *words, *sorted;
    uint32_t *keys;
    size_t count, capacity;
    uint32_t *ends; /* by key, in `sorted` */
} RowSorter;

/* These fail for want of memory. sorter_free is needed even then. */
bool sorter_init(RowSorter *sorter, uint32_t key_limit);
bool sorter_grow(RowSorter *sorter, size_t more);
void sorter_free(RowSorter *sorter);

static inline bool sorter_reserve(RowSorter *sorter, size_t more) {
    return sorter->count + more <= sorter->capacity || sorter_grow(sorter, more);
}

/* Adds a word that room was reserved for, unless it is empty. */
static inline void sorter_add(RowSorter *sorter, uint32_t key, uint32_t column, Bitboard lanes) {
    sorter->words[sorter->count] = listed_word(column, lanes);
    sorter->keys[sorter->count] = key;
    sorter->count += bitboard_any(lanes);
}

/* Ends the row. Returns whether it has any word; only then may its lists be asked for. */
bool sorter_end_row(RowSorter *sorter);

static inline WordList sorter_list(const RowSorter *sorter, uint32_t key) {
    uint32_t start = key > 0 ? sorter->ends[key - 1] : 0;
    return (WordList){sorter->sorted + start, sorter->ends[key] - start};
}

#endif
