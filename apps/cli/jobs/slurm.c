#include "apps/cli/jobs/slurm.h"

#include "apps/common/format.h"
#include "platform/paths.h"
#include "platform/shell.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The job's text is fixed, and paths reach it only as arguments. A requeued job keeps its number,
 * so those that wait for it go on waiting. */
static const char JOB_START[] = "job=$(mktemp)\n"
                                "trap 'rm -f \"$job\"' EXIT\n"
                                "cat >\"$job\" <<'JOB'\n"
                                "#!/bin/sh\n";

/* A signal cuts `wait` short, and it then gives the signal's status and not gen's. */
static const char JOB_BODY[] =
    "trap 'warned=yes\n"
    "    [ \"${SLURM_RESTART_COUNT:-0}\" -lt 100 ] && scontrol requeue \"$SLURM_JOB_ID\"' USR1\n"
    "\"$@\" &\n"
    "while :; do\n"
    "    warned=\n"
    "    wait \"$!\"\n"
    "    status=$?\n"
    "    [ -n \"$warned\" ] && [ \"$status\" -gt 128 ] || exit \"$status\"\n"
    "done\n"
    "JOB\n\n";

/* sbatch prints a job's number, and perhaps a semicolon and its cluster. The queue is read before
 * any file is looked for, so that a job which ends meanwhile is not taken for a failed one. */
static const char READ_QUEUE[] =
    ": >>\"$record\"\n"
    "queue=\n"
    "if [ -s \"$record\" ]; then\n"
    "    cluster=$(sed -n '$s/^[0-9]*;\\([^ ]*\\) .*/\\1/p' \"$record\")\n"
    "    queue=$(squeue --noheader --all --user=\"$(id -un)\" --format=%i \\\n"
    "        ${cluster:+\"--clusters=$cluster\"}) || {\n";

static const char QUEUE_UNKNOWN[] = "        queue=$(sed 's/[; ].*//' \"$record\")\n"
                                    "    }\n"
                                    "fi\n\n";

static const char SUBMIT_START[] =
    "submit() {\n"
    "    cores=$1 memory=$2M ceiling=$3M minutes=$4 after=$5 materials=$6\n"
    "    shift 6\n"
    "    built \"$materials\" && return\n"
    "    id=$(sed -n \"s/^\\([0-9]*\\)[^ ]* $materials\\$/\\1/p\" \"$record\" | tail -n 1)\n"
    "    if [ -n \"$id\" ] && printf '%s\\n' \"$queue\" | grep -qw \"$id\"; then\n"
    "        echo \":$id\"\n"
    "        return\n"
    "    fi\n"
    "    name=xqtb-${materials##* }\n"
    "    save=$((minutes < 20 ? minutes * 15 : 300))\n"
    "    # shellcheck disable=SC2086\n" /* the materials are meant to be split */
    "    id=$(sbatch --parsable --job-name=\"$name\" --output=%x-%j.log --open-mode=append \\\n"
    "        --nodes=1 --ntasks=1 --cpus-per-task=\"$cores\" --mem=\"$memory\" \\\n"
    "        --time=\"$minutes\" --requeue --signal=B:USR1@60 \\\n"
    "        ${after:+\"--dependency=afterok$after\"} --kill-on-invalid-dep=yes \"$@\" \"$job\" "
    "\\\n"
    "        \"$xqtb\" gen $materials -j \"$cores\" --memory \"$ceiling\" --save-every \"$save\" "
    "\\\n"
    "       ";

/* Generous, since the estimate is rough and the node may be slow. */
static long job_minutes(const Submission *submission, const Batch *batch) {
    double minutes = 10 + ceil(3 * batch->cpu_seconds / batch->threads / 60);
    return (long)fmin(minutes, (double)submission->most_minutes);
}

/* Jobs may start in another folder than the one that the plan was made in. */
static bool write_folder(FILE *out, const char *option, const char *folder, Fault *fault) {
    fprintf(out, " %s ", option);
    if (!path_is_absolute(folder)) {
        char *here = path_of_working_folder();
        if (!here)
            return FAIL_ERRNO(fault, "cannot find the full name of %s: %s", folder);
        print_shell_word(out, here);
        free(here);
        fputc('/', out);
    }
    print_shell_word(out, folder);
    return true;
}

static void write_echo(FILE *out, int indent, const char *words) {
    fprintf(out, "%*secho \"%s\" >&2\n", indent, "", words);
}

/* The record is named for what the jobs make, so that plans for other folders keep their own. */
static bool write_record(FILE *out, const RunSettings *settings, Fault *fault) {
    char *folder = path_in_full(settings->folders[0]);
    if (!folder)
        return FAIL_ERRNO(fault, "cannot find the full name of %s: %s", settings->folders[0]);
    say(out,
        "# The jobs submitted so far. One that has left the queue unbuilt is submitted again.\n");
    fprintf(out, "record='xqtb-%08" PRIx32 ".jobs'\n%s",
            XXH32(folder, strlen(folder), settings->kinds), READ_QUEUE);
    free(folder);
    write_echo(out, 8,
               SAID("squeue failed, so the jobs in %s are taken to be still queued.", "${record}"));
    fputs(QUEUE_UNKNOWN, out);
    return true;
}

static bool write_built_function(FILE *out, const RunSettings *settings, Fault *fault) {
    fputs("built() {\n    for material in ${1}; do\n        for kind in", out);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        if (settings->kinds & 1U << kind)
            fprintf(out, " %s", table_kind_name((TableKind)kind));
    fputs("; do\n           ", out);
    for (int i = 0; i < settings->folder_count; i++) {
        if (!write_folder(out, "[ -e", settings->folders[i], fault))
            return false;
        fputs("/\"$material.$kind\" ] ||", out);
    }
    fputs(" return 1\n        done\n    done\n}\n\n", out);
    return true;
}

static bool write_submit_function(FILE *out, const RunSettings *settings, Fault *fault) {
    char kinds[KINDS_TEXT_SIZE];
    say(out, "# submit CORES MEBIBYTES CEILING MINUTES AFTER MATERIALS [SBATCH-OPTION...]\n"
             "# prints a colon and the job's number, unless its tables are built.\n");
    fprintf(out, "%s --metrics %s%s", SUBMIT_START, kinds_text(settings->kinds, kinds),
            settings->skip_disk_check ? " --skip-disk-check" : "");
    for (int i = 0; i < settings->folder_count; i++)
        if (!write_folder(out, "-d", settings->folders[i], fault))
            return false;
    if (settings->scratch && !write_folder(out, "--scratch", settings->scratch, fault))
        return false;
    fputs(") || {\n", out);
    write_echo(out, 8,
               SAID("%s was refused. Run this script again to submit the rest.", "${name}"));
    fputs("        exit 1\n    }\n    echo \"$id $materials\" >>\"$record\"\n", out);
    write_echo(out, 4, SAID("Submitted %s as job %s", "${name}", "${id%%;*}"));
    fputs("    echo \":${id%%;*}\"\n}\n\n", out);
    return true;
}

static void write_job(FILE *out, const Submission *submission, size_t job) {
    const Batches *batches = &submission->batches;
    const Batch *batch = &batches->batches[job];
    bool awaited = false;
    for (size_t later = job + 1; later < batches->count && !awaited; later++)
        awaited = batch_needs(batches, submission->plan, later, job);
    if (awaited)
        fprintf(out, "job%zu=$(", job + 1);
    fprintf(out, "submit %d %" PRIu64 " %" PRIu64 " %ld \"", batch->threads,
            batch_job_memory(batch->ceiling) >> 20, batch->ceiling >> 20,
            job_minutes(submission, batch));
    for (size_t earlier = 0; earlier < job; earlier++)
        if (batch_needs(batches, submission->plan, job, earlier))
            fprintf(out, "$job%zu", earlier + 1);
    for (size_t i = 0; i < batch->count; i++) {
        char name[MATERIAL_NAME_SIZE];
        fprintf(out, "%s%s", i ? " " : "\" '",
                material_name(&batches->order[batch->first + i]->material, name));
    }
    fprintf(out, "' \"$@\"%s\n", awaited ? ")" : " >/dev/null");
}

bool slurm_write_script(FILE *out, const Submission *submission, Fault *fault) {
    const Plan *plan = submission->plan;
    if (plan->count == 0) {
        fprintf(out, "#!/bin/sh\necho '%s' >&2\n",
                SAID("Nothing to submit: the tables are already there."));
        return true;
    }
    fputs("#!/bin/sh\n", out);
    say(out,
        "# Submits %s as %s: about %s of files, and %s of CPU time.\n"
        "# Its arguments go to sbatch: --partition=NAME, --account=NAME and so on.\n"
        "# Every node must see the program and the table folders under these paths.\n",
        TABLES_TEXT(plan->count),
        SAID(submission->batches.count == 1 ? "%s Slurm job" : "%s Slurm jobs",
             COUNT_TEXT(submission->batches.count)),
        BYTES_TEXT(plan->file_bytes), SECONDS_TEXT(plan->cpu_seconds));
    fputs("set -eu\n\nxqtb=", out);
    char *program = path_of_program();
    print_shell_word(out, program ? program : "xqtb");
    free(program);
    fprintf(out, "\n\n%s", JOB_START);
    say(out,
        "# Warned of its time limit, the job queues again; gen then resumes from its last save.\n");
    fputs(JOB_BODY, out);
    if (!write_record(out, &plan->settings, fault) ||
        !write_built_function(out, &plan->settings, fault) ||
        !write_submit_function(out, &plan->settings, fault))
        return false;
    for (size_t job = 0; job < submission->batches.count; job++)
        write_job(out, submission, job);
    return true;
}

json_t *slurm_job_json(const Submission *submission, size_t job) {
    const Batches *batches = &submission->batches;
    const Batch *batch = &batches->batches[job];
    json_t *materials = json_array();
    for (size_t i = 0; i < batch->count; i++)
        json_array_append_new(materials,
                              json_material(&batches->order[batch->first + i]->material));
    json_t *after = json_array();
    for (size_t earlier = 0; earlier < job; earlier++)
        if (batch_needs(batches, submission->plan, job, earlier))
            json_array_append_new(after, json_integer((json_int_t)earlier + 1));
    return json_pack("{ss sI so so si sI sI}", "event", "job", "job", (json_int_t)job + 1,
                     "materials", materials, "after", after, "threads", batch->threads, "memory",
                     (json_int_t)batch_job_memory(batch->ceiling), "minutes",
                     (json_int_t)job_minutes(submission, batch));
}
