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
    for (const AxisMove *move = ahead->row_moves;
         move < ahead->row_moves_end && bitboard_any(wanted & ~lanes); move++)
        if (row_move_is_clear(ahead, move, column))
            lanes |= ~word_after(ahead, move->target, column) & ~geometry.paths[move->path];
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

/* Dropping the empty words in a sifting loop would make each wait for the last; see words_visit. */
static void drop_empty_drafts(Worker *worker) {
    WordList list = {worker->draft, worker->draft_count};
    worker->draft_count = words_select(list, ALL_POINTS, worker->draft).count;
}

/* Takes out the lanes with a move of the lane, or of a column's piece, out of the plane. */
INLINE void sift_within_row(const Lookahead *ahead, Worker *worker, bool by_lane,
                            const Bitboard *listed) {
    Bitboard *words = worker->draft;
    for (uint32_t i = 0, count = worker->draft_count; i < count; i++) {
        uint32_t column = listed_column(words[i]);
        Bitboard escapes =
            by_lane ? by_lane_moves(ahead, column) : by_column_moves(ahead, column, listed);
        words[i] &= ~(escapes & ALL_POINTS);
    }
    drop_empty_drafts(worker);
}

/* One move at a time, so that the reads of a distant row overlap. */
static void sift_by_row_move(const Lookahead *ahead, Worker *worker, AxisMove move) {
    const Bitboard *targets = plane_row(ahead->plane, move.target.place);
    const Place *columns = ahead->grid->columns.places;
    Bitboard path = geometry.paths[move.path];
    Bitboard *words = worker->draft;
    for (uint32_t i = 0, count = worker->draft_count; i < count; i++) {
        uint32_t column = listed_column(words[i]);
        Bitboard word =
            word_from(move.target, targets[column_in(ahead->grid, move.target, column)]);
        words[i] &= word | blocked_lanes(path, columns[column].occupied) | ~ALL_POINTS;
    }
    drop_empty_drafts(worker);
}

void keep_with_all_moves_into(const Lookahead *ahead, Worker *worker) {
    if (ahead->lane != NO_PIECE)
        sift_within_row(ahead, worker, true, NULL);
    Bitboard listed[FEW_PATHS];
    if (list_blocked_paths(ahead->packed, ahead->occupied, listed))
        sift_within_row(ahead, worker, false, listed);
    else
        sift_within_row(ahead, worker, false, NULL);
    for (const AxisMove *move = ahead->row_moves; move < ahead->row_moves_end; move++)
        if (worker->draft_count > 0 && !leaves_slice(move, ahead->plane->rows))
            sift_by_row_move(ahead, worker, *move);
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
    const AxisMoves *own = ahead->column_moves;
    for (size_t m = own->first[cell.column]; m < own->first[cell.column + 1]; m++) {
        const AxisMove *move = &own->moves[m];
        if (bitboard_any(children_in(ahead, into, here, move->target.place) & lane) &&
            !bitboard_any(geometry.paths[move->path] & pieces))
            moves[count++] = (Move){move->from, move->to};
    }
    for (const AxisMove *move = ahead->row_moves; move < ahead->row_moves_end; move++)
        if (!leaves_slice(move, ahead->plane->rows) &&
            !bitboard_any(geometry.paths[move->path] & pieces) &&
            bitboard_any(children_in(ahead, into, move->target, cell.column) & lane))
            moves[count++] = (Move){move->from, move->to};
    return count;
}
