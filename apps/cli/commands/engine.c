#include "apps/common/options.h"
#include "apps/common/report.h"
#include "apps/engine/session.h"

#include <stdlib.h>

enum { DEFAULT_TIMEOUT_SECONDS = 5, MAX_TIMEOUT_SECONDS = 3600 };

/* Milliseconds. TCHESS waits one second for the greeting. */
enum { DEFAULT_UCI_PATIENCE = 700 };

/* Too large for the stack, since each end has a buffer for its lines. */
typedef struct {
    EngineSession session;
    Settings settings;
    Wrapped wrapped;
    Lines input;
    char *command[]; /* of the wrapped engine */
} Engine;

static bool read_wrapped(const Invocation *call, Engine *engine, Fault *fault) {
    int protocol = PROTOCOL_UCI;
    int ranks = RANKS_FROM_0;
    long seconds = DEFAULT_TIMEOUT_SECONDS;
    if (!option_choice(call, "engine-protocol", "uci|ucci", &protocol, fault) ||
        !option_choice(call, "engine-ranks", "0-9|1-10", &ranks, fault) ||
        !option_number(call, "engine-timeout", 1, MAX_TIMEOUT_SECONDS, &seconds, fault))
        return false;
    char **word = engine->command;
    *word++ = (char *)option_value(call, "engine");
    int cursor = 0;
    for (const char *argument; (argument = option_next(call, "engine-arg", &cursor));)
        *word++ = (char *)argument;

    Wrapped *wrapped = &engine->wrapped;
    wrapped->command = engine->command;
    wrapped->patience = seconds * 1000;
    wrapped->uci_patience = option_given(call, "engine-timeout") ? NEVER : DEFAULT_UCI_PATIENCE;
    wrapped->dialect = (Dialect){.protocol = (Protocol)protocol, .ranks = (RankBase)ranks};
    wrapped->knows_protocol = option_given(call, "engine-protocol");
    wrapped->knows_ranks = option_given(call, "engine-ranks");
    return true;
}

static void converse(const Invocation *call, Engine *engine) {
    EngineSession *session = &engine->session;
    session->gui =
        (Gui){.out = stdout, .dialect = {.protocol = PROTOCOL_UCI, .ranks = call->ranks}};
    session->settings = &engine->settings;
    session->wrapped = &engine->wrapped;
    ignore_broken_pipes();
    lines_start(&engine->input, STANDARD_INPUT);
    session_begin(session);
    session_run(session, &engine->input);
    session_end(session);
}

static ExitCode run(const Invocation *call) {
    if (call->json)
        return report_usage(call, "engine speaks UCCI and UCI, and has no --json");
    static const char *const need_engine[] = {"engine-arg", "engine-protocol", "engine-ranks"};
    for (size_t i = 0; i < sizeof need_engine / sizeof *need_engine; i++)
        if (option_given(call, need_engine[i]) && !option_given(call, "engine"))
            return report_usage(call, "--%s needs --engine", need_engine[i]);

    Fault fault;
    Engine *engine = calloc(1, sizeof *engine + (call->given_count + 2) * sizeof(char *));
    bool opened = (engine || FAIL_MEMORY(&fault)) && read_wrapped(call, engine, &fault) &&
                  settings_open(&engine->settings, call, &fault);
    if (opened) {
        converse(call, engine);
        settings_close(&engine->settings);
    }
    free(engine);
    return opened ? EXIT_DONE : report_fault(call, &fault);
}

const Command engine_command = {
    .name = "engine",
    .summary = "Play as a UCCI or UCI engine, alone or in front of another",
    .help =
        "Speaks UCCI or UCI on standard input and output, whichever the interface greets it "
        "in. A position in the tables is answered at once, with its score and line."
        "\n\n"
        "With --engine, every other position goes to that engine, which may speak either "
        "protocol. In a draw it chooses among the safe moves. If it dies or hangs it is started "
        "again. Without one, a position outside the tables gets a message and no move, unless a "
        "capture wins."
        "\n\n"
        "For play, run: xqtb gen --set classic --metrics wdl,dtc. WDL files alone do not assure a "
        "win."
        "\n\n"
        "Ranks are numbered 0-9, as Pikafish and UCCI have them. For an interface that numbers "
        "them as Fairy-Stockfish does under UCI, give --ranks 1-10.",
    .options =
        (const Option[]){
            {"engine", 0, "PATH", "the engine for positions outside the tables"},
            {"engine-arg", 0, "WORD", "an argument for that engine; repeat it for several"},
            {"engine-protocol", 0, "uci|ucci", "what that engine speaks (default: find out)"},
            {"engine-ranks", 0, "0-9|1-10", "how that engine numbers ranks (default: find out)"},
            {"engine-timeout", 0, "SECONDS", "how long that engine may take to start (default: 5)"},
            {"draws", 0, "engine|tables",
             "which chooses among the safe moves of a draw (default: engine)"},
            OPTION_METRIC,
            OPTION_MOVE_LIMIT,
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb engine", "play endings from the tables"},
            {"xqtb engine --engine fairy-stockfish", "play whole games, with perfect endings"},
            {0},
        },
    .run = run,
};
