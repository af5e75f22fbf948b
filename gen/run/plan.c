#include "gen/run/plan.h"

#include "platform/amounts.h"
#include "platform/paths.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* With less work than this, a thread of a team costs more at the barriers than it brings. */
static const double LEAST_SECONDS_PER_THREAD = 0.011;

static RunSettings with_defaults(RunSettings settings) {
    Machine machine = machine_available();
    if (settings.elsewhere)
        machine = (Machine){.cores = machine.cores, .memory = UINT64_MAX};
    settings.kinds = settings.kinds ? settings.kinds | 1U << TABLE_WDL : ALL_KINDS;
    if (settings.threads_as_given && settings.threads > 0)
        machine.most_threads = 0;
    settings.threads = openmp_threads(machine, settings.threads);
    if (settings.save_seconds <= 0)
        settings.save_seconds = DEFAULT_SAVE_SECONDS;
    uint64_t usable = usable_memory(machine);
    if (settings.memory == 0 || settings.memory > usable)
        settings.memory = usable;
    return settings;
}

bool plan_table_spills(const Plan *plan, const PlannedTable *table) {
    return table->estimate.memory > plan->settings.memory;
}

uint64_t plan_table_memory(const Plan *plan, const PlannedTable *table) {
    return plan_table_spills(plan, table) ? plan->settings.memory : table->estimate.memory;
}

/* Each thread has buffers of its own, so a tight ceiling may allow fewer than there is work for. */
static bool size_up(const Plan *plan, PlannedTable *table, Fault *fault) {
    BuildEstimate *estimate = &table->estimate;
    uint64_t ceiling = plan->settings.memory;
    if (!build_estimate(&table->material, table->kinds, 1, ceiling, estimate, fault))
        return false;
    double busy_threads = fmax(1, estimate->cpu_seconds / LEAST_SECONDS_PER_THREAD);
    table->threads = (int)fmin(busy_threads, plan->settings.threads);
    for (; table->threads > 1; table->threads = table->threads * 3 / 4) {
        BuildEstimate shared;
        if (!build_estimate(&table->material, table->kinds, table->threads, ceiling, &shared,
                            fault))
            return false;
        if (shared.least_memory <= ceiling) {
            *estimate = shared;
            break;
        }
    }
    table->confined = estimate->most_memory > ceiling;
    bool saves = estimate->cpu_seconds / table->threads > plan->settings.save_seconds;
    table->scratch_bytes = estimate->scratch_bytes + (saves ? estimate->progress_bytes : 0);
    return true;
}

/* The kinds of its sub-tables' files that a build of `kinds` reads. */
static unsigned kinds_read(unsigned kinds) {
    return 1U << TABLE_WDL | (kinds & 1U << TABLE_DTM);
}

/* Makes `table` wait for `material` if a file that it reads of that is yet to be built. Returns the
 * kinds that it thus waits for. */
static unsigned link_need(const Plan *plan, PlannedTable *table, const Material *material) {
    unsigned reads = kinds_read(table->kinds);
    for (size_t i = 0; i < plan->count; i++) {
        const PlannedTable *other = &plan->tables[i];
        if (other->kinds & reads && material_equals(&other->material, material)) {
            table->needs[table->need_count++] = i;
            return other->kinds;
        }
    }
    return 0;
}

/* A DTM file may leave its wins to be worked out from the tables below it. So building DTM reads
 * two captures down, which a sub-table has waited for only if its own DTM is planned. */
static void link_needs(const Plan *plan, PlannedTable *table) {
    Material below[MAX_CAPTURED_MATERIALS];
    int below_count = material_captured(&table->material, below);
    for (int i = 0; i < below_count; i++) {
        unsigned awaited = link_need(plan, table, &below[i]);
        if (!(table->kinds & ~awaited & 1U << TABLE_DTM))
            continue;
        Material further[MAX_CAPTURED_MATERIALS];
        int further_count = material_captured(&below[i], further);
        for (int j = 0; j < further_count; j++)
            link_need(plan, table, &further[j]);
    }
}

static void add_to_totals(Plan *plan, const PlannedTable *table) {
    const BuildEstimate *estimate = &table->estimate;
    plan->scratch_bytes = larger(plan->scratch_bytes, table->scratch_bytes);
    plan->peak_memory = larger(plan->peak_memory, plan_table_memory(plan, table));
    plan->file_bytes += estimate->file_bytes;
    plan->cpu_seconds += estimate->cpu_seconds;
}

static bool add_table(Plan *plan, const Material *material, bool is_top, Fault *fault) {
    unsigned kinds = plan->settings.kinds;
    PlannedTable table = {.material = *material,
                          .kinds = is_top || !plan->settings.top_only ? kinds : kinds_read(kinds)};
    if (!inventory_missing(&plan->settings, material, &table.kinds, fault))
        return false;
    if (!table.kinds) {
        plan->complete++;
        return true;
    }
    if (!size_up(plan, &table, fault) ||
        !unfinished_kinds(&plan->scratch, material, table.kinds, &table.unfinished, fault))
        return false;
    table.estimate.cpu_seconds *= 1 - table.unfinished.share;
    link_needs(plan, &table);
    add_to_totals(plan, &table);
    plan->tables[plan->count++] = table;
    return true;
}

/* Asked first, since a hopeless material can have a million tables below it. */
static bool within_reach(const Plan *plan, const Material *material, Fault *fault) {
    Material stored = material_stored(material);
    BuildEstimate estimate;
    return material_is_legal(material, fault) &&
           (material_armed_sides(material) == 0 ||
            build_estimate(&stored, plan->settings.kinds, 1, 0, &estimate, fault));
}

bool plan_make(Plan *plan, const Material *wanted, size_t wanted_count, const RunSettings *settings,
               Fault *fault) {
    *plan = (Plan){.settings = with_defaults(*settings), .one_at_a_time = openmp_binds_threads()};
    if (settings->folder_count < 1)
        return FAIL(fault, FAULT_INPUT, "no folder to write the tables to");
    if (!scratch_folder_of(settings, &plan->scratch, fault))
        return false;
    for (size_t i = 0; i < wanted_count; i++)
        if (!within_reach(plan, &wanted[i], fault))
            return false;

    Material *closure;
    size_t count;
    if (!material_closure(wanted, wanted_count, &closure, &count, fault))
        return false;
    plan->tables = calloc(count + 1, sizeof *plan->tables);
    bool ok = plan->tables || FAIL_MEMORY(fault);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_table(plan, &closure[i], material_is_among(&closure[i], wanted, wanted_count),
                       fault);
    free(closure);
    return ok;
}

void plan_free(Plan *plan) {
    free(plan->tables);
    *plan = (Plan){0};
}

static bool fits_memory(const Plan *plan, Fault *fault) {
    const PlannedTable *neediest = &plan->tables[0];
    for (size_t i = 1; i < plan->count; i++)
        if (plan->tables[i].estimate.least_memory > neediest->estimate.least_memory)
            neediest = &plan->tables[i];
    if (neediest->estimate.least_memory <= plan->settings.memory)
        return true;
    char name[MATERIAL_NAME_SIZE];
    /* Rounded so that the first figure will do as a ceiling. */
    fault_record(fault, FAULT_MEMORY,
                 "too little memory: %s needs at least %" PRIu64 " MiB (%" PRIu64
                 " MiB at full speed), and may use %" PRIu64 " MiB",
                 material_name(&neediest->material, name),
                 mebibytes_up(neediest->estimate.least_memory),
                 mebibytes_up(neediest->estimate.memory), plan->settings.memory >> 20);
    fault_name_table(fault, &neediest->material);
    return false;
}

/* Spilling is no way out of ulimit -v, since the files are mapped. */
static bool fits_addresses(const Plan *plan, Fault *fault) {
    uint64_t addresses = plan->settings.elsewhere ? 0 : machine_available().addresses;
    for (const PlannedTable *table = plan->tables; table < plan->tables + plan->count; table++) {
        char name[MATERIAL_NAME_SIZE];
        if (addresses > 0 && table->estimate.memory > addresses)
            return FAIL(fault, FAULT_MEMORY,
                        "too little memory: %s needs about %" PRIu64 " MiB of addresses even if "
                        "it spills to disk, and ulimit -v leaves %" PRIu64
                        " MiB. Raise that limit, and set a ceiling with --memory",
                        material_name(&table->material, name), mebibytes_up(table->estimate.memory),
                        addresses >> 20);
    }
    return true;
}

/* Saved progress has its room already. */
static uint64_t scratch_to_come(const Plan *plan, const ScratchFolder *scratch) {
    uint64_t most = 0;
    for (const PlannedTable *table = plan->tables; table < plan->tables + plan->count; table++) {
        if (table->scratch_bytes <= most)
            continue;
        uint64_t saved = scratch_saved_bytes(scratch, &table->material);
        most = larger(most, table->scratch_bytes > saved ? table->scratch_bytes - saved : 0);
    }
    return most;
}

static bool has_room(const char *folder, uint64_t tables, uint64_t scratch, Fault *fault) {
    uint64_t free_bytes = machine_free_disk(folder);
    if (tables <= free_bytes && scratch <= free_bytes - tables)
        return true;
    char needed[BYTES_TEXT_SIZE];
    char available[BYTES_TEXT_SIZE];
    bytes_text(tables + scratch, needed);
    bytes_text(free_bytes, available);
    if (tables == 0)
        return FAIL(fault, FAULT_SYSTEM,
                    "too little disk: the scratch files need about %s, but %s has %s free", needed,
                    folder, available);
    if (scratch == 0)
        return FAIL(fault, FAULT_SYSTEM,
                    "too little disk: the tables need about %s, but %s has %s free", needed, folder,
                    available);
    return FAIL(
        fault, FAULT_SYSTEM,
        "too little disk: the tables need about %s with their scratch files, but %s has %s free",
        needed, folder, available);
}

static bool fits_disk(const Plan *plan, Fault *fault) {
    const ScratchFolder *scratch = &plan->scratch;
    uint64_t scratch_bytes = scratch_to_come(plan, scratch);
    if (paths_share_disk(scratch->tables, scratch->path))
        return has_room(scratch->tables, plan->file_bytes, scratch_bytes, fault);
    return has_room(scratch->path, 0, scratch_bytes, fault) &&
           has_room(scratch->tables, plan->file_bytes, 0, fault);
}

/* Scratch files on tmpfs are memory too, so to spill there saves none. */
static bool fits_with_scratch(const Plan *plan, Fault *fault) {
    if (!machine_keeps_in_memory(plan->scratch.path))
        return true;
    for (const PlannedTable *table = plan->tables; table < plan->tables + plan->count; table++) {
        uint64_t needed = table->estimate.memory + table->scratch_bytes;
        char name[MATERIAL_NAME_SIZE];
        if (needed > plan->settings.memory)
            return FAIL(fault, FAULT_MEMORY,
                        "too little memory: %s is kept in memory, so %s needs about %" PRIu64
                        " MiB with its scratch files there, and may use %" PRIu64
                        " MiB. Give --scratch a folder on a disk",
                        plan->scratch.path, material_name(&table->material, name),
                        mebibytes_up(needed), plan->settings.memory >> 20);
    }
    return true;
}

/* Both are told at once, since more memory is of no use without the disk. */
bool plan_fits(const Plan *plan, Fault *fault) {
    if (plan->count == 0)
        return true;
    Fault of_disk;
    bool has_disk = plan->settings.skip_disk_check || fits_disk(plan, &of_disk);
    bool has_memory = fits_memory(plan, fault) && fits_addresses(plan, fault);
    if (!has_disk && fault) {
        if (has_memory)
            *fault = of_disk;
        else
            fault->message = *MESSAGE("%s; there is also %s", &fault->message, &of_disk.message);
    }
    return has_memory && has_disk && fits_with_scratch(plan, fault);
}

char *bytes_text(uint64_t bytes, char text[BYTES_TEXT_SIZE]) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    int unit = 0;
    while (unit < 6 && bytes >> 10 * (unit + 1))
        unit++;
    double amount = ldexp((double)bytes, -10 * unit);
    snprintf(text, BYTES_TEXT_SIZE, "%.*f %s", unit > 0 && amount < 100, amount, units[unit]);
    return text;
}
