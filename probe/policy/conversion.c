#include "probe/policy/conversion.h"

#include "probe/policy/ranked_move.h"

/* A capture into a table that is absent is not known to win. */
static bool keeps_win(ConversionSearch *search, const Board *board, Move move) {
    Board next = position_after(board, move);
    Result result = DRAW;
    if (is_capture(board, move) && !(tables_board_kinds(search->tables, &next) >> TABLE_WDL & 1))
        return false;
    return tables_result(search->tables, &next, &result, &search->fault) &&
           result_reversed(result) >= search->least;
}

static bool winner_converts(ConversionSearch *search, const Board *board, int plies) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    for (int i = 0; i < count; i++)
        if (is_capture(board, moves[i]) && keeps_win(search, board, moves[i]))
            return true;
    for (int i = 0; i < count && search->fault.kind == FAULT_NONE; i++)
        if (!is_capture(board, moves[i]) && keeps_win(search, board, moves[i]) &&
            conversion_after(search, board, moves[i], plies))
            return true;
    return false;
}

static bool loser_succumbs(ConversionSearch *search, const Board *board, int plies) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    for (int i = 1; i < count; i++)
        if (move_equals(moves[i], search->refutations[plies])) {
            moves[i] = moves[0];
            moves[0] = search->refutations[plies];
        }
    for (int i = 0; i < count; i++)
        if (!conversion_after(search, board, moves[i], plies)) {
            search->refutations[plies] = moves[i];
            return false;
        }
    return true;
}

bool conversion_within(ConversionSearch *search, const Board *board, int plies) {
    bool wins = board->to_move == search->winner;
    if (plies == 0)
        return !wins && board_moves(board, (Move[MAX_MOVES]){0}) == 0;
    if (plies < position_map_get(&search->missed_below, board))
        return false;
    int met = position_map_get(&search->met_within, board);
    if (met > 0 && met - 1 <= plies)
        return true;
    if (search->fault.kind != FAULT_NONE || --search->positions_left < 0)
        return false;
    bool meets = (wins ? winner_converts : loser_succumbs)(search, board, plies);
    position_map_set(meets ? &search->met_within : &search->missed_below, board, plies + 1,
                     &search->fault);
    return meets;
}

bool conversion_after(ConversionSearch *search, const Board *board, Move move, int plies) {
    if (plies < 1 || is_capture(board, move))
        return plies >= 1;
    Board next = position_after(board, move);
    return !(search->avoided && has_stood_twice(search->avoided, &next)) &&
           conversion_within(search, &next, plies - 1);
}

bool conversion_finish(ConversionSearch *search, Fault *fault) {
    position_map_free(&search->met_within);
    position_map_free(&search->missed_below);
    if (search->fault.kind != FAULT_NONE && fault)
        *fault = search->fault;
    return search->fault.kind == FAULT_NONE;
}
