#include "gen/sweep/unmoves.h"

/* `mirrored` and `blockable` are constants at each call, so that each loop is compiled on its own.
 */
INLINE void mark_through_row_move(const Axis *columns, Worker *worker, WordList list, Bitboard path,
                                  bool mirrored, bool blockable) {
    for (uint32_t i = 0; i < list.count; i++) {
        Bitboard lanes = list.words[i];
        uint32_t column = listed_column(lanes);
        if (mirrored) {
            column = columns->mirror[column];
            lanes = bitboard_mirrored(lanes);
        }
        Bitboard blocked = blockable ? blocked_lanes(path, columns->places[column].occupied) : path;
        worker_mark(worker, column, lanes & ~blocked);
    }
}

void mark_through_move(const Grid *grid, Worker *worker, AxisMove move, WordList list) {
    if (list.count == 0)
        return;
    worker->any_marked = true;
    const Axis *columns = &grid->columns;
    Bitboard path = geometry.paths[move.path];
    bool blockable = bitboard_any(path & columns->points);
    if (move.target.mirrored && blockable)
        mark_through_row_move(columns, worker, list, path, true, true);
    else if (move.target.mirrored)
        mark_through_row_move(columns, worker, list, path, true, false);
    else if (blockable)
        mark_through_row_move(columns, worker, list, path, false, true);
    else if (move.path != OPEN_PATH)
        mark_through_row_move(columns, worker, list, path, false, false);
    else
        words_visit(list, worker_mark_word, worker);
}

bool mark_from_other_rows(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                          const Frontier *frontier) {
    const AxisMoves *moves = &grid->rows.moves[mover];
    const AxisMove *first = moves->moves + moves->first[row];
    const AxisMove *end = moves->moves + moves->first[row + 1];
    uint32_t counts = 0;
    for (const AxisMove *move = first; move < end; move++)
        counts |= frontier->rows[move->target.place].count;
    if (counts == 0 || counts == CROWDED_ROW) /* as in most rows of most sweeps of pass 2 */
        return counts == 0;
    for (const AxisMove *move = first; move < end; move++)
        words_prefetch(frontier->rows[move->target.place]);
    for (const AxisMove *move = first; move < end; move++)
        mark_through_move(grid, worker, *move, frontier->rows[move->target.place]);
    return true;
}

INLINE void mark_through_column_moves(const ColumnMoves *packed, Worker *worker, WordList list,
                                      Bitboard occupied, const Bitboard *listed) {
    const uint32_t *first = packed->backward.first;
    const Bundle *bundles = packed->backward.bundles;
    const Bitboard *paths = packed->paths;
    for (uint32_t i = 0; i < list.count; i++) {
        Bitboard lanes = list.words[i];
        uint32_t column = listed_column(lanes);
        for (uint32_t b = first[column], end = first[column + 1]; b < end; b++) {
            Bundle bundle = bundles[b];
#pragma GCC unroll 4
            for (int h = 0; h < BUNDLE_MOVES; h++)
                worker_mark(worker, bundle.moves[h].column / sizeof(Bitboard),
                            lanes & ~column_move_blocked(paths, bundle.moves[h], occupied, listed));
        }
    }
}

typedef struct {
    Worker *worker;
    const Place *columns;
    Bitboard row_pieces;
    Piece lane;
} LaneMoves;

INLINE void mark_through_lane_moves(void *context, Bitboard word) {
    const LaneMoves *moves = context;
    uint32_t column = listed_column(word);
    Bitboard empty = ALL_POINTS & ~(moves->row_pieces | moves->columns[column].occupied);
    worker_mark(moves->worker, column, quiet_sources(moves->lane, listed_lanes(word), empty));
}

void mark_within_row(const Grid *grid, Worker *worker, Side mover, uint32_t row, WordList list) {
    if (list.count == 0)
        return;
    worker->any_marked = true;
    const ColumnMoves *packed = &grid->column_moves[mover];
    Bitboard occupied = grid->rows.places[row].occupied;
    Bitboard listed[FEW_PATHS];
    if (list_blocked_paths(packed, occupied, listed))
        mark_through_column_moves(packed, worker, list, occupied, listed);
    else
        mark_through_column_moves(packed, worker, list, occupied, NULL);
    if (piece_side(grid->lane) == mover)
        words_visit(list, mark_through_lane_moves,
                    &(LaneMoves){worker, grid->columns.places, occupied, grid->lane});
}

void mark_unmoves(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                  const Frontier *frontier) {
    mark_from_other_rows(grid, worker, mover, row, frontier);
    mark_within_row(grid, worker, mover, row, frontier->rows[row]);
}

void mark_sparse_unmoves(const Grid *grid, Worker *worker, Side mover, uint32_t row,
                         const SparsePlane *plane) {
    const AxisMoves *moves = &grid->rows.moves[mover];
    for (size_t m = moves->first[row]; m < moves->first[row + 1]; m++)
        mark_through_move(grid, worker, moves->moves[m],
                          sparse_list(plane, moves->moves[m].target.place));
    mark_within_row(grid, worker, mover, row, sparse_list(plane, row));
}

bool leads_near(const Grid *grid, Side mover, uint32_t row, const Frontier *frontier) {
    const AxisMoves *moves = &grid->rows.moves[mover];
    uint32_t counts = frontier->rows[row].count;
    for (size_t m = moves->first[row]; m < moves->first[row + 1]; m++)
        counts |= frontier->rows[moves->moves[m].target.place].count;
    return counts > 0;
}
