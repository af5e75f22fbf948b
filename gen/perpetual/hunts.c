#include "gen/perpetual/hunts.h"

typedef struct {
    const Lookahead *ahead;
    uint32_t column;
    Scene scene;
    int hunters[MAX_SLOTS], hunter_count, prey;
    Bitboard standing[MAX_SLOTS]; /* each hunter's threat against the prey, before any move */
} Hunt;

static Bitboard threat_in(const Scene *scene, int hunter, int prey) {
    return scene_may_capture(scene, hunter, prey) ? scene_threat(scene, hunter, prey) : NO_POINTS;
}

/* The lanes with a move of the lane that brings no new threat. */
static Bitboard idle_by_lane(const Hunt *hunt) {
    const Lookahead *ahead = hunt->ahead;
    Bitboard empty = ALL_POINTS & ~hunt->scene.occupied;
    Bitboard open = empty & ~ahead->own_row[hunt->column];
    Bitboard once = NO_POINTS;
    Bitboard twice = NO_POINTS;
    for (int h = 0; h < hunt->hunter_count; h++) {
        twice |= once & hunt->standing[h];
        once |= hunt->standing[h];
    }
    Bitboard idle = quiet_sources(ahead->lane, open & ~once, empty);
    for (int h = 0; h < hunt->hunter_count; h++) {
        Bitboard only_this = open & hunt->standing[h] & ~twice;
        if (bitboard_any(only_this))
            idle |= hunt->standing[h] & quiet_sources(ahead->lane, only_this, empty);
    }
    return idle;
}

/* Takes out the lanes on which another piece's move leads to an open position with no new threat.
 * The scene is moved by hand, since like pieces may change slots on the grid. */
static Bitboard without_idle_move(const Hunt *hunt, const AxisMove *move, Bitboard won,
                                  Bitboard lanes) {
    Bitboard idle = lanes & ~won & ~blocked_lanes(geometry.paths[move->path], hunt->scene.occupied);
    if (!bitboard_any(idle))
        return lanes;
    Scene after = hunt->scene;
    for (int slot = 0; slot < after.cast->first[SIDES]; slot++)
        after.at[slot] = after.at[slot] == move->from ? move->to : after.at[slot];
    after.occupied ^= geometry.point[move->from] | geometry.point[move->to];
    for (int h = 0; h < hunt->hunter_count; h++)
        if (bitboard_any(idle & ~hunt->standing[h]))
            idle &= hunt->standing[h] | ~threat_in(&after, hunt->hunters[h], hunt->prey);
    return lanes & ~idle;
}

static Bitboard chasing_prey(Hunt *hunt, Bitboard lanes) {
    const Lookahead *ahead = hunt->ahead;
    for (int h = 0; h < hunt->hunter_count; h++)
        hunt->standing[h] = threat_in(&hunt->scene, hunt->hunters[h], hunt->prey);
    if (ahead->lane != NO_PIECE)
        lanes &= ~idle_by_lane(hunt);
    const AxisMoves *moves = ahead->column_moves;
    for (const AxisMove *move = moves->moves + moves->first[hunt->column];
         move < moves->moves + moves->first[hunt->column + 1] && bitboard_any(lanes); move++)
        lanes = without_idle_move(hunt, move, ahead->own_row[move->target.place], lanes);
    for (const AxisMove *move = ahead->row_moves;
         move < ahead->row_moves_end && bitboard_any(lanes); move++)
        if (!leaves_slice(move, ahead->plane->rows))
            lanes =
                without_idle_move(hunt, move, word_after(ahead, move->target, hunt->column), lanes);
    return lanes;
}

Bitboard with_one_prey(const Lookahead *ahead, Side mover, uint32_t column, Bitboard lanes) {
    const Cast *cast = &ahead->grid->cast;
    Hunt hunt;
    hunt.ahead = ahead;
    hunt.column = column;
    hunt.hunter_count = 0;
    grid_scene(ahead->grid, ahead->row, column, &hunt.scene);
    for (int slot = cast->first[mover] + 1; slot < cast->first[mover + 1]; slot++)
        if (piece_kind(cast->pieces[slot]) != SOLDIER)
            hunt.hunters[hunt.hunter_count++] = slot;

    /* Attackers come last in the cast, and are the likeliest prey. */
    Bitboard left = lanes;
    Side enemy = opponent(mover);
    for (hunt.prey = cast->first[enemy + 1] - 1;
         hunt.prey > cast->first[enemy] && bitboard_any(left); hunt.prey--)
        left &= ~chasing_prey(&hunt, left);
    return lanes & ~left;
}
