/* Options of the wrapped engine, named as in Pikafish, that say by which rules the game is played.
 * The tables follow its move limit, and the user is told if they cannot follow its repetitions. */
#ifndef APPS_ENGINE_FOLLOWED_H
#define APPS_ENGINE_FOLLOWED_H

#include "apps/engine/settings.h"
#include "apps/engine/wrapped.h"

/* Call it before wrapped_set keeps the setting. It passes over any other option. */
void follow_move_limit(Settings *settings, const Wrapped *wrapped, const Gui *gui,
                       const EngineOption *setting);

/* Tells the user if the engine's rule of repetition is not the tables'. `told` remembers the last
 * difference that was told, and starts empty. */
void compare_repetition_rules(const Settings *settings, const Wrapped *wrapped, const Gui *gui,
                              char told[WORD_SIZE]);

#endif
