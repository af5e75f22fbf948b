#include "gen/verify/sets.h"

#include "platform/amounts.h"

#include <stdlib.h>
#include <string.h>

/* Answers are kept, since neighbours share their searches, until there are this many. */
enum { REMEMBERED_NODES = 1 << 15, BUCKETS = 1 << 16, NONE = -1 };

/* The question whether a position is in the set of one step and one offence. */
typedef struct {
    Board board;
    SetEdge step;
    Offences offence;
    bool member; /* true until shown false */
    bool ranked;
    int first_reply, end_reply;
    int next_in_bucket;
} Node;

typedef struct {
    int to;
    Offences offences;
    bool is_last; /* of the replies to one delay */
} Reply;

struct Sets {
    Values values;
    Node *nodes;
    Reply *replies;
    int node_count, reply_count;
    int solved; /* the nodes before this have their final answer, and reach no later one */
    int buckets[BUCKETS];
};

static void forget(Sets *sets) {
    sets->node_count = sets->solved = 0;
    memset(sets->buckets, NONE, sizeof sets->buckets);
}

Sets *sets_new(Values values) {
    Sets *sets = calloc(1, sizeof *sets);
    if (sets) {
        sets->values = values;
        forget(sets);
    }
    return sets;
}

Values sets_values(const Sets *sets) {
    return sets->values;
}

void sets_free(Sets *sets) {
    if (!sets)
        return;
    free(sets->nodes);
    free(sets->replies);
    free(sets);
}

/* Finds or adds a node; NONE if memory is short. */
static int node_for(Sets *sets, const Board *board, SetEdge step, Offences offence) {
    uint32_t hash = (uint32_t)step.n;
    for (int side = 0; side < SIDES; side++)
        for (int slot = 0; slot < board->count[side]; slot++)
            hash = (hash + board->points[side][slot]) * 0x9e3779b1U;
    int *bucket = &sets->buckets[hash / (UINT32_MAX / BUCKETS + 1)];
    for (int index = *bucket; index != NONE; index = sets->nodes[index].next_in_bucket) {
        const Node *node = &sets->nodes[index];
        if (node->step.kind == step.kind && node->step.n == step.n && node->offence == offence &&
            memcmp(&node->board, board, sizeof *board) == 0)
            return index;
    }
    if (!MAKE_ROOM(sets->nodes, sets->node_count))
        return NONE;
    sets->nodes[sets->node_count] = (Node){*board, step, offence, .next_in_bucket = *bucket};
    return *bucket = sets->node_count++;
}

static bool add_reply(Sets *sets, Reply reply) {
    if (!MAKE_ROOM(sets->replies, sets->reply_count))
        return false;
    sets->replies[sets->reply_count++] = reply;
    return true;
}

/* ---- The moves that matter at a step ---- */

static bool loses_by(SetEdge step, Value move) {
    return move.result < DRAW && outcome_of(move, step.kind).distance <= step.n;
}

/* What a move that does not lose yet commits, if it is quiet and reaches an open position. */
static Offences delay_offences(SetEdge step, const Board *board, Move move, Value value) {
    Result open = step.kind == TABLE_WDL ? DRAW : LOSS_BY_RULE;
    if (is_capture(board, move) || value.result > DRAW ||
        outcome_of(value, step.kind).result != open)
        return 0;
    return move_offences(board, move);
}

static bool stays_in_step(SetEdge step, Value reply) {
    if (step.kind == TABLE_WDL)
        return reply.result == DRAW;
    Reading outcome = outcome_of(reply, step.kind);
    return reply.result > DRAW && outcome.result == WIN_BY_RULE &&
           (outcome.distance == step.n + 1 || outcome.distance == step.n + 3);
}

/* ---- Searching ---- */

static bool add_replies(Sets *sets, const Board *board, SetEdge step, Offences offence,
                        Fault *fault) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, moves);
    for (int i = 0; i < count; i++) {
        Value value;
        if (is_capture(board, moves[i]))
            continue;
        if (!move_value(sets->values, board, moves[i], 1U << step.kind, DRAW, &value, fault))
            return false;
        if (!stays_in_step(step, value))
            continue;
        Board after = *board;
        board_play(&after, moves[i]);
        int to = node_for(sets, &after, step, offence);
        if (to == NONE || !add_reply(sets, (Reply){to, move_offences(board, moves[i]), false}))
            return FAIL_MEMORY(fault);
    }
    return true;
}

/* Lists the replies to a node's delays. It stays no member if it has a way out, or a delay that
 * leaves no reply. */
static bool expand(Sets *sets, int index, Fault *fault) {
    const Node node = sets->nodes[index];
    Move moves[MAX_MOVES];
    int count = board_moves(&node.board, moves);
    int delays = 0;
    for (int i = 0; i < count; i++) {
        Value value;
        if (!move_value(sets->values, &node.board, moves[i], 1U << node.step.kind, LOSS, &value,
                        fault))
            return false;
        if (loses_by(node.step, value))
            continue;
        if ((delay_offences(node.step, &node.board, moves[i], value) & node.offence) == 0)
            return true;
        moves[delays++] = moves[i];
    }

    int first_reply = sets->reply_count;
    for (int i = 0; i < delays; i++) {
        Board after = node.board;
        board_play(&after, moves[i]);
        int before = sets->reply_count;
        if (!add_replies(sets, &after, node.step, node.offence, fault))
            return false;
        if (sets->reply_count == before)
            return true;
        sets->replies[sets->reply_count - 1].is_last = true;
    }
    sets->nodes[index].member = true;
    sets->nodes[index].first_reply = first_reply;
    sets->nodes[index].end_reply = sets->reply_count;
    return true;
}

/* ---- The fixpoints ---- */

/* Whether each delay leaves a reply into the set that breaks the streak or comes nearer to a break.
 * From a member that was solved earlier, the winner can break every streak. */
static bool delays_are_answered(const Sets *sets, const Node *node, Offences streak) {
    bool answered = false;
    for (int i = node->first_reply; i < node->end_reply; i++) {
        const Reply *reply = &sets->replies[i];
        const Node *next = &sets->nodes[reply->to];
        answered |= next->member &&
                    ((reply->offences & streak) == 0 || next->ranked || reply->to < sets->solved);
        if (reply->is_last && !answered)
            return false;
        answered &= !reply->is_last;
    }
    return true;
}

/* Drops the members from which the winner cannot force a break, and says if there were any. */
static bool drop_unranked(Sets *sets, Offences streak) {
    for (bool grew = true; grew;) {
        grew = false;
        for (int index = sets->node_count; index-- > sets->solved;) {
            Node *node = &sets->nodes[index];
            if (node->member && !node->ranked && delays_are_answered(sets, node, streak))
                grew = node->ranked = true;
        }
    }
    bool dropped = false;
    for (int index = sets->solved; index < sets->node_count; index++) {
        Node *node = &sets->nodes[index];
        dropped |= node->member && !node->ranked;
        node->member = node->ranked;
        node->ranked = false;
    }
    return dropped;
}

static bool set_holds(Sets *sets, const Board *board, SetEdge step, Offences offence, bool *held,
                      Fault *fault) {
    /* A search that a fault cut short has left unsolved nodes. */
    if (sets->node_count > REMEMBERED_NODES || sets->solved < sets->node_count)
        forget(sets);
    sets->reply_count = 0;
    int root = node_for(sets, board, step, offence);
    if (root == NONE)
        return FAIL_MEMORY(fault);
    for (int index = sets->solved; index < sets->node_count; index++)
        if (!expand(sets, index, fault))
            return false;

    int streaks = offence == OFFENCE_CHECK ? 1 : board->count[board->to_move];
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (int slot = 0; slot < streaks; slot++)
            dropped |= drop_unranked(sets, (Offences)(1U << slot));
    }
    sets->solved = sets->node_count;
    *held = sets->nodes[root].member;
    return true;
}

bool sets_hold(Sets *sets, const Board *board, const Move *moves, const Value *values, int count,
               SetEdge step, bool *held, Fault *fault) {
    Offences common = UINT16_MAX;
    for (int i = 0; i < count && common != 0; i++)
        if (!loses_by(step, values[i]))
            common &= delay_offences(step, board, moves[i], values[i]);
    *held = common == UINT16_MAX; /* with no delay, it is in every set */
    for (int slot = 0; slot < MAX_PIECES && !*held; slot++)
        if (common >> slot & 1 &&
            !set_holds(sets, board, step, (Offences)(1U << slot), held, fault))
            return false;
    return true;
}
