#include "apps/engine/wrapped.h"

#include <string.h>

/* Milliseconds. To allocate or clear a large hash table can take the second. */
enum { QUIT_GRACE = 1000, WORK_PATIENCE = 120000 };

/* Black's only move is written e9f9 with ranks 0-9, and e10f10 with 1-10. */
#define RANK_TEST "position fen 4k4/9/9/9/9/9/9/9/4R4/3K5 b - - 0 1\ngo depth 1"

bool wrapped_hides(const char *option) {
    static const char *const hidden[] = {"Protocol", "UCI_Variant", "usemillisec", "batch",
                                         "newgame"};
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        if (option_names_match(option, hidden[i]))
            return true;
    return false;
}

/* A line that cannot be sent shows later, as an end of output or as silence. */
void wrapped_send(Wrapped *wrapped, const char *line) {
    if (wrapped_is_running(wrapped)) {
        fprintf(wrapped->child.input, "%s\n", line);
        fflush(wrapped->child.input);
    }
}

void wrapped_ping(Wrapped *wrapped) {
    wrapped_send(wrapped, "isready");
    wrapped->pings++;
}

void wrapped_lose(Wrapped *wrapped, const Gui *gui, const char *what_it_did) {
    TELL(gui, "%s %s", wrapped->command[0], what_it_did);
    child_end(&wrapped->child, 0);
}

static void dismiss(Wrapped *wrapped) {
    wrapped_send(wrapped, "quit");
    child_end(&wrapped->child, wrapped->starting ? 0 : QUIT_GRACE);
    wrapped->starting = false;
    option_list_clear(&wrapped->offers);
}

void wrapped_close(Wrapped *wrapped) {
    dismiss(wrapped);
    option_list_clear(&wrapped->settings);
}

void wrapped_replace(Wrapped *wrapped, const Gui *gui, const char *path) {
    if (strcmp(path, wrapped->command[0] ? wrapped->command[0] : "") == 0)
        return;
    size_t length = strlen(path);
    /* Windows puts quotes round a copied path. */
    size_t quotes = length >= 2 && path[0] == '"' && path[length - 1] == '"';
    if (length >= sizeof wrapped->path) {
        TELL(gui, "the engine's path is too long, and stays as it was");
        return;
    }
    dismiss(wrapped);
    snprintf(wrapped->path, sizeof wrapped->path, "%.*s", (int)(length - 2 * quotes),
             path + quotes);
    wrapped->command[0] = *wrapped->path ? wrapped->path : NULL;
    wrapped->command[1] = NULL;
    wrapped->dialect = (Dialect){.ranks = RANKS_FROM_0};
    wrapped->knows_protocol = wrapped->knows_ranks = false;
    wrapped->answers_pings = wrapped->ignores_pings = false;
    wrapped->name[0] = '\0';
    wrapped->failure.kind = FAULT_NONE;
}

/* ---- An idle engine */

void wrapped_notice(Wrapped *wrapped, const Gui *gui, const char *line) {
    if (take_keyword(&line, "readyok")) {
        wrapped->pings -= wrapped->pings > 0;
        wrapped->answers_pings = true;
        wrapped->ignores_pings = false;
    } else if (take_keyword(&line, "info")) {
        const char *message = info_read(line, wrapped->dialect).message;
        if (message)
            TELL(gui, "%s", message);
    }
}

void wrapped_attend(Wrapped *wrapped, const Gui *gui) {
    if (!wrapped_is_running(wrapped))
        return;
    for (const char *line; (line = lines_next(&wrapped->output));)
        wrapped_notice(wrapped, gui, line);
    if (wrapped->output.ended)
        wrapped_lose(wrapped, gui, "has died");
}

/* UCI demands an answer to `isready`, and UCCI's tournaments do not. */
static int64_t patience_for_ping(const Wrapped *wrapped) {
    bool will_answer = wrapped->answers_pings || wrapped->dialect.protocol == PROTOCOL_UCI;
    bool works_long = will_answer && wrapped->has_work && wrapped->patience < WORK_PATIENCE;
    return works_long ? WORK_PATIENCE : wrapped->patience;
}

/* An engine that does not answer is waited for only once. */
void wrapped_settle(Wrapped *wrapped, const Gui *gui) {
    if (wrapped_is_running(wrapped) && !wrapped->ignores_pings) {
        wrapped_ping(wrapped);
        int64_t asked = clock_now();
        for (const char *line;
             wrapped->pings > 0 &&
             (line = lines_await(&wrapped->output, asked + patience_for_ping(wrapped)));)
            wrapped_notice(wrapped, gui, line);
        wrapped->ignores_pings = wrapped->pings > 0 && !wrapped->output.ended;
        wrapped->has_work = false;
        if (wrapped->ignores_pings && wrapped->answers_pings)
            TELL(gui, "%s is not ready, and is no longer waited for", wrapped->command[0]);
    }
    wrapped_attend(wrapped, gui);
}

/* An option that the engine did not offer can be passed on only in the protocol that it came in. */
static void send_setting(Wrapped *wrapped, const Gui *gui, EngineOption setting) {
    const EngineOption *offer = option_list_find(&wrapped->offers, setting.name);
    if (offer)
        memcpy(setting.name, offer->name, sizeof setting.name);
    const char *whole = offer ? option_string_default(offer) : NULL;
    /* An engine that writes <empty> itself may pass over a setting with no value. */
    if (whole && (option_is_cut_default(setting.text, whole) ||
                  (!*setting.text && strcmp(whole, EMPTY_STRING) == 0)))
        setting.text = whole;
    if (offer || wrapped->dialect.protocol == gui->dialect.protocol) {
        wrapped->has_work = true;
        option_write_setting(wrapped->child.input, wrapped->dialect.protocol, &setting);
        fflush(wrapped->child.input);
    }
}

void wrapped_set(Wrapped *wrapped, const Gui *gui, const EngineOption *setting) {
    if (!*setting->name || wrapped_hides(setting->name))
        return;
    const EngineOption *offer = option_list_find(&wrapped->offers, setting->name);
    bool is_button = offer && strncmp(offer->text, "button", strlen("button")) == 0;
    if (!is_button && !option_list_put(&wrapped->settings, setting))
        TELL(gui, "%s cannot be kept, and will be lost if the engine restarts", setting->name);
    if (wrapped_is_running(wrapped))
        send_setting(wrapped, gui, *setting);
}

void wrapped_new_game(Wrapped *wrapped) {
    wrapped->failure.kind = FAULT_NONE;
    wrapped->has_work = true;
    wrapped_send(wrapped,
                 wrapped->dialect.protocol == PROTOCOL_UCI ? "ucinewgame" : "setoption newgame");
}

/* ---- Starting */

/* An engine that does not know the greeting may leave, as ElephantEye does, or pass over it, as
 * Pikafish does. The `isready` that follows it shows the second without a wait. */
static bool greet(Wrapped *wrapped, Protocol protocol, bool last_chance) {
    if (!child_start(&wrapped->child, wrapped->command, &wrapped->failure))
        return false;
    lines_start(&wrapped->output, wrapped->child.output);
    option_list_clear(&wrapped->offers);
    wrapped->pings = 0;
    wrapped_send(wrapped, protocol_name(protocol));
    wrapped_ping(wrapped);
    wrapped->dialect.protocol = protocol;
    wrapped->last_chance = last_chance;
    wrapped->starting = true;
    return true;
}

typedef enum { GREETING_ANSWERED, GREETING_REFUSED, GREETING_OPEN } Greeting;

static Greeting hear_greeting(Wrapped *wrapped, int64_t deadline) {
    Protocol protocol = wrapped->dialect.protocol;
    int64_t last = clock_now() + wrapped->patience;
    for (const char *line;
         (line = lines_await(&wrapped->output, deadline < last ? deadline : last));) {
        if (take_keyword(&line, protocol == PROTOCOL_UCI ? "uciok" : "ucciok"))
            return GREETING_ANSWERED;
        if (take_keyword(&line, "readyok"))
            return GREETING_REFUSED;
        if (take_keyword(&line, "option")) {
            EngineOption offer = option_read_offer(line, protocol);
            option_list_put(&wrapped->offers, &offer);
        } else if (take_keyword(&line, "id") && take_keyword(&line, "name")) {
            snprintf(wrapped->name, sizeof wrapped->name, "%s", skip_spaces(line));
        }
    }
    return deadline < last && !wrapped->output.ended ? GREETING_OPEN : GREETING_REFUSED;
}

static void configure(Wrapped *wrapped, const Gui *gui) {
    bool ucci = wrapped->dialect.protocol == PROTOCOL_UCCI;
    bool has_variants = option_list_find(&wrapped->offers, "UCI_Variant");
    bool has_milliseconds = option_list_find(&wrapped->offers, "usemillisec");
    /* Fairy-Stockfish 11 counts in milliseconds under UCCI, and does not say so. */
    wrapped->dialect.milliseconds = has_milliseconds || has_variants;
    wrapped->knows_ranks |= ucci;
    if (ucci && has_milliseconds)
        wrapped_send(wrapped, "setoption usemillisec true");
    if (!ucci && has_variants)
        wrapped_send(wrapped, "setoption name UCI_Variant value xiangqi");
    for (size_t i = 0; i < wrapped->settings.count; i++)
        send_setting(wrapped, gui, wrapped->settings.options[i]);
}

bool wrapped_start(Wrapped *wrapped, const Gui *gui, int64_t deadline) {
    if (wrapped_is_running(wrapped) || wrapped->failure.kind != FAULT_NONE)
        return wrapped_is_running(wrapped);
    Protocol protocol = wrapped->knows_protocol ? wrapped->dialect.protocol : gui->dialect.protocol;
    for (bool last_chance = wrapped->knows_protocol;
         wrapped->starting || greet(wrapped, protocol, last_chance); last_chance = true) {
        Greeting greeting = hear_greeting(wrapped, deadline);
        if (greeting == GREETING_OPEN)
            return false;
        wrapped->starting = false;
        if (greeting == GREETING_ANSWERED) {
            wrapped->knows_protocol = true;
            configure(wrapped, gui);
            return true;
        }
        child_end(&wrapped->child, 0);
        if (wrapped->last_chance)
            return FAIL(&wrapped->failure, FAULT_SYSTEM, "%s does not answer to %s",
                        wrapped->command[0],
                        wrapped->knows_protocol ? protocol_name(protocol) : "uci or ucci");
        protocol = wrapped->dialect.protocol == PROTOCOL_UCI ? PROTOCOL_UCCI : PROTOCOL_UCI;
    }
    return false;
}

/* This waits for the first search, since an engine may need its options before it can search. */
static bool learn_ranks(Wrapped *wrapped, const Gui *gui) {
    wrapped_send(wrapped, RANK_TEST);
    int64_t deadline = clock_now() + wrapped->patience;
    for (const char *line; (line = lines_await(&wrapped->output, deadline));) {
        BestMove best;
        if (best_move_read(line, RANKS_FROM_1, &best)) {
            bool from_one = best.has_move && rank_of(best.move.from) == RANKS - 1;
            wrapped->dialect.ranks = from_one ? RANKS_FROM_1 : RANKS_FROM_0;
            wrapped->knows_ranks = true;
            return true;
        }
        wrapped_notice(wrapped, gui, line);
    }
    wrapped_lose(wrapped, gui, wrapped->output.ended ? "has died" : "does not answer");
    return false;
}

/* Settling first uses up stale replies, such as UCCI's `nobestmove` to a `stop` that came late. */
bool wrapped_prepare(Wrapped *wrapped, const Gui *gui) {
    if (!wrapped_start(wrapped, gui, NEVER)) {
        TELL(gui, "%s", FAULT_TEXT(&wrapped->failure));
        return false;
    }
    wrapped_settle(wrapped, gui);
    return wrapped_is_running(wrapped) && (wrapped->knows_ranks || learn_ranks(wrapped, gui));
}
