#include "study/theory/formation.h"

#include "board/fen.h"

#include <stdio.h>

Formations formations_of(const Material *material, Side side) {
    Formations formations = {.side = side, .size = 1};
    Group groups[MAX_GROUPS];
    int count = material_groups(material, groups);
    for (int g = 0; g < count; g++)
        if (groups[g].side == side) {
            formations.groups[formations.group_count++] = groups[g];
            formations.size *= groups[g].size;
        }
    return formations;
}

uint64_t formation_number(const Formations *formations, const Board *board) {
    Point points[SOLDIER + 1][MAX_GROUP_PIECES] = {0};
    uint8_t next[KINDS] = {[ADVISOR] = 1};
    next[ELEPHANT] = (uint8_t)(1 + formations->groups[0].advisors);
    for (int slot = 0; slot < board->count[formations->side]; slot++) {
        Point point = board->points[formations->side][slot];
        Kind kind = piece_kind(board->at[point]);
        points[is_attacker(kind) ? kind : KING][next[kind]++] = point;
    }
    uint64_t number = 0;
    for (int g = formations->group_count; g-- > 0;) {
        const Group *group = &formations->groups[g];
        number = number * group->size + group_number(group, points[group->kind]);
    }
    return number;
}

bool formation_put(const Formations *formations, uint64_t number, Board *board) {
    for (int g = 0; g < formations->group_count; g++) {
        const Group *group = &formations->groups[g];
        if (!placement_put(group, (uint32_t)(number % group->size), board))
            return false;
        number /= group->size;
    }
    return true;
}

Board formation_board(const Formations *formations, uint64_t number) {
    Board board;
    board_clear(&board, opponent(formations->side));
    formation_put(formations, number, &board);
    return board;
}

Inquiry inquiry_with_formation(const Inquiry *inquiry, uint64_t formation) {
    Formations formations = formations_of(&inquiry->material, opponent(inquiry->attacker));
    Board board = formation_board(&formations, formation);
    Inquiry narrowed = *inquiry;
    filter_add_formation(&narrowed.filter, &board, formations.side);
    return narrowed;
}

uint64_t formation_mirrored(const Formations *formations, uint64_t number) {
    uint64_t mirrored = 0;
    uint64_t stride = 1;
    for (int g = 0; g < formations->group_count; g++) {
        const Group *group = &formations->groups[g];
        mirrored += stride * group_mirrored(group, (uint32_t)(number % group->size));
        number /= group->size;
        stride *= group->size;
    }
    return mirrored;
}

char *pieces_write(const Board *board, char text[PIECES_TEXT_SIZE]) {
    char *end = text;
    *end = '\0';
    for (int side = 0; side < SIDES; side++)
        for (int slot = 0; slot < board->count[side]; slot++) {
            Point point = board->points[side][slot];
            end += sprintf(end, "%s%c%c%d", end == text ? "" : " ", piece_letter(board->at[point]),
                           'a' + file_of(point), rank_of(point));
        }
    return text;
}
