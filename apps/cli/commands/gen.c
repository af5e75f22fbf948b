#include "apps/cli/jobs/listing.h"
#include "apps/cli/jobs/request.h"
#include "apps/common/format.h"
#include "apps/common/json.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/progress.h"
#include "platform/process.h"

static ExitCode build_plan(const Invocation *call, const Plan *plan) {
    ProgressStyle style = {.quiet = option_given(call, "quiet"), .json = call->json};
    style.json_shares = call->json && option_given(call, "progress");
    RunTotals totals;
    Fault fault;
    if (!run_with_progress(plan, style, &totals, &fault))
        return report_work_fault(call, &fault);
    size_t complete = plan->complete + plan->count - totals.built;
    if (call->json)
        json_print_line(json_pack("{ss sI sI sI sf}", "event", "done", "tables",
                                  (json_int_t)totals.built, "complete", (json_int_t)complete,
                                  "bytes", (json_int_t)totals.bytes, "seconds", totals.seconds));
    else if (totals.built == 0)
        say(stdout, "Nothing to build: %s already there.\n", TABLES_TEXT(complete));
    else
        say(stdout, "Built %s in %s: %s in %s.\n", TABLES_TEXT(totals.built),
            SECONDS_TEXT(totals.seconds), BYTES_TEXT(totals.bytes), call->folders[0]);
    return EXIT_DONE;
}

static ExitCode run_gen(const Invocation *call) {
    ignore_file_size_signal();
    Plan plan;
    bool dry = option_given(call, "dry-run");
    ExitCode code = request_plan(call, dry ? PLAN_TO_SHOW : PLAN_TO_RUN, &plan);
    if (code == EXIT_DONE)
        code = dry ? list_plan(call, &plan) : build_plan(call, &plan);
    plan_free(&plan);
    return code;
}

const Command gen_command = {
    .name = "gen",
    .operands = "MATERIAL...",
    .summary = "Generate tables, and every missing table below them",
    .help = "Builds the files that none of the folders has, and writes them to the first. The "
            "bytes do not depend on the threads or the memory.\n\n"
            "It is safe to stop it in any way, at any moment: the same command carries on. "
            "Several can share a folder. Work that cannot fit in memory or on disk is refused at "
            "once, and a damaged file is named and left as it is.",
    .options =
        (const Option[]){
            OPTION_SET,
            OPTION_ATTACKERS,
            OPTION_MAX_POSITIONS,
            {"threads", 'j', "THREADS",
             "how many (default: $OMP_NUM_THREADS, else the cores available)"},
            OPTION_METRICS,
            {"top-only", 0, NULL, "build no DTC for the tables below those named"},
            {"memory", 0, "SIZE", "a ceiling such as 16G; larger tables spill to disk"},
            OPTION_SCRATCH,
            {"dry-run", 0, NULL, "list the tables with their size, memory, scratch and time"},
            {"save-every", 0, "SECONDS", "how often a table saves its progress (default: 300)"},
            OPTION_SKIP_DISK_CHECK,
            {"progress", 0, NULL, "with --json, print the share that is done a few times a second"},
            {"quiet", 'q', NULL, "show no progress"},
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb gen KRvKAABB", "rook against the full defence"},
            {"xqtb gen --set starter", "a few well-known endings, in seconds"},
            {"xqtb gen --set classic --metrics wdl,dtc", "the set for play"},
            {"xqtb gen KCPABvKAABB --dry-run", "what a large ending would take"},
            {"xqtb gen KRCvKR --metrics wdl -j 2 --memory 1G", "only what a search needs"},
            {0},
        },
    .run = run_gen,
};
