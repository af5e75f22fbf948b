/* Most of the solver's time goes into moves between the columns of a row. These are one side's, in
 * the form that is quickest to loop over, both forwards and backwards. */
#ifndef GEN_GRID_COLUMN_MOVES_H
#define GEN_GRID_COLUMN_MOVES_H

#include "gen/grid/axis.h"

/* Moves come in bundles, since a loop whose length keeps changing is mispredicted at its end. */
enum { BUNDLE_MOVES = 4 };

/* The path of the moves that fill up a bundle. It is always blocked. */
enum { NO_MOVE = 0 };

/* Both are offsets in bytes, which saves the loops a shift for each. */
typedef struct {
    uint16_t column; /* in a row */
    uint16_t path;   /* in ColumnMoves.paths */
} ColumnMove;

static inline ColumnMove column_move(uint32_t column, uint32_t path) {
    return (ColumnMove){(uint16_t)(column * sizeof(Bitboard)), (uint16_t)(path * sizeof(Bitboard))};
}

static inline Bitboard word_at_offset(const Bitboard *words, size_t offset) {
    return *(const Bitboard *)(const void *)((const char *)words + offset);
}

typedef struct {
    ColumnMove moves[BUNDLE_MOVES];
} Bundle;

/* The moves of column c are in bundles[first[c]] up to bundles[first[c + 1]]. */
typedef struct {
    uint32_t *first;
    Bundle *bundles;
} BundleList;

typedef struct {
    BundleList forward, backward;
    Bitboard *paths; /* those that the moves use, each once */
    uint32_t path_count;
} ColumnMoves;

/* column_moves_free is needed even on a fault. */
bool column_moves_build(ColumnMoves *packed, const Axis *columns, Side side, Fault *fault);
void column_moves_free(ColumnMoves *packed);

/* The lanes on which a move is blocked, by the lane itself or by other pieces. */
static inline Bitboard blocked_lanes(Bitboard path, Bitboard occupied) {
    return path | all_if_any(path & occupied);
}

/* Enough for kings, guards and soldiers: NO_MOVE, the open path, and the elephants' eight eyes. */
enum { FEW_PATHS = 10 };

/* Works out blocked_lanes for each path in one row, if they are few enough for that to pay. */
static inline bool list_blocked_paths(const ColumnMoves *packed, Bitboard occupied,
                                      Bitboard listed[FEW_PATHS]) {
    if (packed->path_count > FEW_PATHS)
        return false;
    for (uint32_t path = 0; path < packed->path_count; path++)
        listed[path] = blocked_lanes(packed->paths[path], occupied);
    return true;
}

/* `listed` is from list_blocked_paths, or else a constant NULL. */
INLINE Bitboard column_move_blocked(const Bitboard *paths, ColumnMove move, Bitboard occupied,
                                    const Bitboard *listed) {
    return listed ? word_at_offset(listed, move.path)
                  : blocked_lanes(word_at_offset(paths, move.path), occupied);
}

#endif
