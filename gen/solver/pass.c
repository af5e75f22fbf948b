#include "gen/solver/pass.h"

#include <stdlib.h>

static Range tiers_by_rule(Phase metric) {
    return (Range){metric == PHASE_DTC ? TIER_SET : TIER_CAPTURE, TIERS};
}

/* Whether the stage's winner has results of this tier or a later one. Their labels are tiers. */
static bool has_results_from(const Solution *solution, uint32_t tier) {
    Side winner = (Side)solution->stage.side;
    bool any = false;
    for (int by_rule = 0; by_rule <= 1; by_rule++)
        any |= solution->results[winner][WON + by_rule].end > tier ||
               solution->results[opponent(winner)][LOST + by_rule].end > tier;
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

static bool begin_results(Pass *pass, Fault *fault) {
    const Stage *stage = &pass->solution->stage;
    uint32_t rows = range_size(pass->analysis->rows);
    pass->tiers = (Range){stage->pass, stage->pass + 1};
    if (!(pass->gains = malloc(rows * sizeof *pass->gains)))
        return FAIL_MEMORY(fault);
    bool resumed = stage->plies > 0; /* a checkpoint does not say which rows have gained */
    for (uint32_t i = 0; i < rows; i++)
        pass->gains[i] = (RowGains){resumed, resumed};
    return turns_init(&pass->turns, pass->analysis, fault);
}

static bool begin_distances(Pass *pass, Fault *fault) {
    Range by_rule = tiers_by_rule(pass->phase);
    Range plain = {TIER_PLAIN, by_rule.first};
    pass->tiers = pass->by_rule ? by_rule : plain;
    pass->other_tiers = pass->by_rule ? plain : by_rule;
    if (!(pass->sums = calloc((size_t)pass->analysis->team->size, sizeof *pass->sums)))
        return FAIL_MEMORY(fault);
    if (pass->by_rule)
        return search_init(&pass->search, pass->analysis, fault);
    return !has_results_from(pass->solution, by_rule.first) ||
           analysis_take_plane(pass->analysis, &pass->lost_by_rule, fault);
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
    return pass_counts_plies(pass) ? begin_distances(pass, fault) : begin_results(pass, fault);
}

void pass_end(Pass *pass) {
    search_free(&pass->search);
    turns_free(&pass->turns);
    touched_free(&pass->touched);
    free(pass->gains);
    analysis_drop_plane(pass->analysis, &pass->lost_by_rule);
    free(pass->sums);
    analysis_clear_frontiers(pass->analysis);
}

void pass_begin_iteration(Pass *pass) {
    pass->plies = pass->solution->stage.plies;
    pass->solution->stage.plies += 2;
    turns_begin_iteration(&pass->turns);
}

bool pass_begin_searches(Pass *pass, Fault *fault) {
    analysis_clear_frontiers(pass->analysis);
    pass->analysis->thorough = true;
    return touched_init(&pass->touched, pass->analysis, fault) &&
           search_init(&pass->search, pass->analysis, fault);
}
