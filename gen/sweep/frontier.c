#include "gen/sweep/frontier.h"

#include <stdlib.h>

bool frontier_init(Frontier *frontier, const Team *team, uint32_t rows, Fault *fault) {
    *frontier = (Frontier){.rows = calloc(rows, sizeof *frontier->rows)};
    return (frontier->rows || FAIL_MEMORY(fault)) &&
           team_arenas_init(&frontier->arenas, team, fault);
}

void frontier_free(Frontier *frontier) {
    team_arenas_free(&frontier->arenas);
    free(frontier->rows);
    *frontier = (Frontier){0};
}

void frontier_clear(Frontier *frontier, Range rows) {
    memset(frontier->rows + rows.first, 0, (rows.end - rows.first) * sizeof *frontier->rows);
    team_arenas_clear(&frontier->arenas);
    frontier->size = 0;
}

void frontier_put(Frontier *frontier, Worker *worker, uint32_t row, WordList list) {
    if (frontier->rows[row].count > 0)
        frontier->rows[row] = (WordList){0};
    if (list.count == 0)
        return;
    size_t bytes = list.count * sizeof *list.words;
    Bitboard *kept = arena_take(&frontier->arenas.each[worker->number], bytes, &worker->fault);
    if (!worker_check(worker, kept != NULL) || !kept)
        return;
    frontier->rows[row] = (WordList){memcpy(kept, list.words, bytes), list.count};
    worker->found += list.count;
}
