/* The loser's other serious defences along a best line, each with its refutation. */
#ifndef STUDY_VARIATIONS_H
#define STUDY_VARIATIONS_H

#include "probe/policy/line.h"

enum { MAX_VARIATIONS = 24, MAIN_LINE = -1 };

/* Where a position stands among the lines. */
typedef struct {
    int line;      /* a place in Variations.list, or MAIN_LINE */
    size_t plies;  /* from the start of the main line */
    bool mirrored; /* it is the mirror image that stands there */
} Junction;

typedef struct {
    size_t ply; /* of the main line's move that it replaces */
    /* The defence and then best play, with the value of the position between them. If it ends in
     * LINE_CUT, play goes on as at `joins`. */
    Line line;
    Junction joins;
} Variation;

typedef struct {
    int count;
    Variation list[MAX_VARIATIONS]; /* by their plies */
} Variations;

/* `line` is what tables_line gave for `game`; a drawn one has no variations. variations_free is due
 * even after a failure. */
bool variations_find(Tables *tables, const Game *game, Rules rules, const Line *line,
                     Variations *variations, Fault *fault);
void variations_free(Variations *variations);

#endif
