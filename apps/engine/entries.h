/* Outside the tables: the captures that lead into them. */
#ifndef APPS_ENGINE_ENTRIES_H
#define APPS_ENGINE_ENTRIES_H

#include "apps/engine/lookup.h"

/* Ranks those of the allowed moves that capture into a table, which may be none. A table that
 * cannot be read is left out, and the user is told. */
void entries_find(const Settings *settings, const Gui *gui, const Game *game,
                  const MoveList *allowed, AllowedRanking *entries);

/* The allowed moves that are not among them. */
MoveList entries_others(const AllowedRanking *entries, const MoveList *allowed);

#endif
