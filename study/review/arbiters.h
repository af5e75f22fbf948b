/* How other arbiters rule on a repetition. docs/rules.md lists the known differences. */
#ifndef STUDY_REVIEW_ARBITERS_H
#define STUDY_REVIEW_ARBITERS_H

#include "board/offence.h"

/* As judge_cycle, but by the definitions of Pikafish's source. It also draws the cycles that
 * chessdb.cn is known to draw and judge_cycle does not, since each of those has a check. */
Ruling judge_cycle_otherwise(const Board *start, const Move *moves, size_t count);

#endif
