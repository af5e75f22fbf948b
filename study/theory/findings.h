/* The whole answer to an inquiry, ready to be printed. */
#ifndef STUDY_THEORY_FINDINGS_H
#define STUDY_THEORY_FINDINGS_H

#include "study/theory/fortresses.h"
#include "study/theory/key_line.h"
#include "study/theory/longest.h"
#include "study/theory/split.h"
#include "study/theory/studies.h"
#include "study/theory/verdict.h"

enum { MAX_EXCEPTIONS = 100 };

/* For Red, in the order of EXPECTATION_NAMES. */
typedef enum { EXPECT_WIN, EXPECT_DRAW, EXPECT_LOSS, EXPECT_NOTHING } Expectation;
#define EXPECTATION_NAMES "win|draw|loss"

typedef struct {
    int exceptions; /* at most MAX_EXCEPTIONS */
    bool fortresses, zugzwangs;
    size_t limit;   /* on each of those two lists */
    size_t studies; /* at most MAX_STUDIES */
    Expectation expected;
    bool strict; /* every position must be as expected, and not just the verdict */
} TheoryRequest;

typedef struct {
    FormationSurvey survey;
    Reason reason;
    Split split;      /* of the best formation, if the verdict is that it depends */
    KeyLine key_line; /* unless the verdict is a general win */
    Specimen longest;
    LateWins late;
    /* The defender's holds, or after a verdict of draw or special, the attacker's wins. They come
     * from the firmest formations that have any, one from each. */
    int exception_count;
    Specimen exceptions[MAX_EXCEPTIONS];
    Fortresses fortresses;
    Zugzwangs zugzwangs;
    Studies studies;
    bool as_expected;
    Specimen counterexample;
} Findings;

/* The side that wins more of the table's positions when it has the move; Red if they are level. */
bool stronger_side(Tables *tables, const Material *material, Side *side, Fault *fault);

/* A filter that lets nothing through is a FAULT_INPUT. findings_free is due after success only. */
bool findings_make(const Inquiry *inquiry, const TheoryRequest *request, Findings *findings,
                   Fault *fault);
void findings_free(Findings *findings);

const char *expectation_name(Expectation expected);

#endif
