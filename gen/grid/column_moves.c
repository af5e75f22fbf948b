#include "gen/grid/column_moves.h"

#include <stdlib.h>

static bool number_paths(ColumnMoves *packed, const AxisMoves *moves, uint32_t columns,
                         uint16_t numbers[MAX_PATHS]) {
    packed->paths = malloc((1 + MAX_PATHS) * sizeof *packed->paths);
    if (!packed->paths)
        return false;
    packed->paths[packed->path_count++] = ~NO_POINTS;
    for (size_t m = 0; m < moves->first[columns]; m++) {
        uint16_t path = moves->moves[m].path;
        if (numbers[path] == NO_MOVE) {
            numbers[path] = (uint16_t)packed->path_count;
            packed->paths[packed->path_count++] = geometry.paths[path];
        }
    }
    return true;
}

/* A counting sort of the moves by the column that they leave, or arrive at. */
static bool list_bundles(BundleList *list, const AxisMoves *moves, uint32_t columns,
                         const uint16_t *numbers, bool backward) {
    uint32_t *counts = calloc(columns, sizeof *counts);
    list->first = calloc(columns + 1U, sizeof *list->first);
    list->bundles = calloc(moves->first[columns] / BUNDLE_MOVES + columns, sizeof *list->bundles);
    if (!counts || !list->first || !list->bundles) {
        free(counts);
        return false;
    }
    for (uint32_t from = 0; from < columns; from++)
        for (size_t m = moves->first[from]; m < moves->first[from + 1]; m++)
            counts[backward ? moves->moves[m].target.place : from]++;
    for (uint32_t column = 0; column < columns; column++) {
        uint32_t end = list->first[column] + (counts[column] + BUNDLE_MOVES - 1) / BUNDLE_MOVES;
        list->first[column + 1] = end;
        for (uint32_t spare = counts[column] % BUNDLE_MOVES; spare % BUNDLE_MOVES != 0; spare++)
            list->bundles[end - 1].moves[spare] = column_move(column, NO_MOVE);
    }
    for (uint32_t from = 0; from < columns; from++)
        for (size_t m = moves->first[from]; m < moves->first[from + 1]; m++) {
            uint32_t to = moves->moves[m].target.place;
            uint32_t column = backward ? to : from;
            uint32_t place = --counts[column];
            list->bundles[list->first[column] + place / BUNDLE_MOVES].moves[place % BUNDLE_MOVES] =
                column_move(backward ? from : to, numbers[moves->moves[m].path]);
        }
    free(counts);
    return true;
}

bool column_moves_build(ColumnMoves *packed, const Axis *columns, Side side, Fault *fault) {
    const AxisMoves *moves = &columns->moves[side];
    uint16_t numbers[MAX_PATHS] = {NO_MOVE};
    return (number_paths(packed, moves, columns->size, numbers) &&
            list_bundles(&packed->forward, moves, columns->size, numbers, false) &&
            list_bundles(&packed->backward, moves, columns->size, numbers, true)) ||
           FAIL_MEMORY(fault);
}

void column_moves_free(ColumnMoves *packed) {
    free(packed->forward.first);
    free(packed->forward.bundles);
    free(packed->backward.first);
    free(packed->backward.bundles);
    free(packed->paths);
}
