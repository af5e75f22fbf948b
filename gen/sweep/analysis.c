#include "gen/sweep/analysis.h"

#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

bool analysis_begin(Analysis *analysis, const Grid *grid, Team *team, Side winner, Range rows,
                    Fault *fault) {
    *analysis = (Analysis){
        .grid = grid,
        .team = team,
        .winner = winner,
        .loser = opponent(winner),
        .rows = rows,
        .width = grid->columns.size,
        .thorough = true,
    };
    return frontier_init(&analysis->losses, team, grid->rows.size, fault) &&
           frontier_init(&analysis->wins, team, grid->rows.size, fault) &&
           frontier_init(&analysis->next_losses, team, grid->rows.size, fault) &&
           analysis_take_plane(analysis, &analysis->won, fault) &&
           analysis_take_plane(analysis, &analysis->pending, fault);
}

void analysis_end(Analysis *analysis) {
    frontier_free(&analysis->losses);
    frontier_free(&analysis->wins);
    frontier_free(&analysis->next_losses);
    analysis_drop_plane(analysis, &analysis->won);
    analysis_drop_plane(analysis, &analysis->pending);
    *analysis = (Analysis){0};
}

bool analysis_take_plane(const Analysis *analysis, Plane *plane, Fault *fault) {
    size_t bytes = (size_t)range_size(analysis->rows) * analysis->width * sizeof(Bitboard);
    *plane = (Plane){workspace_take(analysis->team->workspace, bytes, fault), analysis->rows,
                     analysis->width};
    return plane->words != NULL;
}

void analysis_drop_plane(const Analysis *analysis, Plane *plane) {
    if (plane->words)
        workspace_give_back(analysis->team->workspace, plane->words);
    *plane = (Plane){0};
}

void analysis_clear_frontiers(Analysis *analysis) {
    frontier_clear(&analysis->losses, analysis->rows);
    frontier_clear(&analysis->wins, analysis->rows);
    frontier_clear(&analysis->next_losses, analysis->rows);
}

size_t analysis_sweep_all(const Analysis *analysis, SweepTask *task, void *context) {
    return team_sweep(analysis->team, task, context, analysis->rows,
                      (size_t)range_size(analysis->rows) * analysis->width);
}

/* A row with nothing to follow up still costs about a quarter of a word. */
size_t analysis_sweep(const Analysis *analysis, SweepTask *task, void *context, size_t words) {
    return analysis->thorough ? analysis_sweep_all(analysis, task, context)
                              : team_sweep(analysis->team, task, context, analysis->rows,
                                           words + range_size(analysis->rows) / 4);
}

WordList analysis_take_wins(const Analysis *analysis, Worker *worker, uint32_t row,
                            const Frontier *losses) {
    mark_unmoves(analysis->grid, worker, analysis->winner, row, losses);
    Bitboard *won = plane_row(&analysis->won, row);
    uint32_t width = analysis->width;
    uint32_t found = 0;
    for (uint32_t i = 0, count = worker_list_marks(worker, width); i < count; i++) {
        uint32_t column = worker->columns[i];
        Bitboard lanes = worker_take_marks(worker, column) & ~won[column];
        won[column] |= lanes;
        worker->draft[found] = listed_word(column, lanes);
        found += bitboard_any(lanes);
        /* The next row is likely to need the same columns. */
        __builtin_prefetch(won + width + column);
    }
    return (WordList){worker->draft, found};
}

void analysis_add_pending(const Analysis *analysis, Worker *worker, uint32_t row, WordList list,
                          bool whole) {
    words_set(list, plane_row(&analysis->pending, row));
    if (!whole)
        worker_mark_list(worker, list);
}

void analysis_draft_endangered(const Analysis *analysis, Worker *worker, uint32_t row, bool whole) {
    const Bitboard *pending = plane_row(&analysis->pending, row);
    WordList list = whole ? worker_draft_row(worker, pending, analysis->width)
                          : worker_sift_marks(worker, analysis->width, pending, NO_POINTS);
    worker->draft_count = list.count;
}

WordList analysis_take_losses(const Analysis *analysis, Worker *worker, uint32_t row) {
    if (worker->draft_count > 0) {
        Lookahead to_wins = look_ahead(analysis->grid, analysis->loser, row, &analysis->won);
        keep_with_all_moves_into(&to_wins, worker);
    }
    WordList losses = worker_finish_draft(worker);
    words_clear(losses, plane_row(&analysis->pending, row));
    return losses;
}
