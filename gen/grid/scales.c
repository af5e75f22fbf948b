#include "gen/grid/scales.h"

#include "probe/digest.h"

#include <stdlib.h>

static Weights piece_weights(Piece piece, Point point) {
    return (Weights){digest_piece(piece, point), digest_piece(piece, point_mirrored(point))};
}

Weights place_weights(const Grid *grid, const Axis *axis, uint32_t place) {
    Weights weights = {1, 1};
    for (const Part *part = axis->parts; part < axis->parts + axis->part_count; part++)
        for (int slot = part->first_slot; slot < part->first_slot + part->group.pieces; slot++)
            weights *= piece_weights(grid->cast.pieces[slot], axis->places[place].at[slot]);
    return weights;
}

Twins place_twins(const Grid *grid, const Axis *axis, uint32_t place) {
    Twins twins = {ALL_POINTS, NO_POINTS, {0, 0}};
    if (grid_in_columns(grid, grid->lane_slot + 1) != (axis == &grid->columns))
        return twins;
    for (int twin = 1; twin <= grid->lane_twins; twin++) {
        Point point = axis->places[place].at[grid->lane_slot + twin];
        uint64_t before = (UINT64_C(1) << half_bit(point)) - 1;
        if (before >= twins.counted[0])
            continue;
        /* Of two points that are tied, the one on the left comes first. */
        Point tie = point_mirrored(point);
        Weights counts = {file_of(tie) < MIDDLE_FILE, file_of(tie) > MIDDLE_FILE};
        twins =
            (Twins){{before, before}, geometry.point[tie], counts * piece_weights(grid->lane, tie)};
    }
    return twins;
}

Scales *scales_new(const Grid *grid) {
    const Axis *columns = &grid->columns;
    bool in_columns = grid->lane_twins > 0 && grid_in_columns(grid, grid->lane_slot + 1);
    uint32_t twins = in_columns ? columns->size : 1;
    Scales *scales =
        calloc(1, sizeof *scales + twins * sizeof(Twins) + columns->size * sizeof(Weights));
    if (!scales)
        return NULL;
    scales->grid = grid;
    scales->has_twins = grid->lane_twins > 0;
    scales->twins_step = in_columns;
    scales->columns = (Weights *)(scales->twins + twins);
    for (uint32_t column = 0; column < twins; column++)
        scales->twins[column] = place_twins(grid, columns, column);
    for (uint32_t column = 0; column < columns->size; column++)
        scales->columns[column] = place_weights(grid, columns, column);
    for (int place = 0; place < HALF_BITS; place++) {
        Weights *sums = scales->lanes[place / 8];
        Weights weights = piece_weights(grid->lane, geometry.bit_point[place]);
        for (int bit = 1 << place % 8, lower = 0; lower < bit; lower++)
            sums[bit + lower] = sums[lower] + weights;
    }
    return scales;
}
