#include "index/group.h"

#include "platform/thread.h"

#include <assert.h>

enum {
    KING_POINTS = 9,
    ADVISOR_POINTS = 5,
    ELEPHANT_POINTS = 7,
    SOLDIER_POINTS = 55,
    GUARD_BITS = ADVISOR_POINTS + ELEPHANT_POINTS,
    MAX_GUARDED = 1410, /* placements of a king with all its guards */
};

/* The points of one kind of piece, numbered file by file from its side's own edge. */
typedef struct {
    uint8_t count;
    uint8_t number[SIDES][POINTS];
    Point point[SIDES][POINTS];
} PointSet;

/* What is tabulated for a group that can halve a table. */
typedef struct {
    uint16_t size, kept;
    uint16_t key[MAX_GUARDED]; /* a king's group only: see guarded_key */
    uint16_t mirrored[MAX_GUARDED];
    uint16_t digit[MAX_GUARDED], number[MAX_GUARDED];
} Placements;

/* Constants, worked out at the first call of group_of, which every Group comes from. */
static struct {
    PointSet points[KINDS];
    uint32_t choose[MAX_GROUP_PIECES + 1][POINTS + 1];
    uint16_t number_of_key[KING_POINTS << GUARD_BITS];
    Placements guarded[3][3], lone_soldier, lone_other;
    /* Mirror images of the commoner twins, worked out when first asked for. */
    uint16_t two_others[4005], two_soldiers[1485], three_soldiers[26235];
} known;

static Placements *placements_of(const Group *group) {
    if (group->kind == KING)
        return &known.guarded[group->advisors][group->elephants];
    return group->kind == SOLDIER ? &known.lone_soldier : &known.lone_other;
}

/* The king's point, above one bit for each advisor point and each elephant point. */
static unsigned guarded_key(const Group *group, const Point *points) {
    unsigned key = (unsigned)known.points[KING].number[group->side][*points++] << GUARD_BITS;
    for (int i = 0; i < group->advisors; i++)
        key |= 1U << (ELEPHANT_POINTS + known.points[ADVISOR].number[group->side][*points++]);
    for (int i = 0; i < group->elephants; i++)
        key |= 1U << known.points[ELEPHANT].number[group->side][*points++];
    return key;
}

static void guarded_points(Side side, unsigned key, Point *points) {
    *points++ = known.points[KING].point[side][key >> GUARD_BITS];
    for (unsigned set = key >> ELEPHANT_POINTS & 31; set; set &= set - 1)
        *points++ = known.points[ADVISOR].point[side][__builtin_ctz(set)];
    for (unsigned set = key & 127; set; set &= set - 1)
        *points++ = known.points[ELEPHANT].point[side][__builtin_ctz(set)];
}

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static int greater(int a, int b) {
    return a > b ? a : b;
}

uint32_t group_number(const Group *group, const Point *points) {
    if (group->kind == KING)
        return known.number_of_key[guarded_key(group, points)];
    const uint8_t *own = known.points[group->kind].number[group->side];
    if (group->pieces == 1)
        return own[points[0]];
    /* The combinatorial number system: the k-th lowest point p adds (p choose k). */
    if (group->pieces == 2) {
        int a = own[points[0]];
        int b = own[points[1]];
        return (uint32_t)lesser(a, b) + known.choose[2][greater(a, b)];
    }
    if (group->pieces == 3) {
        int a = own[points[0]];
        int b = own[points[1]];
        int c = own[points[2]];
        int low = lesser(lesser(a, b), c);
        int high = greater(greater(a, b), c);
        return (uint32_t)low + known.choose[2][a + b + c - low - high] + known.choose[3][high];
    }
    uint32_t number = 0;
    for (int i = 0; i < group->pieces; i++) {
        int place = 1;
        for (int j = 0; j < group->pieces; j++)
            place += own[points[j]] < own[points[i]];
        number += known.choose[place][own[points[i]]];
    }
    return number;
}

void group_points(const Group *group, uint32_t number, Point points[MAX_GROUP_PIECES]) {
    assert(group->size == 0 || number < group->size);
    if (group->kind == KING) {
        guarded_points((Side)group->side, placements_of(group)->key[number], points);
        return;
    }
    const PointSet *set = &known.points[group->kind];
    int own = set->count;
    for (int place = group->pieces; place > 1; place--) {
        while (known.choose[place][own] > number)
            own--;
        number -= known.choose[place][own];
        points[place - 1] = set->point[group->side][own];
    }
    if (group->pieces > 0)
        points[0] = set->point[group->side][number];
}

uint32_t group_work_out_mirrored(const Group *group, uint32_t number) {
    Point points[MAX_GROUP_PIECES] = {0};
    group_points(group, number, points);
    for (int slot = 0; slot < group->pieces; slot++)
        points[slot] = point_mirrored(points[slot]);
    return group_number(group, points);
}

Halving group_halving(const Group *group) {
    const Placements *placements = placements_of(group);
    return (Halving){placements->kept, placements->digit, placements->number};
}

static void number_points(Kind kind) {
    PointSet *set = &known.points[kind];
    for (int file = 0; file < FILES; file++)
        for (int rank = 0; rank < RANKS; rank++) {
            if (!piece_fits(piece_of(RED, kind), point_at(file, rank)))
                continue;
            for (int side = 0; side < SIDES; side++) {
                Point point = point_seen_by((Side)side, point_at(file, rank));
                set->number[side][point] = set->count;
                set->point[side][set->count] = point;
            }
            set->count++;
        }
}

static void number_guarded_placements(void) {
    for (unsigned key = 0; key < KING_POINTS << GUARD_BITS; key++) {
        int advisors = __builtin_popcount(key >> ELEPHANT_POINTS & 31);
        int elephants = __builtin_popcount(key & 127);
        if (advisors > 2 || elephants > 2)
            continue;
        Point points[MAX_GROUP_PIECES] = {0};
        guarded_points(RED, key, points);
        bool apart = true;
        for (int slot = 1; slot <= advisors + elephants; slot++)
            apart = apart && points[slot] != points[0];
        if (apart) {
            Placements *placements = &known.guarded[advisors][elephants];
            known.number_of_key[key] = placements->size;
            placements->key[placements->size++] = (uint16_t)key;
        }
    }
}

static void halve(Group group) {
    Placements *placements = placements_of(&group);
    for (uint16_t number = 0; number < placements->size; number++) {
        uint16_t mirrored = (uint16_t)group_work_out_mirrored(&group, number);
        placements->mirrored[number] = mirrored;
        if (mirrored < number) {
            placements->digit[number] = placements->digit[mirrored] | 1;
        } else {
            placements->digit[number] = (uint16_t)(placements->kept * 2);
            placements->number[placements->kept++] = number;
        }
    }
}

static void work_out_constants(void) {
    for (int kind = 0; kind < KINDS; kind++)
        number_points((Kind)kind);
    for (int n = 0; n <= POINTS; n++) {
        known.choose[0][n] = 1;
        for (int k = 1; k <= MAX_GROUP_PIECES && n > 0; k++)
            known.choose[k][n] = known.choose[k - 1][n - 1] + known.choose[k][n - 1];
    }
    number_guarded_placements();
    for (uint8_t advisors = 0; advisors <= 2; advisors++)
        for (uint8_t elephants = 0; elephants <= 2; elephants++)
            halve((Group){RED, KING, (uint8_t)(1 + advisors + elephants), advisors, elephants, 0,
                          NULL});
    known.lone_soldier.size = SOLDIER_POINTS;
    known.lone_other.size = POINTS;
    halve((Group){.kind = SOLDIER, .pieces = 1});
    halve((Group){.kind = ROOK, .pieces = 1});
}

static void mirror_twins(Kind kind, uint8_t pieces, uint16_t *mirrored) {
    Group group = {.kind = (uint8_t)kind, .pieces = pieces};
    for (uint32_t number = 0; number < known.choose[pieces][known.points[kind].count]; number++)
        mirrored[number] = (uint16_t)group_work_out_mirrored(&group, number);
}

static void work_out_twins(void) {
    mirror_twins(ROOK, 2, known.two_others);
    mirror_twins(SOLDIER, 2, known.two_soldiers);
    mirror_twins(SOLDIER, 3, known.three_soldiers);
}

static const uint16_t *mirror_table(const Group *group) {
    if (group_can_halve(group))
        return placements_of(group)->mirrored;
    if (group->pieces != 2 && group->pieces != 3)
        return NULL;
    static atomic_bool done;
    run_once(&done, work_out_twins);
    return group->kind != SOLDIER ? known.two_others
           : group->pieces == 2   ? known.two_soldiers
                                  : known.three_soldiers;
}

Group group_of(const Material *material, Side side, Kind kind) {
    static atomic_bool done;
    run_once(&done, work_out_constants);

    const uint8_t *count = material->count[side];
    Group group = {.side = (uint8_t)side, .kind = (uint8_t)kind, .pieces = count[kind]};
    if (kind == KING) {
        group.advisors = count[ADVISOR];
        group.elephants = count[ELEPHANT];
        group.pieces = (uint8_t)(1 + group.advisors + group.elephants);
        group.size = placements_of(&group)->size;
    } else {
        group.size = known.choose[group.pieces][known.points[kind].count];
    }
    group.mirrored = mirror_table(&group);
    return group;
}

int material_groups(const Material *material, Group groups[MAX_GROUPS]) {
    int count = 0;
    for (int side = 0; side < SIDES; side++)
        for (int kind = KING; kind <= SOLDIER; kind++)
            if (material->count[side][kind] > 0)
                groups[count++] = group_of(material, (Side)side, (Kind)kind);
    return count;
}

bool placement_put(const Group *group, uint32_t placement, Board *board) {
    Point points[MAX_GROUP_PIECES] = {0};
    group_points(group, placement, points);
    for (int slot = 0; slot < group->pieces; slot++) {
        if (board->at[points[slot]] != NO_PIECE)
            return false;
        board_put(board, group_piece(group, slot), points[slot]);
    }
    return true;
}
