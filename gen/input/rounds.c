#include "gen/input/rounds.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 64, LEAST_ROUND_ROWS = 32 /* for each thread */, LEAST_ROUND_WORDS = 1 << 15 };

/* Each round ends in a wait for its last row, so while their blocks fit they grow, to so many times
 * the least. */
enum { MOST_GROWTH = 16 };

static uint32_t rows_per_round(const Solution *solution, uint32_t growth) {
    uint32_t least = LEAST_ROUND_WORDS / solution->grid.columns.size;
    least = least > LEAST_ROUND_ROWS ? least : LEAST_ROUND_ROWS;
    least *= growth * (uint32_t)solution->team->size;
    uint32_t share = solution->grid.rows.size / MOST_ROUNDS;
    return share > least ? share : least;
}

static void forget_blocks(Rounds *rounds) {
    for (Subtable *table = rounds->tables; table < rounds->tables + rounds->table_count; table++) {
        decoded_forget(&table->wdl);
        decoded_forget(&table->distances);
        decoded_forget(&table->wins);
    }
}

typedef struct {
    const uint32_t *rows;
    SweepTask *task;
    void *context;
} FileOrder;

static void run_in_file_order(void *context, Worker *worker, uint32_t index) {
    const FileOrder *order = context;
    order->task(order->context, worker, order->rows[index]);
}

static bool take_rounds(Rounds *rounds, SweepTask *task, void *context, uint32_t *next,
                        Fault *fault) {
    Solution *solution = rounds->solution;
    uint64_t allowance = workspace_allowance(solution->team->workspace) / 4 * 3;
    uint32_t rows = solution->grid.rows.size;
    size_t for_one_round = 0;
    for (uint32_t growth = 1; *next < rows;) {
        uint32_t size = rows_per_round(solution, growth);
        Range round = {*next, size < rows - *next ? *next + size : rows};
        solution_sweep(solution, run_in_file_order,
                       &(FileOrder){solution->grid.rows.by_number, task, context}, round);
        *next = round.end;
        if (!solution_end_iteration(solution, fault))
            return false;
        size_t decoded = team_arenas_used(&rounds->blocks);
        for_one_round = for_one_round ? for_one_round : decoded;
        if (decoded < allowance / 4 && growth < MOST_GROWTH)
            growth *= 2;
        /* Dropping the blocks is no use if the next round would need most of them again. */
        if (decoded + for_one_round < allowance || decoded < for_one_round + for_one_round / 4)
            continue;
        forget_blocks(rounds);
        team_arenas_rewind(&rounds->blocks);
        for_one_round = 0;
        growth = 1;
    }
    return true;
}

bool rounds_sweep(Rounds *rounds, SweepTask *task, void *context, uint32_t *next, Fault *fault) {
    const Team *team = rounds->solution->team;
    rounds->tools = calloc((size_t)team->size, sizeof(BlockDecoder *));
    bool ok = (rounds->tools || FAIL_MEMORY(fault)) &&
              team_arenas_init(&rounds->blocks, team, fault) &&
              take_rounds(rounds, task, context, next, fault);
    forget_blocks(rounds);
    team_arenas_free(&rounds->blocks);
    for (int w = 0; rounds->tools && w < team->size; w++)
        block_decoder_free(rounds->tools[w]);
    free((void *)rounds->tools);
    return ok;
}
