#include "gen/input/lane_captures.h"

#include "gen/sweep/legality.h"
#include "gen/sweep/moves.h"

/* Spare rows. The caller may have the legal positions in a later one. */
enum { CHECKS_ROW, PLACINGS_ROW, REACH_ROW = PLACINGS_ROW };

/* A cannon's captures are not its quiet moves. */
static bool hunts_by_quiet_moves(const Axis *axis, Side mover) {
    for (const Part *part = axis->parts; part < axis->parts + axis->part_count; part++)
        if (part->group.side == mover && part->group.kind == CANNON)
            return false;
    return axis_most_moves(axis, mover) > 0;
}

bool lane_captures_init(LaneCaptures *captures, const Solution *solution, Side mover,
                        const Subtable tables[KINDS], Fault *fault) {
    const Grid *grid = &solution->grid;
    *captures = (LaneCaptures){.solution = solution, .mover = mover};
    if (piece_side(grid->lane) == mover) {
        const int *enemies = &grid->cast.first[opponent(mover)];
        for (int prey = enemies[0] + 1; prey < enemies[1]; prey++)
            if (!laneless_init(&captures->prey[captures->prey_count++], grid,
                               &tables[piece_kind(grid->cast.pieces[prey])], prey, fault))
                return false;
        return true;
    }
    captures->by_rows = hunts_by_quiet_moves(&grid->rows, mover);
    captures->by_columns = hunts_by_quiet_moves(&grid->columns, mover);
    if (!captures->by_rows && !captures->by_columns)
        return true;
    /* Only a move to another row needs that row's keys beforehand. */
    if (captures->by_rows &&
        !(captures->keys =
              workspace_take(solution->team->workspace, grid->words * sizeof(ShortKey), fault)))
        return false;
    return laneless_init(&captures->without_lane, grid, &tables[piece_kind(grid->lane)],
                         grid->lane_slot, fault);
}

void lane_captures_free(LaneCaptures *captures) {
    for (int i = 0; i < captures->prey_count; i++)
        laneless_free(&captures->prey[i]);
    laneless_free(&captures->without_lane);
    workspace_give_back(captures->solution->team->workspace, captures->keys);
}

bool lane_captures_cover(const LaneCaptures *captures, int hunter, int prey) {
    const Grid *grid = &captures->solution->grid;
    return hunter == grid->lane_slot ||
           (prey == grid->lane_slot &&
            (grid_in_columns(grid, hunter) ? captures->by_columns : captures->by_rows));
}

static bool is_sound(const LanelessRow *view, Key key) {
    Worker *worker = view->decoder.worker;
    /* After a fault the blocks have no meaning, and that fault is the one to report. */
    return key != CONTRADICTED ||
           (!worker->team->failed &&
            worker_check(worker, subtable_is_inconsistent(view->laneless->table, &worker->fault)));
}

/* ---- Captures of the lane ---- */

static ShortKey *keys_of_row(const LaneCaptures *captures, uint32_t row) {
    return captures->keys + (size_t)row * captures->solution->grid.columns.size;
}

/* Leaves the keys in the view, with LEFT_OUT where the position is illegal. */
static bool rate_without_lane(const LaneCaptures *captures, LanelessRow *view, uint32_t row) {
    const Grid *grid = &captures->solution->grid;
    Worker *worker = view->decoder.worker;
    view->laneless = &captures->without_lane;
    if (!laneless_read_row(view, row))
        return true;
    Bitboard *checks = worker->spare_rows[CHECKS_ROW];
    Bitboard *placings = worker->spare_rows[PLACINGS_ROW];
    worker->kernels->find_checks(grid, row, captures->mover, grid->lane_slot, grid->all_columns,
                                 checks);
    find_placings(grid, row, placings);
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        bool is_legal = bitboard_any(placings[column]) && !checks_without_lane(checks[column]);
        view->keys[column] = (ShortKey)(is_legal ? laneless_key(view, column) : LEFT_OUT);
        if (!is_sound(view, view->keys[column]))
            return false;
    }
    return true;
}

void rate_row_without_lane(const LaneCaptures *captures, Decoder decoder, uint32_t row) {
    LanelessRow view;
    view.decoder = decoder;
    if (rate_without_lane(captures, &view, row))
        memcpy(keys_of_row(captures, row), view.keys,
               captures->solution->grid.columns.size * sizeof *view.keys);
}

/* Captures of one word that follow each other and have the same key, as most do. */
typedef struct {
    CaptureChoice *choice;
    uint32_t column;
    Bitboard occupied, legal;
    Rating rating;
} Streak;

INLINE void end_streak(Streak *streak) {
    streak->rating.lanes &= streak->legal;
    choice_add(streak->choice, streak->column, streak->rating);
}

/* Which moves are blocked is too hard to predict for a branch. */
INLINE void add_move(Streak *streak, const AxisMove *move, Key key) {
    uint64_t open =
        !bitboard_any(geometry.paths[move->path] & streak->occupied) & (key != LEFT_OUT);
    if ((key ^ streak->rating.key) & -open) {
        end_streak(streak);
        streak->rating = (Rating){key, NO_POINTS};
    }
    streak->rating.lanes |= geometry.point[move->to] & -open;
}

/* A word at a time, which keeps the lists of distances short. `keys` are the row's own. */
static void add_in_streaks(const LaneCaptures *captures, CaptureChoice *choice, uint32_t row,
                           const ShortKey *keys, bool by_rows, const Bitboard *legal) {
    const Grid *grid = &captures->solution->grid;
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        if (!bitboard_any(legal[column]))
            continue;
        Streak streak = {choice,
                         column,
                         grid->rows.places[row].occupied | grid->column_pieces[column],
                         legal[column],
                         {LEFT_OUT, NO_POINTS}};
        if (captures->by_columns)
            FOR_MOVES (move, &grid->columns, captures->mover, column)
                add_move(&streak, move, keys[move->target.place]);
        if (by_rows)
            FOR_MOVES (move, &grid->rows, captures->mover, row)
                add_move(&streak, move,
                         keys_of_row(captures,
                                     move->target.place)[column_in(grid, move->target, column)]);
        end_streak(&streak);
    }
}

/* Without distances every key has a row, and a whole row of one move is quickest. `mirrored` and
 * `blockable` are constants at each call. */
INLINE void add_whole_move(const LaneCaptures *captures, CaptureChoice *choice,
                           const AxisMove *move, bool mirrored, bool blockable) {
    const Grid *grid = &captures->solution->grid;
    const ShortKey *keys = keys_of_row(captures, move->target.place);
    const uint32_t *mirror = grid->columns.mirror;
    const Bitboard *pieces = grid->column_pieces;
    Bitboard path = geometry.paths[move->path];
    Bitboard point = geometry.point[move->to];
    Bitboard *words = choice->rows[0];
    size_t stride = grid->stride;
#pragma GCC unroll 2
    for (uint32_t column = 0, width = grid->columns.size; column < width; column++)
        words[key_row(keys[mirrored ? mirror[column] : column]) * stride + column] |=
            blockable ? point & ~all_if_any(path & pieces[column]) : point;
}

static void add_whole_moves(const LaneCaptures *captures, CaptureChoice *choice, uint32_t row) {
    const Grid *grid = &captures->solution->grid;
    FOR_MOVES (move, &grid->rows, captures->mover, row)
        __builtin_prefetch(keys_of_row(captures, move->target.place));
    FOR_MOVES (move, &grid->rows, captures->mover, row) {
        if (bitboard_any(geometry.paths[move->path] & grid->columns.points))
            add_whole_move(captures, choice, move, move->target.mirrored, true);
        else if (move->target.mirrored)
            add_whole_move(captures, choice, move, true, false);
        else
            add_whole_move(captures, choice, move, false, false);
    }
}

static bool add_captures_of_lane(const LaneCaptures *captures, LanelessRow *view,
                                 CaptureChoice *choice, uint32_t row, const Bitboard *legal) {
    if (!captures->by_rows && !rate_without_lane(captures, view, row))
        return false;
    bool has_distances = captures->without_lane.table->distances.section != NULL;
    if (captures->by_rows && !has_distances)
        add_whole_moves(captures, choice, row);
    if (captures->by_columns || has_distances)
        add_in_streaks(captures, choice, row,
                       captures->by_rows ? keys_of_row(captures, row) : view->keys,
                       captures->by_rows && has_distances, legal);
    return true;
}

/* ---- Captures by the lane ---- */

/* The lane takes its prey's place, so the same points are occupied as with no lane at all. `checks`
 * are those on the mover's king, without the prey's. */
static bool add_captures_by_lane(const LanelessRow *view, CaptureChoice *choice,
                                 const Bitboard *legal, const Bitboard *checks) {
    const Grid *grid = view->laneless->grid;
    Worker *worker = view->decoder.worker;
    Bitboard *reach = worker->spare_rows[REACH_ROW];
    worker->kernels->find_lane_reach(grid, view->row, view->laneless->prey, grid->all_columns,
                                     reach);
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        Key key = checks_without_lane(checks[column]) ? LEFT_OUT : view->keys[column];
        Bitboard lanes = reach[column] & legal[column];
        if (key == BY_DISTANCE || key == CONTRADICTED) {
            /* Only a win is of use to a lane that has a way out. */
            lanes &= view->results[column] < DRAW ? choice_open(choice, column)
                                                  : ~choice_safe(choice, column);
            key = bitboard_any(lanes) ? laneless_key(view, column) : LEFT_OUT;
            if (!is_sound(view, key))
                return false;
        }
        choice_add(choice, column, (Rating){key, lanes});
    }
    return true;
}

bool add_lane_captures(const LaneCaptures *captures, Decoder decoder, CaptureChoice *choice,
                       uint32_t row, const Bitboard *legal) {
    const Grid *grid = &captures->solution->grid;
    LanelessRow view;
    view.decoder = decoder;
    if (captures->by_rows || captures->by_columns)
        return add_captures_of_lane(captures, &view, choice, row, legal);
    Bitboard *checks = decoder.worker->spare_rows[CHECKS_ROW];
    bool has_checks = false; /* the guards come first, and have the same */
    for (int i = 0; i < captures->prey_count; i++) {
        view.laneless = &captures->prey[i];
        if (!laneless_read_row(&view, row))
            continue;
        int prey = view.laneless->prey;
        if (!has_checks || is_attacker(piece_kind(grid->cast.pieces[prey])))
            decoder.worker->kernels->find_checks(grid, row, captures->mover, prey,
                                                 grid->all_columns, checks);
        has_checks = true;
        if (!add_captures_by_lane(&view, choice, legal, checks))
            return false;
    }
    return true;
}
