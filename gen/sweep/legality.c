#include "gen/sweep/legality.h"

static bool has_like_soldiers_in_columns(const Grid *grid) {
    const Axis *columns = &grid->columns;
    bool any = false;
    for (const Part *part = columns->parts; part < columns->parts + columns->part_count; part++)
        any |= part->group.kind == SOLDIER && grid->material.count[part->group.side][SOLDIER] > 1;
    return any;
}

/* Apart from their points, the columns' pieces matter only if they are like soldiers. */
void find_placings(const Grid *grid, uint32_t row, Bitboard *placings) {
    Scene scene;
    uint32_t width = grid->columns.size;
    if (has_like_soldiers_in_columns(grid)) {
        for (uint32_t column = 0; column < width; column++)
            placings[column] =
                grid_scene(grid, row, column, &scene) ? scene_placings(&scene) : NO_POINTS;
        return;
    }
    grid_scene(grid, row, 0, &scene);
    Bitboard occupied = scene.occupied = grid->rows.places[row].occupied;
    Bitboard in_row = scene_placings(&scene);
    const Bitboard *pieces = grid->column_pieces;
    for (uint32_t column = 0; column < width; column++)
        placings[column] = in_row & ~blocked_lanes(pieces[column], occupied);
}

void find_legal(const Grid *grid, const Worker *worker, uint32_t row, Side to_move,
                const Bitboard *placings, Bitboard *legal) {
    worker->kernels->find_checks(grid, row, opponent(to_move), NO_SLOT, grid->all_columns, legal);
    for (uint32_t column = 0, width = grid->columns.size; column < width; column++)
        legal[column] = placings[column] & ~legal[column];
}
