#include "index/layout.h"

#include <assert.h>

int best_group_to_halve(const Group *groups, int count, int except) {
    int best = 0;
    double least_share = 1;
    for (int g = 0; g < count; g++) {
        if (g == except || !group_can_halve(&groups[g]))
            continue;
        double share = (double)group_halving(&groups[g]).size / groups[g].size;
        if (share < least_share) {
            least_share = share;
            best = g;
        }
    }
    return best;
}

Ordering ordering_default(const Material *material) {
    Group groups[MAX_GROUPS];
    int count = material_groups(material, groups);
    Ordering ordering = {.halved = (uint8_t)best_group_to_halve(groups, count, -1), .alignment = 1};
    for (int g = 0; g < count; g++)
        ordering.order[g] = (uint8_t)(count - 1 - g);
    return ordering;
}

static bool ordering_fits(const Ordering *ordering, const Group *groups, int count) {
    unsigned seen = 0;
    for (int i = 0; i < count; i++)
        if (ordering->order[i] < count)
            seen |= 1U << ordering->order[i];
    return seen == (1U << count) - 1 && ordering->alignment > 0 && ordering->halved < count &&
           group_can_halve(&groups[ordering->halved]);
}

static uint32_t digit_values(const Layout *layout, int group) {
    return group == layout->ordering.halved ? layout->halving.size : layout->groups[group].size;
}

bool layout_init(Layout *layout, const Material *material, const Ordering *ordering, Fault *fault) {
    *layout = (Layout){.material = *material, .ordering = *ordering, .size = 1};
    layout->group_count = material_groups(material, layout->groups);
    if (!ordering_fits(ordering, layout->groups, layout->group_count))
        return FAIL(fault, FAULT_INPUT, "the order of groups does not fit the material");
    layout->halving = group_halving(&layout->groups[ordering->halved]);

    for (int i = 0; i < layout->group_count; i++) {
        int g = ordering->order[i];
        uint32_t step = i == 0 ? ordering->alignment : 1;
        layout->radix[g] = (digit_values(layout, g) + step - 1) / step * step;
        layout->stride[g] = layout->size;
        if (__builtin_mul_overflow(layout->size, layout->radix[g], &layout->size)) {
            char name[MATERIAL_NAME_SIZE];
            return FAIL(fault, FAULT_MEMORY, "%s has more than 2^64 positions",
                        material_name(material, name));
        }
    }
    return true;
}

int layout_group(const Layout *layout, Side side, Kind kind) {
    int g = 0;
    while (layout->groups[g].side != side || layout->groups[g].kind != kind)
        g++;
    return g;
}

void layout_placements(const Layout *layout, const Board *board, bool swapped,
                       uint32_t placements[MAX_GROUPS]) {
    /* Each side's points by group: guards go after their king. */
    Point points[SIDES][SOLDIER + 1][MAX_GROUP_PIECES] = {0};
    for (int side = 0; side < SIDES; side++) {
        uint8_t next[KINDS] = {[ADVISOR] = 1};
        next[ELEPHANT] = (uint8_t)(1 + layout->material.count[side ^ swapped][ADVISOR]);
        for (int slot = 0; slot < board->count[side]; slot++) {
            Point point = board->points[side][slot];
            Kind kind = piece_kind(board->at[point]);
            points[side][kind > SOLDIER ? KING : kind][next[kind]++] = point;
        }
    }

    /* Placements are numbered as their own side sees them, so they survive a swap of colours. */
    for (int g = 0; g < layout->group_count; g++) {
        Group group = layout->groups[g];
        group.side ^= swapped;
        placements[g] = group_number(&group, points[group.side][group.kind]);
        assert(placements[g] < group.size);
    }
}

uint64_t layout_number(const Layout *layout, const Board *board, bool swapped) {
    uint32_t placements[MAX_GROUPS] = {0};
    layout_placements(layout, board, swapped, placements);
    return layout_compose(layout, placements, layout_mirrors(layout, placements));
}

static uint32_t digit_of(const Layout *layout, uint64_t number, int group) {
    return (uint32_t)(number / layout->stride[group] % layout->radix[group]);
}

bool layout_board(const Layout *layout, uint64_t number, Side to_move, Board *board) {
    assert(number < layout->size);
    board_clear(board, to_move);
    for (int g = 0; g < layout->group_count; g++) {
        const Group *group = &layout->groups[g];
        uint32_t digit = digit_of(layout, number, g);
        if (digit >= digit_values(layout, g))
            return false;
        if (!placement_put(
                group, g == layout->ordering.halved ? layout->halving.number[digit] : digit, board))
            return false;
    }
    return true;
}

int layout_images(const Layout *layout, uint64_t number) {
    int halved = layout->ordering.halved;
    uint32_t placement = layout->halving.number[digit_of(layout, number, halved)];
    return group_mirrored(&layout->groups[halved], placement) == placement ? 1 : 2;
}
