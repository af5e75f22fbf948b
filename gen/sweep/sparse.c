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

static void drop_empty_words(const SparsePlane *plane, uint32_t row) {
    SparseRow *list = &plane->rows[row];
    Bitboard *host = plane_row(plane->host, row);
    uint32_t last = plane->depth - 1;
    uint32_t kept = 0;
    for (uint32_t place = 0; place < list->count; place += plane->depth) {
        Bitboard *word = &host[listed_column(list->words[place])];
        if (!bitboard_any(listed_lanes(list->words[place] | list->words[place + last]) & *word))
            continue;
        list->words[kept] = list->words[place];
        list->words[kept + last] = list->words[place + last];
        note_place(plane, word, kept);
        kept += plane->depth;
    }
    list->count = kept;
}

static bool make_room(SparsePlane *plane, Worker *worker, uint32_t row) {
    SparseRow *list = &plane->rows[row];
    drop_empty_words(plane, row);
    if (list->count < list->capacity - list->capacity / 8)
        return true;
    Arena *arena = &plane->arenas.each[worker->number];
    uint32_t capacity = list->capacity ? 2 * list->capacity : LEAST_CAPACITY;
    Bitboard *words = arena_borrow(arena, capacity * sizeof *words, &worker->fault);
    if (!words)
        return worker_check(worker, false);
    if (list->capacity > 0) {
        memcpy(words, list->words, list->count * sizeof *words);
        arena_return(arena, list->words, list->capacity * sizeof *words);
    }
    *list = (SparseRow){words, list->count, capacity};
    return true;
}

Bitboard *sparse_reach(SparsePlane *plane, Worker *worker, uint32_t row, uint32_t column) {
    Bitboard *words = sparse_find(plane, row, column);
    SparseRow *list = &plane->rows[row];
    if (words || (list->count == list->capacity && !make_room(plane, worker, row)))
        return words;
    note_place(plane, &plane_row(plane->host, row)[column], list->count);
    words = list->words + list->count;
    words[0] = words[plane->depth - 1] = listed_word(column, NO_POINTS);
    list->count += plane->depth;
    return words;
}

void sparse_set(SparsePlane *plane, Worker *worker, uint32_t row, WordList list) {
    for (uint32_t i = 0; i < list.count; i++) {
        Bitboard *word = sparse_reach(plane, worker, row, listed_column(list.words[i]));
        if (word)
            *word |= list.words[i];
    }
}

void sparse_clear(SparsePlane *plane, uint32_t row, WordList list) {
    for (uint32_t i = 0; i < list.count; i++) {
        Bitboard *word = sparse_find(plane, row, listed_column(list.words[i]));
        if (word)
            *word &= ~listed_lanes(list.words[i]);
    }
    if (list.count > 0)
        drop_empty_words(plane, row);
}
