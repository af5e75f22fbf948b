#include "study/theory/likeness.h"

static int pieces_elsewhere(const Board *a, const Board *b) {
    int count = 0;
    for (int point = 0; point < POINTS; point++)
        count += a->at[point] != NO_PIECE && a->at[point] != b->at[point];
    return count;
}

bool boards_are_alike(const Board *a, const Board *b) {
    Board mirrored = *b;
    board_mirror(&mirrored);
    int least = (a->count[RED] + a->count[BLACK] + 1) / 2;
    return pieces_elsewhere(a, b) < least || pieces_elsewhere(a, &mirrored) < least;
}

enum { MAX_CORE_MOVES = 64 };

/* The winner's moves in the part of a solution that is compared, with their positions. */
typedef struct {
    int count;
    Board boards[MAX_CORE_MOVES];
    Move moves[MAX_CORE_MOVES];
} Core;

static void find_core(const Board *start, const Line *line, Core *core) {
    core->count = 0;
    bool captured = false;
    Board now = *start;
    for (size_t ply = 0; ply < line->count && ply / 2 < MAX_CORE_MOVES; ply++) {
        const LineMove *played = &line->moves[ply];
        if (ply % 2 == 0) {
            bool captures = is_capture(&now, played->move);
            core->boards[ply / 2] = now;
            core->moves[ply / 2] = played->move;
            if (!captured || (played->only && !captures))
                core->count = (int)(ply / 2) + 1;
            captured |= captures;
        }
        board_play(&now, played->move);
    }
}

static void mirror_core(Core *core) {
    for (int i = 0; i < core->count; i++) {
        board_mirror(&core->boards[i]);
        core->moves[i] =
            (Move){point_mirrored(core->moves[i].from), point_mirrored(core->moves[i].to)};
    }
}

static Piece mover(const Core *core, int place) {
    return core->boards[place].at[core->moves[place].from];
}

static bool same_move(const Core *a, int i, const Core *b, int k) {
    return i < a->count && k < b->count && move_equals(a->moves[i], b->moves[k]) &&
           mover(a, i) == mover(b, k) && piece_kind(mover(a, i)) != KING;
}

/* The king's moves mostly wait, and differ between lines that are otherwise one. */
static int next_piece_move(const Core *core, int place) {
    do
        place++;
    while (place < core->count && piece_kind(mover(core, place)) == KING);
    return place;
}

/* The winner is to move. */
static bool differ_only_in_king(const Board *a, const Board *b) {
    Piece king = piece_of(a->to_move, KING);
    for (int point = 0; point < POINTS; point++)
        if ((a->at[point] == king ? NO_PIECE : a->at[point]) !=
            (b->at[point] == king ? NO_PIECE : b->at[point]))
            return false;
    return true;
}

static bool cores_meet(const Core *a, const Core *b, bool strict) {
    for (int i = 0; i < a->count; i++)
        for (int k = 0; k < b->count; k++)
            if ((strict ? differ_only_in_king : board_equals)(&a->boards[i], &b->boards[k]) ||
                (same_move(a, i, b, k) &&
                 same_move(a, next_piece_move(a, i), b, next_piece_move(b, k))))
                return true;
    return false;
}

bool solutions_are_alike(const Board *a, const Line *a_line, const Board *b, const Line *b_line,
                         bool strict) {
    Core one;
    Core other;
    find_core(a, a_line, &one);
    find_core(b, b_line, &other);
    if (cores_meet(&one, &other, strict))
        return true;
    mirror_core(&other);
    return cores_meet(&one, &other, strict);
}
