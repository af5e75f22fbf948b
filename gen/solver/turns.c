#include "gen/solver/turns.h"

#include <stdlib.h>

/* A frontier of losses takes one part in so many of the workspace's allowance, or so many words for
 * each thread. */
enum { FRONTIER_SHARE = 5, LEAST_FRONTIER = 1 << 15 };

bool turns_init(Turns *turns, const Analysis *analysis, Fault *fault) {
    const Team *team = analysis->team;
    size_t quota = workspace_allowance(team->workspace) / FRONTIER_SHARE / sizeof(Bitboard) /
                   (size_t)team->size;
    *turns = (Turns){.analysis = analysis,
                     .rows = calloc(range_size(analysis->rows), sizeof *turns->rows),
                     .quota = quota > LEAST_FRONTIER ? quota : LEAST_FRONTIER};
    return turns->rows || FAIL_MEMORY(fault);
}

void turns_free(Turns *turns) {
    free(turns->rows);
}

/* No row gets a second turn while another waits for its first. Were some to get ahead, they would
 * decide each word in more and smaller parts. */
void turns_begin_iteration(Turns *turns) {
    if (turns->rows && !turns->any_without_turn)
        for (uint32_t i = 0; i < range_size(turns->analysis->rows); i++)
            turns->rows[i].had_turn = false;
    turns->any_waiting = turns->any_without_turn = false;
}

bool turns_admit(Turns *turns, Worker *worker, uint32_t row, bool *whole) {
    RowTurn *turn = turns->rows ? &turns->rows[row - turns->analysis->rows.first] : NULL;
    if (!turn || !(*whole || turn->waits))
        return true;
    worker_drop_marks(worker, turns->analysis->width);
    *whole = true;
    if (worker->found <= turns->quota && !turn->had_turn) {
        *turn = (RowTurn){.had_turn = true};
        return true;
    }
    turn->waits = true;
    turns->any_waiting = true;
    if (!turn->had_turn)
        turns->any_without_turn = true;
    return false;
}
