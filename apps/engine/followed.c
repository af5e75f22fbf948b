#include "apps/engine/followed.h"

#include "apps/common/options.h"
#include "board/notation/unicode.h"

#include <string.h>

#define LIMIT_SWITCH "Sixty Move Rule"
#define LIMIT_PLIES "Rule60MaxPly"

/* The first word of the option's value, as it was set or else offered. Empty if it was neither. */
static char *engine_value(const Wrapped *wrapped, const char *name, char word[WORD_SIZE]) {
    const EngineOption *set = option_list_find(&wrapped->settings, name);
    const EngineOption *offer = option_list_find(&wrapped->offers, name);
    const char *text = set ? set->text : offer ? offer->text : "";
    if (!set)
        take_name(&text, "default", word);
    take_word(&text, word);
    return word;
}

/* In plies, or XQTB_NO_MOVE_LIMIT. `setting`, unless it is NULL, stands in for what was set. */
static int32_t engine_limit(const Wrapped *wrapped, const EngineOption *setting) {
    bool on = true;
    int plies = XQTB_DEFAULT_MOVE_LIMIT;
    char word[WORD_SIZE];
    option_read_check(engine_value(wrapped, LIMIT_SWITCH, word), &on);
    option_read_spin(engine_value(wrapped, LIMIT_PLIES, word), 0, 2 * MAX_MOVE_LIMIT, &plies);
    if (setting && option_names_match(setting->name, LIMIT_SWITCH))
        option_read_check(setting->text, &on);
    else if (setting)
        option_read_spin(setting->text, 0, 2 * MAX_MOVE_LIMIT, &plies);
    return on && plies > 0 ? plies : XQTB_NO_MOVE_LIMIT;
}

void follow_move_limit(Settings *settings, const Wrapped *wrapped, const Gui *gui,
                       const EngineOption *setting) {
    if (!option_names_match(setting->name, LIMIT_SWITCH) &&
        !option_names_match(setting->name, LIMIT_PLIES))
        return;
    int32_t limit = engine_limit(wrapped, setting);
    /* Some interfaces send every default back, which must not undo a user's shorter limit. */
    bool only_repeated = limit == engine_limit(wrapped, NULL);
    int before = limit_plies(settings->move_limit);
    if (limit_plies(limit) == before || (only_repeated && limit_plies(limit) > before))
        return;
    settings->move_limit = limit;
    if (limit == XQTB_NO_MOVE_LIMIT)
        TELL(gui, "the tables follow %s, and heed no move limit", setting->name);
    else
        TELL(gui, "the tables follow %s, and heed a limit of %d plies", setting->name, limit);
}

void compare_repetition_rules(const Settings *settings, const Wrapped *wrapped, const Gui *gui,
                              char told[WORD_SIZE]) {
    char rule[WORD_SIZE];
    engine_value(wrapped, "Repetition Rule", rule);
    bool asian = settings->rules == RULES_ASIAN;
    if (!settings->use_tables || (asian && text_matches(rule, "AsianRule")))
        rule[0] = '\0';
    if (*rule && strcmp(rule, told) != 0)
        TELL(gui,
             "the engine's Repetition Rule is %s, but the tables follow the %s rules, so a result "
             "that rests on a repetition may differ",
             rule, asian ? "Asian" : "simple");
    memcpy(told, rule, WORD_SIZE);
}
