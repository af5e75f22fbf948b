/* A plane of which few words have any positions. Each row lists those as entries, in any order.
 * Where a column is in that list is noted in the spare bits of a full plane, the host, so that a
 * word is found at once and at no cost in memory. A note counts only if its entry has that column,
 * so the spare bits may start as anything. */
#ifndef GEN_SWEEP_SPARSE_H
#define GEN_SWEEP_SPARSE_H

#include "gen/sweep/sweep.h"

typedef struct {
    Bitboard *entries;
    uint32_t count, capacity;
} SparseRow;

typedef struct {
    const Plane *host;
    int half;       /* of the host's words */
    uint32_t depth; /* 1 or 2: so many planes with the same columns, whose entries stand together */
    SparseRow *rows;
    TeamArenas arenas;
} SparsePlane;

/* For a plane whose first three members are set. sparse_free is needed even on a fault. */
bool sparse_init(SparsePlane *plane, const Team *team, uint32_t rows, Fault *fault);
void sparse_free(SparsePlane *plane);

/* A column's entries, or NULL. */
static inline Bitboard *sparse_find(const SparsePlane *plane, uint32_t row, uint32_t column) {
    const SparseRow *list = &plane->rows[row];
    if (list->count == 0)
        return NULL;
    uint64_t place = (plane_row(plane->host, row)[column][plane->half] >> HALF_BITS) * plane->depth;
    return place < list->count && entry_column(list->entries[place]) == column
               ? &list->entries[place]
               : NULL;
}

static inline Bitboard sparse_word(const SparsePlane *plane, uint32_t row, uint32_t column,
                                   int layer) {
    const Bitboard *entries = sparse_find(plane, row, column);
    return entries ? entry_lanes(entries[layer]) : NO_POINTS;
}

/* A column's entries, which are added if need be. That may move the row's others, and drops those
 * with no position that the host has. NULL on a fault. */
Bitboard *sparse_reach(SparsePlane *plane, Worker *worker, uint32_t row, uint32_t column);

/* The rest are for a depth of 1. */

void sparse_set(SparsePlane *plane, Worker *worker, uint32_t row, Run run);
void sparse_clear(SparsePlane *plane, uint32_t row, Run run);

/* A row's entries, which are not by rising column, and of which some may be empty. */
static inline Run sparse_entries(const SparsePlane *plane, uint32_t row) {
    return (Run){plane->rows[row].entries, plane->rows[row].count};
}

/* Empties a row. Its memory is free again once all rows are empty and the arenas are rewound. */
static inline void sparse_drop_row(SparsePlane *plane, uint32_t row) {
    if (plane->rows[row].capacity > 0)
        plane->rows[row] = (SparseRow){0};
}

#endif
