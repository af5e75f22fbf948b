#include "apps/common/options.h"

#include "board/notation/unicode.h"
#include "platform/environment.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const Option common_options[] = {
    {"dir", 'd', "DIR",
     "a folder of tables; repeat it for several, of which the first gets new tables "
     "(default: those in $XQTB_PATH, else 'tables')"},
    {"rules", 0, "asian|simple",
     "whether perpetual check and chase lose (the default), or every repetition draws"},
    {"json", 0, NULL, "print one JSON object per line, and nothing else"},
    {"lang", 0, LANGUAGE_NAMES,
     "the language of text for people (default: the locale's on a terminal, else English)"},
    {"notation", 0, "coordinates|wxf|chinese",
     "how moves are shown (default: chinese in Chinese, else coordinates)"},
    {"ranks", 0, "0-9|1-10", "how the moves that you give number the ranks (default: 0-9)"},
    {"ascii", 0, NULL, "draw boards and charts in ASCII"},
    {"color", 0, "auto|always|never", "when to use colour (default: on a terminal)"},
    {"help", 'h', NULL, "show the help"},
    {"version", 0, NULL, "show the version"},
    {0},
};

const char *option_next(const Invocation *call, const char *name, int *cursor) {
    while (*cursor < call->given_count) {
        const GivenOption *given = &call->given[(*cursor)++];
        if (strcmp(given->option->name, name) == 0)
            return given->value;
    }
    return NULL;
}

const char *option_value(const Invocation *call, const char *name) {
    const char *last = NULL;
    int cursor = 0;
    for (const char *value; (value = option_next(call, name, &cursor));)
        last = value;
    return last;
}

bool option_number(const Invocation *call, const char *name, long least, long most, long *number,
                   Fault *fault) {
    const char *text = option_value(call, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (end == text || *end || errno || value < least || value > most)
        return FAIL(fault, FAULT_INPUT, "--%s takes a whole number from %ld to %ld, not '%s'", name,
                    least, most, QUOTED(text));
    *number = value;
    return true;
}

bool option_max_positions(const Invocation *call, uint64_t *positions, Fault *fault) {
    const char *text = option_value(call, "max-positions");
    if (!text)
        return true;
    char *end;
    double number = strtod(text, &end);
    if (*end || text[strspn(text, "0123456789.eE+")] || number < 1 || number >= 0x1p64)
        return FAIL(fault, FAULT_INPUT,
                    "--max-positions takes a number such as 5000000 or 1e9, not \"%.40s\"", text);
    *positions = (uint64_t)number;
    return true;
}

bool option_choice(const Invocation *call, const char *name, const char *choices, int *choice,
                   Fault *fault) {
    const char *text = option_value(call, name);
    if (!text)
        return true;
    const char *word = choices;
    for (int place = 0; *word; place++) {
        size_t length = strcspn(word, "|");
        if (length == strlen(text) && text_matches_for(word, text, length)) {
            *choice = place;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return FAIL(fault, FAULT_INPUT, "--%s takes %s, not '%s'", name, choices, QUOTED(text));
}

bool option_metric(const Invocation *call, TableKind *metric, Fault *fault) {
    int by_capture = 0;
    if (!option_choice(call, "metric", "dtm|dtc", &by_capture, fault))
        return false;
    if (by_capture && call->rules == RULES_SIMPLE)
        return FAIL(
            fault, FAULT_INPUT,
            "--metric dtc needs --rules asian: the tables hold no DTC for the simple rules");
    *metric = by_capture ? TABLE_DTC : TABLE_DTM;
    return true;
}

/* The option that "--name", "--name=value", "-l" or "-lvalue" names. `*value` is NULL unless the
 * word holds one. */
bool command_takes(const Command *command, const char *name) {
    for (const Option *option = command->options; option && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return true;
    return false;
}

static const Option *find_option(const Option *options, const char *word, const char **value) {
    for (const Option *option = options; option && option->name; option++) {
        if (word[1] == '-') {
            size_t length = strcspn(word + 2, "=");
            if (length != strlen(option->name) || strncmp(word + 2, option->name, length) != 0)
                continue;
            *value = word[2 + length] ? word + 3 + length : NULL;
            return option;
        }
        if (option->letter == word[1] && (option->value || !word[2])) {
            *value = word[2] ? word + 2 : NULL;
            return option;
        }
    }
    return NULL;
}

static bool looks_like_option(const char *word) {
    return word[0] == '-' && word[1] != '\0';
}

/* A rear piece's move in WXF, such as -C=5, starts with a dash too. */
static bool looks_like_move(const char *word) {
    return strlen(word) == 4 && strchr("RNHCPABErnhcpabe", word[1]) && strchr("+-=.", word[2]);
}

/* The command must be known before its options can be told from their values. */
static const Command *find_command(const Command *const *commands, int count,
                                   const char *const *arguments) {
    for (int i = 0; i < count; i++) {
        const char *value = NULL;
        if (looks_like_option(arguments[i])) {
            const Option *option = find_option(common_options, arguments[i], &value);
            i += option && option->value && !value;
            continue;
        }
        for (const Command *const *command = commands; *command; command++)
            if (strcmp((*command)->name, arguments[i]) == 0)
                return *command;
    }
    return NULL;
}

Language language_asked_for(int count, const char *const *arguments) {
    Language language = default_language();
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        const char *value = NULL;
        const Option *option = looks_like_option(arguments[i])
                                   ? find_option(common_options, arguments[i], &value)
                                   : NULL;
        if (option && option->value && !value && i + 1 < count)
            value = arguments[++i];
        if (option && value && strcmp(option->name, "lang") == 0)
            language = text_matches(value, "zh")   ? CHINESE
                       : text_matches(value, "en") ? ENGLISH
                                                   : language;
    }
    return language;
}

/* Reads the option at arguments[*place], and steps onto its value if that is a word of its own. */
static bool read_option(Invocation *call, int count, const char *const *arguments, int *place,
                        Fault *fault) {
    const char *word = arguments[*place];
    const char *value = NULL;
    const Option *option = call->command ? find_option(call->command->options, word, &value) : NULL;
    if (!option)
        option = find_option(common_options, word, &value);
    if (!option)
        return FAIL(fault, FAULT_INPUT, "unknown option '%s'", QUOTED(word));
    if (value && !option->value)
        return FAIL(fault, FAULT_INPUT, "--%s takes no value", option->name);
    if (option->value && !value && *place + 1 < count)
        value = arguments[++*place];
    if (option->value && (!value || !*value))
        return FAIL(fault, FAULT_INPUT, "%s needs a value: %s", QUOTED(word),
                    AS_WORD(option->value));
    call->given[call->given_count++] = (GivenOption){option, value ? value : ""};
    return true;
}

static bool read_words(Invocation *call, int count, const char *const *arguments, Fault *fault) {
    bool options_ended = false;
    bool command_seen = false;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && looks_like_option(word) && !looks_like_move(word)) {
            if (!read_option(call, count, arguments, &i, fault))
                return false;
        } else if (command_seen) {
            call->operands[call->operand_count++] = word;
        } else if (call->command && strcmp(word, call->command->name) == 0) {
            command_seen = true;
        } else if (strcmp(word, "help") == 0) {
            const char *none;
            call->given[call->given_count++] =
                (GivenOption){find_option(common_options, "--help", &none), ""};
        } else {
            call->command = NULL;
            return FAIL(fault, FAULT_INPUT, "unknown command '%s'", QUOTED(word));
        }
    }
    if (call->operand_count > 0 && !call->command->operands)
        return FAIL(fault, FAULT_INPUT, "unexpected argument '%s'", QUOTED(call->operands[0]));
    return true;
}

static bool read_folders(Invocation *call, Fault *fault) {
    const char *path = environment_value("XQTB_PATH");
    call->path_copy = strdup(path ? path : "");
    if (!call->path_copy)
        return FAIL_MEMORY(fault);
    call->folders = calloc(call->given_count + strlen(call->path_copy) + 1, sizeof(char *));
    if (!call->folders)
        return FAIL_MEMORY(fault);

    int cursor = 0;
    for (const char *folder; (folder = option_next(call, "dir", &cursor));)
        call->folders[call->folder_count++] = folder;
    char *rest = call->folder_count == 0 ? call->path_copy : NULL;
    while (rest) {
        const char *folder = text_cut(&rest, path_list_separator());
        if (*folder)
            call->folders[call->folder_count++] = folder;
    }
    if (call->folder_count == 0)
        call->folders[call->folder_count++] = "tables";
    return true;
}

/* With OPTION_SCRIPT, it may be given once for what is read and once for what is shown. */
static bool read_notations(Invocation *call, Fault *fault) {
    const char *value;
    bool reads_scripts = call->command && find_option(call->command->options, "--notation", &value);
    for (int cursor = 0; (value = option_next(call, "notation", &cursor));)
        if (reads_scripts && text_matches(value, "algebraic"))
            call->script = SCRIPT_ALGEBRAIC;
        else if (reads_scripts && text_matches(value, "vietnamese"))
            call->script = SCRIPT_VIETNAMESE;
        else if (!notation_named(value, &call->notation, fault))
            return reads_scripts &&
                   FAIL(fault, FAULT_INPUT,
                        "\"%s\" is no notation: choose coordinates, wxf or chinese to show moves, "
                        "and algebraic or vietnamese to read them",
                        QUOTED(value));
    return true;
}

static bool read_settings(Invocation *call, Fault *fault) {
    enum { AUTO, ALWAYS, NEVER };
    int rules = RULES_ASIAN;
    int ranks = RANKS_FROM_0;
    int colour = AUTO;
    int language = ENGLISH; /* only checked here, since it was needed before any mistake */
    long moves = XQTB_DEFAULT_MOVE_LIMIT / 2;
    call->notation = speaking_chinese() ? NOTATION_CHINESE : NOTATION_COORDINATES;
    if (!option_choice(call, "lang", LANGUAGE_NAMES, &language, fault) ||
        !option_choice(call, "rules", "asian|simple", &rules, fault) ||
        !option_choice(call, "ranks", "0-9|1-10", &ranks, fault) ||
        !option_choice(call, "color", "auto|always|never", &colour, fault) ||
        !option_number(call, "move-limit", 0, MAX_MOVE_LIMIT, &moves, fault) ||
        !read_notations(call, fault))
        return false;
    call->rules = (Rules)rules;
    call->move_limit = move_limit_from_moves((int)moves);
    call->ranks = (RankBase)ranks;
    call->json = option_given(call, "json");
    call->style = diagram_style(stdout, option_given(call, "ascii"));
    if (colour != AUTO)
        call->style.colour = colour == ALWAYS;
    return true;
}

bool invocation_read(Invocation *call, const Command *const *commands, int count,
                     const char *const *arguments, Fault *fault) {
    *call = (Invocation){
        .command = find_command(commands, count, arguments),
        .operands = calloc(count + 1, sizeof *call->operands),
        .given = calloc(count + 1, sizeof *call->given),
    };
    if (!call->operands || !call->given)
        return FAIL_MEMORY(fault);
    return read_words(call, count, arguments, fault) && read_folders(call, fault) &&
           read_settings(call, fault);
}

void invocation_free(Invocation *call) {
    free(call->operands);
    free(call->given);
    free(call->folders);
    free(call->path_copy);
}
