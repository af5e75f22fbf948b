#include "gen/solver/grid.h"

#include <float.h>

/* A soldier fills only 55 of a word's bits, and twins multiply the words. Among equals the lane
 * should be the piece with most moves, since its moves cost least. */
static double lane_cost(const Group *group) {
    static const double BY_KIND[] = {[ROOK] = 1, [CANNON] = 1.05, [HORSE] = 1.1, [SOLDIER] = 2.1};
    return BY_KIND[group->kind] * group->pieces * (group->side == RED ? 1.01 : 1);
}

static int choose_lane(const Group *groups, int count) {
    int best = -1;
    for (int g = 0; g < count; g++)
        if (groups[g].kind != KING &&
            (best < 0 || lane_cost(&groups[g]) < lane_cost(&groups[best])))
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

static void split_parts(Grid *grid, const Part *parts, int count, unsigned in_columns) {
    grid->rows = (Axis){.folded = true};
    grid->columns = (Axis){.folded = false};
    /* An axis counts its last part fastest. Kings go there, as they do in the files. */
    for (int kings = 0; kings <= 1; kings++)
        for (int p = 0; p < count; p++) {
            Axis *axis = in_columns >> p & 1 ? &grid->columns : &grid->rows;
            if ((parts[p].group.kind == KING) == kings)
                axis->parts[axis->part_count++] = parts[p];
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

/* Short rows cost overhead, and few rows idle threads. Black is the likelier loser, and a loss is
 * checked against every move, so Black's moves had better stay within the row. */
static double split_cost(const Grid *grid) {
    double columns = axis_placements(&grid->columns);
    if (columns > MAX_COLUMNS)
        return DBL_MAX;
    double cost = folded_share(&grid->rows) * (1 + 40 / columns);
    cost *= 1 + 8 / axis_placements(&grid->rows);
    for (int p = 0; p < grid->rows.part_count; p++)
        cost *= grid->rows.parts[p].group.side == BLACK ? 1.2 : 1;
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
    grid->words = grid_row_start(grid, grid->rows.size);
    return hops_build(&grid->hops[RED], &grid->columns, RED, fault) &&
           hops_build(&grid->hops[BLACK], &grid->columns, BLACK, fault);
}

void grid_free(Grid *grid) {
    hops_free(&grid->hops[RED]);
    hops_free(&grid->hops[BLACK]);
    axis_free(&grid->rows);
    axis_free(&grid->columns);
}

bool grid_in_columns(const Grid *grid, int slot) {
    for (int p = 0; p < grid->columns.part_count; p++) {
        const Part *part = &grid->columns.parts[p];
        if (slot >= part->first_slot && slot < part->first_slot + part->group.pieces)
            return true;
    }
    return false;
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
