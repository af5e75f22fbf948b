/* Kernels that ask who attacks whom, as board/scene/scene.h does, but of many words of one row.
 * Each takes their columns from a list, and gives a word for each of its words. What is the same
 * for the whole row is worked out once, and most pairs of pieces are ruled out by that. */
#ifndef GEN_KERNELS_AGGRESSION_H
#define GEN_KERNELS_AGGRESSION_H

#include "gen/kernels/vectors.h"

/* The scenes of as many columns as a Wide has words. */
typedef struct {
    const Place *row;
    const Place *columns[WIDE_WORDS];
    Wide occupied, empty;
} WideScene;

INLINE WideScene wide_scene(const Grid *grid, uint32_t row, WordList list, uint32_t index) {
    WideScene scene = {.row = &grid->rows.places[row]};
    Bitboard pieces[WIDE_WORDS];
    UNROLLED
    for (uint32_t w = 0; w < WIDE_WORDS; w++) {
        uint32_t column = column_at(list.words + (index + w < list.count ? index + w : index));
        scene.columns[w] = &grid->columns.places[column];
        pieces[w] = scene.columns[w]->occupied;
    }
    scene.occupied = wide_join(pieces) | wide_of(scene.row->occupied);
    scene.empty = ~scene.occupied & HALF_POINTS;
    return scene;
}

INLINE Point point_in(const WideScene *scene, int word, int slot) {
    return scene->row->at[slot] | scene->columns[word]->at[slot];
}

INLINE Wide points_of(const WideScene *scene, int slot) {
#define WORD(w) geometry.point[point_in(scene, w, slot)]
    return wide_join((Bitboard[]){FOR_EACH_WORD(WORD)});
#undef WORD
}

/* One piece's attack on another, neither of which is the lane. It moves as `piece` does. */
typedef struct {
    int hunter, prey;
    Piece piece;
} Attack;

enum { MOST_ATTACKS = MAX_SLOTS / 2 * MAX_SLOTS / 2 };

/* Adds it to a list, unless the row rules it out. Returns the new count. */
static inline int add_attack(const Grid *grid, uint32_t row, Attack attack, Attack *list,
                             int count) {
    list[count] = attack;
    return count + grid_may_attack(grid, row, attack.piece, attack.hunter, attack.prey);
}

/* Where the lane leaves the attack standing. The spare bits are set if it stands without a lane. */
INLINE Wide attack_lanes(const WideScene *scene, Attack attack) {
    Bitboard paths[WIDE_WORDS];
    UNROLLED
    for (int w = 0; w < WIDE_WORDS; w++) {
        Link link =
            geometry.links[point_in(scene, w, attack.prey)][point_in(scene, w, attack.hunter)];
        paths[w] = geometry.paths[link.pieces >> attack.piece & 1 ? link.path : SHUT_PATH];
    }
    Wide path = wide_join(paths);
    if (piece_kind(attack.piece) != CANNON)
        return ~wide_blocked(path, scene->occupied);
    Wide screens = path & scene->occupied & wide_of(bitboard_distinct(ALL_POINTS));
    Wide in_half = (Wide)(screens != 0);
    Wide one_or_more = in_half | wide_mirrored(in_half);
    Wide more = wide_all_if_any(screens & (screens - 1)) | (in_half & wide_mirrored(in_half));
    return (path ^ one_or_more) & ~more;
}

/* Where an attacker could stand to capture on one of these points. */
INLINE Wide capture_sources(Piece piece, Wide targets, Wide empty) {
    return piece_kind(piece) == CANNON ? cannon_jumps(targets, empty)
                                       : quiet_sources(piece, targets, empty);
}

/* Where a piece could capture the lane. An elephant's eye counts as open. */
INLINE Wide capture_targets(const WideScene *scene, Piece piece, int slot) {
    if (piece_kind(piece) == HORSE)
        return horse_targets(points_of(scene, slot), scene->empty);
    if (is_attacker(piece_kind(piece)))
        return capture_sources(piece, points_of(scene, slot), scene->empty);
#define WORD(w) geometry.targets[piece][point_in(scene, w, slot)]
    return wide_join((Bitboard[]){FOR_EACH_WORD(WORD)});
#undef WORD
}

/* Each of the next two gives the attacks on a slot's piece, but for those from slot `harmless`. */
typedef void AttackFinder(const Grid *grid, uint32_t row, int prey, int harmless, WordList list,
                          Bitboard *out);

static void attacks_on_king(const Grid *grid, uint32_t row, int king, int harmless, WordList list,
                            Bitboard *out) {
    const Cast *cast = &grid->cast;
    Side enemy = opponent(piece_side(cast->pieces[king]));
    Attack attacks[MAX_SLOTS];
    int count = add_attack(grid, row, (Attack){cast->first[enemy], king, piece_of(enemy, ROOK)},
                           attacks, 0);
    for (int slot = cast->first[enemy]; slot < cast->first[enemy + 1]; slot++)
        if (is_attacker(piece_kind(cast->pieces[slot])) && slot != grid->lane_slot &&
            slot != harmless)
            count = add_attack(grid, row, (Attack){slot, king, cast->pieces[slot]}, attacks, count);
    Piece lane =
        piece_side(grid->lane) == enemy && harmless != grid->lane_slot ? grid->lane : NO_PIECE;
    for (uint32_t i = 0; i < list.count; i += WIDE_WORDS) {
        WideScene scene = wide_scene(grid, row, list, i);
        Wide checks = {0};
        if (lane != NO_PIECE)
            checks = capture_sources(lane, points_of(&scene, king), scene.empty) & HALF_POINTS;
        for (int a = 0; a < count; a++)
            checks |= attack_lanes(&scene, attacks[a]);
        wide_store(out + i, checks);
    }
}

static void attacks_by_lane(const Grid *grid, uint32_t row, int prey, int harmless, WordList list,
                            Bitboard *out) {
    (void)harmless;
    Piece lane = grid->lane;
    for (uint32_t i = 0; i < list.count; i += WIDE_WORDS) {
        WideScene scene = wide_scene(grid, row, list, i);
        wide_store(out + i,
                   capture_sources(lane, points_of(&scene, prey), scene.empty) & HALF_POINTS);
    }
}

/* Asks of one column in each class, where that is less work than to ask of the whole list. */
static void ask_by_classes(AttackFinder *find, const Grid *grid, uint32_t row, int prey,
                           int harmless, WordList list, Bitboard *out) {
    const ColumnClasses *classes =
        list.count > grid->columns.size / 16
            ? classes_around(grid->classes, &grid->rows.places[row], prey)
            : NULL;
    if (!classes || classes->examples.count > list.count - list.count / 4) {
        find(grid, row, prey, harmless, list, out);
        return;
    }
    _Alignas(64) Bitboard answers[MOST_CLASSES + WIDE_WORDS];
    find(grid, row, prey, harmless, classes->examples, answers);
    const uint16_t *of_column = classes->of_column;
    if (list.words == grid->all_columns.words) {
#pragma GCC unroll 4
        for (uint32_t column = 0; column < list.count; column++)
            out[column] = answers[of_column[column]];
    } else {
#pragma GCC unroll 4
        for (uint32_t i = 0; i < list.count; i++)
            out[i] = answers[of_column[column_at(list.words + i)]];
    }
}

/* As scene_checks, but the piece in slot `harmless` gives none. The spare bits are set where the
 * king is in check without the lane. */
static void find_checks(const Grid *grid, uint32_t row, Side side, int harmless, WordList list,
                        Bitboard *out) {
    ask_by_classes(attacks_on_king, grid, row, grid->cast.first[side], harmless, list, out);
}

/* Where the lane could capture the piece in a slot, legally or not, if it could stand there. */
static void find_lane_reach(const Grid *grid, uint32_t row, int prey, WordList list,
                            Bitboard *out) {
    ask_by_classes(attacks_by_lane, grid, row, prey, NO_SLOT, list, out);
}

/* The points on which a piece is worth chasing. */
INLINE Bitboard chased_on(Piece piece) {
    return piece_kind(piece) != SOLDIER
               ? ALL_POINTS
               : ALL_POINTS & (HALF_RANK_0 * 31 << (piece_side(piece) == RED ? 5 : 0));
}

/* A side's pieces that can chase, sorted by how they meet the other side's. */
typedef struct {
    Attack attacks[MOST_ATTACKS];
    int attack_count;
    int with_lane[MAX_SLOTS]; /* the lane's hunters, or its prey in the columns */
    int with_lane_count;
    Bitboard lanes_prey; /* in the row */
} Hunting;

static inline void list_hunting(const Grid *grid, uint32_t row, Side side, Hunting *hunting) {
    const Cast *cast = &grid->cast;
    hunting->attack_count = hunting->with_lane_count = 0;
    hunting->lanes_prey = NO_POINTS;
    for (int hunter = cast->first[side] + 1; hunter < cast->first[side + 1]; hunter++)
        for (int prey = cast->first[!side] + 1;
             piece_kind(cast->pieces[hunter]) != SOLDIER && prey < cast->first[!side + 1]; prey++)
            if (prey == grid->lane_slot)
                hunting->with_lane[hunting->with_lane_count++] = hunter;
            else if (hunter != grid->lane_slot)
                hunting->attack_count =
                    add_attack(grid, row, (Attack){hunter, prey, cast->pieces[hunter]},
                               hunting->attacks, hunting->attack_count);
            else if (grid_in_columns(grid, prey))
                hunting->with_lane[hunting->with_lane_count++] = prey;
            else
                hunting->lanes_prey |=
                    geometry.point[grid->rows.places[row].at[prey]] & chased_on(cast->pieces[prey]);
}

/* As scene_attacks, and with a few more: it takes in every threat. */
static void find_attacks(const Grid *grid, uint32_t row, Side side, WordList list, Bitboard *out) {
    const Piece *pieces = grid->cast.pieces;
    Piece lane = grid->lane;
    Hunting hunting;
    list_hunting(grid, row, side, &hunting);
    for (uint32_t i = 0; i < list.count; i += WIDE_WORDS) {
        WideScene scene = wide_scene(grid, row, list, i);
        Wide lanes = wide_of(hunting.lanes_prey);
        for (int h = 0; h < hunting.with_lane_count; h++) {
            int slot = hunting.with_lane[h];
            lanes |= piece_side(lane) == side
                         ? points_of(&scene, slot) & wide_of(chased_on(pieces[slot]))
                         : capture_targets(&scene, pieces[slot], slot) & wide_of(chased_on(lane));
        }
        if (piece_side(lane) == side)
            lanes = capture_sources(lane, lanes, scene.empty);
        for (int a = 0; a < hunting.attack_count; a++)
            lanes |= attack_lanes(&scene, hunting.attacks[a]);
        wide_store(out + i, lanes & HALF_POINTS);
    }
}

#endif
