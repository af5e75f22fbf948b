/* What review prints of each record, for people. */
#ifndef APPS_CLI_PRESENT_REVIEW_H
#define APPS_CLI_PRESENT_REVIEW_H

#include "apps/common/json.h"
#include "study/review/review.h"
#include "study/review/wanted.h"

typedef struct {
    const char *file; /* safe to show */
    const Record *record;
    const Review *review;
    const WantedTable *wanted; /* if it is not covered */
} Finding;

void finding_print(const Invocation *call, Tables *tables, const Finding *finding);

/* The sentences of finding_print, for a page to set beside its diagrams. `index` is a place among
 * the review's mistakes or line ends. */
typedef enum { PART_STATUS, PART_START, PART_MISTAKE, PART_LINE_END, PART_REMARKS } FindingPart;
void finding_print_part(FILE *out, const Invocation *call, Tables *tables, const Finding *finding,
                        FindingPart part, int index);

/* Starts a message on standard error. `line` is 0 for the whole file. */
void print_place(const char *file, int line);

#endif
