#include "apps/cli/engine_file.h"

#include "apps/common/options.h"
#include "board/notation/unicode.h"
#include "platform/amounts.h"
#include "platform/file.h"
#include "platform/paths.h"
#include "study/records/decode.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t"

/* Where the program is. */
typedef struct {
    char folder[PATH_SIZE]; /* ends in a slash */
    char name[PATH_SIZE];   /* without ".exe" */
} Home;

void arguments_free(Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++)
        free(arguments->words[i]);
    free((void *)arguments->words);
    *arguments = (Arguments){0};
}

static bool add(Arguments *arguments, Fault *fault, const char *format, ...) PRINTF_LIKE(3, 4);

static bool add(Arguments *arguments, Fault *fault, const char *format, ...) {
    char word[PATH_SIZE];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(word, sizeof word, format, values);
    va_end(values);
    if (length >= PATH_SIZE)
        return FAIL(fault, FAULT_INPUT, "'%s' is too long", QUOTED(word));
    if (!MAKE_ROOM(arguments->words, arguments->count))
        return FAIL_MEMORY(fault);
    char **words = arguments->words;
    words[arguments->count] = strdup(word);
    return words[arguments->count++] || FAIL_MEMORY(fault);
}

static bool find_home(Home *home, Fault *fault) {
    char *path = path_of_program();
    if (!path)
        return FAIL_ERRNO(fault, "cannot find the folder of %s: %s", "xqtb-engine");
    const char *name = strrchr(path, '/') + 1;
    const char *suffix = strrchr(name, '.');
    size_t length = suffix && text_matches(suffix, ".exe") ? (size_t)(suffix - name) : strlen(name);
    snprintf(home->folder, sizeof home->folder, "%.*s", (int)(name - path), path);
    snprintf(home->name, sizeof home->name, "%.*s", (int)length, name);
    free(path);
    return true;
}

static bool find_file(const char *folder, const char *name, const char *suffix,
                      char path[PATH_SIZE]) {
    return snprintf(path, PATH_SIZE, "%s%s%s", folder, name, suffix) < PATH_SIZE &&
           file_exists(path);
}

static char *trimmed(char *text) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]))
        text[--length] = '\0';
    return text;
}

/* Without a comment after it, or the quotes that Windows puts round a copied path. */
static char *bare_value(char *text) {
    text = trimmed(text);
    char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    for (char *at = closing ? closing : text; *at; at++)
        if (strchr(SPACES, *at) && (at[1] == '#' || (at[1] == ';' && at[2] == ' '))) {
            *at = '\0';
            break;
        }
    text = trimmed(text);
    if (!closing || closing[1])
        return text;
    *closing = '\0';
    return text + 1;
}

/* A wrapped engine would play on without a folder that is misspelt, and nobody would notice. */
static bool add_folders(const Home *home, char *list, Arguments *arguments, Fault *fault) {
    while (list) {
        const char *folder = bare_value(text_cut(&list, ';'));
        char path[PATH_SIZE];
        if (!*folder)
            continue;
        if (!find_file(path_is_absolute(folder) ? "" : home->folder, folder, "", path))
            return FAIL(fault, FAULT_INPUT, "there is no folder '%s'", path);
        if (!add(arguments, fault, "--dir=%s", path))
            return false;
    }
    return true;
}

/* A bare name that is not beside the program is left to the search of PATH. */
static bool add_engine(const Home *home, const char *engine, Arguments *arguments, Fault *fault) {
    char path[PATH_SIZE];
    bool beside = !path_is_absolute(engine) &&
                  (strpbrk(engine, "/\\") || find_file(home->folder, engine, "", path));
    return add(arguments, fault, "--engine=%s%s", beside ? home->folder : "", engine);
}

/* Reads the last argument as the command will, while its line is still known. */
static bool check_last(const Arguments *arguments, Fault *fault) {
    const char *words[] = {"engine", arguments->words[arguments->count - 1]};
    Invocation call;
    bool ok = invocation_read(&call, all_commands, 2, words, fault);
    invocation_free(&call);
    return ok;
}

static bool add_line(const Home *home, char *line, Arguments *arguments, Fault *fault) {
    line = trimmed(line);
    if (!*line || strchr("#;", *line) || (*line == '[' && line[strlen(line) - 1] == ']'))
        return true;
    char *name = trimmed(text_cut(&line, '='));
    if (!line)
        return FAIL(fault, FAULT_INPUT, "'%s' is not of the form NAME = VALUE", QUOTED(name));
    name += strspn(name, "-");
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    char *value = bare_value(line);
    if (*value && strcmp(name, "dir") == 0)
        return add_folders(home, value, arguments, fault);
    if (*value && strcmp(name, "engine") == 0)
        return add_engine(home, value, arguments, fault);
    return add(arguments, fault, "--%s=%s", name, value) && check_last(arguments, fault);
}

static bool add_file(const Home *home, Arguments *arguments, Fault *fault) {
    char path[PATH_SIZE];
    /* Notepad adds the ".txt", and Windows hides it. */
    if (!find_file(home->folder, home->name, ".ini", path) &&
        !find_file(home->folder, home->name, ".ini.txt", path))
        return true;
    Fault cause;
    char *text = text_load(path, &cause);
    if (!text)
        return FAIL(fault, cause.kind, "%s: %s", path, &cause.message);
    bool ok = true;
    int number = 0;
    for (char *rest = text; ok && rest; number++)
        ok = add_line(home, text_cut(&rest, '\n'), arguments, &cause);
    free(text);
    return ok || FAIL(fault, cause.kind, "%s, line %d: %s", path, number, &cause.message);
}

/* An interface starts its engines in a folder of its own choice, where `tables` would not be. */
static bool add_default_folder(const Home *home, Arguments *arguments, Fault *fault) {
    Invocation call;
    char path[PATH_SIZE];
    bool wanted = invocation_read(&call, all_commands, arguments->count,
                                  (const char *const *)arguments->words, NULL) &&
                  !option_given(&call, "dir") && !*call.path_copy &&
                  find_file(home->folder, "tables", "", path);
    invocation_free(&call);
    return !wanted || add(arguments, fault, "--dir=%s", path);
}

bool engine_arguments(int count, const char *const *given, Arguments *arguments, Fault *fault) {
    Home home;
    bool ok = find_home(&home, fault) && add(arguments, fault, "engine") &&
              add_file(&home, arguments, fault);
    for (int i = 0; ok && i < count; i++)
        ok = add(arguments, fault, "%s", given[i]);
    return ok && add_default_folder(&home, arguments, fault);
}
