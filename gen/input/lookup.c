#include "gen/input/lookup.h"

#include "board/scene/steps.h"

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
    for (int i = 0, count = list_bits(lanes, bits); i < count; i++) {
        *lane = geometry.bit_point[bits[i]];
        place_group(lookup, lookup->moving, &lookup->lane_placements[0][bits[i]],
                    &lookup->lane_placements[1][bits[i]]);
    }
    *lane = NOWHERE;
    lookup->known |= lanes;
}

void lookup_scene(SubtableLookup *lookup, const Scene *scene, Bitboard lanes) {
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
    if (bitboard_any(lanes & ~lookup->known))
        place_lanes(lookup, lanes & ~lookup->known);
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

static int one_portion(const Section *section, unsigned code, Bitboard lanes, Portion *portion) {
    if (code >= section_used_symbols(section))
        return 0;
    *portion = (Portion){&section->symbols[code], lanes};
    return 1;
}

int lookup_values(SubtableLookup *lookup, const Decoded *decoded, Bitboard lanes,
                  Portion portions[POINTS + 1]) {
    const Section *section = decoded->section;
    if (section->layers == 0)
        return one_portion(section, 0, lanes, portions);

    uint8_t bits[POINTS];
    uint16_t codes[POINTS];
    int count = list_bits(lanes, bits);
    if (count <= 0)
        return 0;
    uint64_t numbers[POINTS];
    list_numbers(lookup, &section->layout, bits, count, numbers);
    RecentRows *recent = decoded == &lookup->table->wdl    ? &lookup->of_wdl
                         : decoded == &lookup->table->wins ? &lookup->of_wins
                                                           : &lookup->of_distances;
    decoded_lane_codes(decoded, lookup->decoder, numbers, bits, (uint32_t)count, recent, codes);
    unsigned least = UINT16_MAX;
    unsigned greatest = 0;
    for (int i = 0; i < count; i++) {
        least = codes[i] < least ? codes[i] : least;
        greatest = codes[i] > greatest ? codes[i] : greatest;
    }
    if (least >= greatest || greatest >= section_used_symbols(section))
        return one_portion(section, greatest, lanes, portions);

    Bitboard *bins = lookup->bins;
    for (int i = 0; i < count; i++)
        bins[codes[i]][bits[i] / 64] |= UINT64_C(1) << bits[i] % 64;
    int found = 0;
    for (unsigned code = least; code <= greatest; code++) {
        portions[found] = (Portion){&section->symbols[code], joined(bins[code])};
        found += bitboard_any(bins[code]);
        bins[code] = NO_POINTS;
    }
    return found;
}
