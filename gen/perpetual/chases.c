#include "gen/perpetual/chases.h"

#include "board/perpetual.h"
#include "gen/sweep/moves.h"

enum {
    /* Positions near each other share much of their graph, and the last band holds up the rest. */
    LEAST_BANDS = 12, /* for each thread */
    MOST_BANDS = 128,
    WORDS_PER_BAND = 64,
    NODES_PER_GRAPH = 8192,
};

typedef struct {
    SetSearch *search;
    uint32_t bands;
} Confirmation;

typedef struct {
    const SetSearch *search;
    Worker *worker;
} MoveLister;

/* The loser's moves to open positions, or the winner's to members. */
static int list_moves(void *context, const Board *board, Move moves[MAX_MOVES]) {
    const MoveLister *lister = context;
    const SetSearch *search = lister->search;
    const Grid *grid = search->analysis->grid;
    bool mirrored;
    Cell cell = grid_locate(grid, board, &mirrored);
    Side mover = (Side)board->to_move;
    int count =
        list_quiet_moves(&search->analysis->planes, lister->worker, mover,
                         mover == search->analysis->winner ? &search->members : NULL, cell, moves);
    for (int i = 0; mirrored && i < count; i++)
        moves[i] = (Move){point_mirrored(moves[i].from), point_mirrored(moves[i].to)};
    return count;
}

/* Returns the position's node, which a second call finds again. Every node is a member. */
static int add_position(SetSearch *search, Worker *worker, Perpetual *graph, Cell cell) {
    Board board;
    grid_board(search->analysis->grid, cell, search->analysis->loser, &board);
    MoveLister lister = {search, worker};
    int node = perpetual_add(graph, &board, &(PerpetualSource){list_moves, list_moves, &lister});
    worker_check(worker, node >= 0 || FAIL_MEMORY(&worker->fault));
    worker_trim(worker);
    return node;
}

/* Adds a row's delaying members to the graph or, once it is solved, reads their choice. */
static void visit_row(SetSearch *search, Worker *worker, Perpetual *graph, uint32_t row,
                      bool solved) {
    WordList members = frontier_list(&search->members, row);
    if (members.count == 0 || !search->may_delay[row])
        return;
    Bitboard *delaying = planes_own(&search->analysis->planes, worker, DELAYING_PLANE, row);
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t column = listed_column(members.words[i]);
        Bitboard left = bitboard_distinct(members.words[i] & delaying[column]);
        Bitboard lost = NO_POINTS;
        while (bitboard_any(left) && !worker->team->failed) {
            Point lane = bitboard_pop(&left);
            int node = add_position(search, worker, graph, (Cell){row, column, lane});
            if (!solved || node < 0)
                continue;
            if (perpetual_sets(graph, node) != 0)
                lost |= geometry.point[lane];
            /* It is not worth another look until it loses another move. */
            if (perpetual_common_offences(graph, node) == 0)
                delaying[column] &= ~geometry.point[lane];
        }
        worker_draft(worker, column, lost);
    }
    frontier_put(&search->found[BY_CHASE], worker, row, worker_finish_draft(worker));
}

/* This sweep hands out bands of rows. A graph reads the won positions and the members in any
 * row. It changes only what is found, and the delaying positions, in the band's own rows. */
static void confirm_band(void *context, Worker *worker, uint32_t band) {
    const Confirmation *job = context;
    Range all = job->search->analysis->rows;
    uint64_t rows = range_size(all);
    uint32_t row = all.first + (uint32_t)(rows * band / job->bands);
    uint32_t end = all.first + (uint32_t)(rows * (band + 1) / job->bands);
    Perpetual *graph = perpetual_new();
    worker_check(worker, graph || FAIL_MEMORY(&worker->fault));
    while (graph && row < end && !worker->team->failed) {
        uint32_t first = row;
        perpetual_clear(graph);
        while (row < end && perpetual_node_count(graph) < NODES_PER_GRAPH)
            visit_row(job->search, worker, graph, row++, false);
        if (perpetual_node_count(graph) == 0 || worker->team->failed)
            continue;
        perpetual_solve(graph);
        while (first < row)
            visit_row(job->search, worker, graph, first++, true);
    }
    perpetual_free(graph);
}

void confirm_chases(SetSearch *search, size_t words) {
    Team *team = search->analysis->team;
    if (words == 0)
        return;
    size_t bands = words / WORDS_PER_BAND / (size_t)team->size;
    bands = bands < LEAST_BANDS ? LEAST_BANDS : bands < MOST_BANDS ? bands : MOST_BANDS;
    Confirmation job = {search, (uint32_t)team->size * (uint32_t)bands};
    team_sweep(team, confirm_band, &job, (Range){0, job.bands}, words);
}
