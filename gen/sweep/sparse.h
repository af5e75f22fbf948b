/* The search for sets needs three more sets of positions that it can ask about any word. They are
 * small, and as planes they would more than double the memory.
 *
 * So each row of a sparse plane lists its words that have any positions, in any order. To find a
 * column in that list at once, its place is noted in the spare bits of the same word of a full
 * plane, the host. A note counts only if the listed word at that place has that column, so the
 * spare bits may start as anything. Adding and clearing both rewrite the notes of the row. */
#ifndef GEN_SWEEP_SPARSE_H
#define GEN_SWEEP_SPARSE_H

#include "gen/sweep/marks.h"

typedef struct {
    Bitboard *words;
    uint32_t count, capacity;
} SparseRow;

typedef struct {
    const Plane *host;
    int half;       /* of the host's words */
    uint32_t depth; /* 1 or 2: so many planes with the same columns, whose words stand together */
    SparseRow *rows;
    TeamArenas arenas;
} SparsePlane;

/* For a plane whose first three members are set. sparse_free is needed even on a fault. */
bool sparse_init(SparsePlane *plane, const Team *team, uint32_t rows, Fault *fault);
void sparse_free(SparsePlane *plane);

/* A column's words, or NULL. */
static inline Bitboard *sparse_find(const SparsePlane *plane, uint32_t row, uint32_t column) {
    const SparseRow *list = &plane->rows[row];
    if (list->count == 0)
        return NULL;
    uint64_t place = (plane_row(plane->host, row)[column][plane->half] >> HALF_BITS) * plane->depth;
    return place < list->count && listed_column(list->words[place]) == column ? &list->words[place]
                                                                              : NULL;
}

static inline Bitboard sparse_word(const SparsePlane *plane, uint32_t row, uint32_t column,
                                   int layer) {
    const Bitboard *words = sparse_find(plane, row, column);
    return words ? listed_lanes(words[layer]) : NO_POINTS;
}

/* A column's words, which are added if need be. That may move the row's others, and drops those
 * with no position that the host has. NULL on a fault. */
Bitboard *sparse_reach(SparsePlane *plane, Worker *worker, uint32_t row, uint32_t column);

/* The rest are for a depth of 1. */

void sparse_set(SparsePlane *plane, Worker *worker, uint32_t row, WordList list);
void sparse_clear(SparsePlane *plane, uint32_t row, WordList list);

/* A row's words, which are not by rising column, and of which some may be empty. */
static inline WordList sparse_list(const SparsePlane *plane, uint32_t row) {
    return (WordList){plane->rows[row].words, plane->rows[row].count};
}

/* Empties a row. Its memory is free again once all rows are empty and the arenas are rewound. */
static inline void sparse_drop_row(SparsePlane *plane, uint32_t row) {
    if (plane->rows[row].capacity > 0)
        plane->rows[row] = (SparseRow){0};
}

#endif
