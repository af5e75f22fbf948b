/* A scene is a board on which one piece, the lane, has no point yet. Questions about it are
 * answered for all of the lane's points at once, as a word. An answer means nothing where the lane
 * would stand on another piece. */
#ifndef BOARD_SCENE_SCENE_H
#define BOARD_SCENE_SCENE_H

#include "board/scene/geometry.h"

enum { MAX_SLOTS = 16, NO_LANE = -1 };

/* The pieces of a material, group after group. Each side's slots begin with its king. */
typedef struct {
    Piece pieces[MAX_SLOTS];
    int first[SIDES + 1]; /* a side's slots are first[side] up to first[side + 1] */
} Cast;

typedef struct {
    Bitboard occupied;
    Point at[MAX_SLOTS]; /* NOWHERE for the lane, and for a captured piece */
    const Cast *cast;
    int lane; /* a slot, or NO_LANE; then an answer is all points or none */
} Scene;

/* Where the lane can stand: on its own empty points, and not behind or before a like soldier. */
Bitboard scene_placings(const Scene *scene);

/* Where the side's king is attacked, or faces the other. */
Bitboard scene_checks(const Scene *scene, Side side);

/* Where the piece in slot `hunter` can legally capture the one in slot `prey`. If it can anywhere,
 * `after` is the scene that follows. A piece that captures the lane becomes the lane. */
Bitboard scene_capture(const Scene *scene, int hunter, int prey, Scene *after);

/* Where one piece threatens another, as docs/rules.md defines it. Neither may be a king, nor the
 * hunter a soldier. */
Bitboard scene_threat(const Scene *scene, int hunter, int prey);

/* Where some such hunter of `side` attacks some prey, legally or not. That takes in every threat,
 * and is much quicker. */
Bitboard scene_attacks(const Scene *scene, Side side);

/* False if scene_capture would find nothing: a quick test for the inner loops. */
static inline bool scene_may_capture(const Scene *scene, int hunter, int prey) {
    Point from = scene->at[hunter];
    Point to = scene->at[prey];
    if (hunter == scene->lane || prey == scene->lane)
        return from != to;
    return to != NOWHERE && (geometry.links[to][from].pieces >> scene->cast->pieces[hunter] & 1);
}

#endif
