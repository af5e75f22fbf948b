#include "probe/policy/deadline.h"

#include "platform/amounts.h"
#include "probe/policy/reach.h"

#include <stdlib.h>

/* A count bounds the work, not a clock, so that one game always gets one answer. The first few
 * plies are searched whatever the count, and the depth is bounded for the stack's sake. */
enum { MAX_SEARCHED_POSITIONS = 30000, SURE_DEPTH = 4, MAX_SEARCH_DEPTH = 200 };

/* A move that keeps the win, or any of the loser's. */
typedef struct {
    Move move;
    bool by_rule;
    int cost;
} TimedMove;

Deadline deadline_start(Tables *tables, TableKind metric, Side winner) {
    return (Deadline){tables, metric, winner, .positions_left = MAX_SEARCHED_POSITIONS};
}

bool deadline_finish(Deadline *deadline, Fault *fault) {
    position_map_free(&deadline->avoided);
    free(deadline->obstacles);
    position_map_free(&deadline->met_within);
    position_map_free(&deadline->missed_below);
    if (deadline->fault.kind != FAULT_NONE && fault)
        *fault = deadline->fault;
    return deadline->fault.kind == FAULT_NONE;
}

/* Passes on the success of a look-up, and forgives a table that is absent. */
static bool was_found(Deadline *deadline, bool found) {
    if (!found && deadline->fault.kind == FAULT_MISSING)
        deadline->fault.kind = FAULT_NONE;
    return found;
}

static void avoid_position(Deadline *deadline, const Board *board) {
    Value value;
    if (!position_map_set(&deadline->avoided, board, 1, &deadline->fault) ||
        !was_found(deadline, tables_value(deadline->tables, board, 1U << deadline->metric, &value,
                                          &deadline->fault)) ||
        value.result == DRAW || winner_of(board, value) != deadline->winner ||
        value_by_rule(value, deadline->metric))
        return;
    if (MAKE_ROOM(deadline->obstacles, deadline->obstacle_count))
        deadline->obstacles[deadline->obstacle_count++] =
            (Obstacle){*board, value_distance(value, deadline->metric)};
    else
        (void)FAIL_MEMORY(&deadline->fault);
}

void deadline_avoid(Deadline *deadline, const History *history) {
    Board board = history->game.start;
    /* A position that has stood twice first did so before the last repetition. */
    for (size_t ply = 0;
         ply < history->totals.last_repetition && deadline->fault.kind == FAULT_NONE; ply++) {
        if (has_stood_twice(history, &board) && !position_map_get(&deadline->avoided, &board))
            avoid_position(deadline, &board);
        board_play(&board, history->game.moves[ply]);
    }
}

/* Under best play the distance falls with every ply, which leaves only so many plies in which to
 * meet an obstacle. */
static bool is_clear(const Deadline *deadline, const Board *board, int distance) {
    for (size_t i = 0; i < deadline->obstacle_count; i++) {
        const Obstacle *obstacle = &deadline->obstacles[i];
        int plies = distance - obstacle->distance;
        if (plies > 0 && plies_to_reach(board, &obstacle->board) <= plies)
            return false;
    }
    return true;
}

static TimedMove step_of(const Deadline *deadline, Move move, Value value) {
    return (TimedMove){move, value_by_rule(value, deadline->metric),
                       value_distance(value, deadline->metric)};
}

/* The cheapest first for the winner, and the dearest for the loser. -1 if they cannot be had. */
static int list_steps(Deadline *deadline, const Board *board, bool by_rule, TimedMove *steps) {
    bool wins = board->to_move == deadline->winner;
    unsigned kind = 1U << deadline->metric;
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Value value;
        if (!was_found(deadline, tables_move_value(deadline->tables, board, moves[i], kind,
                                                   wins ? 0 : kind, &value, &deadline->fault)))
            return -1;
        TimedMove step = step_of(deadline, moves[i], value);
        if (wins &&
            (value.result <= DRAW || (step.by_rule > by_rule && !deadline->trusts_wins_by_rule)))
            continue;
        int place = kept++;
        for (; place > 0 && (steps[place - 1].cost > step.cost) == wins; place--)
            steps[place] = steps[place - 1];
        steps[place] = step;
    }
    return kept;
}

/* Whether a step misses the deadline whatever follows it. */
static bool fails_at_once(const Deadline *deadline, const Board *board, TimedMove step, int plies) {
    if (step.cost > plies || plies < 1)
        return true;
    Board next = position_after(board, step.move);
    return position_map_get(&deadline->avoided, &next) > 0;
}

static bool search_position(Deadline *deadline, const Board *board, int distance, bool by_rule,
                            int plies, int depth);

static bool search_step(Deadline *deadline, const Board *board, TimedMove step, int plies,
                        int depth) {
    if (fails_at_once(deadline, board, step, plies))
        return false;
    Board next = position_after(board, step.move);
    return is_capture(board, step.move) || (step.by_rule && deadline->trusts_wins_by_rule) ||
           search_position(deadline, &next, step.cost - 1, step.by_rule, plies - 1, depth + 1);
}

static bool search_steps(Deadline *deadline, const Board *board, bool by_rule, int plies,
                         int depth) {
    bool wins = board->to_move == deadline->winner;
    TimedMove steps[MAX_MOVES];
    int count = list_steps(deadline, board, by_rule, steps);
    for (int i = 0; i < count && !wins; i++)
        if (fails_at_once(deadline, board, steps[i], plies))
            return false;
    for (int i = 0; i < count; i++)
        if (search_step(deadline, board, steps[i], plies, depth) == wins)
            return wins;
    return count < 0 || !wins;
}

static bool search_position(Deadline *deadline, const Board *board, int distance, bool by_rule,
                            int plies, int depth) {
    /* Best play takes one more ply at most, for a capture. */
    if (distance + (deadline->metric == TABLE_DTC) <= plies && is_clear(deadline, board, distance))
        return true;
    if (plies < position_map_get(&deadline->missed_below, board))
        return false;
    int met = position_map_get(&deadline->met_within, board);
    bool spent = depth >= (deadline->positions_left > 0 ? MAX_SEARCH_DEPTH : SURE_DEPTH);
    if ((met > 0 && met - 1 <= plies) || spent || deadline->fault.kind != FAULT_NONE)
        return true;
    deadline->positions_left--;
    bool meets = search_steps(deadline, board, by_rule, plies, depth);
    position_map_set(meets ? &deadline->met_within : &deadline->missed_below, board, plies + 1,
                     &deadline->fault);
    return meets;
}

bool deadline_met(Deadline *deadline, const Board *board, Value value, int plies) {
    int distance = value_distance(value, deadline->metric);
    return distance <= plies && search_position(deadline, board, distance,
                                                value_by_rule(value, deadline->metric), plies, 0);
}

/* Allows one more move at a time, since with plies to spare a search would wander. */
bool deadline_met_after(Deadline *deadline, const Board *board, const RankedMove *ranked,
                        int plies) {
    TimedMove step = step_of(deadline, ranked->move, ranked->value);
    if (plies > step.cost + MAX_DETOUR_PLIES)
        plies = step.cost + MAX_DETOUR_PLIES;
    for (int allowed = step.cost + (deadline->metric == TABLE_DTC); allowed < plies; allowed += 2)
        if (search_step(deadline, board, step, allowed, 0))
            return true;
    return search_step(deadline, board, step, plies, 0);
}
