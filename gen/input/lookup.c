#include "gen/input/lookup.h"

static void place_group(SubtableLookup *lookup, int g, uint32_t *placement, uint32_t *mirrored) {
    const Group *group = &lookup->table->groups[g];
    *placement = group_number(group, lookup->points[g]);
    *mirrored = group_mirrored(group, *placement);
}

/* Returns the number of points. */
INLINE int list_bits(Bitboard lanes, uint8_t bits[POINTS]) {
    int count = 0;
    Bitboard distinct = bitboard_distinct(lanes);
    for (int half = 0; half < 2; half++)
        for (uint64_t left = distinct[half]; left; left &= left - 1)
            bits[count++] = (uint8_t)(BITBOARD_BITS / 2 * half + __builtin_ctzll(left));
    return count;
}

static void place_lanes(SubtableLookup *lookup, Bitboard lanes) {
    uint8_t bits[POINTS];
    Point *lane = &lookup->points[lookup->moving][lookup->lane_place];
    for (int i = 0, count = list_bits(lanes & ~lookup->known, bits); i < count; i++) {
        *lane = geometry.bit_point[bits[i]];
        place_group(lookup, lookup->moving, &lookup->lane_placements[0][bits[i]],
                    &lookup->lane_placements[1][bits[i]]);
    }
    *lane = NOWHERE;
    lookup->known |= lanes;
}

void lookup_scene(SubtableLookup *lookup, const Scene *scene) {
    const Subtable *table = lookup->table;
    lookup->moving = NO_LANE;
    for (int g = 0; g < table->group_count; g++) {
        uint64_t points = 1; /* so that no placement equals that of a new lookup */
        for (int slot = table->end_slot[g], place = table->groups[g].pieces;
             slot-- > table->first_slot[g];) {
            if (slot != scene->lane && scene->at[slot] == NOWHERE)
                continue;
            points = points << 8 | scene->at[slot];
            place--;
            if (slot == scene->lane) {
                lookup->moving = g;
                lookup->lane_place = place;
            }
        }
        if (memcmp(lookup->points[g], &points, sizeof points) == 0)
            continue;
        memcpy(lookup->points[g], &points, sizeof points);
        if (g == lookup->moving)
            lookup->known = NO_POINTS;
        else
            place_group(lookup, g, &lookup->placements[0][g], &lookup->placements[1][g]);
    }
}

INLINE uint64_t sum_of_terms(const Layout *layout, const uint32_t placements[MAX_GROUPS]) {
    uint64_t sum = 0;
    for (int g = 0; g < layout->group_count; g++)
        sum += placements[g] * layout->stride[g];
    return sum;
}

/* The position's number but for the lane's group, which must not be the halved one. */
INLINE uint64_t fixed_number(const SubtableLookup *lookup, const Layout *layout) {
    int halved = layout->ordering.halved;
    uint64_t digit = layout->halving.digit[lookup->placements[0][halved]];
    const uint32_t *placements = lookup->placements[digit % 2];
    return sum_of_terms(layout, placements) +
           (digit / 2 - placements[halved]) * layout->stride[halved];
}

static void list_numbers(const SubtableLookup *lookup, const Layout *layout, const uint8_t *bits,
                         int count, uint64_t numbers[POINTS]) {
    uint64_t stride = layout->stride[lookup->moving];
    if (lookup->moving == layout->ordering.halved) {
        uint64_t bases[2] = {sum_of_terms(layout, lookup->placements[0]),
                             sum_of_terms(layout, lookup->placements[1])};
        for (int i = 0; i < count; i++) {
            unsigned digit = layout->halving.digit[lookup->lane_placements[0][bits[i]]];
            numbers[i] = bases[digit % 2] + digit / 2 * stride;
        }
    } else {
        uint64_t base = fixed_number(lookup, layout);
        const uint32_t *placements =
            lookup->lane_placements[layout_mirrors(layout, lookup->placements[0])];
        for (int i = 0; i < count; i++)
            numbers[i] = base + placements[bits[i]] * stride;
    }
}

static LaneRows *recall_rows(const SubtableLookup *lookup, const Decoded *decoded, uint64_t first,
                             bool mirrored) {
    uint64_t group;
    memcpy(&group, lookup->points[lookup->moving], sizeof group);
    group = (group * MAX_GROUPS + (unsigned)lookup->moving) * 2 + mirrored;
    const uint64_t mix = 0x9e3779b97f4a7c15U;
    uint64_t hash = ((group * mix >> 32) + first + decoded->section->symbol_count) * mix;
    LaneRows *rows = &lookup->recent->each[hash >> (64 - RECENT_BITS)];
    if (rows->first != first || rows->group != group || rows->decoded != decoded ||
        rows->forgettings != decoded->forgettings) {
        rows->decoded = decoded;
        rows->forgettings = decoded->forgettings;
        rows->first = first;
        rows->group = group;
        rows->known = NO_POINTS;
    }
    return rows;
}

static void find_rows(SubtableLookup *lookup, LaneRows *rows, bool mirrored, Bitboard lanes) {
    const Section *section = rows->decoded->section;
    uint64_t stride = section->layout.stride[lookup->moving];
    place_lanes(lookup, lanes);
    uint8_t bits[POINTS];
    for (int i = 0, count = list_bits(lanes, bits); i < count; i++) {
        uint64_t number = rows->first + lookup->lane_placements[mirrored][bits[i]] * stride;
        rows->rows[bits[i]] =
            decoded_row(rows->decoded, lookup->decoder, entry_place(section, number));
    }
    rows->known |= lanes;
}

static int read_by_rows(SubtableLookup *lookup, const Decoded *decoded, Bitboard lanes,
                        Portion portions[POINTS + 1]) {
    const Section *section = decoded->section;
    uint64_t number = fixed_number(lookup, &section->layout);
    uint64_t entry = number - divided(number, section->by_row) * section->row_entries;
    bool mirrored = layout_mirrors(&section->layout, lookup->placements[0]);
    LaneRows *rows = recall_rows(lookup, decoded, number - entry, mirrored);
    if (bitboard_any(lanes & ~rows->known))
        find_rows(lookup, rows, mirrored, lanes & ~rows->known);
    uint8_t codes[POINTS];
    Bitboard words[POINTS];
    int count = lookup->decoder.worker->kernels->sort_by_entry(
        rows->rows, (uint32_t)entry * (unsigned)section->bits, section->bits, lanes, codes, words);
    for (int i = 0; i < count; i++) {
        if (codes[i] >= section_used_symbols(section))
            return 0;
        portions[i] = (Portion){&section->symbols[codes[i]], words[i]};
    }
    return count;
}

static int read_lane_by_lane(SubtableLookup *lookup, const Decoded *decoded, Bitboard lanes,
                             Portion portions[POINTS + 1]) {
    const Section *section = decoded->section;
    if (bitboard_any(lanes & ~lookup->known))
        place_lanes(lookup, lanes);
    uint8_t bits[POINTS];
    uint64_t numbers[POINTS];
    uint16_t codes[POINTS];
    int lane_count = list_bits(lanes, bits);
    if (lane_count <= 0)
        return 0;
    list_numbers(lookup, &section->layout, bits, lane_count, numbers);
    decoded_codes(decoded, lookup->decoder, numbers, (uint32_t)lane_count, codes);
    int count = 0;
    for (int i = 0; i < lane_count; i++) {
        if (codes[i] >= section_used_symbols(section))
            return 0;
        portions[count] = (Portion){&section->symbols[codes[i]], NO_POINTS};
        Portion *portion = portions;
        while (portion->symbol != portions[count].symbol)
            portion++;
        portion->lanes |= geometry.point[geometry.bit_point[bits[i]]];
        count += portion == portions + count;
    }
    return count;
}

int lookup_values(SubtableLookup *lookup, const Decoded *decoded, Bitboard lanes,
                  Portion portions[POINTS + 1]) {
    const Section *section = decoded->section;
    if (section->layers == 0) {
        portions[0] = (Portion){section->symbols, lanes};
        return section_used_symbols(section) > 0;
    }
    bool has_rows = section->layers == 1 && decoded->groups_across_rows >> lookup->moving & 1 &&
                    lookup->moving != section->layout.ordering.halved;
    return (has_rows ? read_by_rows : read_lane_by_lane)(lookup, decoded, lanes, portions);
}
