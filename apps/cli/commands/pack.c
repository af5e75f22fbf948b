#include "gen/pack.h"
#include "apps/cli/jobs/request.h"
#include "apps/common/ending_name.h"
#include "apps/common/folders.h"
#include "apps/common/format.h"
#include "apps/common/json.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/progress.h"
#include "apps/common/report.h"
#include "gen/run/folder.h"
#include "platform/amounts.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <stdlib.h>

typedef struct {
    const Invocation *call;
    PackJob job;
    Tables *present; /* in the first folder */
    Wanted chosen;
    size_t tables_done, packed, skipped; /* the last two count files */
    uint64_t bytes_before, bytes_after;
    StatusLine status;
    double started;
    File lock; /* of the table in hand */
    double renew_at;
    bool quiet;
} PackRun;

static void note_progress(void *context, double share) {
    PackRun *run = context;
    if (clock_seconds() >= run->renew_at) {
        table_lock_renew(&run->lock, (LockNews){0});
        run->renew_at = clock_seconds() + RENEWAL_SECONDS;
    }
    if (run->quiet)
        return;
    char name[MATERIAL_NAME_SIZE];
    status_show(&run->status, clock_seconds() - run->started,
                SAID("%zu of %zu done; %s.%s %d%%", run->tables_done, run->chosen.count,
                     material_name(&run->job.material, name), table_kind_name(run->job.kind),
                     (int)(share * 100)));
}

static bool read_settings(PackRun *run, Fault *fault) {
    const Invocation *call = run->call;
    Machine machine = machine_available();
    long threads = 0;
    uint64_t memory = UINT64_MAX;
    if (!option_number(call, "threads", 1, MAX_THREADS, &threads, fault) ||
        !option_memory(call, &memory, fault))
        return false;
    const char *scratch = option_value(call, "scratch");
    run->quiet = option_given(call, "quiet");
    run->job = (PackJob){.folders = call->folders,
                         .folder_count = call->folder_count,
                         .scratch = scratch ? scratch : call->folders[0],
                         .threads = openmp_threads(machine, (int)threads),
                         .memory = smaller(memory, usable_memory(machine)),
                         .progress = note_progress,
                         .context = run};
    return (!scratch || folder_make(scratch, fault)) &&
           (run->present = tables_open(call->folders, 1, 0, fault));
}

static void report_file(PackRun *run, const PackReport *report, double seconds) {
    const PackJob *job = &run->job;
    char name[MATERIAL_NAME_SIZE];
    run->skipped += report->was_packed;
    if (report->was_packed)
        return;
    run->packed++;
    run->bytes_before += report->bytes_before;
    run->bytes_after += report->bytes_after;
    if (!run->quiet) {
        say(stderr, "%-16s %s %10s -> %10s %8s", material_name(&job->material, name),
            table_kind_name(job->kind), BYTES_TEXT(report->bytes_before),
            BYTES_TEXT(report->bytes_after), SECONDS_TEXT(seconds));
        end_row_of(stderr, &job->material);
    }
    if (run->call->json)
        json_print_line(json_pack("{ss so ss so so sf}", "event", "packed", "material",
                                  json_material(&job->material), "kind", table_kind_name(job->kind),
                                  "bytes_before", json_count(report->bytes_before), "bytes",
                                  json_count(report->bytes_after), "seconds", seconds));
}

static bool pack_kinds(PackRun *run, unsigned kinds, Fault *fault) {
    for (run->job.kind = TABLE_WDL; run->job.kind <= TABLE_DTC; run->job.kind++) {
        if (!(kinds >> run->job.kind & 1))
            continue;
        double started = clock_seconds();
        PackReport report;
        bool ok = pack_file(&run->job, &report, fault);
        status_clear(&run->status);
        if (!ok)
            return false;
        report_file(run, &report, clock_seconds() - started);
    }
    return true;
}

static bool pack_table(PackRun *run, const Material *material, Fault *fault) {
    const char *folder = run->call->folders[0];
    unsigned kinds = tables_kinds(run->present, material);
    char name[MATERIAL_NAME_SIZE];
    material_name(material, name);
    if (kinds == 0)
        return FAIL(fault, FAULT_MISSING, "%s has no file in %s, the folder that pack works in",
                    name, folder);
    LockAttempt attempt = table_lock_try(&run->lock, folder, material, fault);
    if (attempt == LOCK_BUSY)
        return FAIL(fault, FAULT_SYSTEM, "another xqtb is writing %s: pack it later", name);
    if (attempt != LOCK_TAKEN)
        return false;
    run->job.material = *material;
    bool ok = pack_kinds(run, kinds, fault);
    table_lock_release(&run->lock);
    return ok;
}

static void report_totals(const PackRun *run) {
    double seconds = clock_seconds() - run->started;
    if (run->call->json)
        json_print_line(json_pack("{ss so so so so sf}", "event", "done", "files",
                                  json_count(run->packed), "skipped", json_count(run->skipped),
                                  "bytes_before", json_count(run->bytes_before), "bytes",
                                  json_count(run->bytes_after), "seconds", seconds));
    else
        say(stdout, "Files packed: %s, from %s to %s, in %s. Packed already: %s.\n",
            COUNT_TEXT(run->packed), BYTES_TEXT(run->bytes_before), BYTES_TEXT(run->bytes_after),
            SECONDS_TEXT(seconds), COUNT_TEXT(run->skipped));
}

/* One table's fault is no reason to leave the others large. */
static ExitCode pack_all(PackRun *run) {
    if (run->chosen.count == 0 && !request_names_tables(run->call)) {
        say(stderr, "xqtb: no tables to pack in %s\n", run->call->folders[0]);
        return EXIT_MISSING;
    }
    folder_tidy(run->call->folders[0]);
    ExitCode code = EXIT_DONE;
    for (; run->tables_done < run->chosen.count; run->tables_done++) {
        Fault fault;
        if (pack_table(run, &run->chosen.materials[run->tables_done], &fault))
            continue;
        ExitCode one = report_fault(run->call, &fault);
        code = one > code ? one : code;
    }
    report_totals(run);
    return code;
}

static ExitCode run_pack(const Invocation *call) {
    ignore_file_size_signal();
    PackRun run = {.call = call, .started = clock_seconds()};
    Fault fault;
    bool ok = read_settings(&run, &fault) && request_tables(call, run.present, &run.chosen, &fault);
    ExitCode code = ok ? pack_all(&run) : report_fault(call, &fault);
    free(run.chosen.materials);
    tables_close(run.present);
    return code;
}

const Command pack_command = {
    .name = "pack",
    .operands = "[MATERIAL...]",
    .summary = "Rewrite tables as small as they can be",
    .help =
        "Packs the tables named, or all in the first folder. That takes longer than generating "
        "them did, and changes no value. It also brings files of an older format up to date.\n\n"
        "A file is replaced only once the new one is on the disk and has been checked against "
        "the old. So it is safe to stop at any moment, and files that are packed already are "
        "left alone.",
    .options =
        (const Option[]){
            {"sub-tables", 0, NULL, "pack all the tables below those named too"},
            {"set", 0, "NAME", "add a named set, with its sub-tables"},
            OPTION_ATTACKERS,
            OPTION_MAX_POSITIONS,
            {"threads", 'j', "THREADS",
             "how many (default: $OMP_NUM_THREADS, else the cores available)"},
            {"memory", 0, "SIZE", "a ceiling such as 16G; larger tables spill to disk"},
            OPTION_SCRATCH,
            {"quiet", 'q', NULL, "show no progress"},
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb pack", "every table in the default folder"},
            {"xqtb pack KRvKAABB --sub-tables --memory 1G", "one ending, and all below it"},
            {0},
        },
    .run = run_pack,
};
