#include "gen/output/sheet.h"

#include "platform/amounts.h"

#include <stdlib.h>

enum { COLUMNS_AHEAD = 8 };

/* Spare rows. */
enum { SQUARE_ROW };

/* A band that stays in the cache is quickest, but each costs some waiting for the slowest thread,
 * and the grid's rows at its ends are read twice. */
enum { LEAST_BAND_BYTES = 4 << 20 /* for each thread */, MOST_BANDS = 256, LEAST_BAND_SPANS = 4 };

/* ---- Slots ---- */

static void list_first_lanes(const Sheet *sheet, uint32_t lane_radix) {
    const Group *twins = &sheet->twins;
    Group lowest = *twins;
    lowest.pieces = 1;
    for (uint32_t number = 0; number < twins->size; number++) {
        Point points[MAX_GROUP_PIECES];
        group_points(twins, number, points);
        uint32_t lanes = twins->pieces > 0 ? group_number(&lowest, points) : lane_radix;
        sheet->first_lane[number + 1] = sheet->first_lane[number] + lanes;
    }
}

static SlotShare slot_share(const Sheet *sheet, const Axis *axis, uint32_t place) {
    const Layout *layout = &sheet->section->layout;
    SlotShare share = {.stored = {true, true}};
    for (int p = 0; p < axis->part_count; p++) {
        const Part *part = &axis->parts[p];
        uint32_t digits[2];
        digits[0] = group_number(&part->group, axis->places[place].at + part->first_slot);
        digits[1] = group_mirrored(&part->group, digits[0]);
        for (int image = 0; image < 2; image++) {
            if (part->number == layout->ordering.halved) {
                share.stored[image] = layout->halving.digit[digits[image]] % 2 == 0;
                digits[image] = layout->halving.digit[digits[image]] / 2U;
            }
            share.term[image] += digits[image] * sheet->slot_stride[part->number];
        }
    }
    return share;
}

static void note_row_share(void *context, Worker *worker, uint32_t row) {
    (void)worker;
    const Sheet *sheet = context;
    sheet->rows[row] = slot_share(sheet, &sheet->solution->grid.rows, row);
}

static void lay_out_slots(Sheet *sheet) {
    const Grid *grid = &sheet->solution->grid;
    const Layout *layout = &sheet->section->layout;
    uint64_t slots = 1;
    for (int i = 0; i < layout->group_count; i++) {
        int g = layout->ordering.order[i];
        sheet->slot_stride[g] = slots;
        slots *= g == grid->lane_group ? sheet->twins.size : layout->radix[g];
    }
    sheet->tiles = slots / sheet->tile_slots;
    list_first_lanes(sheet, layout->radix[grid->lane_group]);
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        SlotShare share = sheet->columns[column] = slot_share(sheet, &grid->columns, column);
        sheet->row_span = larger(sheet->row_span, share.term[0] + 1);
    }
    team_sweep(sheet->solution->team, note_row_share, sheet, grid_all_rows(grid), grid->rows.size);
    Group lone = sheet->twins;
    lone.pieces = 1;
    for (Bitboard left = bitboard_distinct(geometry.homes[grid->lane]); bitboard_any(left);) {
        Point point = bitboard_pop(&left);
        sheet->lane_bits[group_number(&lone, &point)] = (uint8_t)bitboard_bit(point);
    }
}

bool sheet_init(Sheet *sheet, Solution *solution, const SideValues *values, const Section *section,
                Fault *fault) {
    const Grid *grid = &solution->grid;
    Material rest = grid->material;
    rest.count[piece_side(grid->lane)][piece_kind(grid->lane)]--;
    *sheet = (Sheet){
        .solution = solution,
        .values = values,
        .section = section,
        .planes = section_planes(section),
        .row_vectors = (section->row_entries - 1) / BITBOARD_BITS + 1,
        .tile_slots = (uint32_t)section->layout.stride[grid->lane_group],
        .twins = group_of(&rest, piece_side(grid->lane), piece_kind(grid->lane)),
        .rows = malloc(grid->rows.size * sizeof *sheet->rows),
        .columns = malloc(grid->columns.size * sizeof *sheet->columns),
        .band_rows = malloc(grid->rows.size * sizeof *sheet->band_rows),
    };
    sheet->first_lane = calloc(sheet->twins.size + 1U, sizeof *sheet->first_lane);
    sheet->carried = malloc(section->block_rows * sheet_row_size(sheet) * sizeof(Bitboard));
    if (!sheet->first_lane || !sheet->rows || !sheet->columns || !sheet->band_rows ||
        !sheet->carried)
        return FAIL_MEMORY(fault);
    for (uint32_t bit = 0; bit <= (section->row_entries - 1) % BITBOARD_BITS; bit++)
        sheet->last_entries[bit / 64] |= UINT64_C(1) << bit % 64;
    lay_out_slots(sheet);
    return true;
}

void sheet_free(Sheet *sheet) {
    workspace_give_back(sheet->solution->team->workspace, sheet->words);
    free(sheet->first_lane);
    free(sheet->rows);
    free(sheet->columns);
    free(sheet->band_rows);
    free(sheet->carried);
}

static uint32_t rows_per_lane(const Sheet *sheet) {
    return sheet->tile_slots / sheet->section->row_entries;
}

static uint64_t first_row_of(const Sheet *sheet, uint64_t tile) {
    const uint32_t *first = sheet->first_lane;
    uint32_t placements = sheet->twins.size;
    return (tile / placements * first[placements] + first[tile % placements]) *
           rows_per_lane(sheet);
}

static uint64_t tile_of(const Sheet *sheet, uint64_t row) {
    uint32_t placements = sheet->twins.size;
    uint64_t digits = row / rows_per_lane(sheet);
    uint64_t digit = digits % sheet->first_lane[placements];
    uint32_t twins = 0; /* the last placement whose lanes begin at or before this digit */
    for (uint32_t step = 1U << (31 - __builtin_clz(placements)); step > 0; step /= 2)
        if (step < placements - twins && sheet->first_lane[twins + step] <= digit)
            twins += step;
    return digits / sheet->first_lane[placements] * placements + twins;
}

/* ---- Painting ---- */

static uint64_t band_slots(const Sheet *sheet) {
    return (sheet->end_tile - sheet->first_tile) * sheet->tile_slots;
}

static Bitboard *square_at(const Sheet *sheet, uint64_t square) {
    return sheet->words + square * SQUARE_SLOTS * (unsigned)sheet->planes;
}

/* `planes` is a constant where that pays. */
INLINE void paint_image(const Sheet *sheet, Worker *worker, Bitboard *const split[MAX_PLANES],
                        uint64_t row_term, int image, int planes) {
    uint64_t base = row_term - sheet->first_tile * sheet->tile_slots;
    uint64_t slots = band_slots(sheet);
    const SlotShare *columns = sheet->columns;
    Bitboard *words = sheet->words;
    bool is_paged =
        workspace_is_paging(worker->team->workspace); /* each word may be on a page of its own */
    for (uint32_t column = 0, width = sheet->solution->grid.columns.size; column < width;
         column++) {
        uint64_t slot = base + columns[column].term[image];
        if (!columns[column].stored[image] || slot >= slots)
            continue;
        if (is_paged)
            worker_trim(worker);
        if (column + COLUMNS_AHEAD < width) {
            uint64_t ahead = base + columns[column + COLUMNS_AHEAD].term[image];
            __builtin_prefetch(words + (ahead < slots ? ahead : slot) * (unsigned)planes, 1);
        }
#pragma GCC unroll 3
        for (int bit = 0; bit < planes; bit++) {
            Bitboard word = split[bit][column];
            words[slot * (unsigned)planes + bit] = image ? bitboard_mirrored(word) : word;
        }
    }
}

static bool meets_band(const Sheet *sheet, const SlotShare *row, int image) {
    return row->stored[image] && row->term[image] < sheet->end_tile * sheet->tile_slots &&
           row->term[image] + sheet->row_span > sheet->first_tile * sheet->tile_slots;
}

static void paint_row(void *context, Worker *worker, uint32_t index) {
    const Sheet *sheet = context;
    uint32_t row = sheet->band_rows[index];
    Bitboard *split[MAX_PLANES];
    split_row(
        &(Splitting){sheet->solution, sheet->values, sheet->section, sheet->layer, sheet->kept},
        worker, row, split);
    /* A row of the grid that is its own mirror image has both images of each word already. */
    int images = sheet->solution->grid.rows.mirror[row] == row ? 1 : 2;
    for (int image = 0; image < images; image++) {
        uint64_t term = sheet->rows[row].term[image];
        if (!meets_band(sheet, &sheet->rows[row], image))
            continue;
        if (sheet->planes == 2)
            paint_image(sheet, worker, split, term, image, 2);
        else if (sheet->planes == 3)
            paint_image(sheet, worker, split, term, image, 3);
        else
            paint_image(sheet, worker, split, term, image, sheet->planes);
    }
}

static void clear_square(void *context, Worker *worker, uint32_t square) {
    (void)worker;
    const Sheet *sheet = context;
    memset(square_at(sheet, square), 0, SQUARE_SLOTS * (unsigned)sheet->planes * sizeof(Bitboard));
}

static void transpose_square(void *context, Worker *worker, uint32_t square) {
    const Sheet *sheet = context;
    worker->kernels->transpose_square(square_at(sheet, square), (size_t)sheet->planes,
                                      worker->spare_rows[SQUARE_ROW]);
}

static uint32_t list_band_rows(const Sheet *sheet) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < sheet->solution->grid.rows.size; row++) {
        sheet->band_rows[count] = row;
        count += meets_band(sheet, &sheet->rows[row], 0) || meets_band(sheet, &sheet->rows[row], 1);
    }
    return count;
}

bool sheet_paint(Sheet *sheet, int layer, uint64_t first_tile, uint64_t end_tile, Fault *fault) {
    Team *team = sheet->solution->team;
    if (layer == sheet->layer && first_tile == sheet->first_tile && end_tile == sheet->end_tile)
        return true;
    sheet->layer = layer;
    sheet->first_tile = first_tile;
    sheet->end_tile = end_tile;
    sheet->first_row = first_row_of(sheet, first_tile);
    sheet->end_row = first_row_of(sheet, end_tile);
    uint64_t slots = band_slots(sheet);
    /* The reader looks up to 128 slots past a row's end. */
    Range squares = {0, (uint32_t)((slots + BITBOARD_BITS) / SQUARE_SLOTS + 1)};
    if (end_tile - first_tile > sheet->capacity) {
        workspace_give_back(team->workspace, sheet->words);
        sheet->capacity = end_tile - first_tile;
        size_t words = (size_t)squares.end * SQUARE_SLOTS * (unsigned)sheet->planes;
        if (!(sheet->words = workspace_take(team->workspace, words * sizeof(Bitboard), fault)))
            return false;
    }
    team_sweep(team, clear_square, sheet, squares, slots / 16);
    team_sweep(team, paint_row, sheet, (Range){0, list_band_rows(sheet)}, slots);
    team_sweep(team, transpose_square, sheet, squares, slots / 4);
    return team_check(team, fault);
}

/* ---- Bands ---- */

static uint64_t tiles_per_band(const Sheet *sheet) {
    const Team *team = sheet->solution->team;
    uint64_t slot_bytes = (unsigned)sheet->planes * sizeof(Bitboard);
    uint64_t slots = larger(
        (uint64_t)team->size * LEAST_BAND_BYTES / slot_bytes,
        larger(sheet->tiles * sheet->tile_slots / MOST_BANDS,
               sheet->row_span > sheet->tile_slots ? LEAST_BAND_SPANS * sheet->row_span : 0));
    uint64_t allowed = workspace_allowance(team->workspace) / 8 * 7 / slot_bytes;
    return larger(smaller(slots, allowed) / sheet->tile_slots, 1);
}

bool sheet_advance(Sheet *sheet, int layer, uint64_t block, uint64_t *end, Fault *fault) {
    const Section *section = sheet->section;
    uint64_t first_row = block * section->block_rows;
    if (block == 0)
        sheet->band_tiles = larger(sheet->band_tiles, tiles_per_band(sheet));
    for (bool goes_on = block > 0;; goes_on = true) {
        /* Rows that are carried already keep their places, since their block is still not whole. */
        uint64_t row = larger(first_row, sheet->first_row);
        for (SheetReader reader = sheet_reader(sheet, row); goes_on && row < sheet->end_row; row++)
            sheet_read_row(&reader, sheet->carried + (row - first_row) * sheet_row_size(sheet));
        sheet->first_carried = first_row;
        uint64_t tile = goes_on ? sheet->end_tile : 0;
        if (!sheet_paint(sheet, layer, tile, smaller(tile + sheet->band_tiles, sheet->tiles),
                         fault))
            return false;
        *end = sheet->end_tile == sheet->tiles ? section->blocks
                                               : sheet->end_row / section->block_rows;
        if (*end > block)
            return true;
    }
}

/* ---- Reading ---- */

static uint32_t lanes_in(const Sheet *sheet, uint64_t tile) {
    const uint32_t *first = &sheet->first_lane[tile % sheet->twins.size];
    return first[1] - first[0];
}

SheetReader sheet_reader(const Sheet *sheet, uint64_t row) {
    uint64_t in_band = larger(row, sheet->first_row);
    uint64_t tile = tile_of(sheet, in_band);
    uint64_t in_tile = in_band - first_row_of(sheet, tile);
    return (SheetReader){
        .sheet = sheet,
        .row = row,
        .tile = tile,
        .lane = (uint32_t)(in_tile / rows_per_lane(sheet)),
        .lanes = lanes_in(sheet, tile),
        .slot = (uint32_t)(in_tile % rows_per_lane(sheet)) * sheet->section->row_entries,
    };
}

/* The first plane's bits of 64 slots, given where the lane's are in the first square. */
INLINE const uint8_t *part_at(const uint8_t *lane, uint64_t part, size_t planes) {
    return lane + part / LINE_PARTS * SQUARE_SLOTS * planes * sizeof(Bitboard) +
           part % LINE_PARTS * sizeof(uint64_t);
}

INLINE uint64_t plane_of_part(const uint8_t *part, size_t plane) {
    uint64_t bits;
    memcpy(&bits, part + plane * LINE_PARTS * sizeof bits, sizeof bits);
    return bits;
}

/* `planes` is a constant where that pays. */
INLINE void copy_row(const SheetReader *reader, size_t planes, Bitboard *row) {
    const Sheet *sheet = reader->sheet;
    uint64_t slot = (reader->tile - sheet->first_tile) * sheet->tile_slots + reader->slot;
    const uint8_t *lane = (const uint8_t *)sheet->words +
                          sheet->lane_bits[reader->lane] * planes * LINE_PARTS * sizeof(uint64_t);
    unsigned shift = slot % 64;
    uint64_t part = slot / 64;
    for (uint32_t left = sheet->row_vectors; left > 0; left--, part += 2, row += planes) {
        const uint8_t *parts[] = {part_at(lane, part, planes), part_at(lane, part + 1, planes),
                                  part_at(lane, part + 2, planes)};
#pragma GCC unroll 3
        for (size_t plane = 0; plane < planes; plane++) {
            Bitboard low = {plane_of_part(parts[0], plane), plane_of_part(parts[1], plane)};
            Bitboard high = {low[1], plane_of_part(parts[2], plane)};
            row[plane] = low >> shift | high << 1 << (63 - shift);
            __builtin_prefetch(parts[0] + (2 * SQUARE_SLOTS * planes * 2 + plane * LINE_PARTS) * 8);
        }
    }
    for (Bitboard *last = row - planes; last < row; last++)
        *last &= sheet->last_entries;
}

void sheet_read_row(SheetReader *reader, Bitboard *row) {
    const Sheet *sheet = reader->sheet;
    size_t size = sheet_row_size(sheet);
    if (reader->row++ < sheet->first_row) {
        memcpy(row, sheet->carried + (reader->row - 1 - sheet->first_carried) * size,
               size * sizeof *row);
        return;
    }
    if (sheet->planes == 2)
        copy_row(reader, 2, row);
    else if (sheet->planes == 3)
        copy_row(reader, 3, row);
    else
        copy_row(reader, (size_t)sheet->planes, row);
    if ((reader->slot += sheet->section->row_entries) < sheet->tile_slots)
        return;
    reader->slot = 0;
    for (reader->lane++; reader->lane >= reader->lanes; reader->lane = 0)
        reader->lanes = lanes_in(sheet, ++reader->tile);
}
