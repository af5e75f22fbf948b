#include "apps/cli/jobs/request.h"
#include "apps/cli/jobs/slurm.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "platform/stream.h"

#include <stdlib.h>

enum {
    DEFAULT_BATCH_SECONDS = 600,
    DEFAULT_MINUTES = 24 * 60,
    LEAST_MINUTES = 3, /* Slurm's warning can come two minutes before the limit */
    MOST_MINUTES = 365 * 24 * 60,
};

/* The script is put together in memory, so that a fault leaves no half of one to be run. */
static bool print_submission(const Invocation *call, const Submission *submission, Fault *fault) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    if (!out)
        return FAIL_MEMORY(fault);
    Language language = speaking_chinese() ? CHINESE : ENGLISH;
    language_set(call->json ? ENGLISH : language); /* JSON is the same in every language */
    bool ok = slurm_write_script(out, submission, fault);
    language_set(language);
    char *script = text_stream_close(&stream);
    ok = (script || FAIL_MEMORY(fault)) && ok;
    if (ok && call->json) {
        for (size_t job = 0; job < submission->batches.count; job++)
            json_print_line(slurm_job_json(submission, job));
        json_print_line(json_pack("{ss so}", "event", "script", "text", json_text(script)));
    } else if (ok) {
        fputs(script, stdout);
    }
    free(script);
    return ok;
}

static ExitCode plan_for_slurm(const Invocation *call, const Plan *plan) {
    Submission submission = {.plan = plan, .most_minutes = DEFAULT_MINUTES};
    double batch_seconds = DEFAULT_BATCH_SECONDS;
    Fault fault;
    bool ok = option_number(call, "time-limit", LEAST_MINUTES, MOST_MINUTES,
                            &submission.most_minutes, &fault) &&
              option_seconds(call, "batch", &batch_seconds, &fault) && plan_fits(plan, &fault) &&
              batches_make(&submission.batches, plan, batch_seconds, &fault) &&
              print_submission(call, &submission, &fault);
    batches_free(&submission.batches);
    return ok ? EXIT_DONE : report_fault(call, &fault);
}

static ExitCode run_plan(const Invocation *call) {
    if (!option_given(call, "slurm"))
        return report_usage(call, "plan needs --slurm; for a list of the work, use gen --dry-run");
    Plan plan;
    ExitCode code = request_plan(call, PLAN_FOR_JOBS, &plan);
    if (code == EXIT_DONE)
        code = plan_for_slurm(call, &plan);
    plan_free(&plan);
    return code;
}

const Command plan_command = {
    .name = "plan",
    .operands = "MATERIAL... --slurm",
    .summary = "Write a script that generates tables on a Slurm cluster",
    .help = "Prints a shell script that submits the missing tables as jobs, each with its cores, "
            "memory, time and the jobs it must wait for. Small tables share a job. A job that "
            "nears its time limit queues again and resumes.\n\n"
            "The script can be run again, and then submits only what is neither built nor queued. "
            "It passes its own arguments on to sbatch. Every node must see this program "
            "and the table folders under the same paths.",
    .options =
        (const Option[]){
            {"slurm", 0, NULL, "write for Slurm"},
            OPTION_SET,
            OPTION_ATTACKERS,
            OPTION_MAX_POSITIONS,
            {"threads", 'j', "THREADS", "the most cores for one job (default: this machine's)"},
            OPTION_METRICS,
            {"memory", 0, "SIZE", "the most memory for one job; larger tables spill to disk"},
            OPTION_SCRATCH,
            {"time-limit", 0, "MINUTES", "the most time for one job (default: 1440)"},
            {"batch", 0, "SECONDS", "tables share a job up to this CPU time (default: 600)"},
            OPTION_SKIP_DISK_CHECK,
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb plan KCPAABBvKAABB --slurm -j 32 --memory 120G", "for nodes of 32 cores"},
            {0},
        },
    .run = run_plan,
};
