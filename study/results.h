/* Counts by result, and the values that a file lists. */
#ifndef STUDY_RESULTS_H
#define STUDY_RESULTS_H

#include "probe/policy/ranking.h"
#include "probe/section.h"

/* The places in a list of counts. Reading it backwards gives the other side's. */
enum { WON, WON_BY_RULE, DRAWN, LOST_BY_RULE, LOST, RESULT_PLACES };

static inline int result_place(Result result) {
    if (result > DRAW)
        return result == WIN ? WON : WON_BY_RULE;
    return result == DRAW ? DRAWN : result == LOSS ? LOST : LOST_BY_RULE;
}

static inline int greatest_distance(const Section *section) {
    int greatest = 0;
    for (uint32_t code = 0; code < section->symbol_count; code++)
        if (section->symbols[code].distance > greatest)
            greatest = section->symbols[code].distance;
    return greatest;
}

static inline Result result_under(Rules rules, Result result) {
    return rules == RULES_SIMPLE && is_by_rule(result) ? DRAW : result;
}

/* The section that holds a material's positions with this side to move. */
static inline bool section_find(Tables *tables, const Material *material, TableKind kind,
                                Side to_move, SectionView *view, Fault *fault) {
    const TableFile *file = tables_file(tables, material, kind, fault);
    if (file)
        *view = section_view(file, material_is_stored(material), to_move);
    return file != NULL;
}

#endif
