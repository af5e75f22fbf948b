#include "gen/grid/grid.h"

#include "platform/memory.h"

#include <float.h>

/* Tables of more words than this are read and written in parts. */
static const double LARGE_TABLE = 1 << 19;

/* This ranking comes from compressing a dozen tables in every order. Red is the stronger side. */
int grid_influence(const Grid *grid, const Group *group) {
    switch (group->kind) {
    case SOLDIER:
        return group->side == BLACK ? 0 : 7;
    case CANNON:
        return material_armed_sides(&grid->material) == SIDES ? 1 : 5;
    case KING:
        return group->side == BLACK ? 3 : group->pieces > 1 ? 2 : 4;
    default:
        return group->side == RED ? 5 : 6;
    }
}

/* A soldier fills only 55 of a word's bits, and twins multiply the words. Among equals the lane
 * should be Black's, the likelier loser, and the piece with most moves, since its moves cost least.
 * Black's cannon for Red's rook is quicker still, but costs a tenth more bytes, which only a large
 * table's time is worth. */
static double lane_cost(const Group *group, bool large) {
    static const double BY_KIND[] = {[ROOK] = 1, [CANNON] = 1.05, [HORSE] = 1.1, [SOLDIER] = 2.3};
    return BY_KIND[group->kind] * group->pieces * (group->side == BLACK ? 1 : large ? 1.08 : 1.01);
}

static int choose_lane(const Group *groups, int count) {
    double words = 0.5 / POINTS;
    for (int g = 0; g < count; g++)
        words *= groups[g].size;
    bool large = words > LARGE_TABLE;
    int best = -1;
    for (int g = 0; g < count; g++)
        if (groups[g].kind != KING &&
            (best < 0 || lane_cost(&groups[g], large) < lane_cost(&groups[best], large)))
            best = g;
    return best;
}

/* Lists the cast, and the groups without the lane; returns the number of those. */
static int list_parts(Grid *grid, const Group *groups, int count, Part parts[MAX_GROUPS]) {
    int slot = 0;
    int part_count = 0;
    for (int g = 0; g < count; g++) {
        Part part = {groups[g], slot, g};
        if (g == grid->lane_group) {
            grid->lane_slot = part.first_slot++;
            grid->lane = group_piece(&groups[g], 0);
            grid->lane_twins = groups[g].pieces - 1;
            Material rest = grid->material;
            rest.count[groups[g].side][groups[g].kind]--;
            part.group = group_of(&rest, (Side)groups[g].side, (Kind)groups[g].kind);
        }
        if (part.group.pieces > 0)
            parts[part_count++] = part;
        for (int i = 0; i < groups[g].pieces; i++)
            grid->cast.pieces[slot++] = group_piece(&groups[g], i);
        grid->cast.first[groups[g].side + 1] = slot;
    }
    return part_count;
}

/* An axis counts its last part fastest. Rows follow the files, so that a stretch of rows reads and
 * writes a stretch of a file. */
static void split_parts(Grid *grid, const Part *parts, int count, unsigned in_columns) {
    grid->rows = (Axis){.folded = true};
    grid->columns = (Axis){.folded = false};
    grid->slots_in_columns = 0;
    for (int p = 0; p < count; p++) {
        Axis *axis = in_columns >> p & 1 ? &grid->columns : &grid->rows;
        if (axis == &grid->columns)
            grid->slots_in_columns |= ((1U << parts[p].group.pieces) - 1) << parts[p].first_slot;
        int influence = grid_influence(grid, &parts[p].group);
        int place = axis->part_count++;
        for (; place > 0 && grid_influence(grid, &axis->parts[place - 1].group) < influence;
             place--)
            axis->parts[place] = axis->parts[place - 1];
        axis->parts[place] = parts[p];
    }
}

/* The share of its placements that a folded axis keeps. */
static double folded_share(const Axis *axis) {
    double symmetric = 1;
    for (int p = 0; p < axis->part_count; p++) {
        const Group *group = &axis->parts[p].group;
        symmetric *=
            group_can_halve(group) ? 2.0 * group_halving(group).size / group->size - 1 : 0.02;
    }
    return (1 + symmetric) / 2;
}

/* Whether the part that a file counts slowest is in the rows. */
static bool rows_follow_files(const Grid *grid) {
    return grid->columns.part_count == 0 ||
           (grid->rows.part_count > 0 && grid_influence(grid, &grid->rows.parts[0].group) >=
                                             grid_influence(grid, &grid->columns.parts[0].group));
}

/* Short rows cost overhead, and few rows idle threads. Black is the likelier loser, and a loss is
 * checked against every move, so Black's moves had better stay within the row. A soldier in the
 * rows cuts the table into slices, and Red's guards there cut those into formations. */
static double split_cost(const Grid *grid) {
    double columns = axis_placements(&grid->columns);
    double rows = axis_placements(&grid->rows);
    bool very_large = rows * columns / 2 > 8 * LARGE_TABLE;
    if (axis_most_places(&grid->columns) > (very_large ? MAX_COLUMNS : USUAL_COLUMNS))
        return DBL_MAX;
    double cost =
        folded_share(&grid->rows) * (1 + (very_large ? 100 : 40) / columns) * (1 + 8 / rows);
    cost *= columns > USUAL_COLUMNS ? 1.25 : 1;
    for (int p = 0; p < grid->rows.part_count; p++)
        cost *= grid->rows.parts[p].group.side == BLACK ? 1.2 : 1;
    if (rows * columns / 2 > LARGE_TABLE) {
        cost *= rows_follow_files(grid) ? 1 : 1.5;
        cost *= axis_slice_share(&grid->columns) < 1 ? 1.5 : 1;
    }
    if (very_large)
        cost *= axis_formation_share(&grid->rows) < 1 ? 1 : 1.5;
    return cost;
}

bool grid_plan(Grid *grid, const Material *material, Fault *fault) {
    *grid = (Grid){.material = *material};
    Group groups[MAX_GROUPS];
    int count = material_groups(material, groups);
    int pieces = 0;
    for (int g = 0; g < count; g++)
        pieces += groups[g].pieces;
    char name[MATERIAL_NAME_SIZE];
    material_name(material, name);
    grid->lane_group = choose_lane(groups, count);
    if (grid->lane_group < 0)
        return FAIL(fault, FAULT_INPUT, "%s has no attacker, and so needs no table", name);

    if (pieces <= MAX_SLOTS) {
        Part parts[MAX_GROUPS];
        int part_count = list_parts(grid, groups, count, parts);
        unsigned best = 0;
        double least = DBL_MAX;
        for (unsigned split = 0; split < 1U << part_count; split++) {
            split_parts(grid, parts, part_count, split);
            if (split_cost(grid) < least) {
                least = split_cost(grid);
                best = split;
            }
        }
        split_parts(grid, parts, part_count, best);
    }
    if (pieces > MAX_SLOTS || axis_placements(&grid->rows) >= NO_PLACE)
        return FAIL(fault, FAULT_MEMORY, "%s is too large for any machine", name);
    grid->words = (size_t)(axis_placements(&grid->rows) * folded_share(&grid->rows) *
                           axis_placements(&grid->columns));
    return true;
}

bool grid_build(Grid *grid, Fault *fault) {
    geometry_init();
    if (!axis_build(&grid->rows, fault) || !axis_build(&grid->columns, fault))
        return false;
    grid->words = (size_t)grid->rows.size * grid->columns.size;
    grid->stride = grid->columns.size + -grid->columns.size % ROW_ALIGNMENT;
    grid->column_pieces = memory_aligned(64, 2 * (size_t)grid->stride * sizeof(Bitboard));
    grid->classes = class_cache_new(&grid->columns, &grid->cast, grid->lane_slot);
    if (!grid->column_pieces || !grid->classes)
        return FAIL_MEMORY(fault);
    Bitboard *listed = grid->column_pieces + grid->stride;
    grid->all_columns = (WordList){listed, grid->columns.size};
    for (uint32_t column = 0; column < grid->stride; column++) {
        grid->column_pieces[column] =
            column < grid->columns.size ? grid->columns.places[column].occupied : ALL_POINTS;
        listed[column] = listed_word(column, NO_POINTS);
    }
    return column_moves_build(&grid->column_moves[RED], &grid->columns, RED, fault) &&
           column_moves_build(&grid->column_moves[BLACK], &grid->columns, BLACK, fault);
}

void grid_free(Grid *grid) {
    column_moves_free(&grid->column_moves[RED]);
    column_moves_free(&grid->column_moves[BLACK]);
    class_cache_free(grid->classes);
    memory_free_aligned(grid->column_pieces);
    axis_free(&grid->rows);
    axis_free(&grid->columns);
}

bool grid_moves_between_rows(const Grid *grid, Side side) {
    return axis_most_moves(&grid->rows, side) > 0;
}

void grid_board(const Grid *grid, Cell cell, Side to_move, Board *board) {
    board_clear(board, to_move);
    for (int slot = 0; slot < grid->cast.first[SIDES]; slot++)
        board_put(board, grid->cast.pieces[slot],
                  slot == grid->lane_slot ? cell.lane
                                          : grid_point(grid, cell.row, cell.column, slot));
}

Cell grid_locate(const Grid *grid, const Board *board, bool *mirrored) {
    Point at[MAX_SLOTS] = {0};
    for (int side = 0; side < SIDES; side++)
        for (int slot = 0; slot < board->count[side]; slot++)
            at[grid->cast.first[side] + slot] = board->points[side][slot];
    Image row = axis_find(&grid->rows, at);
    uint32_t column = axis_find(&grid->columns, at).place;
    Point lane = at[grid->lane_slot];
    *mirrored = row.mirrored;
    return row.mirrored ? (Cell){row.place, grid->columns.mirror[column], point_mirrored(lane)}
                        : (Cell){row.place, column, lane};
}
