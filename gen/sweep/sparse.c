#include "gen/sweep/sparse.h"

#include <stdlib.h>

enum { LEAST_CAPACITY = 8 };

bool sparse_init(SparsePlane *plane, const Team *team, uint32_t rows, Fault *fault) {
    plane->rows = calloc(rows, sizeof *plane->rows);
    return (plane->rows || FAIL_MEMORY(fault)) && team_arenas_init(&plane->arenas, team, fault);
}

void sparse_free(SparsePlane *plane) {
    team_arenas_free(&plane->arenas);
    free(plane->rows);
    plane->rows = NULL;
}

static void note_place(const SparsePlane *plane, Bitboard *host, uint32_t place) {
    uint64_t note = (uint64_t)(place / plane->depth) << HALF_BITS;
    (*host)[plane->half] = ((*host)[plane->half] & HALF_POINTS) | note;
}

static void drop_empty_entries(const SparsePlane *plane, uint32_t row) {
    SparseRow *list = &plane->rows[row];
    Bitboard *host = plane_row(plane->host, row);
    uint32_t last = plane->depth - 1;
    uint32_t kept = 0;
    for (uint32_t place = 0; place < list->count; place += plane->depth) {
        Bitboard *word = &host[entry_column(list->entries[place])];
        if (!bitboard_any(entry_lanes(list->entries[place] | list->entries[place + last]) & *word))
            continue;
        list->entries[kept] = list->entries[place];
        list->entries[kept + last] = list->entries[place + last];
        note_place(plane, word, kept);
        kept += plane->depth;
    }
    list->count = kept;
}

static bool make_room(SparsePlane *plane, Worker *worker, uint32_t row) {
    SparseRow *list = &plane->rows[row];
    drop_empty_entries(plane, row);
    if (list->count < list->capacity - list->capacity / 8)
        return true;
    Arena *arena = &plane->arenas.each[worker->number];
    uint32_t capacity = list->capacity ? 2 * list->capacity : LEAST_CAPACITY;
    Bitboard *entries = arena_borrow(arena, capacity * sizeof *entries, &worker->fault);
    if (!entries)
        return worker_check(worker, false);
    if (list->capacity > 0) {
        memcpy(entries, list->entries, list->count * sizeof *entries);
        arena_return(arena, list->entries, list->capacity * sizeof *entries);
    }
    *list = (SparseRow){entries, list->count, capacity};
    return true;
}

Bitboard *sparse_reach(SparsePlane *plane, Worker *worker, uint32_t row, uint32_t column) {
    Bitboard *entries = sparse_find(plane, row, column);
    SparseRow *list = &plane->rows[row];
    if (entries || (list->count == list->capacity && !make_room(plane, worker, row)))
        return entries;
    note_place(plane, &plane_row(plane->host, row)[column], list->count);
    entries = list->entries + list->count;
    entries[0] = entries[plane->depth - 1] = entry_of(column, NO_POINTS);
    list->count += plane->depth;
    return entries;
}

void sparse_set(SparsePlane *plane, Worker *worker, uint32_t row, Run run) {
    for (uint32_t i = 0; i < run.count; i++) {
        Bitboard *entry = sparse_reach(plane, worker, row, entry_column(run.entries[i]));
        if (entry)
            *entry |= run.entries[i];
    }
}

void sparse_clear(SparsePlane *plane, uint32_t row, Run run) {
    for (uint32_t i = 0; i < run.count; i++) {
        Bitboard *entry = sparse_find(plane, row, entry_column(run.entries[i]));
        if (entry)
            *entry &= ~entry_lanes(run.entries[i]);
    }
    if (run.count > 0)
        drop_empty_entries(plane, row);
}
