/* Most of the solver's time goes into moves between the columns of a row. These are one side's, in
 * the form that is quickest to loop over, both forwards and backwards. */
#ifndef GEN_GRID_COLUMN_MOVES_H
#define GEN_GRID_COLUMN_MOVES_H

#include "gen/grid/axis.h"

/* Moves come in bundles, since a loop whose length keeps changing is mispredicted at its end. */
enum { BUNDLE_MOVES = 4 };

/* The path of the moves that fill up a bundle. It is always blocked. */
enum { NO_MOVE = 0 };

/* Both are offsets in half words, which an address can scale with no shift. */
enum { OFFSET_PER_WORD = 2 };
typedef struct {
    uint16_t column; /* in a row */
    uint16_t path;   /* in ColumnMoves.paths */
} ColumnMove;

static inline ColumnMove column_move(uint32_t column, uint32_t path) {
    return (ColumnMove){(uint16_t)(column * OFFSET_PER_WORD), (uint16_t)(path * OFFSET_PER_WORD)};
}

static inline Bitboard word_at_offset(const Bitboard *words, size_t offset) {
    return *(const Bitboard *)(const void *)((const uint64_t *)(const void *)words + offset);
}

typedef struct {
    ColumnMove moves[BUNDLE_MOVES];
} Bundle;

/* The moves of column c are in bundles[first[c]] up to bundles[first[c + 1]]. */
typedef struct {
    uint32_t *first;
    Bundle *bundles;
    uint32_t most; /* of one column */
} BundleList;

/* An attacker's move is the same in many columns that follow each other, and leads to as many that
 * do. Such a run can be taken several words at a time. */
typedef struct {
    uint16_t from, to, length;
    uint16_t path; /* in ColumnMoves.paths */
} MoveRun;

typedef struct {
    BundleList forward, backward;
    MoveRun *runs; /* the same moves again, or NULL if their runs are too short to pay */
    uint32_t run_count;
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

/* Works out blocked_lanes for each path in one row, if that pays for a list of so many words. */
static inline bool list_blocked_paths(const ColumnMoves *packed, Bitboard occupied, uint32_t words,
                                      Bitboard listed[1 + MAX_PATHS]) {
    if (packed->path_count > BUNDLE_MOVES * words)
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
