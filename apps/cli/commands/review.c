#include "apps/cli/present/review.h"
#include "apps/cli/present/review_page.h"
#include "apps/cli/present/review_summary.h"
#include "apps/common/gen_command.h"
#include "apps/common/generating.h"
#include "apps/common/language/reason.h"
#include "apps/common/options.h"
#include "apps/common/report.h"
#include "board/notation/unicode.h"
#include "gen/run/plan.h"
#include "platform/paths.h"
#include "study/records/decode.h"
#include "study/records/folder.h"
#include "study/records/reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MILLION = 1000000, DEFAULT_MAX_MILLIONS = 500 };

typedef struct {
    const Invocation *call;
    Tables *tables;
    ReviewTally tally;
    Handout page; /* zeroed unless one was asked for */
    ExitCode first_error;
    bool stopped; /* after a fault that the next record would only meet again */

    /* Of the file in hand. What it leaves unused matters only if it has records. */
    char file[PATH_SIZE];
    json_t *unused, *unused_fields;
} Reviewer;

static int pieces_on(const Board *board) {
    return board->count[RED] + board->count[BLACK];
}

/* Every line is covered from its first material within the limit. */
static bool generate_for(Reviewer *reviewer, const Record *record, Fault *fault) {
    for (int i = ROOT; i < record->node_count; i++) {
        const RecordNode *node = &record->nodes[i];
        if (i != ROOT && pieces_on(&node->board) == pieces_on(&record->nodes[node->parent].board))
            continue;
        Material material = material_of(&node->board);
        if (material_armed_sides(&material) > 0 &&
            material_is_within(&material, reviewer->tally.wanted.most_positions) &&
            !generate_if_asked(reviewer->call, &material, &reviewer->tables, fault))
            return false;
    }
    return true;
}

/* `line` is 0 for a fault of the whole file. */
static void count_error(Reviewer *reviewer, int line, const Fault *fault) {
    if (reviewer->tally.errors++ == 0)
        reviewer->first_error = exit_code_of(fault);
    print_place(reviewer->file, line);
    fprintf(stderr, "%s\n", REASON_TEXT(fault));
}

/* For what could not be reviewed at all. */
static void report_error(Reviewer *reviewer, int line, const Fault *fault) {
    if (reviewer->call->json) {
        json_t *object = json_pack("{ss ss so}", "type", "error", "file", reviewer->file, "line",
                                   line ? json_integer(line) : json_null());
        json_object_update_new(object, json_fault(reviewer->call, fault));
        json_print_line(object);
    }
    count_error(reviewer, line, fault);
    if (reviewer->page.html)
        review_page_add_error(&reviewer->page, reviewer->file, line, REASON_TEXT(fault));
}

static void print_json(const Reviewer *reviewer, const Record *record, const Review *review) {
    json_t *object = review_json(reviewer->file, record, review, false);
    if (review->missing_at != NO_NODE) {
        char *command = gen_command_for(reviewer->call, &review->missing, 1);
        json_object_set_new(object, "command", command ? json_text(command) : json_null());
        free(command);
    }
    json_print_line(object);
}

static bool report_finding(Reviewer *reviewer, const Record *record, const Review *review,
                           Fault *fault) {
    ReviewTally *tally = &reviewer->tally;
    Finding finding = {reviewer->file, record, review, NULL};
    if (review->status == STATUS_NOT_COVERED) {
        finding.wanted = wanted_add(&tally->wanted, &review->missing);
        if (!finding.wanted)
            return FAIL_MEMORY(fault);
    }
    if (reviewer->call->json)
        print_json(reviewer, record, review);
    else
        finding_print(reviewer->call, reviewer->tables, &finding);
    tally->games += record_is_game(record);
    tally->diagrams += !record_is_game(record) && !record->is_preface;
    tally->end_only += review->status == STATUS_CONFIRMED && review_is_of_end_only(review);
    tally->statuses[review->status]++;
    return !reviewer->page.html ||
           review_page_add(&reviewer->page, reviewer->call, reviewer->tables, &finding, fault);
}

static void take_record(void *context, const Record *record) {
    Reviewer *reviewer = context;
    const Invocation *call = reviewer->call;
    if (reviewer->stopped)
        return;
    if (!record_is_sound(record)) {
        report_error(reviewer, record->line, &record->fault);
        return;
    }
    Fault fault;
    Review review = {0};
    reviewer->stopped = option_given(call, "generate") && !generate_for(reviewer, record, &fault);
    if (reviewer->stopped ||
        !review_record(reviewer->tables, call->rules, record, &review, &fault) ||
        !report_finding(reviewer, record, &review, &fault))
        report_error(reviewer, record->line, &fault);
    review_free(&review);
    for (int i = 0; i < record->line_error_count; i++)
        count_error(reviewer, record->line_errors[i].line, &record->line_errors[i].fault);
}

static void take_unused(void *context, const Unused *unused) {
    Reviewer *reviewer = context;
    if (unused->kind == UNUSED_FIELD)
        json_object_set_new(reviewer->unused_fields, unused->name, json_true());
    else
        json_array_append_new(reviewer->unused, unused_json(reviewer->file, unused));
}

static ReadOutcome review_bytes(Reviewer *reviewer, const char *bytes, size_t size, Fault *fault) {
    const Invocation *call = reviewer->call;
    RecordSink sink = {.ranks = call->ranks,
                       .ranks_given = option_given(call, "ranks"),
                       .script = call->script,
                       .encoding = option_value(call, "encoding"),
                       .take = take_record,
                       .name_unused = take_unused,
                       .context = reviewer};
    reviewer->unused = json_array();
    reviewer->unused_fields = json_object();
    ReadOutcome outcome = records_read(bytes, size, &sink, fault);
    if (outcome == READING_DONE) {
        unused_print(reviewer->unused);
        json_array_extend(reviewer->tally.unused, reviewer->unused);
        json_object_update(reviewer->tally.unused_fields, reviewer->unused_fields);
    }
    json_decref(reviewer->unused);
    json_decref(reviewer->unused_fields);
    return outcome;
}

static void review_file(Reviewer *reviewer, const char *path, bool in_folder) {
    text_safe(path, reviewer->file, sizeof reviewer->file);
    Fault fault;
    size_t size;
    char *bytes = bytes_load(path, &size, &fault);
    ReadOutcome outcome = bytes ? review_bytes(reviewer, bytes, size, &fault) : READING_FAILED;
    free(bytes);
    if (outcome == READING_FOREIGN)
        records_name_foreign(path, &fault);
    if (outcome == READING_FOREIGN && in_folder && !records_name_promises(path))
        reviewer->tally.passed_over++;
    else if (outcome != READING_DONE)
        report_error(reviewer, 0, &fault);
}

static bool visit_file(void *context, const char *path) {
    Reviewer *reviewer = context;
    review_file(reviewer, path, true);
    return !reviewer->stopped;
}

static void pass_over(void *context) {
    Reviewer *reviewer = context;
    reviewer->tally.passed_over++;
}

static void refuse_folder(void *context, const char *path, const Fault *fault) {
    Reviewer *reviewer = context;
    text_safe(path, reviewer->file, sizeof reviewer->file);
    report_error(reviewer, 0, fault);
}

static int records_met(const ReviewTally *tally) {
    return tally_records(tally) + tally->errors;
}

static void review_folder(Reviewer *reviewer, const char *folder) {
    int earlier = records_met(&reviewer->tally);
    folder_walk(folder, &(FolderWalk){visit_file, pass_over, refuse_folder, reviewer});
    if (records_met(&reviewer->tally) > earlier)
        return;
    Fault fault;
    fault_record(&fault, FAULT_INPUT, "no file in this folder has a position or a game");
    refuse_folder(reviewer, folder, &fault);
}

static ExitCode exit_code_for(const Reviewer *reviewer) {
    const ReviewTally *tally = &reviewer->tally;
    if (tally->errors > 0)
        return reviewer->first_error;
    if (tally->statuses[STATUS_CONTRADICTED] > 0)
        return EXIT_CHECK_FAILED;
    int missing = tally->statuses[STATUS_NOT_COVERED];
    return missing > 0 && missing == tally->diagrams + tally->games ? EXIT_MISSING : EXIT_DONE;
}

static bool read_options(const Invocation *call, uint64_t *most_positions, Fault *fault) {
    long millions = DEFAULT_MAX_MILLIONS;
    long threads;
    const char *encoding = option_value(call, "encoding");
    if (!option_number(call, "limit", 1, INT_MAX, &millions, fault) ||
        !option_number(call, "threads", 1, MAX_THREADS, &threads, fault))
        return false;
    *most_positions = (uint64_t)millions * MILLION;
    return !encoding || encoding_is_known(encoding, fault);
}

static ExitCode run_review(const Invocation *call) {
    if (call->operand_count == 0)
        return report_usage(call, "review needs a file, a folder, or - for standard input");
    Fault fault;
    Reviewer reviewer = {.call = call};
    ReviewTally *tally = &reviewer.tally;
    if (!read_options(call, &tally->wanted.most_positions, &fault) ||
        !handout_check_path(call, &fault))
        return report_fault(call, &fault);
    reviewer.tables = open_tables(call, &fault);
    if (!reviewer.tables ||
        (option_given(call, "html") && !review_page_start(&reviewer.page, call, &fault))) {
        tables_close(reviewer.tables);
        return report_fault(call, &fault);
    }
    tally->unused = json_array();
    tally->unused_fields = json_object();
    for (int i = 0; i < call->operand_count && !reviewer.stopped; i++) {
        const char *path = call->operands[i];
        if (strcmp(path, "-") != 0 && path_kind(path) == PATH_FOLDER)
            review_folder(&reviewer, path);
        else
            review_file(&reviewer, path, false);
    }
    tables_close(reviewer.tables);
    wanted_rank(&tally->wanted);
    summary_print(call, tally);
    bool saved = !reviewer.page.html || review_page_finish(&reviewer.page, call, tally, &fault);
    wanted_free(&tally->wanted);
    json_decref(tally->unused);
    json_decref(tally->unused_fields);
    return saved ? exit_code_for(&reviewer) : report_fault(call, &fault);
}

const Command review_command = {
    .name = "review",
    .operands = "FILE|FOLDER...",
    .summary = "Hold a book's diagrams, or games, against the tables",
    .help =
        "A file may be XQF, CBR, CBF, CBL, DhtmlXQ, PGN, EPD, JSON, moves as books and sites write "
        "them, or a list with a FEN on each line, perhaps with a verdict and a title. A "
        "folder stands for every record below it, and - for standard input.\n\n"
        "A record from a set-up position is a claim, and its verdict is held against that "
        "position. In every line, from where it enters the tables, review gives each move "
        "that changes the result and what was right. The summary ranks the missing "
        "tables.\n\n"
        "The exit code is 1 after a contradiction, and 3 if nothing had a table. A record "
        "that cannot be read gives 2, and the others are still reviewed.",
    .options =
        (const Option[]){
            OPTION_GENERATE,
            {"limit", 0, "MILLIONS",
             "the most positions that a table may have for --generate to build it (default: 500 "
             "million)"},
            {"threads", 'j', "THREADS",
             "how many to generate with (default: $OMP_NUM_THREADS, else the cores available)"},
            OPTION_ENCODING,
            OPTION_HTML,
            OPTION_SCRIPT,
            OPTION_MOVE_LIMIT,
            {0}},
    .examples =
        (const Example[]){{"xqtb review book.tsv --generate", "is my book right?"},
                          {"xqtb review games.pgn --notation chinese", "where was the win lost?"},
                          {0}},
    .run = run_review,
};
