#include "probe/policy/limit.h"

#include "probe/policy/deadline.h"

int limit_plies_left(const Game *game, int32_t move_limit) {
    int limit = limit_plies(move_limit);
    if (limit == UNLIMITED_PLIES)
        return limit;
    uint64_t played = (uint64_t)game->earlier_plies + game->count;
    return played < (uint64_t)limit ? limit - (int)played : 0;
}

bool limit_check(Tables *tables, const Game *game, Value value, int32_t move_limit, bool *too_late,
                 Fault *fault) {
    *too_late = false;
    if (value.dtc == NO_DISTANCE)
        return true;
    Deadline deadline = deadline_start(tables, TABLE_DTC, winner_of(&game->now, value));
    *too_late = !deadline_met(&deadline, &game->now, value, limit_plies_left(game, move_limit));
    return deadline_finish(&deadline, fault);
}

bool limit_mark_moves(Tables *tables, const Game *game, int32_t move_limit, RankedMove *moves,
                      int count, Fault *fault) {
    int left = limit_plies_left(game, move_limit);
    for (int winner = 0; winner < SIDES; winner++) {
        Deadline deadline = deadline_start(tables, TABLE_DTC, (Side)winner);
        for (RankedMove *move = moves; move < moves + count; move++)
            if (move->value.dtc != NO_DISTANCE &&
                winner_of(&game->now, move->value) == (Side)winner)
                move->too_late = !deadline_met_after(&deadline, &game->now, move, left);
        if (!deadline_finish(&deadline, fault))
            return false;
    }
    return true;
}
