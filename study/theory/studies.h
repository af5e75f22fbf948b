/* Positions worth setting as exercises: calm wins that hang on only-moves. */
#ifndef STUDY_THEORY_STUDIES_H
#define STUDY_THEORY_STUDIES_H

#include "probe/policy/line.h"
#include "study/theory/examples.h"

enum { MAX_STUDIES = 200 };

/* The attacker is to move, and wins with one move alone, which is no capture. More only-moves
 * follow: a quiet one within its next three moves, unless such positions are too few. */
typedef struct {
    Specimen start;
    /* Best play to the end. Without DTM files it is cut short: just the only-moves, with the
     * replies that call for the most of them. */
    Line solution;
} Study;

typedef struct {
    size_t count; /* fewer than were wanted, if the search met no more */
    Study *list;  /* from easy to hard */
} Studies;

/* Finds up to MAX_STUDIES unlike studies in a sample of the table, which `seed` chooses, so the
 * time does not grow with the table. It heeds the filter's conditions and no more of it: a zeroed
 * one will do. It needs the tables below, too. Thread-safe; studies_free is due after success only.
 */
bool find_studies(const Inquiry *inquiry, size_t wanted, uint64_t seed, Studies *studies,
                  Fault *fault);
void studies_free(Studies *studies);

#endif
