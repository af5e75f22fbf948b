#include "gen/sweep/moves.h"

#include "board/scene/targets.h"

static void sift_by_row_move(const Lookahead *ahead, const AxisMove *move) {
    Worker *worker = ahead->worker;
    worker->draft_count = worker->kernels->sift_by_row_move(
        ahead->grid, *move, planes_view(ahead->planes, worker, WON_PLANE, move->target.place),
        worker->draft, worker->draft_count);
}

/* They are taken one at a time, so that the reads of a distant row overlap. */
static void sift_by_row_moves(const Lookahead *ahead) {
    const Worker *worker = ahead->worker;
    RowMoves moves;
    begin_row_moves(&moves, ahead);
    for (const AxisMove *move; worker->draft_count > 0 && (move = next_row_move(&moves));)
        sift_by_row_move(ahead, move);
}

/* The cheaper kinds of move come first, in case they settle it. */
void keep_with_all_moves_won(const Lookahead *ahead) {
    Worker *worker = ahead->worker;
    worker->draft_count = worker->kernels->sift_within_row(
        ahead->grid, ahead->mover, ahead->row, ahead->own_row, worker->draft, worker->draft_count);
    sift_by_row_moves(ahead);
}

void draft_with_all_moves_won(const Lookahead *ahead, const Bitboard *positions) {
    Worker *worker = ahead->worker;
    worker->draft_count = worker->kernels->sift_whole_row(ahead->grid, ahead->mover, ahead->row,
                                                          ahead->own_row, positions, worker->draft);
    sift_by_row_moves(ahead);
}

const AxisMove *next_row_move(RowMoves *moves) {
    for (; moves->next < moves->end; moves->next++) {
        if (planes_is_awake(moves->planes, WON_PLANE, moves->next->target.place))
            return moves->next++;
        moves->later[moves->later_count++] = moves->next;
    }
    return moves->later_count > 0 ? moves->later[--moves->later_count] : NULL;
}

typedef struct {
    const Planes *planes;
    Worker *worker;
    const Frontier *into;
} Destination;

static Bitboard children_in(const Destination *goal, Image row, uint32_t column) {
    column = column_in(goal->planes->grid, row, column);
    return word_from(
        row, goal->into ? frontier_word(goal->into, row.place, column)
                        : ~planes_view(goal->planes, goal->worker, WON_PLANE, row.place)[column]);
}

int list_quiet_moves(const Planes *planes, Worker *worker, Side mover, const Frontier *into,
                     Cell cell, Move moves[MAX_MOVES]) {
    const Grid *grid = planes->grid;
    Destination goal = {planes, worker, into};
    Image here = {cell.row & NO_PLACE, false};
    Bitboard lane = geometry.point[cell.lane];
    Bitboard pieces =
        grid->rows.places[cell.row].occupied | grid->column_pieces[cell.column] | lane;
    int count = 0;
    if (piece_side(grid->lane) == mover) {
        Bitboard targets = quiet_targets(grid->lane, cell.lane, ALL_POINTS & ~pieces);
        targets = bitboard_distinct(targets & children_in(&goal, here, cell.column));
        while (bitboard_any(targets))
            moves[count++] = (Move){cell.lane, bitboard_pop(&targets)};
    }
    FOR_MOVES (move, &grid->columns, mover, cell.column)
        if (!bitboard_any(geometry.paths[move->path] & pieces) &&
            bitboard_any(children_in(&goal, here, move->target.place) & lane))
            moves[count++] = (Move){move->from, move->to};
    FOR_MOVES (move, &grid->rows, mover, cell.row)
        if (!bitboard_any(geometry.paths[move->path] & pieces) &&
            bitboard_any(children_in(&goal, move->target, cell.column) & lane))
            moves[count++] = (Move){move->from, move->to};
    return count;
}
