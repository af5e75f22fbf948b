/* What the moves so far make of the tables' verdict at each node of a record. The move limit has no
 * say, since a book's lines know none. */
#ifndef STUDY_REVIEW_OUTCOMES_H
#define STUDY_REVIEW_OUTCOMES_H

#include "probe/policy/policy.h"
#include "study/records/record.h"

/* The game up to a node. game_free is due either way. */
bool game_at_node(const Record *record, int node, Game *game, Fault *fault);

/* Turns the tables' `verdicts` into outcomes, and notes in `upsets` where they differ. `exempt` has
 * the nodes whose repetition the caller judges. It gains those that stand for the third time, and
 * the quiet play that leads to either, which all keep the tables' verdict. */
bool heed_repetitions_in(Tables *tables, Rules rules, const Record *record, bool *exempt,
                         Verdict *verdicts, Upset *upsets, Fault *fault);

#endif
