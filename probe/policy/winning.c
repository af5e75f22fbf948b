/* A by-rule distance does not count the loser's delays, so it cannot say which of equally short
 * replies make the delays illegal. This solves the positions of that one distance again. */
#include "probe/policy/choice.h"

#include "board/perpetual.h"

/* The positions that are lost by rule at one distance. */
typedef struct {
    Tables *tables;
    TableKind metric;
    int distance;
    bool failed;
    Fault *fault;
} Level;

/* The loser's delays reach wins at one more than the level; the winner's replies reach the level.
 */
static int list_moves(Level *level, const Board *board, bool of_loser, Move moves[MAX_MOVES]) {
    int count = board_moves(board, moves);
    int kept = 0;
    for (int i = 0; i < count && !level->failed; i++) {
        if (is_capture(board, moves[i]))
            continue;
        /* The result comes first, since the distance of a win may take a search. */
        Board next = position_after(board, moves[i]);
        Value value = {DRAW, NO_DISTANCE, NO_DISTANCE, false};
        level->failed = !tables_result(level->tables, &next, &value.result, level->fault);
        if (value.result == (of_loser ? WIN_BY_RULE : LOSS_BY_RULE))
            level->failed =
                !tables_value(level->tables, &next, 1U << level->metric, &value, level->fault);
        if (value_by_rule(value, level->metric) &&
            value_distance(value, level->metric) == level->distance + of_loser)
            moves[kept++] = moves[i];
    }
    return kept;
}

static int list_delays(void *level, const Board *board, Move moves[MAX_MOVES]) {
    return list_moves(level, board, true, moves);
}

static int list_replies(void *level, const Board *board, Move moves[MAX_MOVES]) {
    return list_moves(level, board, false, moves);
}

/* Offences go in the order of their pieces' kinds, which puts check first. Any order wins if it
 * stays the same from move to move, and unlike slots, kinds do not depend on how a FEN lists them.
 */
static unsigned first_offence(const Board *board, Offences offences) {
    unsigned first = UINT16_MAX;
    for (unsigned slot = 0; slot < board->count[board->to_move]; slot++) {
        Kind kind = piece_kind(board->at[board->points[board->to_move][slot]]);
        if (offences >> slot & 1 && kind * MAX_PIECES + slot < first)
            first = kind * MAX_PIECES + slot;
    }
    return first;
}

static uint64_t priority_of(const Choice *choice, Perpetual *graph, int node, Offences committed) {
    unsigned place = first_offence(choice->board, perpetual_sets(graph, node));
    Offences offence = (Offences)(1U << place % MAX_PIECES);
    Offences streak = streaks_longest(&choice->streaks);
    if (offence == OFFENCE_CHECK || !streak)
        streak = OFFENCE_CHECK;
    uint64_t rank = (uint64_t)perpetual_rank(graph, node, offence, streak);
    bool keeps_streak = rank > 0 && committed & streak;
    return (uint64_t)place << 33 | (uint64_t)keeps_streak << 32 | rank;
}

static bool solve_level(const Choice *choice, Level *level, Perpetual *graph,
                        uint64_t *priorities) {
    PerpetualSource source = {list_delays, list_replies, level};
    int nodes[MAX_MOVES];
    for (int i = 0; i < choice->count; i++) {
        Board next = position_after(choice->board, choice->moves[i].move);
        nodes[i] = perpetual_add(graph, &next, &source);
        if (level->failed)
            return false;
        if (nodes[i] < 0)
            return FAIL_MEMORY(level->fault);
    }
    perpetual_solve(graph);
    for (int i = 0; i < choice->count; i++) {
        if (!perpetual_sets(graph, nodes[i]))
            return FAIL_CONTRADICTION(choice->board, level->fault);
        priorities[i] = priority_of(choice, graph, nodes[i], choice->moves[i].offences);
    }
    return true;
}

bool choose_winning(const Choice *choice, TableKind metric, uint64_t *priorities, Fault *fault) {
    Perpetual *graph = perpetual_new();
    if (!graph)
        return FAIL_MEMORY(fault);
    int cost = value_distance(choice->moves[0].value, metric);
    Level level = {choice->tables, metric, cost - 1, false, fault};
    bool ok = solve_level(choice, &level, graph, priorities);
    perpetual_free(graph);
    return ok;
}
