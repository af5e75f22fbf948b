#include "gen/solver/blocks.h"

#include "platform/amounts.h"

#include <stdlib.h>

static BlockRows block_rows(const Solution *solution) {
    uint32_t all = solution->grid.rows.size;
    return solution->stage.phase == PHASE_RESULTS ? solution->block_rows : (BlockRows){all, all};
}

/* Takes the ranges from `first` on, as long as they come to no more than `rows`, and one at least.
 */
static Range gather(const Cuts *cuts, uint32_t first, uint32_t limit, uint32_t rows) {
    uint32_t end = cut_after(cuts, first);
    while (end < limit && cut_after(cuts, end) - first <= rows)
        end = cut_after(cuts, end);
    return (Range){first, end};
}

Range next_slice(const Solution *solution, uint32_t first) {
    const Axis *rows = &solution->grid.rows;
    return gather(&rows->slices, first, rows->size, block_rows(solution).wanted);
}

/* A slice's last rows are not left over for a small block of their own, if they fit. */
static Range cut_block(const Solution *solution, Range left) {
    BlockRows rows = block_rows(solution);
    if (range_size(left) <= smaller(rows.most, rows.wanted + rows.wanted / 8ULL))
        return left;
    Range block = gather(&solution->grid.rows.formations, left.first, left.end, rows.wanted);
    uint32_t parts = (range_size(block) - 1) / rows.most + 1;
    return (Range){block.first, block.first + (range_size(block) - 1) / parts + 1};
}

Range next_block(const Solution *solution, uint32_t first) {
    uint32_t room = solution->analysis.planes.capacity;
    Range block = cut_block(solution, (Range){first, solution->stage.slice.end});
    /* Only a resumed build begins a block where largest_block did not expect one. */
    return (Range){first, first + (uint32_t)smaller(range_size(block), room)};
}

uint32_t largest_block(const Solution *solution) {
    uint64_t largest = 1;
    for (Range slice = {0, 0}; slice.end < solution->grid.rows.size;) {
        slice = next_slice(solution, slice.end);
        for (Range block = {0, slice.first}; block.end < slice.end;) {
            block = cut_block(solution, (Range){block.end, slice.end});
            largest = larger(largest, range_size(block));
        }
    }
    return (uint32_t)largest;
}

/* ---- News ---- */

static atomic_bool *flag_of(const News *news, uint32_t row) {
    return &news->waiting[row - news->solution->stage.slice.first];
}

bool news_init(News *news, const Solution *solution, bool resumed, Fault *fault) {
    uint32_t rows = range_size(solution->stage.slice);
    *news = (News){solution, malloc(rows * sizeof(atomic_bool)),
                   resumed ? solution->stage.round + 1 : 0};
    for (uint32_t i = 0; news->waiting && i < rows; i++)
        atomic_init(&news->waiting[i], resumed);
    return news->waiting || FAIL_MEMORY(fault);
}

void news_free(News *news) {
    free((void *)news->waiting);
}

static void tell(void *context, uint32_t row) {
    News *news = context;
    const Solution *solution = news->solution;
    if (range_has(solution->stage.slice, row) && !range_has(solution->analysis.planes.block, row))
        atomic_store_explicit(flag_of(news, row), true, memory_order_relaxed);
}

void news_announce(News *news, Side mover, uint32_t row) {
    tell(news, row);
    axis_visit_sources(&news->solution->grid.rows, mover, row, tell, news);
}

bool news_is_waiting(const News *news, Range rows) {
    return memchr((const void *)flag_of(news, rows.first), true, range_size(rows)) != NULL;
}

void news_deliver(const News *news, Range block, Agenda *agenda) {
    for (uint32_t row = block.first; row < block.end; row++)
        if (atomic_load_explicit(flag_of(news, row), memory_order_relaxed))
            agenda_add(agenda, row);
}

void news_forget(News *news, Range block) {
    memset((void *)flag_of(news, block.first), false, range_size(block));
}
