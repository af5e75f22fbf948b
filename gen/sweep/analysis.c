#include "gen/sweep/analysis.h"

#include "gen/sweep/moves.h"
#include "gen/sweep/unmoves.h"

bool analysis_init_frontier(const Analysis *analysis, Frontier *frontier, Fault *fault) {
    return frontier_init(frontier, analysis->grid->rows.size, &analysis->rows, &analysis->lists,
                         fault);
}

bool analysis_begin(Analysis *analysis, const Grid *grid, Team *team, Side winner,
                    uint32_t block_rows, Fault *fault) {
    *analysis = (Analysis){
        .grid = grid,
        .team = team,
        .winner = winner,
        .loser = opponent(winner),
        .width = grid->columns.size,
    };
    return agenda_init(&analysis->agenda, grid, team, &analysis->rows, fault) &&
           team_arenas_init(&analysis->lists, team, fault) &&
           analysis_init_frontier(analysis, &analysis->losses, fault) &&
           analysis_init_frontier(analysis, &analysis->wins, fault) &&
           analysis_init_frontier(analysis, &analysis->next_losses, fault) &&
           planes_init(&analysis->planes, grid, team, analysis->loser, block_rows, fault) &&
           planes_take(&analysis->planes, WON_PLANE, fault) &&
           planes_take(&analysis->planes, PENDING_PLANE, fault);
}

void analysis_end(Analysis *analysis) {
    frontier_free(&analysis->losses);
    frontier_free(&analysis->wins);
    frontier_free(&analysis->next_losses);
    team_arenas_free(&analysis->lists);
    agenda_free(&analysis->agenda);
    planes_free(&analysis->planes);
    *analysis = (Analysis){0};
}

static void turn_to(Analysis *analysis, Range rows, Range block) {
    frontier_clear(&analysis->losses);
    frontier_clear(&analysis->wins);
    frontier_clear(&analysis->next_losses);
    analysis->rows = rows;
    planes_move_to(&analysis->planes, block);
}

void analysis_enter_block(Analysis *analysis, Range block) {
    turn_to(analysis, block, block);
}

void analysis_span(Analysis *analysis, Range rows) {
    turn_to(analysis, rows, (Range){0, 0});
}

WordList analysis_take_wins(const Analysis *analysis, Worker *worker, uint32_t row,
                            const Frontier *losses) {
    mark_unmoves(analysis->grid, worker, analysis->winner, row, losses);
    if (!worker->marks->any)
        return (WordList){0};
    Bitboard *won = planes_own(&analysis->planes, worker, WON_PLANE, row);
    WordList wins = worker_sift_marks(worker, analysis->width, won, ALL_POINTS);
    words_set(wins, won);
    return wins;
}

void analysis_draft(const Analysis *analysis, Worker *worker, PlaneKind kind, uint32_t row,
                    bool whole) {
    if (!whole && !worker->marks->any)
        return;
    const Bitboard *words = planes_own(&analysis->planes, worker, kind, row);
    WordList marked = worker_sift_marks(worker, analysis->width, words, NO_POINTS);
    worker->draft_count = (whole ? worker_draft_row(worker, words, analysis->width) : marked).count;
}

WordList analysis_take_losses(const Analysis *analysis, Worker *worker, uint32_t row) {
    if (worker->draft_count == 0)
        return (WordList){0};
    Lookahead ahead = look_ahead(&analysis->planes, worker, analysis->loser, row);
    keep_with_all_moves_won(&ahead);
    WordList losses = worker_finish_draft(worker);
    analysis_lose(analysis, worker, row, losses);
    return losses;
}

WordList analysis_take_all_losses(const Analysis *analysis, Worker *worker, uint32_t row) {
    const Bitboard *pending = planes_own(&analysis->planes, worker, PENDING_PLANE, row);
    if (!row_is_dense(pending, analysis->width)) {
        analysis_draft(analysis, worker, PENDING_PLANE, row, true);
        return analysis_take_losses(analysis, worker, row);
    }
    worker_draft_marks(worker, analysis->width); /* only to clear them */
    Lookahead ahead = look_ahead(&analysis->planes, worker, analysis->loser, row);
    draft_with_all_moves_won(&ahead, pending);
    WordList losses = worker_finish_draft(worker);
    analysis_lose(analysis, worker, row, losses);
    return losses;
}

void analysis_lose(const Analysis *analysis, Worker *worker, uint32_t row, WordList losses) {
    const Planes *planes = &analysis->planes;
    if (losses.count == 0)
        return;
    words_clear(losses, planes_own(planes, worker, PENDING_PLANE, row));
    if (planes->words[DELAYING_PLANE])
        words_clear(losses, planes_own(planes, worker, DELAYING_PLANE, row));
}
