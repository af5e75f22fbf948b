/* A group is a side's king with its advisors and elephants, or its attackers of one kind. Its
 * placements are numbered without gaps, as that side sees the board. */
#ifndef INDEX_GROUP_H
#define INDEX_GROUP_H

#include "index/material.h"

enum { MAX_GROUP_PIECES = 5, MAX_GROUPS = 10 };

typedef struct {
    uint8_t side, kind; /* the kind is KING for a king's group */
    uint8_t pieces;
    uint8_t advisors, elephants;
    uint32_t size;            /* placements */
    const uint16_t *mirrored; /* by placement; NULL for the largest groups */
} Group;

/* The group of `kind`, which is KING or an attacker. It may have no pieces, and then one placement.
 */
Group group_of(const Material *material, Side side, Kind kind);

/* Lists the groups that have pieces, Red's first and by kind; returns their number. */
int material_groups(const Material *material, Group groups[MAX_GROUPS]);

/* The piece in a slot. A king's group lists the king, then advisors, then elephants. */
static inline Piece group_piece(const Group *group, int slot) {
    Kind kind = group->kind != KING || slot == 0 ? (Kind)group->kind
                : slot <= group->advisors        ? ADVISOR
                                                 : ELEPHANT;
    return piece_of((Side)group->side, kind);
}

/* The number of a placement, given a point for each slot. Like pieces may come in any order. */
uint32_t group_number(const Group *group, const Point *points);

/* The points of a placement. Like attackers come in rising order of their own numbers. */
void group_points(const Group *group, uint32_t number, Point points[MAX_GROUP_PIECES]);

uint32_t group_work_out_mirrored(const Group *group, uint32_t number);

static inline uint32_t group_mirrored(const Group *group, uint32_t number) {
    return group->mirrored ? group->mirrored[number] : group_work_out_mirrored(group, number);
}

/* Whether a group is small enough to choose the mirror image: a king's, or a lone attacker. */
static inline bool group_can_halve(const Group *group) {
    return group->kind == KING || group->pieces == 1;
}

/* Of a placement and its mirror image, the one with the lower number is kept. */
typedef struct {
    uint32_t size;          /* kept placements */
    const uint16_t *digit;  /* by placement: twice its kept image's place, +1 if that is mirrored */
    const uint16_t *number; /* by place: the kept placement */
} Halving;

Halving group_halving(const Group *group);

/* Adds the group's pieces to a board. False if one of their points is taken. */
bool placement_put(const Group *group, uint32_t placement, Board *board);

#endif
