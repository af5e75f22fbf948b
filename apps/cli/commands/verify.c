#include "gen/verify/verify.h"
#include "apps/cli/jobs/request.h"
#include "apps/common/embedded.h"
#include "apps/common/ending_name.h"
#include "apps/common/folders.h"
#include "apps/common/format.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/progress.h"
#include "apps/common/report.h"
#include "board/notation/unicode.h"
#include "gen/run/holes.h"
#include "platform/clock.h"
#include "platform/openmp.h"
#include "study/records/decode.h"

#include <limits.h>
#include <stdlib.h>

static const char BUILT_IN_LIST[] = "tables/digests.tsv";

typedef struct {
    const Invocation *call;
    VerifySettings settings;
    DigestList list;
    Material *materials;
    size_t count;
    char name[MATERIAL_NAME_SIZE]; /* of the table in hand */
    StatusLine status;
    double started;
} Verification;

static void show_progress(void *context, double share) {
    Verification *job = context;
    status_show(&job->status, clock_seconds() - job->started,
                SAID("%-16s %3d%%", job->name, (int)(share * 100)));
}

static bool read_settings(Verification *job, Fault *fault) {
    const Invocation *call = job->call;
    Machine machine = machine_available();
    long threads = 0;
    long sample = 0;
    long seed = 1;
    uint64_t memory = machine.memory / 2;
    if (!option_number(call, "threads", 1, MAX_THREADS, &threads, fault) ||
        !option_number(call, "sample", 1, LONG_MAX, &sample, fault) ||
        !option_number(call, "seed", 0, LONG_MAX, &seed, fault) ||
        !option_memory(call, &memory, fault))
        return false;
    if (option_given(call, "seed") && sample == 0)
        return FAIL(fault, FAULT_INPUT, "--seed chooses a sample, so it needs --sample");
    if (option_given(call, "digests") && call->json)
        return FAIL(fault, FAULT_INPUT, "--digests prints a list, so it cannot go with --json");
    if (memory > machine.memory)
        memory = machine.memory;
    job->settings = (VerifySettings){.list = &job->list,
                                     .deep = option_given(call, "deep") || sample > 0,
                                     .sample = (uint64_t)sample,
                                     .seed = (uint64_t)seed,
                                     .threads = openmp_threads(machine, (int)threads),
                                     .memory = memory > 0 ? memory : 1,
                                     .progress = show_progress,
                                     .context = job};
    return true;
}

static bool read_list(Verification *job, Fault *fault) {
    const char *path = option_value(job->call, "against");
    if (!path)
        return digests_read(embedded_file(BUILT_IN_LIST)->text, BUILT_IN_LIST, &job->list, fault);
    char *text = text_load(path, fault);
    bool ok = text && digests_read(text, path, &job->list, fault);
    free(text);
    return ok;
}

static bool choose_materials(Verification *job, Fault *fault) {
    Tables *present = open_tables(job->call, fault);
    Wanted chosen = {0};
    bool ok = present && request_tables(job->call, present, &chosen, fault);
    tables_close(present);
    job->materials = chosen.materials;
    job->count = chosen.count;
    return ok;
}

/* A list that was given says what a copy should hold. The built-in one only knows some tables. */
static bool add_listed_materials(Verification *job, Fault *fault) {
    if (!option_given(job->call, "against") || request_names_tables(job->call))
        return true;
    Material *all = realloc(job->materials, (job->count + job->list.count + 1) * sizeof *all);
    if (!all)
        return FAIL_MEMORY(fault);
    job->materials = all;
    for (const DigestRow *row = job->list.rows; row < job->list.rows + job->list.count; row++)
        if (material_armed_sides(&row->material) > 0 &&
            !material_is_among(&row->material, all, job->count))
            all[job->count++] = row->material;
    return true;
}

enum { FILE_NAMES_SIZE = TABLE_KINDS * (MATERIAL_NAME_SIZE + sizeof ".wdl, ") };

/* Writes "KRvK.wdl, KRvK.dtc", and returns `text`. */
static char *file_names(const Material *material, unsigned kinds, char text[FILE_NAMES_SIZE]) {
    char name[MATERIAL_NAME_SIZE];
    size_t length = 0;
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        if (kinds & 1U << kind)
            length += (size_t)snprintf(text + length, FILE_NAMES_SIZE - length, "%s%s.%s",
                                       length ? ", " : "", material_name(material, name),
                                       table_kind_name((TableKind)kind));
    return text;
}

/* The files that are there come first, since a wrong one is the worse news. */
static bool verify_as_listed(Verification *job, Tables *tables, const Material *material,
                             VerifyReport *report, Fault *fault) {
    unsigned present = tables_kinds(tables, material);
    unsigned lacking =
        option_given(job->call, "against") ? digests_kinds(&job->list, material) & ~present : 0;
    if (!(lacking & 1U << TABLE_WDL) &&
        !verify_table(tables, material, &job->settings, report, fault) &&
        (!lacking || fault->kind != FAULT_MISSING))
        return false;
    return !lacking || FAIL(fault, FAULT_MISSING, "the list has %s, which the folders lack",
                            file_names(material, lacking, (char[FILE_NAMES_SIZE]){0}));
}

static bool find_holes(const Verification *job, Holes *holes, Fault *fault) {
    Tables *tables = tables_open(job->call->folders, job->call->folder_count, 0, fault);
    bool ok = tables && holes_find(holes, tables, job->materials, job->count, fault);
    tables_close(tables);
    return ok;
}

/* Holes fail no check, since a result needs only its own file. */
static void name_holes(const Holes *holes) {
    bool any = false;
    fflush(stdout);
    for (const Neighbourhood *table = holes->tables; table < holes->tables + holes->count;
         table++) {
        unsigned lacking = table->kinds_above & ~table->kinds;
        if (!lacking)
            continue;
        if (!any)
            say(stderr, "Play after a capture needs these files too, which gen can add:\n");
        any = true;
        fprintf(stderr, "    %s\n",
                file_names(&table->material, lacking, (char[FILE_NAMES_SIZE]){0}));
    }
}

static json_t *report_json(const Material *material, const VerifyReport *report) {
    static const char *const DEPTHS[] = {[VERIFIED_BYTES] = "checksums",
                                         [VERIFIED_SAMPLE] = "sample",
                                         [VERIFIED_MOVES] = "moves",
                                         [VERIFIED_PROOF] = "proof"};
    return json_pack("{so sb ss so so sI sI}", "material", json_material(material), "ok", true,
                     "checked", DEPTHS[report->depth], "kinds", json_kinds(report->kinds), "listed",
                     json_kinds(report->listed), "bytes", (json_int_t)report->bytes, "positions",
                     (json_int_t)report->positions);
}

static void print_report(const Verification *job, const Material *material,
                         const VerifyReport *report) {
    char kinds[KINDS_TEXT_SIZE];
    say(stdout, "%-16s ok  %-11s %10s  ", job->name, kinds_text(report->kinds, kinds),
        BYTES_TEXT(report->bytes));
    if (report->listed == 0 || report->listed == report->kinds)
        say(stdout, report->listed ? "digests match" : "no digest listed");
    else
        say(stdout, "digests of %s match", kinds_text(report->listed, kinds));
    const char *positions = SAID(report->positions == 1 ? "%s position" : "%s positions",
                                 COUNT_TEXT(report->positions));
    if (report->depth == VERIFIED_SAMPLE)
        say(stdout, "; %s sampled", positions);
    else if (report->depth == VERIFIED_MOVES)
        say(stdout, "; %s consistent, but no proof without DTM", positions);
    else if (report->depth == VERIFIED_PROOF)
        say(stdout, "; %s proved", positions);
    end_row_of(stdout, material);
}

/* A table that is wrong is what this command looks for, and so no failure of the command. */
static ExitCode report_failure(const Verification *job, const Material *material,
                               const Fault *fault) {
    ExitCode code = report_fault(job->call, fault);
    if (fault->kind == FAULT_DAMAGED)
        code = EXIT_CHECK_FAILED;
    if (job->call->json) {
        json_t *object = json_pack("{so sb}", "material", json_material(material), "ok", false);
        json_object_update_new(object, json_fault(job->call, fault));
        json_object_set_new(object, "code", json_integer(code));
        json_print_line(object);
    } else if (!option_given(job->call, "digests")) {
        printf("%-16s %s\n", job->name,
               code == EXIT_CHECK_FAILED ? WORD("FAILED") : translated("not verified"));
    }
    return code;
}

static ExitCode verify_material(Verification *job, const Material *material) {
    const Invocation *call = job->call;
    material_name(material, job->name);
    Fault fault;
    VerifyReport report = {0};
    job->started = clock_seconds();
    job->status = (StatusLine){0};
    Tables *tables = tables_open(call->folders, call->folder_count, 0, &fault);
    bool ok = tables && verify_as_listed(job, tables, material, &report, &fault);
    tables_close(tables);
    status_clear(&job->status);
    if (!ok)
        return report_failure(job, material, &fault);
    if (call->json)
        json_print_line(report_json(material, &report));
    else if (option_given(call, "digests"))
        digests_print_row(stdout, &report.row);
    else
        print_report(job, material, &report);
    fflush(stdout);
    return EXIT_DONE;
}

static ExitCode verify_all(Verification *job, const Holes *holes) {
    const Invocation *call = job->call;
    if (job->count == 0 && !request_names_tables(call)) {
        say(stderr, "xqtb: no tables to verify in %s\n", FOLDERS_TEXT(call));
        return EXIT_MISSING;
    }
    if (option_given(call, "digests"))
        digests_print_heading(stdout);
    ExitCode code = EXIT_DONE;
    size_t sound = 0;
    for (size_t i = 0; i < job->count; i++) {
        ExitCode one = verify_material(job, &job->materials[i]);
        sound += one == EXIT_DONE;
        if (code == EXIT_DONE || one == EXIT_CHECK_FAILED)
            code = one;
    }
    if (!call->json && !option_given(call, "digests"))
        say(stdout, "%s of %s passed.\n", COUNT_TEXT(sound), TABLES_TEXT(job->count));
    name_holes(holes);
    if (code == EXIT_CHECK_FAILED) {
        fflush(stdout);
        say(stderr, "Remove the files of a table that failed, and gen will build it again.\n");
    }
    return code;
}

static ExitCode run_verify(const Invocation *call) {
    Verification job = {.call = call};
    Holes holes = {0};
    Fault fault;
    bool ok = read_settings(&job, &fault) && read_list(&job, &fault) &&
              choose_materials(&job, &fault) && add_listed_materials(&job, &fault) &&
              find_holes(&job, &holes, &fault);
    ExitCode code = ok ? verify_all(&job, &holes) : report_fault(call, &fault);
    holes_free(&holes);
    digests_free(&job.list);
    free(job.materials);
    return code;
}

const Command verify_command = {
    .name = "verify",
    .operands = "[MATERIAL...]",
    .summary = "Check tables: their checksums, or every value against the rules",
    .help = "Checks every checksum of the tables named, or of all in the folders, and compares "
            "their digests with a built-in list of known tables.\n\n"
            "With --deep it also proves every value from the rules, given the tables one capture "
            "away, with code that the generator does not use. That takes a few times as long as "
            "generating them; --sample is quick on any table.\n\n"
            "The exit code is 1 if a table is damaged or wrong.",
    .options =
        (const Option[]){
            {"deep", 0, NULL, "hold every position against its moves"},
            {"sample", 0, "N", "like --deep, for N random positions of each table"},
            {"seed", 0, "N", "chooses the sample (default: 1)"},
            {"sub-tables", 0, NULL, "verify all the tables below those named too"},
            {"set", 0, "NAME", "add a named set, with its sub-tables"},
            OPTION_ATTACKERS,
            OPTION_MAX_POSITIONS,
            {"digests", 0, NULL, "print the tables' rows for a list of digests"},
            {"against", 0, "FILE", "compare with this list of digests, and require all its files"},
            {"threads", 'j', "THREADS",
             "how many (default: $OMP_NUM_THREADS, else the cores available)"},
            {"memory", 0, "SIZE", "the most to use (default: half of what is available)"},
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb verify", "every checksum and digest in the default folder"},
            {"xqtb verify KRvKN --deep --sub-tables", "prove an ending from the rules alone"},
            {"xqtb verify KRvKAABB --sample 10000", "a quick test of the values"},
            {"xqtb verify --digests", "a list to check a copy of these tables --against"},
            {0},
        },
    .run = run_verify,
};
