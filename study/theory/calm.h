/* The positions that books speak of: those with no tactics pending. */
#ifndef STUDY_THEORY_CALM_H
#define STUDY_THEORY_CALM_H

#include "board/board.h"
#include "board/scene/scene.h"

#include <stdlib.h>

/* Whether the position is legal, neither side is in check, and neither could win anything by a
 * capture at once: take a piece without being recaptured, or take one of greater worth. A rook is
 * worth more than a horse or cannon, and those more than the rest. Whose turn it is plays no part.
 */
bool board_is_calm(const Board *board);

/* Those of `lanes`, all of which must be placings, where the scene is calm. */
Bitboard scene_calm(const Scene *scene, Bitboard lanes);

/* False if the move is not of this kind's shape: it spares most pairs of points board_reaches. */
static inline bool may_reach(Kind kind, Move move) {
    int files = abs(file_of(move.to) - file_of(move.from));
    int ranks = abs(rank_of(move.to) - rank_of(move.from));
    if (kind == ROOK || kind == CANNON)
        return files * ranks == 0;
    return kind == HORSE ? files * ranks == 2 : files + ranks <= (kind == ELEPHANT ? 4 : 2);
}

#endif
