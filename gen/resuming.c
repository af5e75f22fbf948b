#include "gen/resuming.h"

#include "gen/estimate.h"

/* Rises from 0 towards 1, and is halfway at `half`. */
static double nearing_one(double count, double half) {
    return count / (count + half);
}

/* The first round does most of a pass. */
static double share_of_results(Stage stage, int passes) {
    static const double PASS_STARTS[] = {0, 0.6, 0.65, 1};
    static const double FIRST_ROUND = 0.7;
    double rows = stage.block.first - stage.slice.first +
                  range_size(stage.block) * nearing_one(stage.plies, 40);
    double share = stage.round == 0
                       ? FIRST_ROUND * rows / range_size(stage.slice)
                       : FIRST_ROUND + (1 - FIRST_ROUND) * nearing_one(stage.round - 1, 3);
    return passes == 1 ? share
                       : PASS_STARTS[stage.pass] +
                             share * (PASS_STARTS[stage.pass + 1] - PASS_STARTS[stage.pass]);
}

/* Red is the stronger side, and nobody knows in advance how many iterations a pass takes. */
double share_of_phase(const Solution *solution) {
    Stage stage = solution->stage;
    double rows = solution->grid.rows.size;
    if (stage.side == SIDES)
        return 1;
    if (stage.phase == PHASE_CAPTURES)
        return (stage.side + stage.row / rows) / SIDES;
    bool both_armed = material_armed_sides(&solution->grid.material) == SIDES;
    double share = stage.phase == PHASE_RESULTS
                       ? (stage.slice.first + range_size(stage.slice) *
                                                  share_of_results(stage, both_armed ? TIERS : 1)) /
                             rows
                       : (stage.pass + nearing_one(stage.plies, 20)) / (both_armed ? 2 : 1);
    double reds = both_armed ? 0.8 : 0.95;
    return stage.side == RED ? reds * share : reds + (1 - reds) * share;
}

TableKind kind_of_phase(Phase phase) {
    return phase == PHASE_DTM ? TABLE_DTM : phase == PHASE_DTC ? TABLE_DTC : TABLE_WDL;
}

double share_at_milestone(const Grid *planned, unsigned kinds, unsigned written,
                          const Milestone *milestone) {
    BuildShares shares = estimate_shares(planned, kinds);
    Phase phase = (Phase)milestone->phase;
    double done = 0;
    if (milestone->has_costs || !(kinds & ~written & 1U << TABLE_DTM))
        done += shares.captures * (phase == PHASE_CAPTURES ? milestone->share_of_phase : 1);
    bool results_serve = !milestone->tiers_are_merged || !(kinds & ~written & 1U << TABLE_DTC);
    for (TableKind kind = TABLE_WDL; kind <= TABLE_DTC; kind++)
        if (written & 1U << kind)
            done += shares.solving[kind] + shares.writing[kind];
        else if (results_serve && kind == TABLE_WDL && milestone->results_known)
            done += shares.solving[kind];
        else if (results_serve && phase != PHASE_CAPTURES &&
                 (kind == TABLE_WDL || kind == kind_of_phase(phase)))
            done += shares.solving[kind] * milestone->share_of_phase;
    return SHARE_BEFORE_SYNC * done;
}
