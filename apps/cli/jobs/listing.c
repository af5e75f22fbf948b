#include "apps/cli/jobs/listing.h"

#include "apps/common/ending_name.h"
#include "apps/common/format.h"
#include "apps/common/language/say.h"
#include "apps/common/report.h"
#include "gen/run/schedule.h"

json_t *unfinished_json(Unfinished state) {
    return state.begun ? json_pack("{sf sb}", "share", state.share, "running", state.running)
                       : json_null();
}

void print_unfinished(Unfinished state) {
    if (state.begun)
        say(stdout, state.running ? "  %d%% done, running" : "  %d%% done, stopped",
            (int)(state.share * 100));
}

static void print_json(const Plan *plan, double seconds, bool fits) {
    for (const PlannedTable *table = plan->tables; table < plan->tables + plan->count; table++) {
        const BuildEstimate *estimate = &table->estimate;
        json_print_line(json_pack(
            "{ss so so sI sI sI sI sI sb sf so}", "event", "planned", "material",
            json_material(&table->material), "kinds", json_kinds(table->kinds), "positions",
            (json_int_t)estimate->positions, "bytes", (json_int_t)estimate->file_bytes, "memory",
            (json_int_t)estimate->memory, "least_memory", (json_int_t)estimate->least_memory,
            "scratch", (json_int_t)table->scratch_bytes, "spills", plan_table_spills(plan, table),
            "cpu_seconds", estimate->cpu_seconds, "in_progress",
            unfinished_json(table->unfinished)));
    }
    json_print_line(json_pack("{ss sI sI sI sI sI si sf sf sb}", "event", "total", "tables",
                              (json_int_t)plan->count, "complete", (json_int_t)plan->complete,
                              "bytes", (json_int_t)plan->file_bytes, "scratch_bytes",
                              (json_int_t)plan->scratch_bytes, "memory",
                              (json_int_t)plan->peak_memory, "threads", plan->settings.threads,
                              "cpu_seconds", plan->cpu_seconds, "seconds", seconds, "fits", fits));
}

#define ROW_FORMAT "%-16s %-11s %17s %10s %10s %10s %9s"

static void print_text(const Plan *plan, double seconds) {
    if (plan->count == 0) {
        say(stdout, "Nothing to build: %s already there.\n", TABLES_TEXT(plan->complete));
        return;
    }
    print_aligned(stdout, ROW_FORMAT "\n", WORD("Table"), WORD("Files"),
                  translated("Positions a side"), WORD("Size"), WORD("Memory"), WORD("Scratch"),
                  translated("CPU time"));
    for (const PlannedTable *table = plan->tables; table < plan->tables + plan->count; table++) {
        char name[MATERIAL_NAME_SIZE];
        char kinds[KINDS_TEXT_SIZE];
        print_aligned(stdout, ROW_FORMAT, material_name(&table->material, name),
                      kinds_text(table->kinds, kinds), COUNT_TEXT(table->estimate.positions),
                      BYTES_TEXT(table->estimate.file_bytes),
                      BYTES_TEXT(plan_table_memory(plan, table)),
                      table->scratch_bytes > 0 ? BYTES_TEXT(table->scratch_bytes) : "-",
                      SECONDS_TEXT(table->estimate.cpu_seconds));
        print_unfinished(table->unfinished);
        end_row_of(stdout, &table->material);
    }
    say(stdout, "\n%s to build, %s already there.\n", TABLES_TEXT(plan->count),
        COUNT_TEXT(plan->complete));
    say(stdout, "About %s of files and %s of memory, and roughly %s on %s.\n",
        BYTES_TEXT(plan->file_bytes), BYTES_TEXT(plan->peak_memory), SECONDS_TEXT(seconds),
        SAID(plan->settings.threads == 1 ? "%s thread" : "%s threads",
             COUNT_TEXT(plan->settings.threads)));
    if (plan->scratch_bytes > 0)
        say(stdout, "Scratch files take up to %s more for a time.\n",
            BYTES_TEXT(plan->scratch_bytes));
    uint64_t here = usable_memory(machine_available());
    if (plan->peak_memory > here)
        say(stdout, "That is for another machine: on this one, gen would keep within %s.\n",
            BYTES_TEXT(here));
}

ExitCode list_plan(const Invocation *call, const Plan *plan) {
    Fault fault;
    double seconds;
    if (!schedule_wall_seconds(plan, &seconds, &fault))
        return report_fault(call, &fault);
    bool fits = plan_fits(plan, &fault);
    if (call->json)
        print_json(plan, seconds, fits);
    else
        print_text(plan, seconds);
    fflush(stdout); /* so that a refusal comes last */
    return fits ? EXIT_DONE : report_fault(call, &fault);
}
