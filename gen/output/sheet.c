#include "gen/output/sheet.h"

#include "gen/output/bytes.h"
#include "platform/amounts.h"

#include <stdlib.h>

enum { SLOTS_PER_CLEARING = 4096, COLUMNS_AHEAD = 8 };

/* Spare rows: one for each bit of a sheet's byte, from the lowest. */
enum { BIT_ROWS };

/* A band that stays in the cache is quickest, but each costs some waiting for the slowest thread,
 * and the rows at its ends are painted twice. */
enum { LEAST_BAND_BYTES = 4 << 20 /* for each thread */, MOST_BANDS = 64, LEAST_BAND_SPANS = 4 };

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
    for (int i = 0; i < layout->group_count; i++) {
        int g = layout->ordering.order[i];
        sheet->slot_stride[g] = sheet->slots;
        sheet->slots *= g == grid->lane_group ? sheet->twins.size : layout->radix[g];
    }
    list_first_lanes(sheet, layout->radix[grid->lane_group]);
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        SlotShare share = sheet->columns[column] = slot_share(sheet, &grid->columns, column);
        if (share.term[0] >= sheet->row_span)
            sheet->row_span = share.term[0] + 1;
    }
    team_sweep(sheet->solution->team, note_row_share, sheet, grid_all_rows(grid), grid->rows.size);
    for (int file = 0, target = 0; file < FILES; file++) {
        int rank = 0;
        while (!piece_fits(piece_of(RED, piece_kind(grid->lane)), point_at(file, rank)))
            rank++;
        sheet->source[file] = (uint8_t)bitboard_bit(point_at(file, rank));
        sheet->target[file] = (uint8_t)target;
        target += RANKS - rank;
    }
}

static uint64_t slots_per_band(const Sheet *sheet) {
    const Team *team = sheet->solution->team;
    const Axis *columns = &sheet->solution->grid.columns;
    uint64_t slots = larger((uint64_t)team->size * LEAST_BAND_BYTES / sheet->slot_bytes,
                            larger(sheet->slots / MOST_BANDS, LEAST_BAND_SPANS * sheet->row_span));
    /* If the columns choose the image, a row has two places, and one band had better hold both. */
    for (int p = 0; p < columns->part_count; p++)
        if (columns->parts[p].number == sheet->section->layout.ordering.halved)
            slots = sheet->slots;
    uint64_t allowed = workspace_allowance(team->workspace) / 8 * 7 / sheet->slot_bytes;
    return smaller(smaller(slots, sheet->slots), allowed);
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
        .slot_bytes = ((uint32_t)bitboard_count(geometry.homes[grid->lane]) + 15) / 16 * 16,
        .tile_slots = (uint32_t)section->layout.stride[grid->lane_group],
        .twins = group_of(&rest, piece_side(grid->lane), piece_kind(grid->lane)),
        .slots = 1,
        .rows = malloc(grid->rows.size * sizeof *sheet->rows),
        .columns = malloc(grid->columns.size * sizeof *sheet->columns),
        .band_rows = malloc(grid->rows.size * sizeof *sheet->band_rows),
    };
    sheet->first_lane = calloc(sheet->twins.size + 1U, sizeof *sheet->first_lane);
    if (!sheet->first_lane || !sheet->rows || !sheet->columns || !sheet->band_rows)
        return FAIL_MEMORY(fault);
    lay_out_slots(sheet);
    sheet->capacity = slots_per_band(sheet);
    return true;
}

void sheet_free(Sheet *sheet) {
    workspace_give_back(sheet->solution->team->workspace, sheet->bytes);
    free(sheet->first_lane);
    free(sheet->rows);
    free(sheet->columns);
    free(sheet->band_rows);
}

uint64_t sheet_tile_of(const Sheet *sheet, uint64_t entry) {
    uint32_t placements = sheet->twins.size;
    uint64_t digits = entry / sheet->tile_slots;
    uint64_t digit = digits % sheet->first_lane[placements];
    uint32_t twins = 0; /* the last placement whose lanes begin at or before this digit */
    for (uint32_t step = 1U << 31; step > 0; step /= 2)
        if (step < placements - twins && sheet->first_lane[twins + step] <= digit)
            twins += step;
    return digits / sheet->first_lane[placements] * placements + twins;
}

uint64_t sheet_tile_start(const Sheet *sheet, uint64_t tile) {
    const uint32_t *first = sheet->first_lane;
    uint32_t placements = sheet->twins.size;
    return (tile / placements * first[placements] + first[tile % placements]) * sheet->tile_slots;
}

/* Where an image of a word goes, or NULL if the band does not have it. */
INLINE uint8_t *slot_of(const Sheet *sheet, const SlotShare *row, const SlotShare *column,
                        int image) {
    uint64_t slot = row->term[image] + column->term[image] - sheet->first_slot;
    return (row->stored[image] & column->stored[image]) &&
                   slot < sheet->end_slot - sheet->first_slot
               ? sheet->bytes + slot * sheet->slot_bytes
               : NULL;
}

INLINE void paint_slot(const Sheet *sheet, const uint8_t *bytes, bool mirrored, uint8_t *out) {
    /* Each copy spills over into the next file's place, which is why they go in order. */
#pragma GCC unroll 9
    for (int file = 0; file < FILES; file++)
        bytes_store(out + sheet->target[file],
                    bytes_load(bytes + sheet->source[mirrored ? FILES - 1 - file : file]));
}

/* Turns a row's lists into bit planes, in the worker's spare rows. */
static void split_into_planes(const Sheet *sheet, Worker *worker, uint32_t row, int planes) {
    for (int bit = 0; bit < planes; bit++)
        cleared_row(sheet->solution, worker->spare_rows[BIT_ROWS + bit]);
    bool has_draws = sheet->section->symbols[0].result == DRAW;
    if (has_draws) /* they have the first symbol */
        ledger_apply(&sheet->solution->legal[sheet->values->side], worker, row, words_set,
                     worker->spare_rows[BIT_ROWS]);
    for (Decision decision = LOST; decision <= WON_BY_RULE; decision++)
        FOR_RECORDS (record, &sheet->values->ledgers[decision], row) {
            unsigned code = sheet->values->codes[tally_place(decision, record->label)];
            if (code >= section_used_symbols(sheet->section))
                break;
            WordList list = ledger_read(&sheet->values->ledgers[decision], worker, record);
            unsigned byte = 1 + (sheet->layer == 0 ? code % LAYER_RADIX : code / LAYER_RADIX);
            if (has_draws && byte % 2 == 0)
                words_clear(list, worker->spare_rows[BIT_ROWS]);
            for (byte &= has_draws ? ~1U : ~0U; byte; byte &= byte - 1)
                words_set(list, worker->spare_rows[BIT_ROWS + __builtin_ctz(byte)]);
        }
}

/* `planes` is a constant. */
INLINE void paint_words(const Sheet *sheet, Worker *worker, uint32_t row, int planes) {
    const Grid *grid = &sheet->solution->grid;
    const SlotShare share = sheet->rows[row];
    split_into_planes(sheet, worker, row, planes);
    for (uint32_t column = 0, painted = 0; column < grid->columns.size; column++) {
        if (column + COLUMNS_AHEAD < grid->columns.size) {
            const SlotShare *ahead = &sheet->columns[column + COLUMNS_AHEAD];
            __builtin_prefetch(slot_of(sheet, &share, ahead, !(share.stored[0] & ahead->stored[0])),
                               1);
        }
        uint8_t *slots[2] = {slot_of(sheet, &share, &sheet->columns[column], 0),
                             slot_of(sheet, &share, &sheet->columns[column], 1)};
        if (!slots[0] && !slots[1])
            continue;
        Bitboard word[8] = {0};
        Bitboard any = NO_POINTS;
#pragma GCC unroll 8
        for (int bit = 0; bit < planes; bit++)
            any |= word[bit] = worker->spare_rows[BIT_ROWS + bit][column];
        if (!bitboard_any(any))
            continue;
        if (piece_side(grid->lane) == BLACK)
#pragma GCC unroll 8
            for (int bit = 0; bit < planes; bit++)
                word[bit] = bitboard_turned(word[bit]);
        Bytes bytes[8];
        planes_to_bytes(word, bytes);
        if (slots[0])
            paint_slot(sheet, (const uint8_t *)bytes, false, slots[0]);
        if (slots[1])
            paint_slot(sheet, (const uint8_t *)bytes, true, slots[1]);
        if (++painted % 8 == 0)
            worker_trim(worker);
    }
}

static void paint_row(void *context, Worker *worker, uint32_t index) {
    const Sheet *sheet = context;
    if (section_used_symbols(sheet->section) < 8)
        paint_words(sheet, worker, sheet->band_rows[index], 3);
    else
        paint_words(sheet, worker, sheet->band_rows[index], 8);
}

static void clear_part(void *context, Worker *worker, uint32_t part) {
    (void)worker;
    const Sheet *sheet = context;
    uint64_t first = (uint64_t)part * SLOTS_PER_CLEARING;
    uint64_t slots = smaller(sheet->end_slot - sheet->first_slot - first, SLOTS_PER_CLEARING);
    memset(sheet->bytes + first * sheet->slot_bytes, 0, slots * sheet->slot_bytes);
}

static uint32_t list_band_rows(const Sheet *sheet) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < sheet->solution->grid.rows.size; row++) {
        const SlotShare *share = &sheet->rows[row];
        bool inside = false;
        for (int image = 0; image < 2; image++)
            inside |= share->stored[image] && share->term[image] < sheet->end_slot &&
                      share->term[image] + sheet->row_span > sheet->first_slot;
        sheet->band_rows[count] = row;
        count += inside;
    }
    return count;
}

bool sheet_paint(Sheet *sheet, int layer, uint64_t batch_entries, uint64_t first, uint64_t *end,
                 Fault *fault) {
    Team *team = sheet->solution->team;
    uint64_t size = sheet->section->layout.size;
    uint64_t tile = sheet_tile_of(sheet, first * batch_entries);
    uint64_t reach = sheet_tile_start(sheet, tile + sheet->capacity / sheet->tile_slots);
    *end =
        reach >= size ? (size - 1) / batch_entries + 1 : larger(reach / batch_entries, first + 1);
    sheet->layer = layer;
    sheet->first_slot = tile * sheet->tile_slots;
    sheet->end_slot =
        (sheet_tile_of(sheet, smaller(*end * batch_entries, size) - 1) + 1) * sheet->tile_slots;

    uint64_t slots = sheet->end_slot - sheet->first_slot;
    if (!sheet->bytes || slots > sheet->capacity) {
        workspace_give_back(team->workspace, sheet->bytes);
        sheet->capacity = larger(slots, sheet->capacity);
        sheet->bytes = workspace_take(team->workspace, sheet->capacity * sheet->slot_bytes, fault);
        if (!sheet->bytes)
            return false;
    }
    Range parts = {0, (uint32_t)((slots - 1) / SLOTS_PER_CLEARING + 1)};
    team_sweep(team, clear_part, sheet, parts, slots / 8);
    team_sweep(team, paint_row, sheet, (Range){0, list_band_rows(sheet)}, slots);
    return team_check(team, fault);
}
