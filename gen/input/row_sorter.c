#include "gen/input/row_sorter.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_CAPACITY = 4096 };

bool sorter_init(RowSorter *sorter, uint32_t key_limit) {
    *sorter = (RowSorter){.key_limit = key_limit, .ends = calloc(key_limit, sizeof(uint32_t))};
    return sorter->ends != NULL;
}

void sorter_free(RowSorter *sorter) {
    free(sorter->words);
    free(sorter->sorted);
    free(sorter->keys);
    free(sorter->ends);
}

bool sorter_grow(RowSorter *sorter, size_t more) {
    size_t capacity = 2 * (sorter->count + more) + LEAST_CAPACITY;
    Bitboard *words = realloc(sorter->words, capacity * sizeof *words);
    sorter->words = words ? words : sorter->words;
    Bitboard *sorted = realloc(sorter->sorted, capacity * sizeof *sorted);
    sorter->sorted = sorted ? sorted : sorter->sorted;
    uint32_t *keys = realloc(sorter->keys, capacity * sizeof *keys);
    sorter->keys = keys ? keys : sorter->keys;
    sorter->capacity = words && sorted && keys ? capacity : sorter->capacity;
    return words && sorted && keys;
}

/* A counting sort. */
bool sorter_end_row(RowSorter *sorter) {
    if (sorter->count == 0)
        return false;
    uint32_t *next = sorter->ends;
    memset(next, 0, sorter->key_limit * sizeof *next);
    for (size_t i = 0; i < sorter->count; i++)
        next[sorter->keys[i]]++;
    for (uint32_t key = 0, start = 0; key < sorter->key_limit; key++) {
        uint32_t count = next[key];
        next[key] = start;
        start += count;
    }
    for (size_t i = 0; i < sorter->count; i++)
        sorter->sorted[next[sorter->keys[i]]++] = sorter->words[i];
    sorter->count = 0;
    return true;
}
