/* Drawing with nothing but checks or chases. The defender heads for the soonest break of its
 * streak. Where none can be forced, it is a draw because the opponent can deny the break only by
 * offending as badly, and the defender heads for the positions where that is so. */
#include "probe/policy/choice.h"

#include "probe/digest.h"

#include <stdlib.h>
#include <string.h>

enum { NONE = -1, UNRANKED = INT32_MAX, MAX_NODES = 1 << 24 };

/* A drawn position, with either side to move. Like pieces are told apart by their slots. */
typedef struct {
    Board board;
    int first_edge, edge_count;
    int next_in_bucket;
    int rank;       /* the layer that it is in; 0 if the defender can break the streak at once */
    bool candidate; /* for the layer being found */
} DrawNode;

/* A quiet move that keeps the draw; if it is the defender's, it keeps the streak too. */
typedef struct {
    int to;
    Offences offences;
} DrawEdge;

typedef struct {
    Tables *tables;
    Side defender;
    Offences streak;
    DrawNode *nodes;
    DrawEdge *edges;
    int *buckets; /* as many as node_capacity */
    int node_count, node_capacity, edge_count, edge_capacity;
    int root_count; /* the first nodes are those that the defender chooses among */
    int expanded;   /* the nodes before this have their edges */
    int layers;
    Fault *fault;
} Graph;

static int *bucket_of(const Graph *graph, const Board *board) {
    return &graph->buckets[digest_position(board) >> 32 & (unsigned)(graph->node_capacity - 1)];
}

static void link_node(Graph *graph, int node) {
    int *bucket = bucket_of(graph, &graph->nodes[node].board);
    graph->nodes[node].next_in_bucket = *bucket;
    *bucket = node;
}

/* Makes room for the moves of one more position. */
static bool make_room(Graph *graph) {
    if (graph->edge_count + MAX_MOVES > graph->edge_capacity) {
        if (graph->edge_capacity > MAX_NODES)
            return FAIL_MEMORY(graph->fault);
        graph->edge_capacity = 2 * graph->edge_capacity + MAX_MOVES;
        DrawEdge *edges = realloc(graph->edges, (size_t)graph->edge_capacity * sizeof *edges);
        if (!edges)
            return FAIL_MEMORY(graph->fault);
        graph->edges = edges;
    }
    if (graph->node_count + MAX_MOVES <= graph->node_capacity)
        return true;
    graph->node_capacity = graph->node_capacity ? 2 * graph->node_capacity : 2 * MAX_MOVES;
    DrawNode *nodes = realloc(graph->nodes, (size_t)graph->node_capacity * sizeof *nodes);
    if (nodes)
        graph->nodes = nodes;
    free(graph->buckets);
    graph->buckets = malloc((size_t)graph->node_capacity * sizeof *graph->buckets);
    if (!nodes || !graph->buckets)
        return FAIL_MEMORY(graph->fault);
    for (int bucket = 0; bucket < graph->node_capacity; bucket++)
        graph->buckets[bucket] = NONE;
    for (int node = 0; node < graph->node_count; node++)
        link_node(graph, node);
    return true;
}

static int find_node(Graph *graph, const Board *board) {
    int node = *bucket_of(graph, board);
    while (node != NONE && memcmp(&graph->nodes[node].board, board, sizeof *board) != 0)
        node = graph->nodes[node].next_in_bucket;
    if (node == NONE) {
        node = graph->node_count++;
        graph->nodes[node] = (DrawNode){.board = *board, .rank = UNRANKED};
        link_node(graph, node);
    }
    return node;
}

/* The opponent's captures and mistakes get no edge: after them the defender's worries are over. */
static bool expand(Graph *graph, DrawNode *node) {
    const Board *board = &node->board;
    bool defends = board->to_move == graph->defender;
    Move moves[MAX_MOVES];
    Offences offences[MAX_MOVES];
    int count = board_moves(board, moves);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool captures = is_capture(board, moves[i]);
        if (captures && !defends)
            continue;
        Board next = position_after(board, moves[i]);
        Result result = DRAW;
        if (!tables_result(graph->tables, &next, &result, graph->fault))
            return false;
        if (result != DRAW)
            continue;
        offences[kept] = captures ? 0 : move_offences(board, moves[i]);
        if (defends && !(offences[kept] & graph->streak)) {
            node->rank = 0;
            return true;
        }
        moves[kept++] = moves[i];
    }
    node->first_edge = graph->edge_count;
    node->edge_count = kept;
    for (int i = 0; i < kept; i++) {
        Board next = position_after(board, moves[i]);
        graph->edges[graph->edge_count++] = (DrawEdge){find_node(graph, &next), offences[i]};
    }
    return true;
}

static bool expand_one_ply(Graph *graph) {
    for (int end = graph->node_count; graph->expanded < end; graph->expanded++)
        if (!make_room(graph) || !expand(graph, &graph->nodes[graph->expanded]))
            return false;
    return true;
}

static bool stays_candidate(const Graph *graph, const DrawNode *node, Offences excuse) {
    bool defends = node->board.to_move == graph->defender;
    for (int i = 0; i < node->edge_count; i++) {
        const DrawEdge *edge = &graph->edges[node->first_edge + i];
        const DrawNode *next = &graph->nodes[edge->to];
        bool safe =
            next->rank != UNRANKED || (next->candidate && (defends || edge->offences & excuse));
        if (safe == defends)
            return defends;
    }
    return !defends;
}

/* Ranks the largest set of nodes that the opponent can leave only for a lower layer, and stay in
 * only by committing `excuse`. With no excuse that is one more move from a break. Returns whether
 * there were any. */
static bool add_layer(Graph *graph, Offences excuse) {
    DrawNode *end = graph->nodes + graph->expanded;
    for (DrawNode *node = graph->nodes; node < end; node++)
        node->candidate = node->rank == UNRANKED;
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (DrawNode *node = end; node-- > graph->nodes;)
            if (node->candidate && !stays_candidate(graph, node, excuse)) {
                node->candidate = false;
                shrank = true;
            }
    }
    bool added = false;
    graph->layers++;
    for (DrawNode *node = graph->nodes; node < end; node++)
        if (node->candidate) {
            node->rank = graph->layers;
            added = true;
        }
    return added;
}

static bool a_root_is_ranked(const Graph *graph) {
    for (int root = 0; root < graph->root_count; root++)
        if (graph->nodes[root].rank != UNRANKED)
            return true;
    return false;
}

/* Adds layers with no excuse, up to the given one; returns whether they reached a root. */
static bool force_break(Graph *graph, int last_layer) {
    while (!a_root_is_ranked(graph))
        if (graph->layers >= last_layer || !add_layer(graph, 0))
            return false;
    return true;
}

/* Looks one move deeper at a time, since a break is mostly near while the graph may be large. */
static bool seek_break(Graph *graph) {
    for (int depth = 1; graph->expanded < graph->node_count; depth++) {
        for (int ply = 0; ply < 2; ply++)
            if (!expand_one_ply(graph))
                return false;
        graph->layers = 0;
        for (int node = 0; node < graph->expanded; node++)
            if (graph->nodes[node].rank > 0)
                graph->nodes[node].rank = UNRANKED;
        if (force_break(graph, depth))
            break;
    }
    return true;
}

/* The excuses take fixed turns, so that the order of two positions does not depend on what else is
 * in the graph: the next move's graph must agree with this one. */
static bool seek_excuse(Graph *graph) {
    int excuses = graph->streak == OFFENCE_CHECK ? 1 : graph->nodes[0].board.count[graph->defender];
    for (int turn = 0, in_vain = 0; in_vain < excuses; turn++) {
        if (force_break(graph, UNRANKED))
            return true;
        in_vain = add_layer(graph, (Offences)(1U << turn % excuses)) ? 0 : in_vain + 1;
    }
    return false;
}

static bool rank_roots(Graph *graph, const Choice *choice, const Offences *streaks,
                       uint64_t *priorities) {
    int roots[MAX_MOVES];
    if (!make_room(graph))
        return false;
    for (int i = 0; i < choice->count; i++) {
        Board next = position_after(choice->board, choice->moves[i].move);
        roots[i] = streaks[i] == graph->streak ? find_node(graph, &next) : NONE;
    }
    graph->root_count = graph->node_count;
    if (!seek_break(graph))
        return false;
    if (!seek_excuse(graph))
        return FAIL_CONTRADICTION(choice->board, graph->fault);
    for (int i = 0; i < choice->count; i++)
        if (roots[i] != NONE)
            priorities[i] = (uint64_t)graph->nodes[roots[i]].rank;
    return true;
}

bool choose_drawing(const Choice *choice, uint64_t *priorities, Fault *fault) {
    Offences streak = streaks_longest(&choice->streaks);
    bool can_break = false;
    for (int i = 0; i < choice->count; i++)
        can_break |= !(choice->moves[i].offences & streak);

    /* A move that breaks the streak starts another, and the soonest break of that one decides. */
    Offences streaks[MAX_MOVES] = {0};
    Offences all = 0;
    for (int i = 0; i < choice->count; i++) {
        priorities[i] = UINT64_MAX;
        if (can_break && choice->moves[i].offences & streak)
            continue;
        Streaks after = choice->streaks;
        streaks_extend(&after, choice->moves[i].offences);
        streaks[i] = streaks_longest(&after);
        all |= streaks[i];
    }

    bool ok = true;
    for (unsigned next = 1; ok && next <= all; next <<= 1) {
        if (!(all & next))
            continue;
        Graph graph = {.tables = choice->tables,
                       .defender = choice->board->to_move,
                       .streak = (Offences)next,
                       .fault = fault};
        ok = rank_roots(&graph, choice, streaks, priorities);
        free(graph.nodes);
        free(graph.edges);
        free(graph.buckets);
    }
    return ok;
}
