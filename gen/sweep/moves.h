/* A position is lost only if all its moves are, so those must be tried forwards: from the positions
 * of a row into a plane, a word at a time. Only quiet moves are here. One that leaves the plane's
 * rows, a soldier's advance out of a slice, counts as none. */
#ifndef GEN_SWEEP_MOVES_H
#define GEN_SWEEP_MOVES_H

#include "gen/sweep/sparse.h"

/* The moves of one side from one row, ready to be tried in any column. */
typedef struct {
    const Grid *grid;
    const Plane *plane;
    uint32_t row;
    const Bitboard *own_row;
    const AxisMoves *column_moves;
    const ColumnMoves *packed; /* the same moves */
    const AxisMove *row_moves, *row_moves_end;
    Bitboard occupied;
    Piece lane; /* NO_PIECE if the other side has it */
} Lookahead;

static inline Lookahead look_ahead(const Grid *grid, Side mover, uint32_t row, const Plane *plane) {
    const AxisMoves *moves = &grid->rows.moves[mover];
    return (Lookahead){
        .grid = grid,
        .plane = plane,
        .row = row,
        .own_row = plane_row(plane, row),
        .column_moves = &grid->columns.moves[mover],
        .packed = &grid->column_moves[mover],
        .row_moves = moves->moves + moves->first[row],
        .row_moves_end = moves->moves + moves->first[row + 1],
        .occupied = grid->rows.places[row].occupied,
        .lane = piece_side(grid->lane) == mover ? grid->lane : NO_PIECE,
    };
}

static inline bool leaves_slice(const AxisMove *move, Range rows) {
    return move->target.place < rows.first;
}

/* Whether a move of the row's pieces can be made in a column, on some lanes. */
static inline bool row_move_is_clear(const Lookahead *ahead, const AxisMove *move,
                                     uint32_t column) {
    return !leaves_slice(move, ahead->plane->rows) &&
           !bitboard_any(geometry.paths[move->path] & ahead->grid->columns.places[column].occupied);
}

/* Where a column is in the row that a move leads to, and a word of that row as the mover sees it.
 */
static inline uint32_t column_in(const Grid *grid, Image row, uint32_t column) {
    return row.mirrored ? grid->columns.mirror[column] : column;
}

static inline Bitboard word_from(Image row, Bitboard word) {
    return row.mirrored ? bitboard_mirrored(word) : word;
}

static inline Bitboard word_after(const Lookahead *ahead, Image row, uint32_t column) {
    return word_from(row, plane_row(ahead->plane, row.place)[column_in(ahead->grid, row, column)]);
}

/* Those of `lanes` whose quiet moves all lead into the plane. It must hold illegal positions. */
Bitboard with_all_moves_into(const Lookahead *ahead, uint32_t column, Bitboard lanes);

/* The same for every word of the worker's draft. */
void keep_with_all_moves_into(const Lookahead *ahead, Worker *worker);

/* Lists the quiet moves of one position that lead into a sparse plane or, for NULL, out of the full
 * one. Returns their number. */
int list_quiet_moves(const Lookahead *ahead, const SparsePlane *into, Cell cell,
                     Move moves[MAX_MOVES]);

#endif
