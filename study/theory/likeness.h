/* Whether two studies would teach the same thing. Mirror images count as the same. */
#ifndef STUDY_THEORY_LIKENESS_H
#define STUDY_THEORY_LIKENESS_H

#include "probe/policy/line.h"

/* Alike unless at least half the pieces stand elsewhere. */
bool boards_are_alike(const Board *a, const Board *b);

/* Whether two solutions meet in one position, or have two moves running in common, the king's
 * aside. Each is taken as far as the winner's first capture or its last quiet only-move, whichever
 * is later, since the mopping up is much the same in all. If `strict`, positions that differ only
 * in the winner's king are one. */
bool solutions_are_alike(const Board *a, const Line *a_line, const Board *b, const Line *b_line,
                         bool strict);

#endif
