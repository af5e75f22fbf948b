#include "gen/resuming.h"

#include "gen/estimate.h"

/* Red is the stronger side, and nobody knows in advance how many iterations a pass takes. */
double share_of_phase(const Solution *solution) {
    Stage stage = solution->stage;
    const Axis *rows = &solution->grid.rows;
    if (stage.side == SIDES)
        return 1;
    if (stage.phase == PHASE_CAPTURES)
        return (stage.side + (double)stage.row / rows->size) / SIDES;
    bool both_armed = material_armed_sides(&solution->grid.material) == SIDES;
    int passes = !both_armed ? 1 : stage.phase == PHASE_RESULTS ? TIERS : 2;
    double share =
        (stage.pass + stage.plies / (stage.plies + (stage.phase == PHASE_RESULTS ? 40.0 : 20.0))) /
        passes;
    if (stage.phase == PHASE_RESULTS) {
        Range slice = rows->slices[stage.slice];
        share = (slice.first + share * (slice.end - slice.first)) / rows->size;
    }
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
    for (TableKind kind = TABLE_WDL; kind <= TABLE_DTC; kind++)
        if (written & 1U << kind)
            done += shares.solving[kind] + shares.writing[kind];
        else if (kind == TABLE_WDL && milestone->results_known)
            done += shares.solving[kind];
        else if (phase != PHASE_CAPTURES && (kind == TABLE_WDL || kind == kind_of_phase(phase)))
            done += shares.solving[kind] * milestone->share_of_phase;
    return SHARE_BEFORE_SYNC * done;
}
