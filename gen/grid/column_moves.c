#include "gen/grid/column_moves.h"

#include "platform/amounts.h"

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
        list->most = (uint32_t)larger(list->most, end - list->first[column]);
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

/* Adds a move to the run that has just reached its column, if there is one among `open`. Both come
 * in the order of the column's moves, so the search begins where the last one ended. */
static uint32_t extend_run(ColumnMoves *packed, const uint32_t *open, uint32_t open_count,
                           uint32_t *next, MoveRun move) {
    for (uint32_t i = *next; i < open_count; i++) {
        MoveRun *run = &packed->runs[open[i]];
        if (run->to + run->length == move.to && run->path == move.path) {
            run->length++;
            *next = i + 1;
            return open[i];
        }
    }
    packed->runs[packed->run_count] = move;
    return packed->run_count++;
}

static bool list_runs(ColumnMoves *packed, const Axis *columns, Side side,
                      const uint16_t *numbers) {
    enum { SHORTEST_MEAN_RUN = 5 };
    size_t most = columns->moves[side].first[columns->size] / SHORTEST_MEAN_RUN;
    if (!(packed->runs = malloc((most + MOST_ROW_MOVES) * sizeof *packed->runs)))
        return false;
    uint32_t open[2][MOST_ROW_MOVES];
    for (uint32_t column = 0, open_count = 0; column < columns->size && packed->run_count < most;
         column++) {
        uint32_t count = 0;
        uint32_t next = 0;
        FOR_MOVES (move, columns, side, column)
            open[!(column % 2)][count++] = extend_run(
                packed, open[column % 2], open_count, &next,
                (MoveRun){(uint16_t)column, (uint16_t)move->target.place, 1, numbers[move->path]});
        open_count = count;
    }
    if (packed->run_count >= most) {
        free(packed->runs);
        packed->runs = NULL;
    }
    return true;
}

bool column_moves_build(ColumnMoves *packed, const Axis *columns, Side side, Fault *fault) {
    const AxisMoves *moves = &columns->moves[side];
    uint16_t numbers[MAX_PATHS] = {NO_MOVE};
    return (number_paths(packed, moves, columns->size, numbers) &&
            list_bundles(&packed->forward, moves, columns->size, numbers, false) &&
            list_bundles(&packed->backward, moves, columns->size, numbers, true) &&
            list_runs(packed, columns, side, numbers)) ||
           FAIL_MEMORY(fault);
}

void column_moves_free(ColumnMoves *packed) {
    free(packed->forward.first);
    free(packed->forward.bundles);
    free(packed->backward.first);
    free(packed->backward.bundles);
    free(packed->paths);
    free(packed->runs);
}
