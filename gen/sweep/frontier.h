/* Each iteration needs to follow up only what the last one found, and a plane does not say what
 * that was. A frontier does: it has a word list for each row. One sweep fills it, and the next
 * reads it in any row. */
#ifndef GEN_SWEEP_FRONTIER_H
#define GEN_SWEEP_FRONTIER_H

#include "gen/sweep/marks.h"

/* The count of a row that has too many positions to be worth listing. */
#define CROWDED_ROW UINT32_MAX

typedef struct {
    WordList *rows;
    TeamArenas arenas;
    size_t size; /* words, as the sweep that filled it counted them */
} Frontier;

/* frontier_free is needed even on a fault. */
bool frontier_init(Frontier *frontier, const Team *team, uint32_t rows, Fault *fault);
void frontier_free(Frontier *frontier);

/* Empties it and gives its memory back, given the rows that it was used for. */
void frontier_clear(Frontier *frontier, Range rows);

/* Before a sweep that puts every row anew. */
static inline void frontier_rewind(Frontier *frontier) {
    team_arenas_rewind(&frontier->arenas);
}

/* Makes a copy of the list the row's, and counts it in worker->found. */
void frontier_put(Frontier *frontier, Worker *worker, uint32_t row, WordList list);

static inline void frontier_swap(Frontier *a, Frontier *b) {
    Frontier kept = *a;
    *a = *b;
    *b = kept;
}

#endif
