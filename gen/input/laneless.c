#include "gen/input/laneless.h"

#include <stdlib.h>

static const Decoded *file_of_numbering(const Subtable *table, Numbering numbering) {
    return numbering == OF_WDL   ? &table->wdl
           : numbering == OF_DTM ? &table->distances
                                 : &table->wins;
}

/* The slot whose point a piece other than the prey has after the capture. */
static int source_slot(const Laneless *laneless, int slot) {
    return slot == laneless->grid->lane_slot ? laneless->prey : slot;
}

static NumberShare share_of(const Laneless *laneless, Numbering numbering, unsigned groups,
                            const Point at[MAX_SLOTS]) {
    const Subtable *table = laneless->table;
    const Layout *layout = &file_of_numbering(table, numbering)->section->layout;
    NumberShare share = {0};
    for (; groups; groups &= groups - 1) {
        int g = __builtin_ctz(groups);
        Point points[MAX_SLOTS];
        for (int slot = table->first_slot[g], count = 0; slot < table->end_slot[g]; slot++)
            if (slot != laneless->prey)
                points[count++] = at[source_slot(laneless, slot)];
        uint32_t placement = group_number(&table->groups[g], points);
        share.term[0] += layout_term(layout, g, placement, false);
        share.term[1] += layout_term(layout, g, placement, true);
        if (g == layout->ordering.halved)
            share.mirrors = layout->halving.digit[placement] & 1;
    }
    return share;
}

/* Only the lane's group can be split: its twins may lie on one axis, and the prey on the other. */
static void sort_groups(Laneless *laneless) {
    const Subtable *table = laneless->table;
    for (int g = 0; g < table->group_count; g++) {
        int in_columns = 0;
        int last = NO_SLOT;
        for (int slot = table->first_slot[g]; slot < table->end_slot[g]; slot++)
            if (slot != laneless->prey &&
                grid_in_columns(laneless->grid, source_slot(laneless, slot))) {
                in_columns++;
                last = source_slot(laneless, slot);
            }
        if (in_columns == 0) {
            laneless->row_groups |= 1U << g;
        } else if (in_columns == table->groups[g].pieces) {
            laneless->column_groups |= 1U << g;
        } else {
            laneless->split_groups |= 1U << g;
            laneless->split_slot = in_columns == 1 ? last : NO_SLOT;
        }
    }
}

static void list_meanings(Laneless *laneless) {
    const Section *section = laneless->table->wdl.section;
    uint32_t used = section ? section_used_symbols(section) : 1;
    for (uint32_t code = 0; code < WDL_CODES; code++) {
        Result result = section && code < used ? section->symbols[code].result : DRAW;
        laneless->results[code] = (int8_t)result;
        laneless->keys[code] =
            (ShortKey)(code < used ? key_by_result(laneless->table, result) : CONTRADICTED);
    }
}

bool laneless_init(Laneless *laneless, const Grid *grid, const Subtable *table, int prey,
                   Fault *fault) {
    *laneless = (Laneless){.grid = grid, .table = table, .prey = prey, .split_slot = NO_SLOT};
    sort_groups(laneless);
    list_meanings(laneless);
    for (Numbering numbering = OF_WDL; numbering < NUMBERINGS; numbering++) {
        const Section *section = file_of_numbering(table, numbering)->section;
        if (!section || section->layers == 0)
            continue;
        NumberShare *shares = malloc(grid->columns.size * sizeof *shares);
        if (!(laneless->columns[numbering] = shares))
            return FAIL_MEMORY(fault);
        for (uint32_t column = 0; column < grid->columns.size; column++)
            shares[column] = share_of(laneless, numbering, laneless->column_groups,
                                      grid->columns.places[column].at);
    }
    return true;
}

void laneless_free(Laneless *laneless) {
    for (int numbering = 0; numbering < NUMBERINGS; numbering++)
        free(laneless->columns[numbering]);
}

static void list_row_shares(LanelessRow *view, Numbering numbering) {
    const Laneless *laneless = view->laneless;
    Place place = laneless->grid->rows.places[view->row];
    view->shares[numbering] = share_of(laneless, numbering, laneless->row_groups, place.at);
    if (laneless->split_slot == NO_SLOT)
        return;
    Bitboard homes = geometry.homes[laneless->grid->cast.pieces[laneless->split_slot]];
    for (Bitboard left = bitboard_distinct(homes & ~place.occupied); bitboard_any(left);) {
        Point point = place.at[laneless->split_slot] = bitboard_pop(&left);
        view->split_shares[numbering][point] =
            share_of(laneless, numbering, laneless->split_groups, place.at);
    }
}

INLINE NumberShare split_share(const LanelessRow *view, Numbering numbering, uint32_t column) {
    const Laneless *laneless = view->laneless;
    const Grid *grid = laneless->grid;
    if (laneless->split_slot != NO_SLOT)
        return view->split_shares[numbering][grid->columns.places[column].at[laneless->split_slot]];
    Scene scene;
    grid_scene(grid, view->row, column, &scene);
    return share_of(laneless, numbering, laneless->split_groups, scene.at);
}

/* For a column whose pieces do not overlap the row's. */
INLINE uint64_t number_in(const LanelessRow *view, Numbering numbering, uint32_t column) {
    const Laneless *laneless = view->laneless;
    const NumberShare *of_row = &view->shares[numbering];
    const NumberShare *of_column = &laneless->columns[numbering][column];
    bool mirrored = of_row->mirrors | of_column->mirrors;
    if (!laneless->split_groups)
        return of_row->term[mirrored] + of_column->term[mirrored];
    NumberShare of_both = split_share(view, numbering, column);
    mirrored |= of_both.mirrors;
    return of_row->term[mirrored] + of_column->term[mirrored] + of_both.term[mirrored];
}

/* Where pieces overlap, any number will do. */
static void list_numbers(const LanelessRow *view, uint64_t numbers[MAX_COLUMNS]) {
    const Laneless *laneless = view->laneless;
    const Axis *columns = &laneless->grid->columns;
    Bitboard occupied = laneless->grid->rows.places[view->row].occupied;
    uint64_t number = 0;
    for (uint32_t column = 0; column < columns->size; column++) {
        if (!bitboard_any(occupied & columns->places[column].occupied))
            number = number_in(view, OF_WDL, column);
        numbers[column] = number;
    }
}

/* Leaves each column's code in view->keys. */
static void gather_codes(LanelessRow *view) {
    const Laneless *laneless = view->laneless;
    uint32_t width = laneless->grid->columns.size;
    if (!laneless->columns[OF_WDL]) {
        memset(view->keys, 0, width * sizeof *view->keys);
        return;
    }
    uint64_t numbers[MAX_COLUMNS];
    list_numbers(view, numbers);
    decoded_codes(&laneless->table->wdl, view->decoder, numbers, width, view->keys);
}

bool laneless_read_row(LanelessRow *view, uint32_t row) {
    const Laneless *laneless = view->laneless;
    const Grid *grid = laneless->grid;
    view->row = row;
    for (Numbering numbering = OF_WDL; numbering < NUMBERINGS; numbering++)
        if (laneless->columns[numbering])
            list_row_shares(view, numbering);
    gather_codes(view);

    unsigned differ = 0;
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        unsigned code = view->keys[column];
        view->results[column] = laneless->results[code];
        differ |= (view->keys[column] = laneless->keys[code]) ^ LEFT_OUT;
    }
    return differ != 0;
}

Key laneless_read_distance(const LanelessRow *view, uint32_t column) {
    const Subtable *table = view->laneless->table;
    Result result = (Result)view->results[column];
    const Decoded *file = distances_of(table, result);
    Numbering numbering = file == &table->distances ? OF_DTM : OF_WINS;
    unsigned code = file->section->layers == 0
                        ? 0
                        : decoded_code(file, view->decoder, number_in(view, numbering, column));
    return code < section_used_symbols(file->section)
               ? key_by_distance(&file->section->symbols[code], result)
               : CONTRADICTED;
}
