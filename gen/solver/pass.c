#include "gen/solver/pass.h"

#include "platform/amounts.h"

#include <stdlib.h>

static Range tiers_by_rule(Phase metric) {
    return (Range){metric == PHASE_DTC ? TIER_SET : TIER_CAPTURE, TIERS};
}

/* Whether the stage's winner has results of this tier or a later one. */
static bool has_results_from(const Solution *solution, uint32_t tier) {
    Side winner = (Side)solution->stage.side;
    bool any = false;
    for (int by_rule = 0; by_rule <= 1; by_rule++)
        any |= solution->results[winner][WON + by_rule].end > result_label(tier, 0) ||
               solution->results[opponent(winner)][LOST + by_rule].end > result_label(tier, 0);
    return any;
}

uint32_t pass_count(const Solution *solution) {
    Phase phase = (Phase)solution->stage.phase;
    if (phase == PHASE_RESULTS)
        return material_armed_sides(&solution->grid.material) == SIDES ? TIERS : 1;
    if (has_results_from(solution, tiers_by_rule(phase).first))
        return DISTANCE_PASSES;
    return !solution->results_known || has_results_from(solution, TIER_PLAIN);
}

uint32_t pass_after(const Solution *solution) {
    const Stage *stage = &solution->stage;
    bool skips =
        stage->phase == PHASE_RESULTS && stage->pass == TIER_PLAIN && solution->tiers_are_merged;
    return stage->pass + 1 + skips;
}

/* The planes' reader. Distances have every row of the first two awake. */
static void read_row_at_rest(void *context, Worker *worker, PlaneKind kind, uint32_t row,
                             Bitboard *words) {
    const Pass *pass = context;
    Range block = pass->analysis->planes.block;
    if (kind == WON_PLANE && pass->hopeful && !range_has(block, row) &&
        range_has(pass->solution->stage.slice, row)) {
        memset(words, UINT8_MAX, pass->solution->grid.stride * sizeof *words);
        return;
    }
    if (range_has(block, row))
        solution_prefetch_after(pass->solution, kind, row);
    solution_read_plane(pass->solution, worker, kind, pass->tiers.first, row, words);
    if (kind == WON_PLANE && range_size(block) == 0)
        search_add_answers(&pass->search, row, words);
}

static bool begin_searches(Pass *pass, bool resumed, Fault *fault) {
    Analysis *analysis = pass->analysis;
    Range slice = pass->solution->stage.slice;
    if (!search_init(&pass->search, analysis, fault))
        return false;
    if (resumed)
        memset(pass->search.may_delay + slice.first, true, range_size(slice));
    bool spans = resumed || next_block(pass->solution, slice.first).end < slice.end;
    for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
        if (!touched_init(&pass->touched[offence], (Range){0, analysis->planes.capacity},
                          analysis->width, fault) ||
            (spans && !touched_init(&pass->unsettled[offence], slice, analysis->width, fault)))
            return false;
        if (resumed)
            touched_note_all(&pass->unsettled[offence]);
    }
    return true;
}

/* A checkpoint has only the ledgers. Where it says nothing, assume that there is work to do. */
static bool begin_results(Pass *pass, Fault *fault) {
    Stage *stage = &pass->solution->stage;
    pass->tiers = (Range){stage->pass, stage->pass + 1};
    pass->takes_captures = stage->pass != TIER_SET || pass->solution->tiers_are_merged;
    bool resumed = range_size(stage->block) > 0;
    stage->retry_end = (uint32_t)larger(stage->retry_end, stage->block.end);
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        if (!analysis_init_frontier(pass->analysis, &pass->gains[kind], fault))
            return false;
    return news_init(&pass->news, pass->solution, resumed, fault) &&
           (!pass_searches_when_still(pass) || begin_searches(pass, resumed, fault));
}

static bool begin_distances(Pass *pass, Fault *fault) {
    Range by_rule = tiers_by_rule(pass->phase);
    Range plain = {TIER_PLAIN, by_rule.first};
    pass->tiers = pass->by_rule ? by_rule : plain;
    pass->other_tiers = pass->by_rule ? plain : by_rule;
    Team *team = pass->analysis->team;
    if (!(pass->sums = calloc((size_t)team->size, sizeof *pass->sums)))
        return FAIL_MEMORY(fault);
    if (pass->by_rule)
        return search_init(&pass->search, pass->analysis, fault);
    const Grid *grid = pass->analysis->grid;
    size_t bytes = (size_t)grid->rows.size * grid->stride * sizeof(Bitboard);
    return !has_results_from(pass->solution, by_rule.first) ||
           (pass->lost_by_rule = workspace_take(team->workspace, bytes, fault));
}

bool pass_begin(Pass *pass, Solution *solution, Fault *fault) {
    *pass = (Pass){
        .solution = solution,
        .analysis = &solution->analysis,
        .winner = solution->analysis.winner,
        .loser = solution->analysis.loser,
        .phase = (Phase)solution->stage.phase,
        .by_rule = solution->stage.pass > 0,
    };
    pass->analysis->planes.read = read_row_at_rest;
    pass->analysis->planes.context = pass;
    return pass_counts_plies(pass) ? begin_distances(pass, fault) : begin_results(pass, fault);
}

void pass_end(Pass *pass) {
    search_free(&pass->search);
    news_free(&pass->news);
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        frontier_free(&pass->gains[kind]);
    for (int offence = 0; offence < OFFENCE_KINDS; offence++) {
        touched_free(&pass->touched[offence]);
        touched_free(&pass->unsettled[offence]);
    }
    workspace_give_back(pass->analysis->team->workspace, pass->lost_by_rule);
    free(pass->sums);
}

void pass_seek(Pass *pass, OffenceKind offence) {
    pass->search.seeks[offence] = true;
    pass->search.seeks[!offence] = false;
}

void pass_begin_visit(Pass *pass, Range block) {
    Stage *stage = &pass->solution->stage;
    Analysis *analysis = pass->analysis;
    bool is_retry = block.first < stage->retry_end;
    stage->block = block;
    stage->plies = 0;
    analysis_enter_block(analysis, block);
    pass->touched[BY_CHECK].rows = pass->touched[BY_CHASE].rows = block;
    pass->first_visit = stage->round == 0 || is_retry;
    /* A later pass goes on from where the last left off, and need try only what has changed. */
    analysis->thorough = is_retry || (stage->round == 0 && !pass->by_rule);
}

void pass_begin_iteration(Pass *pass) {
    pass->plies = pass->solution->stage.plies;
    pass->solution->stage.plies += 2;
}
