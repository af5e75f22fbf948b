#include "gen/sweep/moves.h"

/* Each of the next three gives the lanes on which some move of one kind leads out of the plane. */

INLINE Bitboard by_lane_moves(const Lookahead *ahead, uint32_t column) {
    Bitboard occupied = ahead->occupied | ahead->grid->columns.places[column].occupied;
    Bitboard empty = ALL_POINTS & ~occupied;
    return quiet_sources(ahead->lane, ~ahead->own_row[column] & empty, empty);
}

INLINE Bitboard by_column_moves(const Lookahead *ahead, uint32_t column, const Bitboard *listed) {
    const BundleList *list = &ahead->packed->forward;
    Bitboard others = ~NO_POINTS;
    for (uint32_t b = list->first[column], end = list->first[column + 1]; b < end; b++)
#pragma GCC unroll 4
        for (int m = 0; m < BUNDLE_MOVES; m++) {
            ColumnMove move = list->bundles[b].moves[m];
            others &= word_at_offset(ahead->own_row, move.column) |
                      column_move_blocked(ahead->packed->paths, move, ahead->occupied, listed);
        }
    return ~others;
}

INLINE Bitboard by_row_moves(const Lookahead *ahead, uint32_t column, Bitboard wanted) {
    Bitboard lanes = NO_POINTS;
    for (const Step *step = ahead->row_moves;
         step < ahead->row_moves_end && bitboard_any(wanted & ~lanes); step++)
        if (row_move_is_open(ahead, step, column))
            lanes |= ~word_after(ahead, step->target, column) & ~geometry.paths[step->path];
    return lanes;
}

/* The cheaper kinds of move come first, in case they settle it. */
Bitboard with_all_moves_into(const Lookahead *ahead, uint32_t column, Bitboard lanes) {
    if (ahead->lane != NO_PIECE)
        lanes &= ~by_lane_moves(ahead, column);
    if (bitboard_any(lanes))
        lanes &= ~by_column_moves(ahead, column, NULL);
    return lanes & ~by_row_moves(ahead, column, lanes);
}

/* Dropping the empty entries in a sifting loop would make each wait for the last; see run_visit. */
static void drop_empty_pending(Worker *worker) {
    Run run = {worker->pending, worker->pending_count};
    worker->pending_count = run_select(run, ALL_POINTS, worker->pending).count;
}

/* Takes out the lanes with a move of the lane, or of a column's piece, out of the plane. */
INLINE void sift_within_row(const Lookahead *ahead, Worker *worker, bool by_lane,
                            const Bitboard *listed) {
    Bitboard *entries = worker->pending;
    for (uint32_t i = 0, count = worker->pending_count; i < count; i++) {
        uint32_t column = entry_column(entries[i]);
        Bitboard escapes =
            by_lane ? by_lane_moves(ahead, column) : by_column_moves(ahead, column, listed);
        entries[i] &= ~(escapes & ALL_POINTS);
    }
    drop_empty_pending(worker);
}

/* One move at a time, so that the reads of a distant row overlap. */
static void sift_by_row_move(const Lookahead *ahead, Worker *worker, Step step) {
    const Bitboard *words = plane_row(ahead->plane, step.target.place);
    const Place *columns = ahead->grid->columns.places;
    Bitboard path = geometry.paths[step.path];
    Bitboard *entries = worker->pending;
    for (uint32_t i = 0, count = worker->pending_count; i < count; i++) {
        uint32_t column = entry_column(entries[i]);
        Bitboard word = word_from(step.target, words[column_in(ahead->grid, step.target, column)]);
        entries[i] &= word | blocked_lanes(path, columns[column].occupied) | ~ALL_POINTS;
    }
    drop_empty_pending(worker);
}

void keep_with_all_moves_into(const Lookahead *ahead, Worker *worker) {
    if (ahead->lane != NO_PIECE)
        sift_within_row(ahead, worker, true, NULL);
    Bitboard listed[FEW_PATHS];
    if (list_blocked_paths(ahead->packed, ahead->occupied, listed))
        sift_within_row(ahead, worker, false, listed);
    else
        sift_within_row(ahead, worker, false, NULL);
    for (const Step *step = ahead->row_moves; step < ahead->row_moves_end; step++)
        if (worker->pending_count > 0 && !leaves_slice(step, ahead->plane->rows))
            sift_by_row_move(ahead, worker, *step);
}

static Bitboard children_in(const Lookahead *ahead, const SparsePlane *into, Image row,
                            uint32_t column) {
    return into ? word_from(row,
                            sparse_word(into, row.place, column_in(ahead->grid, row, column), 0))
                : ~word_after(ahead, row, column);
}

int list_quiet_moves(const Lookahead *ahead, const SparsePlane *into, Cell cell,
                     Move moves[MAX_MOVES]) {
    Image here = {ahead->row & NO_PLACE, false};
    Bitboard lane = geometry.point[cell.lane];
    Bitboard pieces = ahead->occupied | ahead->grid->columns.places[cell.column].occupied | lane;
    int count = 0;
    if (ahead->lane != NO_PIECE) {
        Bitboard targets = quiet_targets(ahead->lane, cell.lane, ALL_POINTS & ~pieces);
        targets = bitboard_distinct(targets & children_in(ahead, into, here, cell.column));
        while (bitboard_any(targets))
            moves[count++] = (Move){cell.lane, bitboard_pop(&targets)};
    }
    const Steps *steps = ahead->column_moves;
    for (size_t m = steps->first[cell.column]; m < steps->first[cell.column + 1]; m++) {
        const Step *step = &steps->steps[m];
        if (bitboard_any(children_in(ahead, into, here, step->target.place) & lane) &&
            !bitboard_any(geometry.paths[step->path] & pieces))
            moves[count++] = (Move){step->from, step->to};
    }
    for (const Step *step = ahead->row_moves; step < ahead->row_moves_end; step++)
        if (!leaves_slice(step, ahead->plane->rows) &&
            !bitboard_any(geometry.paths[step->path] & pieces) &&
            bitboard_any(children_in(ahead, into, step->target, cell.column) & lane))
            moves[count++] = (Move){step->from, step->to};
    return count;
}
