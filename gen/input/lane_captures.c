#include "gen/input/lane_captures.h"

#include "gen/sweep/moves.h"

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
    captures->keys =
        workspace_take(solution->team->workspace, grid->words * sizeof(ShortKey), fault);
    return captures->keys && laneless_init(&captures->without_lane, grid,
                                           &tables[piece_kind(grid->lane)], grid->lane_slot, fault);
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

static ShortKey *keys_of_row(const LaneCaptures *captures, uint32_t row) {
    return captures->keys + (size_t)row * captures->solution->grid.columns.size;
}

static bool is_legal_without_lane(const LaneCaptures *captures, uint32_t row, uint32_t column) {
    Scene scene;
    /* There is no placing if two soldiers are stacked. */
    if (!grid_scene(&captures->solution->grid, row, column, &scene) ||
        !bitboard_any(scene_placings(&scene)))
        return false;
    scene.lane = NO_LANE;
    return !bitboard_any(scene_checks(&scene, captures->mover));
}

void rate_row_without_lane(const LaneCaptures *captures, Decoder decoder, uint32_t row) {
    LanelessRow view;
    view.laneless = &captures->without_lane;
    view.decoder = decoder;
    laneless_read_row(&view, row);
    ShortKey *keys = keys_of_row(captures, row);
    for (uint32_t column = 0; column < captures->solution->grid.columns.size; column++) {
        bool counts = view.keys[column] != LEFT_OUT && is_legal_without_lane(captures, row, column);
        keys[column] = (ShortKey)(counts ? laneless_key(&view, column) : LEFT_OUT);
        if (!is_sound(&view, keys[column]))
            return;
        if (column % 16 == 0)
            worker_trim(decoder.worker);
    }
}

/* Captures of one word that follow each other and have the same key, as most do. */
typedef struct {
    CaptureChoice *choice;
    Bitboard occupied, legal;
    Rating rating;
} Streak;

INLINE void end_streak(Streak *streak) {
    streak->rating.lanes &= streak->legal;
    if (bitboard_any(streak->rating.lanes))
        choice_add(streak->choice, streak->rating);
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

void add_captures_of_lane(const LaneCaptures *captures, CaptureChoice *choice, Cell word,
                          Bitboard occupied, Bitboard legal) {
    const Grid *grid = &captures->solution->grid;
    Streak streak = {choice, occupied, legal, {QUICKEST_WIN, NO_POINTS}};
    if (captures->by_columns) {
        const AxisMoves *moves = &grid->columns.moves[captures->mover];
        const ShortKey *keys = keys_of_row(captures, word.row);
        const AxisMove *end = moves->moves + moves->first[word.column + 1];
        for (const AxisMove *move = moves->moves + moves->first[word.column]; move < end; move++)
            add_move(&streak, move, keys[move->target.place]);
    }
    if (captures->by_rows) {
        const AxisMoves *moves = &grid->rows.moves[captures->mover];
        const AxisMove *end = moves->moves + moves->first[word.row + 1];
        for (const AxisMove *move = moves->moves + moves->first[word.row]; move < end; move++) {
            const ShortKey *keys = keys_of_row(captures, move->target.place);
            add_move(&streak, move, keys[column_in(grid, move->target, word.column)]);
        }
    }
    end_streak(&streak);
}

bool add_captures_by_lane(const LaneCaptures *captures, const LanelessRow *views,
                          CaptureChoice *choice, const Scene *scene, uint32_t column,
                          Bitboard legal) {
    for (const LanelessRow *view = views; view < views + captures->prey_count; view++) {
        if (view->keys[column] == LEFT_OUT)
            continue;
        /* Only a win is of use to a lane that has a way out. */
        Bitboard lanes =
            legal & (view->results[column] < DRAW ? choice_open(choice) : ~choice_safe(choice));
        Scene after;
        if (bitboard_any(lanes))
            lanes &= scene_capture(scene, scene->lane, view->laneless->prey, &after);
        if (!bitboard_any(lanes))
            continue;
        Key key = laneless_key(view, column);
        if (!is_sound(view, key))
            return false;
        choice_add(choice, (Rating){key, lanes});
    }
    return true;
}
