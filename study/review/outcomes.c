#include "study/review/outcomes.h"

#include <stdlib.h>

bool game_at_node(const Record *record, int node, Game *game, Fault *fault) {
    Move moves[MAX_GAME_PLIES];
    int count = record_path(record, node, moves);
    game_start(game, &record->start);
    for (int ply = 0; ply < count; ply++)
        if (!game_play(game, moves[ply], fault))
            return false;
    return true;
}

static bool follows_quiet_move(const RecordNode *nodes, int node) {
    return node != ROOT && !is_capture(&nodes[nodes[node].parent].board, nodes[node].move);
}

static int earlier_visits(const RecordNode *nodes, int node) {
    int visits = 0;
    for (int earlier = node; visits < 2 && follows_quiet_move(nodes, earlier);) {
        earlier = nodes[earlier].parent;
        visits += board_equals(&nodes[earlier].board, &nodes[node].board);
    }
    return visits;
}

static bool judge_node(Tables *tables, Rules rules, const Record *record, int node,
                       Verdict *verdict, Upset *upset, Fault *fault) {
    Game game;
    xqtb_ranking judged;
    xqtb_options options = policy_options(rules, TABLE_DTC, XQTB_NO_MOVE_LIMIT, 0);
    bool ok = game_at_node(record, node, &game, fault) &&
              policy_judge(tables, &game, options, &judged, fault);
    if (ok) {
        *verdict = verdict_of((Result)judged.outcome, (Side)game.now.to_move);
        *upset = ranking_upset(&judged);
    }
    game_free(&game);
    return ok || fault->kind == FAULT_MISSING;
}

/* A node comes after its parent. */
bool heed_repetitions_in(Tables *tables, Rules rules, const Record *record, bool *exempt,
                         Verdict *verdicts, Upset *upsets, Fault *fault) {
    const RecordNode *nodes = record->nodes;
    bool *repeated = calloc((size_t)record->node_count, sizeof *repeated);
    if (!repeated)
        return FAIL_MEMORY(fault);
    for (int node = ROOT + 1; node < record->node_count; node++) {
        if (verdicts[node] == VERDICT_NONE || !follows_quiet_move(nodes, node))
            continue;
        int visits = earlier_visits(nodes, node);
        repeated[node] = visits > 0 || repeated[nodes[node].parent];
        exempt[node] |= visits > 1;
    }
    for (int node = record->node_count - 1; node > ROOT; node--)
        exempt[nodes[node].parent] |= exempt[node] && follows_quiet_move(nodes, node);
    bool ok = true;
    for (int node = ROOT + 1; ok && node < record->node_count; node++)
        ok = !repeated[node] || exempt[node] ||
             judge_node(tables, rules, record, node, &verdicts[node], &upsets[node], fault);
    free(repeated);
    return ok;
}
