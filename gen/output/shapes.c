#include "gen/output/shapes.h"

/* A shorter row costs more time than its merging brings. */
enum { SHORTEST_ROW = 32 };

/* The sheet holds a tile at least. One of a sixteenth of the table is no burden beside the solver's
 * planes, and these bounds are none on any machine, and hold both kings with all their guards. */
enum { TILES_WANTED = 16, SMALL_TILE_SLOTS = 1 << 17, LARGEST_TILE_SLOTS = 1 << 20 };

/* A build reads its sub-tables in the order of its own rows, and under a ceiling keeps little of
 * them decoded. So in a file of more entries than this, the slowest digit must be the grid's. */
static const uint64_t LARGE_FILE = 1 << 27;

static Layout layout_of(const Shape *shape, const Grid *grid) {
    Layout layout;
    layout_init(&layout, &grid->material, &shape->ordering, NULL);
    return layout;
}

static int place_of(const Shape *shape, int group) {
    int place = 0;
    while (shape->ordering.order[place] != group)
        place++;
    return place;
}

static uint64_t entries_before(const Layout *layout, int place) {
    return layout->stride[layout->ordering.order[place]];
}

static bool tile_fits(const Layout *layout, const Grid *grid) {
    uint64_t tile = layout->stride[grid->lane_group];
    return tile <= SMALL_TILE_SLOTS ||
           (tile <= LARGEST_TILE_SLOTS && tile <= grid->words / TILES_WANTED);
}

static void exchange(Shape *shape, int place) {
    uint8_t *order = shape->ordering.order;
    uint8_t first = order[place];
    order[place] = order[place + 1];
    order[place + 1] = first;
}

/* The first row that is not short, as far as the digits before the lane's allow. */
static void choose_row(Shape *shape, const Grid *grid) {
    Layout layout = layout_of(shape, grid);
    int digits = 1;
    while (digits < place_of(shape, grid->lane_group) &&
           entries_before(&layout, digits) < SHORTEST_ROW &&
           entries_before(&layout, digits + 1) <= MAX_ROW_ENTRIES)
        digits++;
    shape->row_digits = digits;
}

static int rank_of_group(const Grid *grid, const Group *group) {
    return group->kind == KING ? -(int)group->size : grid_influence(grid, group);
}

/* The king with more placements, the other king, and then the attackers as the grid has them. */
Shape shape_first_guess(const Grid *grid) {
    Group groups[MAX_GROUPS];
    int count = material_groups(&grid->material, groups);
    Shape shape = {{.alignment = 1}, 1};
    shape.ordering.halved = (uint8_t)best_group_to_halve(groups, count, grid->lane_group);
    uint8_t *order = shape.ordering.order;
    for (int g = 0; g < count; g++) {
        order[g] = (uint8_t)g;
        for (int place = g; place > 0 && rank_of_group(grid, &groups[order[place - 1]]) >
                                             rank_of_group(grid, &groups[g]);)
            exchange(&shape, --place);
    }
    for (Layout layout; layout = layout_of(&shape, grid), !tile_fits(&layout, grid);)
        exchange(&shape, place_of(&shape, grid->lane_group) - 1);
    choose_row(&shape, grid);
    return shape;
}

static bool can_write(const Shape *shape, const Grid *grid) {
    Layout layout = layout_of(shape, grid);
    if (shape->row_digits < 1 || shape->row_digits > place_of(shape, grid->lane_group))
        return false;
    uint64_t row = entries_before(&layout, shape->row_digits);
    return row >= SHORTEST_ROW && row <= MAX_ROW_ENTRIES && tile_fits(&layout, grid);
}

static bool try_exchange(Shape *shape, const Grid *grid, int place) {
    Layout layout = layout_of(shape, grid);
    if (place + 1 >= layout.group_count - (layout.size > LARGE_FILE))
        return false;
    exchange(shape, place);
    if (place < shape->row_digits || shape->row_digits > place_of(shape, grid->lane_group))
        choose_row(shape, grid);
    return true;
}

static bool try_halving(Shape *shape, const Grid *grid, int group) {
    Layout layout = layout_of(shape, grid);
    if (group >= layout.group_count || group == grid->lane_group ||
        group == shape->ordering.halved || !group_can_halve(&layout.groups[group]))
        return false;
    shape->ordering.halved = (uint8_t)group;
    return true;
}

/* Brings a digit to the front, which no exchange of neighbours may lead to, since the orders on the
 * way can be worse than either end. */
static bool try_first(Shape *shape, const Grid *grid, int place) {
    Layout layout = layout_of(shape, grid);
    if (place < 2 || place >= layout.group_count - (layout.size > LARGE_FILE))
        return false;
    while (place > 0)
        exchange(shape, --place);
    choose_row(shape, grid);
    return true;
}

/* The lane's digit stands between the kings' where a tile cannot hold both. */
static bool try_other_king(Shape *shape, const Grid *grid) {
    if (place_of(shape, grid->lane_group) != 1)
        return try_exchange(shape, grid, 0);
    return try_first(shape, grid, 2) && try_exchange(shape, grid, 1);
}

static bool try_change(Shape *shape, const Grid *grid, int change) {
    if (change < 2)
        return change == 0 ? try_other_king(shape, grid) : try_exchange(shape, grid, 2);
    if (change < 4) {
        shape->row_digits += change == 2 ? 1 : -1;
        return true;
    }
    int place = (change - 4) % MAX_GROUPS;
    switch ((change - 4) / MAX_GROUPS) {
    case 0:
        return try_first(shape, grid, place);
    case 1:
        return place != 0 && place != 2 && try_exchange(shape, grid, place);
    default:
        return try_halving(shape, grid, place);
    }
}

bool shape_change(Shape *shape, const Grid *grid, int change) {
    Shape changed = *shape;
    if (!try_change(&changed, grid, change) || !can_write(&changed, grid))
        return false;
    *shape = changed;
    return true;
}

void shape_apply(Shape shape, const Grid *grid, TableKind kind, size_t most_bytes,
                 Section *section) {
    section->version = FORMAT_VERSION;
    section->layout = layout_of(&shape, grid);
    section->row_digits = shape.row_digits;
    section->block_rows = 1;
    section_shape(section, kind);
    size_t rows = most_bytes / section->row_bytes;
    section->block_rows = (uint32_t)(rows < MAX_BLOCK_ROWS ? rows : MAX_BLOCK_ROWS);
    section_shape(section, kind);
}
