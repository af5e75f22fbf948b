#include "probe/policy/limit.h"

#include "probe/policy/conversion.h"
#include "probe/policy/deadline.h"

int limit_plies_left(const Game *game, int32_t move_limit) {
    int limit = limit_plies(move_limit);
    if (limit == UNLIMITED_PLIES)
        return limit;
    uint64_t played = (uint64_t)game->earlier_plies + game->count;
    return played < (uint64_t)limit ? limit - (int)played : 0;
}

/* Plays for the fastest mate and the longest defence, and sees whether anything is captured. */
static bool check_by_line(Tables *tables, Board board, int left, bool *too_late, Fault *fault) {
    for (; left > 0; left--) {
        Move moves[MAX_MOVES];
        Move best = {0};
        Value best_value = {LOSS, NO_DISTANCE, NO_DISTANCE, false};
        Result result = DRAW;
        if (!tables_result(tables, &board, &result, fault))
            return false;
        unsigned kind = 1U << TABLE_DTM;
        for (int i = board_moves(&board, moves); i-- > 0;) {
            Value value;
            if (!tables_move_value(tables, &board, moves[i], kind, result < DRAW ? kind : 0, &value,
                                   fault))
                return false;
            if (value.result == result && value.dtm != NO_DISTANCE &&
                (best_value.dtm == NO_DISTANCE ||
                 (value.dtm < best_value.dtm) == (result > DRAW))) {
                best = moves[i];
                best_value = value;
            }
        }
        if (best_value.dtm == NO_DISTANCE || is_capture(&board, best))
            return true;
        board_play(&board, best);
    }
    *too_late = true;
    return true;
}

static bool check_by_search(Tables *tables, const Board *board, Value value, int left,
                            bool *too_late, Fault *fault) {
    ConversionSearch search = {tables, winner_of(board, value), WIN_BY_RULE,
                               .positions_left = VISIBLE_LIMIT_POSITIONS};
    *too_late = !conversion_within(&search, board, left) && search.positions_left >= 0;
    return conversion_finish(&search, fault);
}

/* A DTC by rule leaves out the loser's delays, which count toward the limit all the same. */
static bool delays_may_tell(Value value, int left) {
    return value.dtc_by_rule && left <= VISIBLE_LIMIT_PLIES;
}

static bool check_by_dtc(Tables *tables, const Board *board, Value value, int left, bool *too_late,
                         Fault *fault) {
    Deadline deadline = deadline_start(tables, TABLE_DTC, winner_of(board, value));
    *too_late = !deadline_met(&deadline, board, value, left);
    return deadline_finish(&deadline, fault) &&
           (*too_late || !delays_may_tell(value, left) ||
            check_by_search(tables, board, value, left, too_late, fault));
}

static bool may_be_late(Value value, int left) {
    return value.result != DRAW &&
           (value.dtm == NO_DISTANCE ? left <= VISIBLE_LIMIT_PLIES : value.dtm > left);
}

/* Looks the position up with every distance that there is. The simple rules have no DTC, but a win
 * that is too late under the Asian ones is so under them. A table that is absent leaves the win
 * standing. */
static bool check_afresh(Tables *tables, const Board *board, int left, bool *too_late,
                         Fault *fault) {
    Value value;
    Fault cause;
    bool ok = tables_value(tables, board, ALL_KINDS, &value, &cause);
    if (ok && value.dtc != NO_DISTANCE)
        ok = check_by_dtc(tables, board, value, left, too_late, &cause);
    else if (ok && left <= VISIBLE_LIMIT_PLIES)
        ok = check_by_search(tables, board, value, left, too_late, &cause);
    else if (ok && !is_by_rule(value.result))
        ok = check_by_line(tables, *board, left, too_late, &cause);
    if (ok || cause.kind == FAULT_MISSING)
        return true;
    if (fault)
        *fault = cause;
    return false;
}

bool limit_check(Tables *tables, const Game *game, Value value, int32_t move_limit, bool *too_late,
                 Fault *fault) {
    int left = limit_plies_left(game, move_limit);
    *too_late = false;
    if (value.dtc != NO_DISTANCE)
        return check_by_dtc(tables, &game->now, value, left, too_late, fault);
    return !may_be_late(value, left) || check_afresh(tables, &game->now, left, too_late, fault);
}

static bool mark_by_dtc(Tables *tables, const Board *board, int left, RankedMove *move,
                        Fault *fault) {
    Deadline deadline = deadline_start(tables, TABLE_DTC, winner_of(board, move->value));
    move->too_late = !deadline_met_after(&deadline, board, move, left);
    return deadline_finish(&deadline, fault);
}

static bool mark_move(Tables *tables, const Board *board, int left, RankedMove *move,
                      Fault *fault) {
    /* Only a DTC of just the plies that remain leaves a doubt. */
    if (move->value.dtc == left && !delays_may_tell(move->value, left))
        return mark_by_dtc(tables, board, left, move, fault);
    move->too_late = move->value.dtc > left || (left == 0 && move->value.result != DRAW);
    bool in_doubt = move->value.dtc == NO_DISTANCE ? may_be_late(move->value, left)
                                                   : delays_may_tell(move->value, left);
    if (move->too_late || !in_doubt || is_capture(board, move->move))
        return true;
    Board next = position_after(board, move->move);
    return check_afresh(tables, &next, left - 1, &move->too_late, fault);
}

bool limit_mark_moves(Tables *tables, const Game *game, int left, RankedMove *moves, int count,
                      Fault *fault) {
    for (int i = 0; i < count; i++)
        if (!mark_move(tables, &game->now, left, &moves[i], fault))
            return false;
    return true;
}
