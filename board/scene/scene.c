#include "board/scene/scene.h"

#include "board/scene/targets.h"

static Bitboard empty_points(const Scene *scene) {
    return ALL_POINTS & ~scene->occupied;
}

Bitboard scene_placings(const Scene *scene) {
    const Cast *cast = scene->cast;
    Bitboard placings = geometry.homes[cast->pieces[scene->lane]] & ~scene->occupied;
    for (int slot = 0; slot < cast->first[SIDES]; slot++) {
        Piece piece = cast->pieces[slot];
        Point point = scene->at[slot];
        if (piece_kind(piece) != SOLDIER || point == NOWHERE ||
            across_river(piece_side(piece), point))
            continue;
        /* The other point of its file that a soldier has short of the river. */
        Point own = point_seen_by(piece_side(piece), point);
        Point other = point_seen_by(piece_side(piece), point_at(file_of(own), 7 - rank_of(own)));
        if (cast->pieces[scene->lane] == piece)
            placings &= ~geometry.point[other];
        for (int twin = slot + 1; twin < cast->first[SIDES]; twin++)
            if (cast->pieces[twin] == piece && scene->at[twin] == other)
                return NO_POINTS;
    }
    return placings;
}

/* Where a piece that has a point can capture on another point. */
static inline Bitboard reach(const Scene *scene, Piece piece, Point from, Point to) {
    Link link = geometry.links[to][from];
    if (!(link.pieces >> piece & 1))
        return NO_POINTS;
    Bitboard path = geometry.paths[link.path];
    Bitboard blockers = path & scene->occupied;
    Bitboard lane_in_path = scene->lane == NO_LANE ? NO_POINTS : path;
    if (piece_kind(piece) != CANNON)
        return bitboard_any(blockers) ? NO_POINTS : ALL_POINTS & ~lane_in_path;
    if (!bitboard_any(blockers))
        return lane_in_path;
    return bitboard_count(blockers) == 1 ? ALL_POINTS & ~lane_in_path : NO_POINTS;
}

/* Where the lane can capture on a point. */
INLINE Bitboard lane_reach(const Scene *scene, Point target) {
    Piece lane = scene->cast->pieces[scene->lane];
    Kind kind = piece_kind(lane);
    return kind == ROOK || kind == CANNON
               ? line_reach(kind == ROOK ? LIKE_ROOK : LIKE_CANNON, target, scene->occupied)
               : quiet_sources(lane, geometry.point[target], empty_points(scene));
}

/* Where a piece that has a point can capture the lane. */
static Bitboard reach_lane(const Scene *scene, Piece piece, Point from) {
    Bitboard empty = empty_points(scene);
    return piece_kind(piece) == CANNON ? line_reach(LIKE_CANNON, from, scene->occupied) & empty
                                       : quiet_targets(piece, from, empty);
}

Bitboard scene_checks(const Scene *scene, Side side) {
    const Cast *cast = scene->cast;
    Side enemy = opponent(side);
    Point king = scene->at[cast->first[side]];
    int enemy_king = cast->first[enemy];
    Bitboard checks = reach(scene, piece_of(enemy, ROOK), scene->at[enemy_king], king);
    for (int slot = cast->first[enemy + 1] - 1; is_attacker(piece_kind(cast->pieces[slot])); slot--)
        checks |= slot == scene->lane ? lane_reach(scene, king)
                                      : reach(scene, cast->pieces[slot], scene->at[slot], king);
    return checks;
}

/* Where a king that has become the lane is in check, among these few points. */
static Bitboard king_lane_checks(const Scene *scene, Side side, Bitboard points) {
    Bitboard checks = NO_POINTS;
    Scene placed = *scene;
    placed.lane = NO_LANE;
    for (Bitboard left = bitboard_distinct(points); bitboard_any(left);) {
        Point point = bitboard_pop(&left);
        placed.at[scene->lane] = point;
        checks |= scene_checks(&placed, side) & geometry.point[point];
    }
    return checks;
}

Bitboard scene_capture(const Scene *scene, int hunter, int prey, Scene *after) {
    Piece piece = scene->cast->pieces[hunter];
    Point from = scene->at[hunter];
    Point to = scene->at[prey];
    Bitboard lanes = hunter == scene->lane ? lane_reach(scene, to) & ~scene->occupied
                     : prey == scene->lane ? reach_lane(scene, piece, from)
                                           : reach(scene, piece, from, to);
    if (!bitboard_any(lanes))
        return NO_POINTS;

    *after = *scene;
    after->occupied &= ~geometry.point[from];
    after->at[hunter] = to;
    after->at[prey] = NOWHERE;
    after->lane = hunter == scene->lane ? NO_LANE : prey == scene->lane ? hunter : scene->lane;
    if (after->lane == hunter && piece_kind(piece) == KING)
        return lanes & ~king_lane_checks(after, piece_side(piece), lanes);
    return lanes & ~scene_checks(after, piece_side(piece));
}

static Bitboard captures_by_any(const Scene *scene, Side side, int prey) {
    Bitboard lanes = NO_POINTS;
    Scene after;
    for (int slot = scene->cast->first[side]; slot < scene->cast->first[side + 1]; slot++)
        if (scene_may_capture(scene, slot, prey))
            lanes |= scene_capture(scene, slot, prey, &after);
    return lanes;
}

/* Where a piece is worth chasing. */
static Bitboard prey_lanes(const Scene *scene, int prey) {
    Piece piece = scene->cast->pieces[prey];
    if (piece_kind(piece) != SOLDIER)
        return ALL_POINTS;
    if (prey != scene->lane)
        return across_river(piece_side(piece), scene->at[prey]) ? ALL_POINTS : NO_POINTS;
    return ALL_POINTS & (HALF_RANK_0 * 31 << (piece_side(piece) == RED ? 5 : 0));
}

Bitboard scene_threat(const Scene *scene, int hunter, int prey) {
    Kind hunter_kind = piece_kind(scene->cast->pieces[hunter]);
    Piece victim = scene->cast->pieces[prey];
    Scene after = *scene;
    Bitboard lanes = prey_lanes(scene, prey) & scene_capture(scene, hunter, prey, &after);
    if (!bitboard_any(lanes) ||
        (piece_kind(victim) == ROOK && (hunter_kind == HORSE || hunter_kind == CANNON)))
        return lanes;
    lanes &= ~captures_by_any(&after, piece_side(victim), hunter);
    if (piece_kind(victim) == hunter_kind && bitboard_any(lanes))
        lanes &= ~scene_capture(scene, prey, hunter, &after); /* an offer of an exchange */
    return lanes;
}

Bitboard scene_attacks(const Scene *scene, Side side) {
    const Cast *cast = scene->cast;
    Side enemy = opponent(side);
    Bitboard attacks = NO_POINTS;
    for (int hunter = cast->first[side] + 1; hunter < cast->first[side + 1]; hunter++) {
        Piece piece = cast->pieces[hunter];
        if (piece_kind(piece) == SOLDIER)
            continue;
        Point from = scene->at[hunter];
        for (int prey = cast->first[enemy] + 1; prey < cast->first[enemy + 1]; prey++) {
            if (hunter == scene->lane)
                attacks |= lane_reach(scene, scene->at[prey]) & prey_lanes(scene, prey);
            else if (prey == scene->lane)
                attacks |= reach_lane(scene, piece, from) & prey_lanes(scene, prey);
            else if (scene_may_capture(scene, hunter, prey))
                attacks |= reach(scene, piece, from, scene->at[prey]) & prey_lanes(scene, prey);
        }
    }
    return attacks;
}
