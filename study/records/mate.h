/* Claims of a mate in so many moves: 三步杀, 黑先2步胜, "mate in 3". */
#ifndef STUDY_RECORDS_MATE_H
#define STUDY_RECORDS_MATE_H

#include "study/records/verdict.h"

/* The text is in lower case and simplified. The winner is the side that it names, or else the side
 * to move. Where there is no claim the verdict is VERDICT_NONE. */

/* Text that is such a claim and nothing else. */
BookClaim mate_read(const char *text, Side to_move);

/* Text that has one among other words. */
BookClaim mate_find(const char *text, Side to_move);

#endif
