#include "apps/common/folders.h"

#include "apps/common/format.h"
#include "apps/common/language/reason.h"
#include "apps/common/options.h"
#include "apps/common/progress.h"
#include "board/notation/unicode.h"
#include "platform/paths.h"
#include "platform/shell.h"
#include "platform/stream.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_BYTES = 64 << 20 };

Tables *open_tables(const Invocation *call, Fault *fault) {
    return tables_open(call->folders, call->folder_count, CACHE_BYTES, fault);
}

/* A name that a terminal could not show, or that is no UTF-8, is spelt out in $'...' quotes. */
static void print_folder_word(FILE *out, const char *folder) {
    char safe[PATH_SIZE];
    if (strcmp(text_safe(folder, safe, sizeof safe), folder) == 0) {
        print_shell_path(out, folder);
        return;
    }
    fputs("$'", out);
    for (const unsigned char *byte = (const unsigned char *)folder; *byte; byte++)
        if (*byte >= ' ' && *byte <= '~' && *byte != '\'' && *byte != '\\')
            fputc(*byte, out);
        else
            fprintf(out, "\\%03o", *byte);
    fputc('\'', out);
}

static char *gen_command(const char *const *folders, int folder_count, const Material *materials,
                         size_t count) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    if (!out)
        return NULL;
    fputs("xqtb gen", out);
    for (size_t i = 0; i < count; i++) {
        Material stored = material_stored(&materials[i]);
        fprintf(out, " %s", material_name(&stored, (char[MATERIAL_NAME_SIZE]){0}));
    }
    for (int i = 0; i < folder_count; i++) {
        fputs(" -d ", out);
        print_folder_word(out, folders[i]);
    }
    return text_stream_close(&stream);
}

char *gen_command_in(const char *const *folders, int folder_count, const Material *material) {
    return gen_command(folders, folder_count, material, 1);
}

char *gen_command_for_all(const Invocation *call, const Material *materials, size_t count) {
    int named = option_given(call, "dir") ? call->folder_count : 0;
    return gen_command(call->folders, named, materials, count);
}

char *gen_command_for(const Invocation *call, const Material *material) {
    return gen_command_for_all(call, material, 1);
}

static RunSettings run_settings(const Invocation *call) {
    long threads = 0;
    option_number(call, "threads", 1, MAX_THREADS, &threads, NULL); /* its command has checked it */
    return (RunSettings){
        .folders = call->folders, .folder_count = call->folder_count, .threads = (int)threads};
}

static char *cost_words(const Plan *plan, char text[PHRASE_SIZE]) {
    return say_into(text, PHRASE_SIZE, "%s, about %s of CPU time, %s of memory and %s of disk",
                    TABLES_TEXT(plan->count), SECONDS_TEXT(plan->cpu_seconds),
                    BYTES_TEXT(plan->peak_memory), BYTES_TEXT(plan->file_bytes));
}

static bool takes_generate(const Command *command) {
    for (const Option *option = command->options; option && option->name; option++)
        if (strcmp(option->name, "generate") == 0)
            return true;
    return false;
}

char *folders_words(const Invocation *call, char text[PATH_SIZE]) {
    for (int i = 0; i < call->folder_count; i++) {
        char folder[PATH_SIZE];
        text_safe(call->folders[i], folder, sizeof folder);
        if (i == 0)
            say_into(text, PATH_SIZE, "'%s'", folder);
        else
            say_into(text, PATH_SIZE, "%s, '%s'", text, folder);
    }
    return text;
}

static void print_command(FILE *out, const char *command, size_t tables, bool offer_generate) {
    if (tables == 1)
        say(out,
            offer_generate ? "To generate it, add --generate, or run:" : "To generate it, run:");
    else
        say(out, offer_generate ? "To generate them, add --generate, or run:"
                                : "To generate them, run:");
    fprintf(out, "\n    %s\n", command);
}

void print_how_to_generate(FILE *out, const Invocation *call, const Material *material) {
    print_how_to_generate_all(out, call, material, 1, takes_generate(call->command));
}

void print_how_to_generate_all(FILE *out, const Invocation *call, const Material *materials,
                               size_t count, bool offer_generate) {
    say(out, "Looked in %s.\n", FOLDERS_TEXT(call));

    RunSettings settings = run_settings(call);
    Plan plan;
    Fault obstacle;
    bool planned = plan_make(&plan, materials, count, &settings, &obstacle);
    bool fits = planned && plan_fits(&plan, &obstacle);
    char *command = gen_command_for_all(call, materials, count);
    if (command && (planned || obstacle.kind != FAULT_MEMORY))
        print_command(out, command, count, fits && offer_generate);
    free(command);
    if (planned)
        say(out, "That builds %s.\n", cost_words(&plan, (char[PHRASE_SIZE]){0}));
    if (!fits)
        say(out, "It cannot be generated here as things are: %s\n", REASON_TEXT(&obstacle));
    plan_free(&plan);
}

/* Goes by the names of the files, which is quick enough to do for every line of a long input. */
static bool find_whether_complete(const Tables *tables, const Material *material, bool *complete,
                                  Fault *fault) {
    Material *needed;
    size_t count;
    if (!material_closure(material, 1, &needed, &count, fault))
        return false;
    *complete = true;
    for (size_t i = 0; i < count; i++)
        *complete &= tables_kinds(tables, &needed[i]) == ALL_KINDS;
    free(needed);
    return true;
}

static bool generate(const Invocation *call, const Material *material, Fault *fault) {
    RunSettings settings = run_settings(call);
    Plan plan;
    bool ok = plan_make(&plan, material, 1, &settings, fault) && plan_fits(&plan, fault);
    if (ok && plan.count > 0) {
        say(stderr, "Generating %s.\n", cost_words(&plan, (char[PHRASE_SIZE]){0}));
        ok = run_with_progress(&plan, (ProgressStyle){0}, NULL, fault);
    }
    plan_free(&plan);
    return ok;
}

bool generate_if_asked(const Invocation *call, const Material *material, Tables **tables,
                       Fault *fault) {
    bool complete = true;
    if (option_given(call, "generate") &&
        !find_whether_complete(*tables, material, &complete, fault))
        return false;
    if (complete)
        return true;
    Tables *reopened = generate(call, material, fault) ? open_tables(call, fault) : NULL;
    if (!reopened)
        return false;
    tables_close(*tables);
    *tables = reopened;
    return true;
}

Material *list_materials(const Tables *tables) {
    Material *materials = calloc(tables_count(tables) + 1, sizeof *materials);
    for (size_t i = 0; materials && i < tables_count(tables); i++)
        materials[i] = tables_material(tables, i);
    return materials;
}
