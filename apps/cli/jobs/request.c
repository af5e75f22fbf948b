#include "apps/cli/jobs/request.h"

#include "apps/common/embedded.h"
#include "apps/common/ending_name.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "board/notation/unicode.h"
#include "gen/run/batch.h"
#include "gen/run/complete_set.h"
#include "platform/amounts.h"
#include "study/ending.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool request_add_material(void *context, const Material *material, Fault *fault) {
    Wanted *wanted = context;
    if (!MAKE_ROOM(wanted->materials, wanted->count))
        return FAIL_MEMORY(fault);
    wanted->materials[wanted->count++] = *material;
    return true;
}

static bool want(Wanted *wanted, const char *text, Fault *fault) {
    Material material;
    if (!ending_read_material(text, &material, fault))
        return false;
    if (material_armed_sides(&material) == 0) {
        say(stderr, "%s needs no table: with no attacker, every position is a draw.\n",
            ENDING_TEXT(&material));
        return true;
    }
    return request_add_material(wanted, &material, fault);
}

/* A set lists materials, with white space between them and comments from # to the line's end. */
static bool want_set(Wanted *wanted, const char *name, Fault *fault) {
    static const char spaces[] = " \t\r\n";
    char path[64];
    snprintf(path, sizeof path, "tables/%.40s.set", name);
    const EmbeddedFile *set = embedded_file(path);
    if (!set)
        return FAIL(fault, FAULT_INPUT,
                    "there is no set \"%.40s\": choose starter, classic or landmarks", name);
    for (const char *at = set->text; *(at += strspn(at, spaces));) {
        size_t length = strcspn(at, *at == '#' ? "\n" : spaces);
        char word[MATERIAL_NAME_SIZE];
        snprintf(word, sizeof word, "%.*s", (int)length, at);
        if (*at != '#' && !want(wanted, word, fault))
            return false;
        at += length;
    }
    return true;
}

static bool option_positions(const Invocation *call, uint64_t *positions, Fault *fault) {
    return option_max_positions(call, positions, fault) &&
           (!option_given(call, "max-positions") || option_given(call, "attackers") ||
            FAIL(fault, FAULT_INPUT,
                 "--max-positions cuts the set of --attackers, so it needs that option"));
}

static bool want_complete_set(const Invocation *call, Wanted *wanted, Fault *fault) {
    long attackers = 0;
    CompleteSet set = {0};
    if (!option_number(call, "attackers", 1, MOST_ATTACKERS, &attackers, fault) ||
        !option_positions(call, &set.most_positions, fault))
        return false;
    if (attackers == 0)
        return true;
    set.attackers = (int)attackers;
    size_t before = wanted->count;
    return complete_set_visit(&set, request_add_material, wanted, fault) &&
           (wanted->count > before ||
            FAIL(fault, FAULT_INPUT, "every table has more positions than --max-positions allows"));
}

bool request_has_set(const Invocation *call) {
    return option_given(call, "set") || option_given(call, "attackers") ||
           option_given(call, "max-positions");
}

bool request_materials(const Invocation *call, Wanted *wanted, Fault *fault) {
    for (int i = 0; i < call->operand_count; i++)
        if (!want(wanted, call->operands[i], fault))
            return false;
    int cursor = 0;
    for (const char *name; (name = option_next(call, "set", &cursor));)
        if (!want_set(wanted, name, fault))
            return false;
    return want_complete_set(call, wanted, fault);
}

bool request_names_tables(const Invocation *call) {
    return call->operand_count > 0 || request_has_set(call);
}

bool request_tables(const Invocation *call, const Tables *present, Wanted *chosen, Fault *fault) {
    Wanted named = {0};
    bool ok = !request_names_tables(call) || request_materials(call, &named, fault);
    for (size_t i = 0; ok && !request_names_tables(call) && i < tables_count(present); i++) {
        Material material = tables_material(present, i);
        ok = request_add_material(&named, &material, fault);
    }
    size_t count = 0;
    ok = ok && material_closure(named.materials, named.count, &chosen->materials, &count, fault);
    bool all = option_given(call, "sub-tables") || request_has_set(call);
    for (size_t i = 0; ok && i < count; i++)
        if (all || material_is_among(&chosen->materials[i], named.materials, named.count))
            chosen->materials[chosen->count++] = chosen->materials[i];
    free(named.materials);
    return ok;
}

/* Reads digits with perhaps a point. Returns what follows, or NULL if there are none. */
static const char *read_decimal(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && end == text + strspn(text, "0123456789.") ? end : NULL;
}

bool option_seconds(const Invocation *call, const char *name, double *seconds, Fault *fault) {
    const char *text = option_value(call, name);
    if (!text)
        return true;
    const char *rest = read_decimal(text, seconds);
    if (!rest || *rest || isinf(*seconds))
        return FAIL(fault, FAULT_INPUT, "--%s takes a number of seconds, not \"%.40s\"", name,
                    text);
    return true;
}

/* The power of 1024 that "", "B", "M", "MB", "MiB" and the like stand for, or -1. */
static int unit_power(const char *unit) {
    static const char prefixes[] = "KMGTP";
    unit += strspn(unit, " ");
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix)
        unit += text_matches(unit + 1, "iB") ? 2 : 1;
    if (*unit && !text_matches(unit, "B"))
        return -1;
    return prefix ? (int)(prefix - prefixes) + 1 : 0;
}

bool option_memory(const Invocation *call, uint64_t *memory, Fault *fault) {
    const char *text = option_value(call, "memory");
    if (!text)
        return true;
    double amount;
    const char *unit = read_decimal(text, &amount);
    int power = unit ? unit_power(unit) : -1;
    double bytes = ldexp(amount, 10 * power);
    if (power < 0 || bytes < 1 || bytes >= 0x1p63)
        return FAIL(fault, FAULT_INPUT, "--memory takes a size such as 500M or 16G, not \"%.40s\"",
                    text);
    *memory = (uint64_t)bytes;
    return true;
}

static unsigned kind_named(const char *text, size_t length) {
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        const char *name = table_kind_name((TableKind)kind);
        if (length == strlen(name) && text_matches_for(text, name, length))
            return 1U << kind;
    }
    return 0;
}

static bool option_kinds(const Invocation *call, unsigned *kinds, Fault *fault) {
    int cursor = 0;
    for (const char *at; (at = option_next(call, "metrics", &cursor));)
        do {
            at += strspn(at, " ");
            size_t length = strcspn(at, ",");
            unsigned kind = kind_named(at, length);
            if (!kind) {
                char name[ENGLISH_SIZE];
                snprintf(name, sizeof name, "%.*s", (int)length, at);
                return FAIL(fault, FAULT_INPUT, "--metrics takes wdl, dtm and dtc, not \"%s\"",
                            name);
            }
            *kinds |= kind;
            at += length;
        } while (*at++);
    return true;
}

static bool read_settings(const Invocation *call, RunSettings *settings, Fault *fault) {
    long threads = 0;
    double save_seconds = DEFAULT_SAVE_SECONDS;
    if (!option_number(call, "threads", 1, MAX_THREADS, &threads, fault) ||
        !option_seconds(call, "save-every", &save_seconds, fault))
        return false;
    settings->folders = call->folders;
    settings->folder_count = call->folder_count;
    settings->scratch = option_value(call, "scratch");
    settings->top_only = option_given(call, "top-only");
    settings->threads = (int)threads;
    settings->save_seconds = fmax(save_seconds, DBL_MIN); /* there, 0 asks for the default */
    settings->skip_disk_check = option_given(call, "skip-disk-check");
    return option_kinds(call, &settings->kinds, fault) &&
           option_memory(call, &settings->memory, fault);
}

ExitCode report_work_fault(const Invocation *call, const Fault *fault) {
    ExitCode code = report_fault(call, fault);
    if (fault->kind == FAULT_DAMAGED)
        say(stderr, "No file is ever overwritten. Remove that one, and gen will build it again.\n");
    return code;
}

ExitCode request_plan(const Invocation *call, PlanPurpose purpose, Plan *plan) {
    *plan = (Plan){0};
    if (call->operand_count == 0 && !request_has_set(call))
        return report_usage(call, "name a material, such as KRvKN, a --set or --attackers");
    Fault fault;
    RunSettings settings = {.threads_as_given = purpose != PLAN_TO_RUN};
    Wanted wanted = {0};
    bool ok = read_settings(call, &settings, &fault);
    settings.elsewhere =
        purpose == PLAN_FOR_JOBS || (purpose == PLAN_TO_SHOW && settings.memory > 0);
    if (purpose == PLAN_FOR_JOBS && settings.memory > 0)
        settings.memory = batch_ceiling(settings.memory);
    ok = ok && request_materials(call, &wanted, &fault) &&
         plan_make(plan, wanted.materials, wanted.count, &settings, &fault);
    free(wanted.materials);
    return ok ? EXIT_DONE : report_work_fault(call, &fault);
}
