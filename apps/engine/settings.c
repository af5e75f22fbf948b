#include "apps/engine/settings.h"

#include "apps/common/folders.h"
#include "apps/common/options.h"
#include "board/notation/unicode.h"
#include "platform/stream.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    USE_MILLISEC,
    USE_EGTB,
    EGTB_PATHS,
    EGTB_RULES,
    EGTB_METRIC,
    EGTB_MOVE_LIMIT,
    EGTB_DRAWS,
    WRAPPED_ENGINE,
    RANK_NUMBERS,
    MULTI_PV,
    PONDER,
    SHOW_WDL,
    VARIANT,
    OWN_OPTIONS,
} OwnOption;

enum { IN_UCI = 1 << PROTOCOL_UCI, IN_UCCI = 1 << PROTOCOL_UCCI, IN_BOTH = IN_UCI | IN_UCCI };

static const struct {
    const char *name;
    unsigned offered;
    const char *choices[2]; /* of a combo, in the order of its enum */
} OWN[OWN_OPTIONS] = {
    [USE_MILLISEC] = {"UseMillisec", IN_UCCI, {0}},
    [USE_EGTB] = {"UseEGTB", IN_BOTH, {0}},
    [EGTB_PATHS] = {"EGTBPaths", IN_BOTH, {0}},
    [EGTB_RULES] = {"EGTBRules", IN_BOTH, {"asian", "simple"}},
    [EGTB_METRIC] = {"EGTBMetric", IN_BOTH, {"dtm", "dtc"}},
    [EGTB_MOVE_LIMIT] = {"EGTBMoveLimit", IN_BOTH, {0}},
    [EGTB_DRAWS] = {"EGTBDraws", IN_BOTH, {"engine", "tables"}},
    [WRAPPED_ENGINE] = {WRAPPED_ENGINE_OPTION, IN_BOTH, {0}},
    [RANK_NUMBERS] = {"Ranks", IN_UCI, {"0-9", "1-10"}},
    [MULTI_PV] = {"MultiPV", IN_UCI, {0}},
    [PONDER] = {"Ponder", IN_UCI, {0}},
    [SHOW_WDL] = {"UCI_ShowWDL", IN_UCI, {0}},
    [VARIANT] = {"UCI_Variant", IN_UCI, {"xiangqi"}},
};

static char *join_folders(const Invocation *call) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    if (!out)
        return NULL;
    for (int i = 0; i < call->folder_count; i++)
        fprintf(out, "%s%s", i > 0 ? ";" : "", call->folders[i]);
    return text_stream_close(&stream);
}

bool settings_open(Settings *settings, const Invocation *call, Fault *fault) {
    *settings = (Settings){.call = call, .use_tables = true, .rules = call->rules, .line_count = 1};
    int draws = 0;
    if (!option_metric(call, &settings->metric, fault) ||
        !option_choice(call, "draws", "engine|tables", &draws, fault))
        return false;
    settings->tables_play_draws = draws == 1;
    settings->move_limit = call->move_limit;
    settings->given_folders = join_folders(call);
    if (!settings->given_folders)
        return FAIL_MEMORY(fault);
    settings->tables = open_tables(call, fault);
    if (!settings->tables)
        free(settings->given_folders);
    return settings->tables != NULL;
}

void settings_close(Settings *settings) {
    tables_close(settings->tables);
    free(settings->given_folders);
}

static OwnOption own_option(const char *name) {
    int option = 0;
    while (option < OWN_OPTIONS && !option_names_match(OWN[option].name, name))
        option++;
    return (OwnOption)option;
}

static bool is_offered(OwnOption option, Protocol protocol) {
    return option < OWN_OPTIONS && (OWN[option].offered & 1U << protocol);
}

bool settings_offers(const char *name, Protocol protocol) {
    return is_offered(own_option(name), protocol);
}

/* UCI puts the default first and UCCI last. */
static void offer_spin(const Gui *gui, int value, int least, int most) {
    if (gui->dialect.protocol == PROTOCOL_UCI)
        fprintf(gui->out, " spin default %d min %d max %d", value, least, most);
    else
        fprintf(gui->out, " spin min %d max %d default %d", least, most, value);
}

static void offer_combo(const Gui *gui, const char *const choices[2], bool second) {
    fputs(" combo", gui->out);
    if (gui->dialect.protocol == PROTOCOL_UCI)
        fprintf(gui->out, " default %s", choices[second]);
    for (int i = 0; i < 2 && choices[i]; i++)
        fprintf(gui->out, " var %s", choices[i]);
    if (gui->dialect.protocol == PROTOCOL_UCCI)
        fprintf(gui->out, " default %s", choices[second]);
}

static void offer_check(const Gui *gui, bool on) {
    fprintf(gui->out, " check default %s", on ? "true" : "false");
}

/* NULL unless the option is a string that the command line gives. */
static const char *given_string(const Settings *settings, OwnOption option) {
    return option == EGTB_PATHS       ? settings->given_folders
           : option == WRAPPED_ENGINE ? option_value(settings->call, "engine")
                                      : NULL;
}

static void offer_string(const Gui *gui, const char *text) {
    int length = text ? (int)strcspn(text, "\r\n") : 0;
    if (length > 0)
        fprintf(gui->out, " string default %.*s", length, text);
    else
        fputs(" string default " EMPTY_STRING, gui->out);
}

static void offer_values(const Settings *settings, const Gui *gui, OwnOption option) {
    const char *const *choices = OWN[option].choices;
    switch (option) {
    case USE_EGTB:
        offer_check(gui, settings->use_tables);
        break;
    case EGTB_PATHS:
    case WRAPPED_ENGINE:
        offer_string(gui, given_string(settings, option));
        break;
    case EGTB_DRAWS:
        offer_combo(gui, choices, settings->tables_play_draws);
        break;
    case EGTB_RULES:
        offer_combo(gui, choices, settings->rules == RULES_SIMPLE);
        break;
    case EGTB_METRIC:
        offer_combo(gui, choices, settings->metric == TABLE_DTC);
        break;
    case EGTB_MOVE_LIMIT:
        offer_spin(gui, move_limit_in_moves(settings->move_limit), 0, MAX_MOVE_LIMIT);
        break;
    case RANK_NUMBERS:
        offer_combo(gui, choices, gui->dialect.ranks == RANKS_FROM_1);
        break;
    case MULTI_PV:
        offer_spin(gui, settings->line_count, 1, MAX_MOVES);
        break;
    case VARIANT:
        offer_combo(gui, choices, false);
        break;
    default:
        offer_check(gui, false);
    }
}

void settings_offer(const Settings *settings, const Gui *gui) {
    for (int option = 0; option < OWN_OPTIONS; option++) {
        if (!is_offered((OwnOption)option, gui->dialect.protocol))
            continue;
        option_begin_offer(gui->out, gui->dialect.protocol, OWN[option].name, PROTOCOL_UCI);
        offer_values(settings, gui, (OwnOption)option);
        fputc('\n', gui->out);
    }
}

static bool open_folders(Settings *settings, const char *paths, Fault *fault) {
    char *copy = strdup(paths);
    const char **folders = (const char **)calloc(strlen(paths) / 2 + 1, sizeof *folders);
    Tables *tables = NULL;
    if (copy && folders) {
        Invocation call = *settings->call;
        call.folders = folders;
        call.folder_count = 0;
        char *rest = NULL;
        for (char *path = strtok_r(copy, ";", &rest); path; path = strtok_r(NULL, ";", &rest))
            folders[call.folder_count++] = skip_spaces(path);
        tables = open_tables(&call, fault);
    } else {
        fault_record(fault, FAULT_MEMORY, "out of memory");
    }
    free(copy);
    free((void *)folders);
    if (tables) {
        tables_close(settings->tables);
        settings->tables = tables;
    }
    return tables != NULL;
}

static void set_folders(Settings *settings, const Gui *gui, const char *paths) {
    Fault fault;
    if (open_folders(settings, paths, &fault))
        TELL(gui, "tables found: %zu", tables_count(settings->tables));
    else
        TELL(gui, "%s", FAULT_TEXT(&fault));
}

static bool set_combo(Settings *settings, Gui *gui, OwnOption option, const char *text) {
    const char *const *choices = OWN[option].choices;
    bool second = choices[1] && text_matches(text, choices[1]);
    if (!second && !text_matches(text, choices[0]))
        return false;
    if (option == EGTB_RULES)
        settings->rules = second ? RULES_SIMPLE : RULES_ASIAN;
    else if (option == EGTB_METRIC)
        settings->metric = second ? TABLE_DTC : TABLE_DTM;
    else if (option == EGTB_DRAWS)
        settings->tables_play_draws = second;
    else if (option == RANK_NUMBERS)
        gui->dialect.ranks = second ? RANKS_FROM_1 : RANKS_FROM_0;
    return true;
}

static bool set_move_limit(Settings *settings, const char *text) {
    int moves = 0;
    if (!option_read_spin(text, 0, MAX_MOVE_LIMIT, &moves))
        return false;
    settings->move_limit = move_limit_from_moves(moves);
    return true;
}

/* False if the value is none of the option's. */
static bool set_value(Settings *settings, Gui *gui, OwnOption option, const char *text) {
    switch (option) {
    case USE_MILLISEC:
        return option_read_check(text, &gui->dialect.milliseconds);
    case USE_EGTB:
        return option_read_check(text, &settings->use_tables);
    case EGTB_PATHS:
        set_folders(settings, gui, text);
        return true;
    case EGTB_MOVE_LIMIT:
        return set_move_limit(settings, text);
    case SHOW_WDL:
        return option_read_check(text, &gui->shows_wdl);
    case MULTI_PV:
        return option_read_spin(text, 1, MAX_MOVES, &settings->line_count);
    case WRAPPED_ENGINE:
    case PONDER:
    case OWN_OPTIONS:
        return true;
    default:
        return set_combo(settings, gui, option, text);
    }
}

void settings_mend(const Settings *settings, const Gui *gui, EngineOption *setting) {
    const char *whole = given_string(settings, own_option(setting->name));
    if (!whole || !option_is_cut_default(setting->text, whole))
        return;
    TELL(gui, "%s came cut short, and is taken as its default, %s", setting->name, whole);
    setting->text = whole;
}

bool settings_apply(Settings *settings, Gui *gui, const EngineOption *setting) {
    OwnOption option = own_option(setting->name);
    if (!set_value(settings, gui, option, setting->text)) {
        TELL(gui, "%s cannot be \"%s\", and stays as it was", setting->name, setting->text);
        return false;
    }
    return option == OWN_OPTIONS || option == MULTI_PV || option == PONDER || option == SHOW_WDL;
}
