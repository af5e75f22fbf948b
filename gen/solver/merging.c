#include "gen/solver/merging.h"

/* Spare rows. */
enum { MERGED_ROW };

/* They are merged once a row's later records come to one part in so many of its first. */
enum { LATER_SHARE = 2 };

/* The blocks before this one have followed up its last round's records in this round, and the
 * others did in the last. */
static Range old_labels(const Pass *pass) {
    uint32_t tier = pass->tiers.first;
    return (Range){result_label(tier, 0), result_label(tier, pass->solution->stage.round)};
}

static Ledger *ledger_of(const Pass *pass, PlaneKind kind) {
    return kind == DELAYING_PLANE ? &pass->solution->delaying
                                  : pass_results(pass, kind == WON_PLANE ? WON : LOST);
}

/* A sample of the rows is enough to tell. */
static bool merging_pays(const Pass *pass) {
    enum { SAMPLES = 64 };
    Range rows = pass->analysis->rows;
    Range labels = old_labels(pass);
    uint64_t bytes[2] = {0, 0};
    for (uint32_t row = rows.first; row < rows.end; row += range_size(rows) / SAMPLES | 1)
        for (PlaneKind kind = WON_PLANE; kind <= DELAYING_PLANE; kind++)
            FOR_RECORDS (record, ledger_of(pass, kind), row)
                if (range_has(labels, record->label))
                    bytes[record->label > labels.first] += record->size;
    return bytes[1] * LATER_SHARE > bytes[0];
}

/* A lone record is written again too, so that the chunks that it shared can go. */
static void merge_task(void *context, Worker *worker, uint32_t row) {
    const Pass *pass = context;
    Range labels = old_labels(pass);
    Bitboard *merged = worker->spare_rows[MERGED_ROW];
    for (PlaneKind kind = WON_PLANE; kind <= DELAYING_PLANE; kind++) {
        Ledger *ledger = ledger_of(pass, kind);
        if (ledger_count(ledger, row) == 0)
            continue;
        if (kind == DELAYING_PLANE) /* that leaves out those that are lost by now */
            solution_read_plane(pass->solution, worker, kind, TIER_SET, row, merged);
        else
            ledgers_apply(&(Selection){ledger, labels}, 1, worker, row, COPY_BITS, merged);
        ledger_discard(ledger, row, kind == DELAYING_PLANE ? ALL_LABELS : labels);
        ledger_add_row(ledger, worker, row, merged, labels.first);
    }
}

void merge_old_records(Pass *pass) {
    if (pass->solution->stage.round <= pass->news.unfollowed_end || !merging_pays(pass))
        return;
    analysis_sweep_all(pass->analysis, merge_task, pass);
    archive_reclaim(&pass->solution->archive);
}
