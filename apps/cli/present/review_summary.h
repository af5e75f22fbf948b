/* What review says of a whole run: its counts, what it did not use, and the tables that it lacked.
 */
#ifndef APPS_CLI_PRESENT_REVIEW_SUMMARY_H
#define APPS_CLI_PRESENT_REVIEW_SUMMARY_H

#include "apps/common/review_json.h"
#include "study/review/wanted.h"

typedef struct {
    int diagrams, games, errors;
    int statuses[STATUSES];
    int end_only;    /* those of the confirmed whose first position has no table */
    int passed_over; /* files of other kinds, in folders */
    WantedTables wanted;
    json_t *unused;        /* an array of unused_json */
    json_t *unused_fields; /* an object, for its keys: these recur in every record */
} ReviewTally;

/* Those that could be read. */
static inline int tally_records(const ReviewTally *tally) {
    return tally->diagrams + tally->games + tally->statuses[STATUS_PREFACE];
}

/* Names each part in an array of unused_json, on standard error. */
void unused_print(const json_t *parts);

/* The wanted tables must be ranked. */
void summary_print(const Invocation *call, const ReviewTally *tally);

#endif
