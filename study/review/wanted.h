/* The tables that a review lacked, ranked by what they would bring. */
#ifndef STUDY_REVIEW_WANTED_H
#define STUDY_REVIEW_WANTED_H

#include "gen/estimate.h"

typedef struct {
    Material material; /* as stored */
    int records;       /* those that it would cover, without the tables below it */
    bool has_estimate; /* false if it is beyond any machine */
    bool within_limit;
    BuildEstimate estimate;
} WantedTable;

/* It starts zeroed, but for the limit. */
typedef struct {
    uint64_t most_positions;
    WantedTable *tables;
    size_t count;
} WantedTables;

bool material_is_within(const Material *material, uint64_t most_positions);

/* Counts one more record for the material. Returns its entry, which lasts until the next call, or
 * NULL if memory is short. */
const WantedTable *wanted_add(WantedTables *wanted, const Material *material);

/* Puts those within the limit first, then those of most records, then the cheapest. None may be
 * added after that. */
void wanted_rank(WantedTables *wanted);

/* Lists the tables within the limit that are below no other such, and so bring all the rest.
 * Returns their number. `tops` has room for wanted->count. */
size_t wanted_tops(const WantedTables *wanted, Material *tops);

void wanted_free(WantedTables *wanted);

#endif
