/* The order in which scan_words goes through a section: by the file's own digits, of which the
 * lane's counts runs. A run is the placements that differ only in the lane, the lowest of its
 * twins, and they have consecutive numbers. */
#ifndef STUDY_THEORY_WALK_H
#define STUDY_THEORY_WALK_H

#include "board/scene/scene.h"
#include "study/theory/inquiry.h"

/* A set of the positions that an entry can stand for. */
enum { AS_STORED = 1, MIRRORED = 2 };

typedef struct {
    Group group; /* in the question's colours */
    int first_slot;
    uint32_t values; /* without padding */
    uint64_t stride;
    const uint16_t *kept;      /* the placement of each value, if the group is the halved one */
    uint8_t *images;           /* by placement: those that the filter and the halving allow */
    bool filtered;             /* some condition is about its pieces */
    uint64_t formation_stride; /* 0 for the attacker's groups */
} Digit;

typedef struct {
    Cast cast;
    int digit_count;
    Digit digits[MAX_GROUPS];  /* the fastest first */
    int lane_digit, lane_slot; /* NO_LANE if neither side has an attacker */
    Point lane_point[POINTS];  /* by a placement's place in its run */
    uint8_t lane_bit[POINTS];
    uint32_t *run_starts; /* a placement for each value of the lane's digit, and the end */
    uint64_t words;
} Walk;

/* walk_free is due even after a failure. */
bool walk_plan(Walk *walk, const Inquiry *inquiry, SectionView view, Fault *fault);
void walk_free(Walk *walk);

/* The digits alone, with no lane, which is what walk_skip needs. */
bool walk_plan_digits(Walk *walk, const Inquiry *inquiry, SectionView view, Fault *fault);

/* `number` if the filter may want that entry; else a later one, with none wanted in between. */
uint64_t walk_skip(const Walk *walk, uint64_t number);

#endif
