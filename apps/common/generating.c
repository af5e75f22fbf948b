#include "apps/common/generating.h"

#include "apps/common/format.h"
#include "apps/common/gen_command.h"
#include "apps/common/language/reason.h"
#include "apps/common/options.h"
#include "apps/common/progress.h"

#include <stdlib.h>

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

static void print_command(FILE *out, const char *command, size_t tables, bool offer_generate) {
    if (tables == 1)
        say(out,
            offer_generate ? "To generate it, add --generate, or run:" : "To generate it, run:");
    else
        say(out, offer_generate ? "To generate them, add --generate, or run:"
                                : "To generate them, run:");
    fprintf(out, "\n    %s\n", command);
}

/* Whoever would wait so long, or is refused, may do without the distances. */
static const double LONG_CPU_SECONDS = 60;

static void print_cost_of_results(FILE *out, const Invocation *call, const Material *materials,
                                  size_t count) {
    RunSettings settings = run_settings(call);
    settings.kinds = 1U << TABLE_WDL;
    Plan plan;
    if (plan_make(&plan, materials, count, &settings, NULL) && plan.count > 0)
        say(out, "For results alone, add --metrics wdl to gen: %s.\n",
            cost_words(&plan, (char[PHRASE_SIZE]){0}));
    plan_free(&plan);
}

void print_how_to_generate(FILE *out, const Invocation *call, const Material *material) {
    print_how_to_generate_all(out, call, material, 1, command_takes(call->command, "generate"));
}

void print_how_to_generate_all(FILE *out, const Invocation *call, const Material *materials,
                               size_t count, bool offer_generate) {
    say(out, "Looked in %s.\n", FOLDERS_TEXT(call));

    RunSettings settings = run_settings(call);
    Plan plan;
    Fault obstacle;
    bool planned = plan_make(&plan, materials, count, &settings, &obstacle);
    bool fits = planned && plan_fits(&plan, &obstacle);
    char *command = gen_command_for(call, materials, count);
    if (command && (planned || obstacle.kind != FAULT_MEMORY))
        print_command(out, command, count, fits && offer_generate);
    free(command);
    if (planned)
        say(out, "That builds %s.\n", cost_words(&plan, (char[PHRASE_SIZE]){0}));
    if (!fits)
        say(out, "It cannot be generated here as things are: %s\n", REASON_TEXT(&obstacle));
    if (planned && (!fits || plan.cpu_seconds >= LONG_CPU_SECONDS))
        print_cost_of_results(out, call, materials, count);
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
