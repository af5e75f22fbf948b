#include "gen/grid/axis.h"

#include "board/scene/targets.h"
#include "platform/amounts.h"

#include <stdlib.h>

static const int MOST_MOVES[KINDS] = {4, 17, 8, 17, 3, 4, 4};

/* A level stands for the ranks that each side's soldiers have yet to go, summed. */
enum { RANK_SUMS = MAX_GROUP_PIECES * RANKS };

/* A formation_key has 4 bits for the king, and one for each point of an advisor or an elephant. */
enum { KING_POINTS = 9, KING_KEYS = 1 << 4, FORMATION_KEYS = KING_KEYS << (5 + 7) };

double axis_placements(const Axis *axis) {
    double placements = 1;
    for (int p = 0; p < axis->part_count; p++)
        placements *= axis->parts[p].group.size;
    return placements;
}

double axis_most_places(const Axis *axis) {
    int kings_and_guards = 0;
    bool any_goes_anywhere = false;
    for (const Part *part = axis->parts; part < axis->parts + axis->part_count; part++) {
        kings_and_guards += part->group.kind == KING ? part->group.pieces : 0;
        any_goes_anywhere |= part->group.size == POINTS;
    }
    return axis_placements(axis) * (POINTS - any_goes_anywhere * kings_and_guards) / POINTS;
}

double axis_slice_share(const Axis *axis) {
    double share = 1;
    for (int p = 0; p < axis->part_count; p++)
        share *= axis->parts[p].group.kind == SOLDIER ? 0.17 : 1;
    return share;
}

size_t axis_most_moves(const Axis *axis, Side side) {
    size_t moves = 0;
    for (int p = 0; p < axis->part_count; p++) {
        const Group *group = &axis->parts[p].group;
        for (int slot = 0; group->side == side && slot < group->pieces; slot++)
            moves += (size_t)MOST_MOVES[piece_kind(group_piece(group, slot))];
    }
    return moves;
}

double axis_bytes(const Axis *axis) {
    size_t moves = (axis_most_moves(axis, RED) + axis_most_moves(axis, BLACK)) * sizeof(AxisMove);
    size_t each = sizeof(Place) + 2 * sizeof(uint32_t) + (SIDES + 1) * sizeof(size_t) + moves;
    return axis_placements(axis) * (sizeof(Image) + (double)each * (axis->folded ? 0.55 : 2));
}

static size_t placement_number(const Axis *axis, const Point at[MAX_SLOTS]) {
    size_t number = 0;
    for (int p = 0; p < axis->part_count; p++) {
        const Part *part = &axis->parts[p];
        number = number * part->group.size + group_number(&part->group, at + part->first_slot);
    }
    return number;
}

Image axis_find(const Axis *axis, const Point at[MAX_SLOTS]) {
    return axis->images[placement_number(axis, at)];
}

/* Returns false if two pieces overlap. */
static bool set_up_place(const Axis *axis, size_t number, Place *place) {
    *place = (Place){0};
    for (int p = axis->part_count; p-- > 0; number /= axis->parts[p].group.size) {
        const Part *part = &axis->parts[p];
        Point points[MAX_GROUP_PIECES];
        group_points(&part->group, (uint32_t)(number % part->group.size), points);
        for (int slot = 0; slot < part->group.pieces; slot++) {
            if (bitboard_has(place->occupied, points[slot]))
                return false;
            place->occupied |= geometry.point[points[slot]];
            place->at[part->first_slot + slot] = points[slot];
        }
    }
    return true;
}

static size_t mirrored_number(const Axis *axis, const Place *place) {
    Point at[MAX_SLOTS];
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        at[slot] = point_mirrored(place->at[slot]);
    return placement_number(axis, at);
}

static int level_of(const Axis *axis, const Place *place) {
    int level = 0;
    for (int p = 0; axis->folded && p < axis->part_count; p++) {
        const Part *part = &axis->parts[p];
        Side side = (Side)part->group.side;
        for (int i = 0; part->group.kind == SOLDIER && i < part->group.pieces; i++) {
            int rank = rank_of(point_seen_by(side, place->at[part->first_slot + i]));
            level += (RANKS - 1 - rank) * (side == RED ? RANK_SUMS : 1);
        }
    }
    return level;
}

static const Part *reds_king_group(const Axis *axis) {
    for (const Part *part = axis->parts; part < axis->parts + axis->part_count; part++)
        if (axis->folded && part->group.side == RED && part->group.kind == KING)
            return part;
    return NULL;
}

double axis_formation_share(const Axis *axis) {
    const Part *part = reds_king_group(axis);
    double share = part ? 2.0 * KING_POINTS / part->group.size : 1;
    return share < 1 ? share : 1;
}

/* Two formations that differ in an advisor alone are near in this order, since an advisor must move
 * more often than an elephant. The king's point is the last digit. */
static uint32_t formation_key(const Part *part, const Point at[MAX_SLOTS], bool mirrored) {
    uint32_t key = 0;
    for (int i = 0; i < part->group.pieces; i++) {
        Point point =
            mirrored ? point_mirrored(at[part->first_slot + i]) : at[part->first_slot + i];
        int file = file_of(point);
        int rank = rank_of(point);
        int in_palace = 3 * (file - 3) + rank;
        Kind kind = piece_kind(group_piece(&part->group, i));
        key += kind == KING      ? (uint32_t)in_palace
               : kind == ADVISOR ? (uint32_t)KING_KEYS << in_palace / 2
                                 : (uint32_t)KING_KEYS << (5 + (3 * file + rank) / 4);
    }
    return key;
}

/* A placement that has a place, and what the places are sorted by. */
typedef struct {
    uint32_t number, image;
    uint32_t key; /* its level, and then its formation_key */
} Entrant;

static uint32_t list_entrants(const Axis *axis, size_t placements, Entrant *entrants) {
    const Part *king = reds_king_group(axis);
    uint32_t count = 0;
    for (size_t number = 0; number < placements; number++) {
        Place place;
        if (!set_up_place(axis, number, &place))
            continue;
        size_t image = mirrored_number(axis, &place);
        if (axis->folded && image < number)
            continue;
        uint64_t key = !king ? 0
                             : smaller(formation_key(king, place.at, false),
                                       formation_key(king, place.at, true));
        entrants[count++] = (Entrant){(uint32_t)number, (uint32_t)image,
                                      (uint32_t)(level_of(axis, &place) * FORMATION_KEYS + key)};
    }
    return count;
}

/* A radix sort, which keeps equal keys in the order of their numbers. `spare` has as much room. */
static void sort_entrants(Entrant *entrants, Entrant *spare, uint32_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t next[UINT8_MAX + 2] = {0};
        for (uint32_t i = 0; i < count; i++)
            next[(uint8_t)(entrants[i].key >> shift) + 1]++;
        for (int digit = 0; digit < UINT8_MAX; digit++)
            next[digit + 1] += next[digit];
        for (uint32_t i = 0; i < count; i++)
            spare[next[(uint8_t)(entrants[i].key >> shift)]++] = entrants[i];
        Entrant *sorted = spare;
        spare = entrants;
        entrants = sorted;
    }
}

/* Cuts wherever the key changes by a multiple of `unit`. */
static bool list_cuts(Cuts *cuts, const Entrant *entrants, uint32_t count, uint32_t unit) {
    for (uint32_t end = 1; end <= count; end++) {
        if (end < count && entrants[end].key / unit == entrants[end - 1].key / unit)
            continue;
        if (!MAKE_ROOM(cuts->ends, cuts->count))
            return false;
        cuts->ends[cuts->count++] = end;
    }
    return true;
}

uint32_t cut_after(const Cuts *cuts, uint32_t place) {
    const uint32_t *end = cuts->ends;
    while (*end <= place)
        end++;
    return *end;
}

static void list_places(Axis *axis, const Entrant *entrants) {
    for (uint32_t here = 0; here < axis->size; here++) {
        set_up_place(axis, entrants[here].number, &axis->places[here]);
        axis->points |= axis->places[here].occupied;
        if (axis->folded)
            axis->images[entrants[here].image] = (Image){here & NO_PLACE, true};
        axis->images[entrants[here].number] = (Image){here & NO_PLACE, false};
    }
    for (uint32_t here = 0; here < axis->size; here++) {
        Image image = axis->images[entrants[here].image];
        axis->mirror[here] = image.mirrored ? NO_PLACE : image.place;
    }
}

static bool give_places(Axis *axis, size_t placements) {
    Entrant *entrants = malloc(2 * placements * sizeof *entrants);
    if (!entrants)
        return false;
    axis->size = list_entrants(axis, placements, entrants);
    axis->places = malloc((axis->size + 1U) * sizeof *axis->places);
    axis->mirror = calloc(axis->size + ROW_ALIGNMENT, sizeof *axis->mirror);
    axis->by_number = malloc((axis->size + 1U) * sizeof *axis->by_number);
    bool ok = axis->places && axis->mirror && axis->by_number;
    for (uint32_t i = 0; ok && i < axis->size; i++)
        axis->by_number[i] = entrants[i].number;
    sort_entrants(entrants, entrants + axis->size, axis->size);
    ok = ok && list_cuts(&axis->slices, entrants, axis->size, FORMATION_KEYS) &&
         list_cuts(&axis->formations, entrants, axis->size, KING_KEYS);
    if (ok)
        list_places(axis, entrants);
    for (uint32_t i = 0; ok && i < axis->size; i++)
        axis->by_number[i] = axis->images[axis->by_number[i]].place;
    free(entrants);
    return ok;
}

/* Where a piece may have come from, although it cannot go back there. */
static Bitboard one_way_origins(Piece piece, Point at, Bitboard occupied) {
    Bitboard empty = ALL_POINTS & ~occupied;
    Bitboard origins = quiet_sources(piece, geometry.point[at], empty) & empty;
    return origins & geometry.homes[piece] & ~quiet_targets(piece, at, empty);
}

static uint32_t *list_one_way_sources(const Axis *axis, const Part *part, const Place *place,
                                      uint32_t *out) {
    Piece piece = group_piece(&part->group, 0);
    for (int slot = part->first_slot; slot < part->first_slot + part->group.pieces; slot++) {
        Place before = *place;
        Bitboard origins = one_way_origins(piece, place->at[slot], place->occupied);
        for (origins = bitboard_distinct(origins); bitboard_any(origins);) {
            before.at[slot] = bitboard_pop(&origins);
            *out++ = axis_find(axis, before.at).place;
        }
    }
    return out;
}

static bool list_one_ways(Axis *axis) {
    size_t most = 0;
    for (const Part *part = axis->parts; part < axis->parts + axis->part_count; part++)
        most += part->group.pieces * (part->group.kind == HORSE ? 8U : part->group.kind == SOLDIER);
    axis->first_one_way = calloc(axis->size + 1U, sizeof *axis->first_one_way);
    uint32_t *out = axis->one_way = malloc((axis->size * most + 1) * sizeof *out);
    if (!out || !axis->first_one_way)
        return false;
    for (uint32_t place = 0; most > 0 && place < axis->size; place++) {
        for (const Part *part = axis->parts; part < axis->parts + axis->part_count; part++)
            if (part->group.kind == HORSE || part->group.kind == SOLDIER)
                out = list_one_way_sources(axis, part, &axis->places[place], out);
        axis->first_one_way[place + 1] = (size_t)(out - axis->one_way);
    }
    return true;
}

static AxisMove *list_piece_moves(const Axis *axis, const Place *place, int slot, Piece piece,
                                  AxisMove *out) {
    Point from = place->at[slot];
    Place moved = *place;
    Bitboard targets = bitboard_distinct(geometry.targets[piece][from] & ~place->occupied);
    while (bitboard_any(targets)) {
        Point to = bitboard_pop(&targets);
        uint16_t path = geometry.links[to][from].path;
        moved.at[slot] = to;
        if (!bitboard_any(geometry.paths[path] & place->occupied))
            *out++ = (AxisMove){axis_find(axis, moved.at), path, from, to};
    }
    return out;
}

static bool moves_allocate(AxisMoves *moves, const Axis *axis, Side side) {
    moves->first = calloc(axis->size + 1U, sizeof *moves->first);
    moves->moves = calloc(axis->size * axis_most_moves(axis, side) + 1, sizeof *moves->moves);
    return moves->first && moves->moves;
}

static void list_moves(Axis *axis, Side side) {
    AxisMoves *moves = &axis->moves[side];
    AxisMove *out = moves->moves;
    for (uint32_t place = 0; place < axis->size; place++) {
        for (int p = 0; p < axis->part_count; p++) {
            const Part *part = &axis->parts[p];
            for (int i = 0; part->group.side == side && i < part->group.pieces; i++)
                out = list_piece_moves(axis, &axis->places[place], part->first_slot + i,
                                       group_piece(&part->group, i), out);
        }
        moves->first[place + 1] = (size_t)(out - moves->moves);
    }
}

bool axis_build(Axis *axis, Fault *fault) {
    size_t placements = (size_t)axis_placements(axis);
    axis->images = calloc(placements, sizeof *axis->images);
    if (!axis->images || !give_places(axis, placements) || (axis->folded && !list_one_ways(axis)))
        return FAIL_MEMORY(fault);
    for (Side side = RED; side <= BLACK; side++) {
        if (!moves_allocate(&axis->moves[side], axis, side))
            return FAIL_MEMORY(fault);
        list_moves(axis, side);
    }
    return true;
}

void axis_free(Axis *axis) {
    free(axis->places);
    free(axis->mirror);
    free(axis->images);
    free(axis->slices.ends);
    free(axis->formations.ends);
    free(axis->by_number);
    free(axis->first_one_way);
    free(axis->one_way);
    for (int side = 0; side < SIDES; side++) {
        free(axis->moves[side].first);
        free(axis->moves[side].moves);
    }
}
