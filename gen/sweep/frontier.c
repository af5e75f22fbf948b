#include "gen/sweep/frontier.h"

#include "platform/amounts.h"

#include <stdlib.h>

/* Lists are cut from pieces that a worker borrows from its arena. Each piece is twice the last, up
 * to a limit, and has room for two such lists at least. */
enum { LEAST_PIECE = 1 << 10, USUAL_PIECE = 1 << 17, CACHE_LINE = 64 };

/* A list is spread out once it has one column in so many. */
enum { SPREAD = 4 };

typedef struct FrontierPiece {
    struct FrontierPiece *earlier;
    size_t size;
} FrontierPiece;

struct FrontierShare {
    FrontierPiece *last;
    size_t used;
    char apart[CACHE_LINE - sizeof(FrontierPiece)]; /* from the next worker's */
};

bool frontier_init(Frontier *frontier, uint32_t rows, const Range *extent, const TeamArenas *arenas,
                   Fault *fault) {
    *frontier = (Frontier){.rows = calloc(rows, sizeof *frontier->rows),
                           .filled = malloc(smaller(rows, FEW_ROWS) * sizeof *frontier->filled),
                           .extent = extent,
                           .arenas = arenas,
                           .shares = calloc((size_t)arenas->count, sizeof *frontier->shares)};
    return (frontier->rows && frontier->filled && frontier->shares) || FAIL_MEMORY(fault);
}

void frontier_free(Frontier *frontier) {
    free(frontier->rows);
    free(frontier->filled);
    free(frontier->shares);
    *frontier = (Frontier){0};
}

void frontier_clear(Frontier *frontier) {
    uint32_t count = frontier->filled_count;
    frontier->size = 0;
    if (count == 0)
        return;
    if (count > FEW_ROWS || count > range_size(*frontier->extent) / 4)
        memset(frontier->rows + frontier->extent->first, 0,
               range_size(*frontier->extent) * sizeof *frontier->rows);
    else
        for (uint32_t i = 0; i < count; i++)
            frontier->rows[frontier->filled[i]] = (ListedRow){0};
    frontier->filled_count = 0;
    double last_trim = 0;
    for (int w = 0; w < frontier->arenas->count; w++)
        for (FrontierShare *share = &frontier->shares[w]; share->last;) {
            FrontierPiece piece = *share->last;
            arena_return(&frontier->arenas->each[w], share->last, piece.size);
            share->last = piece.earlier;
            workspace_trim(frontier->arenas->each[w].workspace, &last_trim);
        }
}

void frontier_swap(Frontier *a, Frontier *b) {
    Frontier kept = *a;
    *a = *b;
    *b = kept;
}

Bitboard frontier_word(const Frontier *frontier, uint32_t row, uint32_t column) {
    WordList list = frontier_list(frontier, row);
    if (list.count == 0)
        return NO_POINTS;
    const Bitboard *word = list.words;
    for (uint32_t left = list.count; left > 1; left -= left / 2)
        word += listed_column(word[left / 2]) <= column ? left / 2 : 0;
    return listed_column(*word) == column ? listed_lanes(*word) : NO_POINTS;
}

static Bitboard *take_words(Frontier *frontier, Worker *worker, uint32_t count) {
    FrontierShare *share = &frontier->shares[worker->number];
    size_t bytes = count * sizeof(Bitboard);
    if (bytes >= 4 * CACHE_LINE) /* a kernel's wide reads should not straddle two lines */
        share->used += -share->used % CACHE_LINE;
    if (!share->last || share->used + bytes > share->last->size) {
        size_t size = share->last ? smaller(2 * share->last->size, USUAL_PIECE) : LEAST_PIECE;
        while (size < CACHE_LINE + 2 * bytes)
            size *= 2;
        FrontierPiece *piece =
            arena_borrow(&frontier->arenas->each[worker->number], size, &worker->fault);
        if (!worker_check(worker, piece != NULL) || !piece)
            return NULL;
        *piece = (FrontierPiece){share->last, size};
        share->last = piece;
        share->used = CACHE_LINE;
    }
    share->used += bytes;
    return (Bitboard *)(void *)((char *)share->last + share->used - bytes);
}

static void note_filled(Frontier *frontier, uint32_t row) {
    if (frontier->rows[row].capacity > 0 ||
        atomic_load_explicit(&frontier->filled_count, memory_order_relaxed) > FEW_ROWS)
        return;
    uint32_t place = atomic_fetch_add_explicit(&frontier->filled_count, 1, memory_order_relaxed);
    if (place < FEW_ROWS)
        frontier->filled[place] = row;
}

/* Gives a row so many words, of arbitrary contents. NULL on a fault. */
static Bitboard *resize_row(Frontier *frontier, Worker *worker, uint32_t row, uint32_t count) {
    ListedRow *own = &frontier->rows[row];
    if (count > own->capacity) {
        uint32_t capacity = (uint32_t)larger(count, smaller(2 * own->capacity, MAX_COLUMNS));
        note_filled(frontier, row);
        *own = (ListedRow){take_words(frontier, worker, capacity), 0, capacity};
    }
    own->count = own->words ? count : 0;
    return own->words;
}

void frontier_put(Frontier *frontier, Worker *worker, uint32_t row, WordList list) {
    Bitboard *words = list.count > 0 ? resize_row(frontier, worker, row, list.count) : NULL;
    if (words)
        memcpy(words, list.words, list.count * sizeof *words);
    worker->found += list.count;
}

void frontier_spread(Frontier *frontier, Worker *worker, uint32_t row, WordList list,
                     uint32_t width) {
    if (list.count <= width / SPREAD) {
        frontier_put(frontier, worker, row, list);
        return;
    }
    Bitboard *words = resize_row(frontier, worker, row, width);
    for (uint32_t column = 0; words && column < width; column++)
        words[column] = listed_word(column, NO_POINTS);
    if (words)
        words_set(list, words);
    worker->found += list.count;
}

void frontier_put_crowded(Frontier *frontier, uint32_t row) {
    note_filled(frontier, row);
    frontier->rows[row] = (ListedRow){NULL, CROWDED_ROW, 1};
}

void frontier_append(Frontier *frontier, Worker *worker, uint32_t row, WordList list,
                     uint32_t most) {
    WordList before = frontier_list(frontier, row);
    if (list.count == 0 || before.count == CROWDED_ROW)
        return;
    if (before.count + list.count > most) {
        frontier_put_crowded(frontier, row);
        return;
    }
    Bitboard *words = resize_row(frontier, worker, row, before.count + list.count);
    if (words && before.count > 0 && words != before.words)
        memcpy(words, before.words, before.count * sizeof *words);
    if (words)
        memcpy(words + before.count, list.words, list.count * sizeof *words);
}

void frontier_unite(Frontier *frontier, const Grid *grid, Worker *worker, uint32_t row,
                    WordList list) {
    size_t found = worker->found + list.count;
    if (list.count > 0 && frontier->rows[row].count > 0) {
        worker_mark_list(worker, grid, list);
        worker_mark_list(worker, grid, frontier_list(frontier, row));
        list = worker_draft_marks(worker, grid->columns.size);
    }
    frontier_put(frontier, worker, row, list);
    worker->found = found;
}

WordList frontier_take_marked(Frontier *frontier, Worker *worker, uint32_t row, uint32_t width,
                              Bitboard flip) {
    ListedRow *own = &frontier->rows[row];
    if (!worker->marks->any && !bitboard_any(flip))
        return (WordList){0};
    return worker->kernels->split_list(worker->marks, width, flip, own->words, &own->count,
                                       worker->draft);
}
