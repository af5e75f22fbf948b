/* Each iteration needs to follow up only what the last one found, and a plane does not say what
 * that was. A frontier does: it has a word list for each row. One sweep fills it, and the next
 * reads it in any row. The search for sets keeps its small sets of positions in frontiers too. */
#ifndef GEN_SWEEP_FRONTIER_H
#define GEN_SWEEP_FRONTIER_H

#include "gen/sweep/marks.h"

typedef struct FrontierShare FrontierShare;

/* While it has no more rows than this, a frontier knows which they are. */
enum { FEW_ROWS = 1 << 13 };

typedef struct {
    ListedRow *rows; /* one that has been filled has some capacity */
    uint32_t *filled;
    atomic_uint filled_count; /* it stops once it is over FEW_ROWS */
    const Range *extent;      /* the rows that may be filled */
    const TeamArenas *arenas; /* which other frontiers use too */
    FrontierShare *shares;    /* by worker */
    size_t size;              /* words, as the sweep that filled it counted them */
} Frontier;

/* frontier_free is needed even on a fault. It leaves the lists' memory to the arenas' owner. */
bool frontier_init(Frontier *frontier, uint32_t rows, const Range *extent, const TeamArenas *arenas,
                   Fault *fault);
void frontier_free(Frontier *frontier);

/* Empties it, between sweeps. */
void frontier_clear(Frontier *frontier);

void frontier_swap(Frontier *a, Frontier *b);

static inline WordList frontier_list(const Frontier *frontier, uint32_t row) {
    return (WordList){frontier->rows[row].words, frontier->rows[row].count};
}

/* A column's lanes. */
Bitboard frontier_word(const Frontier *frontier, uint32_t row, uint32_t column);

/* Makes a copy of the list the row's, and counts it in worker->found. */
void frontier_put(Frontier *frontier, Worker *worker, uint32_t row, WordList list);

/* The same for a list that many rows will read. If it is long, it gets empty words for the columns
 * that it lacks, since a list with all of them is read several words at a time. */
void frontier_spread(Frontier *frontier, Worker *worker, uint32_t row, WordList list,
                     uint32_t width);

void frontier_put_crowded(Frontier *frontier, uint32_t row);

/* Adds a list after the row's, which then has its columns in any order, and perhaps more than once.
 * A row that would have over `most` words is crowded instead. */
void frontier_append(Frontier *frontier, Worker *worker, uint32_t row, WordList list,
                     uint32_t most);

/* Adds a list to the row's. It uses the worker's marks and draft. */
void frontier_unite(Frontier *frontier, const Grid *grid, Worker *worker, uint32_t row,
                    WordList list);

/* Takes the marked positions out of the row or, with all points for `flip`, the others. Returns
 * them as the worker's draft, and clears the marks. */
WordList frontier_take_marked(Frontier *frontier, Worker *worker, uint32_t row, uint32_t width,
                              Bitboard flip);

#endif
