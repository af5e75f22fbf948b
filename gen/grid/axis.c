#include "gen/grid/axis.h"

#include <stdlib.h>

static const int MOST_MOVES[KINDS] = {4, 17, 8, 17, 3, 4, 4};

/* A level stands for the ranks that each side's soldiers have yet to go, summed. */
enum { RANK_SUMS = MAX_GROUP_PIECES * RANKS, LEVELS = RANK_SUMS * RANK_SUMS };

double axis_placements(const Axis *axis) {
    double placements = 1;
    for (int p = 0; p < axis->part_count; p++)
        placements *= axis->parts[p].group.size;
    return placements;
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
    size_t each = sizeof(Place) + sizeof(uint32_t) + SIDES * sizeof(size_t) + moves;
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

/* Lists the slices, and leaves in `starts` where each level's places begin. */
static bool list_slices(Axis *axis, size_t placements, uint32_t starts[LEVELS]) {
    for (size_t number = 0; number < placements; number++) {
        Place place;
        if (set_up_place(axis, number, &place) &&
            !(axis->folded && mirrored_number(axis, &place) < number))
            starts[level_of(axis, &place)]++;
    }
    axis->slices = malloc(LEVELS * sizeof *axis->slices);
    for (int level = 0; axis->slices && level < LEVELS; level++) {
        Range slice = {axis->size, axis->size + starts[level]};
        if (slice.end > slice.first)
            axis->slices[axis->slice_count++] = slice;
        starts[level] = slice.first;
        axis->size = slice.end;
    }
    return axis->slices != NULL;
}

static void list_places(Axis *axis, size_t placements, uint32_t next[LEVELS]) {
    for (size_t number = 0; number < placements; number++) {
        Place place;
        if (!set_up_place(axis, number, &place))
            continue;
        size_t image = mirrored_number(axis, &place);
        if (axis->folded && image < number) {
            axis->images[number] = (Image){axis->images[image].place, true};
            continue;
        }
        uint32_t here = next[level_of(axis, &place)]++;
        axis->places[here] = place;
        axis->points |= place.occupied;
        axis->images[number] = (Image){here & NO_PLACE, false};
        axis->mirror[here] = NO_PLACE;
        if (image <= number) {
            axis->mirror[here] = axis->images[image].place;
            axis->mirror[axis->images[image].place] = here;
        }
    }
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
    axis->places = calloc(placements, sizeof *axis->places);
    axis->mirror = calloc(placements, sizeof *axis->mirror);
    axis->images = calloc(placements, sizeof *axis->images);
    uint32_t starts[LEVELS] = {0};
    if (!axis->places || !axis->mirror || !axis->images || !list_slices(axis, placements, starts))
        return FAIL_MEMORY(fault);
    list_places(axis, placements, starts);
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
    free(axis->slices);
    for (int side = 0; side < SIDES; side++) {
        free(axis->moves[side].first);
        free(axis->moves[side].moves);
    }
}
