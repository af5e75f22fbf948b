/* A position is lost only if all its moves are, so those must be tried forwards: from the positions
 * of a row into the plane of won ones, a word at a time. Only quiet moves are here. */
#ifndef GEN_SWEEP_MOVES_H
#define GEN_SWEEP_MOVES_H

#include "gen/sweep/frontier.h"
#include "gen/sweep/planes.h"

/* The loser's moves from a task's own row, ready to be tried in any column. */
typedef struct {
    const Grid *grid;
    const Planes *planes;
    Worker *worker;
    Side mover;
    uint32_t row;
    const Bitboard *own_row;
    Bitboard occupied;
    Piece lane; /* NO_PIECE if the other side has it */
} Lookahead;

static inline Lookahead look_ahead(const Planes *planes, Worker *worker, Side mover, uint32_t row) {
    const Grid *grid = planes->grid;
    return (Lookahead){
        .grid = grid,
        .planes = planes,
        .worker = worker,
        .mover = mover,
        .row = row,
        .own_row = planes_own(planes, worker, WON_PLANE, row),
        .occupied = grid->rows.places[row].occupied,
        .lane = piece_side(grid->lane) == mover ? grid->lane : NO_PIECE,
    };
}

/* Where a column is in the row that a move leads to, and a word of that row as the mover sees it.
 */
static inline uint32_t column_in(const Grid *grid, Image row, uint32_t column) {
    return row.mirrored ? grid->columns.mirror[column] : column;
}

static inline Bitboard word_from(Image row, Bitboard word) {
    return row.mirrored ? bitboard_mirrored(word) : word;
}

/* Gives the moves to other rows, and last those to rows at rest, since a view costs more than all
 * the others. */
typedef struct {
    const Planes *planes;
    const AxisMove *next, *end;
    int later_count;
    const AxisMove *later[MOST_ROW_MOVES];
} RowMoves;

static inline void begin_row_moves(RowMoves *moves, const Lookahead *ahead) {
    const AxisMoves *all = &ahead->grid->rows.moves[ahead->mover];
    moves->planes = ahead->planes;
    moves->next = all->moves + all->first[ahead->row];
    moves->end = all->moves + all->first[ahead->row + 1];
    moves->later_count = 0;
}

/* NULL after the last. */
const AxisMove *next_row_move(RowMoves *moves);

/* Keeps those positions of the worker's draft whose quiet moves all reach won ones. */
void keep_with_all_moves_won(const Lookahead *ahead);

/* Drafts those of a row of words. For a dense one that is quicker than to draft it first. */
void draft_with_all_moves_won(const Lookahead *ahead, const Bitboard *positions);

/* Lists the quiet moves of one position that lead into a frontier or, for NULL, to a position that
 * is not won. Returns their number. The position may be in any row. */
int list_quiet_moves(const Planes *planes, Worker *worker, Side mover, const Frontier *into,
                     Cell cell, Move moves[MAX_MOVES]);

#endif
