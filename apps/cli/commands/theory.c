#include "apps/cli/present/theory.h"
#include "apps/cli/jobs/request.h"
#include "apps/common/generating.h"
#include "apps/common/options.h"
#include "apps/common/phrases.h"
#include "apps/common/progress.h"
#include "apps/common/report.h"
#include "platform/clock.h"
#include "platform/openmp.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { DEFAULT_EXAMPLES = 2, DEFAULT_LIMIT = 100 };
enum { BOTH_SIDES = SIDES, NOT_GIVEN };

/* What the program and each thread take, besides the cache and the counts. */
enum { MIB = 1 << 20, PROGRAM_BYTES = 12 * MIB, THREAD_BYTES = MIB, MOST_CACHE_BYTES = 64 * MIB };

typedef struct {
    StatusLine status;
    double started;
} ScanProgress;

static void show_progress(void *observer, ScanStage stage, double share) {
    static const char *const STAGES[] = {
        [STAGE_COUNTING] = "counting the positions",
        [STAGE_EXAMPLES] = "looking for an example",
        [STAGE_LONGEST_WIN] = "looking for the longest win",
        [STAGE_LATE_WINS] = "looking for wins beyond the move limit",
        [STAGE_ZUGZWANGS] = "looking for zugzwangs",
    };
    ScanProgress *progress = observer;
    status_show(&progress->status, clock_seconds() - progress->started,
                SAID("%3d%%  %s", (int)(100 * share), translated(STAGES[stage])));
}

/* The cache and the threads get a quarter each at most, and the counts the rest. */
static bool share_memory(const Invocation *call, Inquiry *inquiry, size_t *cache, Fault *fault) {
    const uint64_t least = PROGRAM_BYTES + 4 * THREAD_BYTES;
    uint64_t memory = machine_available().memory;
    memory = memory > 0 ? memory : UINT64_MAX;
    if (!option_memory(call, &memory, fault))
        return false;
    if (memory < least)
        return FAIL(fault, FAULT_MEMORY, "too little memory: theory needs at least %" PRIu64 " MiB",
                    least / MIB);
    uint64_t quarter = (memory - PROGRAM_BYTES) / 4;
    *cache = quarter < MOST_CACHE_BYTES ? quarter : MOST_CACHE_BYTES;
    if ((uint64_t)inquiry->threads > quarter / THREAD_BYTES)
        inquiry->threads = (int)(quarter / THREAD_BYTES);
    inquiry->memory = memory - PROGRAM_BYTES - *cache - (uint64_t)inquiry->threads * THREAD_BYTES;
    return true;
}

static bool read_filter(const Invocation *call, const Ending *ending, Filter *filter,
                        Fault *fault) {
    if (option_given(call, "calm") && option_given(call, "all"))
        return FAIL(fault, FAULT_INPUT, "--calm and --all exclude each other");
    filter->calm = !option_given(call, "all");
    if (!filter_add_heights(filter, ending, fault))
        return false;
    const char *text = NULL;
    for (int cursor = 0; (text = option_next(call, "soldiers", &cursor));)
        if (!filter_add_soldiers(filter, &ending->material, text, fault))
            return false;
    for (int cursor = 0; (text = option_next(call, "at", &cursor));)
        if (!filter_add(filter, &ending->material, text, fault))
            return false;
    return true;
}

static bool read_request(const Invocation *call, TheoryRequest *request, Fault *fault) {
    long examples = DEFAULT_EXAMPLES;
    long studies = 0;
    int expected = EXPECT_NOTHING;
    const char *limit_text = option_value(call, "limit");
    bool unlimited = limit_text && strcmp(limit_text, "all") == 0;
    long limit = unlimited ? LONG_MAX : DEFAULT_LIMIT;
    if (!option_number(call, "examples", 0, MAX_EXCEPTIONS, &examples, fault) ||
        !option_number(call, "studies", 1, MAX_STUDIES, &studies, fault) ||
        !(unlimited || option_number(call, "limit", 0, INT_MAX, &limit, fault)) ||
        !option_choice(call, "expect", EXPECTATION_NAMES, &expected, fault))
        return false;
    *request = (TheoryRequest){.exceptions = (int)examples,
                               .fortresses = option_given(call, "fortresses"),
                               .zugzwangs = option_given(call, "zugzwangs"),
                               .limit = (size_t)limit,
                               .studies = (size_t)studies,
                               .expected = (Expectation)expected,
                               .strict = option_given(call, "strict")};
    return !request->strict || expected != EXPECT_NOTHING ||
           FAIL(fault, FAULT_INPUT, "--strict needs --expect");
}

/* Reads every option before it generates anything. The caller closes inquiry->tables. */
static bool start_inquiry(const Invocation *call, Inquiry *inquiry, Fault *fault) {
    Ending ending;
    int attacker = NOT_GIVEN;
    int to_move = NOT_GIVEN;
    Machine machine = machine_available();
    long threads = 0;
    if (!ending_read(call->operands[0], &ending, fault) ||
        !read_filter(call, &ending, &inquiry->filter, fault) ||
        !option_choice(call, "attacker", "red|black", &attacker, fault) ||
        !option_choice(call, "to-move", "red|black|both", &to_move, fault) ||
        !option_number(call, "threads", 1, MAX_THREADS, &threads, fault))
        return false;
    inquiry->material = ending.material;
    inquiry->rules = call->rules;
    inquiry->move_limit = call->move_limit;
    inquiry->threads = openmp_threads(machine, (int)threads);

    size_t cache = 0;
    if (!share_memory(call, inquiry, &cache, fault) || !handout_check_path(call, fault))
        return false;
    Tables *found = open_tables(call, fault);
    bool ready = found && generate_if_asked(call, &ending.material, &found, fault);
    tables_close(found);
    inquiry->tables = ready ? tables_open(call->folders, call->folder_count, cache, fault) : NULL;
    if (!inquiry->tables ||
        !stronger_side(inquiry->tables, &ending.material, &inquiry->attacker, fault))
        return false;
    if (attacker != NOT_GIVEN)
        inquiry->attacker = (Side)attacker;
    if (to_move == NOT_GIVEN)
        to_move = (int)inquiry->attacker;
    for (int side = 0; side < SIDES; side++)
        inquiry->filter.to_move[side] = to_move == side || to_move == BOTH_SIDES;
    return true;
}

static bool investigate(const Inquiry *inquiry, const TheoryRequest *request, Findings *findings,
                        Fault *fault) {
    ScanProgress progress = {.started = clock_seconds()};
    Inquiry observed = *inquiry;
    observed.observe = show_progress;
    observed.observer = &progress;
    bool ok = findings_make(&observed, request, findings, fault);
    status_clear(&progress.status);
    return ok;
}

static bool present(const Invocation *call, const Inquiry *inquiry, const TheoryRequest *request,
                    const Findings *findings, Fault *fault) {
    Handout handout = handout_on_terminal(call);
    if (call->json)
        findings_print_json(inquiry, request, findings);
    else
        findings_print(&handout, inquiry, request, findings);
    if (!option_given(call, "html"))
        return true;
    if (!handout_start_page(&handout, call, fault))
        return false;
    findings_print(&handout, inquiry, request, findings);
    return handout_save(&handout, call, fault);
}

static ExitCode run(const Invocation *call) {
    if (call->operand_count != 1)
        return report_usage(call, "give one material, such as KNvKA or 车对士象全");
    Inquiry inquiry = {0};
    TheoryRequest request;
    Findings findings;
    Fault fault;
    ExitCode code = EXIT_DONE;
    bool ok = read_request(call, &request, &fault) && start_inquiry(call, &inquiry, &fault) &&
              investigate(&inquiry, &request, &findings, &fault);
    if (ok) {
        ok = present(call, &inquiry, &request, &findings, &fault);
        code = findings.as_expected ? EXIT_DONE : EXIT_CHECK_FAILED;
        findings_free(&findings);
    }
    tables_close(inquiry.tables);
    return ok ? code : report_fault(call, &fault);
}

const Command theory_command = {
    .name = "theory",
    .operands = "MATERIAL",
    .summary = "Judge a class of ending, and find its fortresses and exceptions",
    .help = "Says whether an ending is a general win (例胜), a general draw (例和), won only in "
            "special positions (巧胜), or depends on more than the material. It gives the shares "
            "of the results, the longest win and diagrams of the exceptions. The side named "
            "first is Red, and a Chinese name carries its soldiers' heights.\n\n"
            "Like a book, it counts calm positions with the attacker to move. In a calm position "
            "neither side is in check, and neither could take an unprotected piece, or one worth "
            "more than its own. A formation is a placement of the defender's pieces; it is a "
            "fortress if it is not rare, and holds against every counted placement of the "
            "attacker's.\n\n"
            "PLACES is a list, with commas, of points (e7), ranks (5, 7-8), files (c, a-d), "
            "boxes (d7-f9) and heights: home, high (ranks 5-6 for Red), low (7-8) and bottom (9). "
            "PIECE is a letter as in a FEN, capital for Red; PP=high asks for two soldiers.",
    .options =
        (const Option[]){
            {"calm", 0, NULL, "count calm positions only (the default)"},
            {"all", 0, NULL, "count every legal position"},
            {"to-move", 0, "red|black|both", "who has the move (default: the attacker)"},
            {"attacker", 0, "red|black", "who plays for the win (default: the stronger side)"},
            {"soldiers", 0, "PLACES",
             "where all Red's soldiers stand, or Black's if Red has none: high, low, bottom, ..."},
            {"at", 0, "PIECE=PLACES", "where a piece stands: P=5, n=e7, R=a-c; repeatable"},
            {"expect", 0, EXPECTATION_NAMES,
             "exit with 1 and a counterexample unless this is the verdict for Red"},
            {"strict", 0, NULL, "with --expect: allow no exception"},
            {"fortresses", 0, NULL,
             "list the formations that hold against every placement, in groups"},
            {"zugzwangs", 0, NULL, "list the positions where whoever moves does worse"},
            {"limit", 0, "N|all", "the length of those two lists (default 100)"},
            {"examples", 0, "N", "how many exceptions to show, and diagrams in a list (default 2)"},
            {"studies", 0, "N",
             "find N exercises whose win hangs on only-moves, from easy to hard"},
            {"threads", 'j', "THREADS",
             "how many to search with (default: $OMP_NUM_THREADS, else the cores available)"},
            {"memory", 0, "SIZE",
             "the most that the search may take, such as 500M (default: what is free)"},
            OPTION_HTML,
            OPTION_MOVE_LIMIT,
            OPTION_GENERATE,
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb theory KNvKA --generate", "does a horse beat an advisor?"},
            {"xqtb theory KRvKAABB --fortresses", "which formations hold against a rook?"},
            {"xqtb theory 马高兵对单缺象 --expect win", "check a book's verdict"},
            {"xqtb theory KCPvKAB --at P=5", "with the soldier on the river bank"},
            {"xqtb theory 单马对单象 --studies 6 --html lesson.html", "a page with exercises"},
            {0},
        },
    .run = run,
};
