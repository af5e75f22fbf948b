#include "gen/verify/move_value.h"

static bool look_up_in_tables(void *tables, const Board *board, unsigned kinds, Result most,
                              Value *value, Fault *fault) {
    if (!tables_value(tables, board, 0, value, fault))
        return false;
    if (value->result == DRAW || value->result > most || (kinds & ~(1U << TABLE_WDL)) == 0)
        return true;
    if (!tables_value(tables, board, kinds, value, fault))
        return false;
    if (value->dtm != NO_DISTANCE || !(kinds >> TABLE_DTM & 1))
        return true;
    Material material = material_of(board);
    tables_report_missing(&material, TABLE_DTM, fault);
    return false;
}

Values probed_values(Tables *tables) {
    return (Values){look_up_in_tables, tables};
}

bool move_value(Values values, const Board *board, Move move, unsigned kinds, Result least,
                Value *value, Fault *fault) {
    Board after = *board;
    board_play(&after, move);
    bool captures = is_capture(board, move);
    if (!values.look_up(values.context, &after, captures ? kinds & ~(1U << TABLE_DTC) : kinds,
                        result_reversed(least), value, fault))
        return false;
    value->result = result_reversed(value->result);
    value->dtm += value->dtm != NO_DISTANCE;
    value->dtc += value->dtc != NO_DISTANCE;
    if (captures && value->result != DRAW)
        value->dtc = value->result > DRAW ? 1 : 0;
    return true;
}
