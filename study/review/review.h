/* Holds a record against the tables. docs/review.md says what counts as a contradiction. */
#ifndef STUDY_REVIEW_REVIEW_H
#define STUDY_REVIEW_REVIEW_H

#include "probe/policy/ranking.h"
#include "study/records/record.h"

typedef enum {
    STATUS_CONFIRMED,
    STATUS_CONTRADICTED,
    STATUS_NO_VERDICT, /* a diagram that claims nothing */
    STATUS_NOT_COVERED,
    STATUS_PREFACE, /* it has no position, and nothing else in its review holds */
} Status;
enum { STATUSES = STATUS_PREFACE + 1 };

/* "confirmed", "contradicted", "no_verdict", "not_covered" or "preface". */
const char *status_name(Status status);

/* A move that changes the result. */
typedef struct {
    int node; /* the one that it reaches */
    Verdict before, after;
    bool contradicts; /* false in a side line, and where the book marks it as a mistake */
    bool disputed;    /* it changes only a result by rule, on the way to a disputed repetition */
    int right_count;
    Move right[MAX_MOVES]; /* the moves that keep the result, best first */
} Mistake;

/* A line that does not earn the result that it claims, or whose repetition changes the result or is
 * disputed. */
typedef struct {
    int node;        /* its last */
    Verdict claimed; /* or VERDICT_NONE */
    Verdict reached;
    bool repeats; /* `reached` is the ruling on a repetition, and not the tables' result */
    bool contradicts;
    int gift; /* the move that hands the claimed result back after the line lost it, or NO_NODE */
    Verdict other_ruling; /* on the repetition, where arbiters differ; or VERDICT_NONE */
} LineFlaw;

typedef struct {
    Status status;
    Verdict *verdicts;   /* the outcome at each node, or VERDICT_NONE where the tables lack it */
    Upset *upsets;       /* by node: why that is not the tables' result */
    bool wrong_verdict;  /* the record's verdict is not that of its first position */
    bool wrong_mate;     /* it is, but the mate takes longer than the record says */
    bool rulings_differ; /* on the repetition that ends the main line */
    Mistake *mistakes;   /* these two are in the order of their nodes */
    LineFlaw *line_ends;
    int mistake_count, line_end_count;
    int unlisted;        /* the side lines' findings for which those lists had no room */
    int unchecked_lines; /* side lines that end outside the tables */

    /* The node whose table is most wanted, and that table as stored; or NO_NODE. */
    int missing_at;
    Material missing;

    /* Of the main line: */
    int entry;                     /* its first node in the tables, or NO_NODE */
    Value first_value, last_value; /* where `verdicts` has a result for the node */
    Verdict outcome; /* the ruling if it ends in a repetition, or else its last result */
} Review;

/* Whether the main line starts outside the tables, and enters them. */
static inline bool review_is_of_end_only(const Review *review) {
    return review->entry > ROOT;
}

/* Whether the record's result is not that of its last position, and nothing else says so. */
static inline bool review_result_differs(const Record *record, const Review *review) {
    Verdict last = review->verdicts[record->last];
    return record->count > 0 && record->verdict != VERDICT_NONE && last != VERDICT_NONE &&
           record->verdict != last && review->outcome == last && !review->wrong_verdict;
}

/* A missing table is no fault here. review_free is due even after a failure. */
bool review_record(Tables *tables, Rules rules, const Record *record, Review *review, Fault *fault);
void review_free(Review *review);

#endif
