#include "gen/perpetual/hunts.h"

#include "board/scene/steps.h"

typedef struct {
    const Lookahead *ahead;
    uint32_t column;
    Scene scene;
    int hunters[MAX_SLOTS], hunter_count;
    int first_prey, end_prey;
    Bitboard chasing[MAX_SLOTS]; /* by prey: the lanes whose moves so far all chase it */
    Bitboard any;                /* those of all preys */
} Hunt;

/* A threat is costly to work out, and most pairs of pieces are not even in line on these lanes. */
static Bitboard threat_on(const Scene *scene, int hunter, int prey, Bitboard lanes) {
    Piece piece = scene->cast->pieces[hunter];
    bool in_line =
        hunter == scene->lane ? bitboard_any(geometry.targets[piece][scene->at[prey]] & lanes)
        : prey == scene->lane ? bitboard_any(geometry.targets[piece][scene->at[hunter]] & lanes)
                              : scene_may_capture(scene, hunter, prey);
    return in_line ? lanes & scene_threat(scene, hunter, prey) : NO_POINTS;
}

/* Weighs another piece's move than the lane's, given the word that it leads to. The scene is moved
 * by hand, since like pieces may change slots on the grid. */
static void weigh_move(Hunt *hunt, const AxisMove *move, Bitboard won) {
    Bitboard open = ~won & ~blocked_lanes(geometry.paths[move->path], hunt->scene.occupied);
    if (!bitboard_any(open & hunt->any))
        return;
    Scene after = hunt->scene;
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        after.at[slot] = after.at[slot] == move->from ? move->to : after.at[slot];
    after.occupied ^= geometry.point[move->from] | geometry.point[move->to];
    hunt->any = NO_POINTS;
    for (int prey = hunt->first_prey; prey < hunt->end_prey; prey++) {
        Bitboard idle = hunt->chasing[prey] & open;
        for (int h = 0; h < hunt->hunter_count && bitboard_any(idle); h++) {
            Bitboard threat = threat_on(&after, hunt->hunters[h], prey, idle);
            if (bitboard_any(threat))
                idle &= ~threat | threat_on(&hunt->scene, hunt->hunters[h], prey, threat);
        }
        hunt->any |= hunt->chasing[prey] &= ~idle;
    }
}

/* The lanes with a move of the lane that brings no new threat against the prey. */
static Bitboard idle_by_lane(const Hunt *hunt, int prey, Bitboard open, Bitboard empty) {
    Piece lane = hunt->ahead->lane;
    Bitboard threats[MAX_SLOTS];
    Bitboard once = NO_POINTS;
    Bitboard twice = NO_POINTS;
    for (int h = 0; h < hunt->hunter_count; h++) {
        threats[h] = threat_on(&hunt->scene, hunt->hunters[h], prey, open | hunt->chasing[prey]);
        twice |= once & threats[h];
        once |= threats[h];
    }
    Bitboard idle = quiet_sources(lane, open & ~once, empty);
    for (int h = 0; h < hunt->hunter_count; h++) {
        Bitboard only_this = open & threats[h] & ~twice;
        if (bitboard_any(only_this))
            idle |= threats[h] & quiet_sources(lane, only_this, empty);
    }
    return idle;
}

static void weigh_lane_moves(Hunt *hunt) {
    Bitboard empty = ALL_POINTS & ~hunt->scene.occupied;
    Bitboard open = empty & ~hunt->ahead->own_row[hunt->column];
    if (!bitboard_any(hunt->any & quiet_sources(hunt->ahead->lane, open, empty)))
        return;
    hunt->any = NO_POINTS;
    for (int prey = hunt->first_prey; prey < hunt->end_prey; prey++)
        if (bitboard_any(hunt->chasing[prey]))
            hunt->any |= hunt->chasing[prey] &= ~idle_by_lane(hunt, prey, open, empty);
}

Bitboard with_one_prey(const Lookahead *ahead, uint32_t column, Bitboard lanes) {
    const Grid *grid = ahead->grid;
    const Cast *cast = &grid->cast;
    Hunt hunt;
    hunt.ahead = ahead;
    hunt.column = column;
    hunt.hunter_count = 0;
    hunt.first_prey = cast->first[opponent(ahead->mover)] + 1;
    hunt.end_prey = cast->first[opponent(ahead->mover) + 1];
    hunt.any = lanes;
    grid_scene(grid, ahead->row, column, &hunt.scene);
    for (int slot = cast->first[ahead->mover] + 1; slot < cast->first[ahead->mover + 1]; slot++)
        if (piece_kind(cast->pieces[slot]) != SOLDIER)
            hunt.hunters[hunt.hunter_count++] = slot;
    for (int prey = hunt.first_prey; prey < hunt.end_prey; prey++)
        hunt.chasing[prey] = lanes;

    FOR_MOVES (move, &grid->columns, ahead->mover, column)
        weigh_move(&hunt, move, ahead->own_row[move->target.place]);
    if (ahead->lane != NO_PIECE && bitboard_any(hunt.any))
        weigh_lane_moves(&hunt);
    RowMoves moves;
    begin_row_moves(&moves, ahead);
    for (const AxisMove *move; bitboard_any(hunt.any) && (move = next_row_move(&moves));) {
        const Bitboard *won =
            planes_view(ahead->planes, ahead->worker, WON_PLANE, move->target.place);
        weigh_move(&hunt, move,
                   word_from(move->target, won[column_in(grid, move->target, column)]));
    }
    return hunt.any;
}
