#include "apps/engine/session.h"

#include "apps/engine/entries.h"
#include "apps/engine/followed.h"
#include "probe/xqtb.h"

#include <string.h>

static bool speaks_ucci(const EngineSession *session) {
    return session->gui.dialect.protocol == PROTOCOL_UCCI;
}

static bool wraps_engine(const EngineSession *session) {
    return session->wrapped && session->wrapped->command[0];
}

/* ---- Searches */

static void deliver(EngineSession *session) {
    if (!session->owes_move || session->holds_move || session->delegation.running)
        return;
    BestMove best = session->delegation.best;
    best.draw |= session->would_draw && session->delegation.search.draw_offered;
    if (speaks_ucci(session) && session->delegation.search.depth == 0)
        best.has_move = false; /* only the score was asked for */
    best_move_write(session->gui.out, session->gui.dialect, &best);
    session->owes_move = false;
}

static void attend(EngineSession *session) {
    if (session->delegation.running)
        delegation_attend(&session->delegation);
    deliver(session);
    if (session->wrapped && !session->delegation.running)
        wrapped_attend(session->wrapped, &session->gui);
}

static void end_search(EngineSession *session) {
    Delegation *delegation = &session->delegation;
    session->holds_move = false;
    if (delegation->running)
        delegation_stop(delegation);
    for (attend(session); delegation->running; attend(session))
        lines_wait(&session->wrapped->output, NULL, delegation->watchdog.due);
}

static void report_no_move(const EngineSession *session) {
    Move legal[MAX_MOVES];
    if (board_moves(&session->position.game.now, legal) > 0) {
        TELL(&session->gui, "every move is banned");
        return;
    }
    Info info = info_empty();
    info.depth = 0;
    info.score = (Score){SCORE_MATED, 0};
    info.shows_wdl = session->gui.shows_wdl;
    info_write(session->gui.out, session->gui.dialect, &info);
}

/* A search knows better than the tables what is hard for an opponent. An analysis of several
 * lines, or of the score alone, asks for no choice. */
static bool engine_plays_draw(const EngineSession *session, const MoveList *safe) {
    return wraps_engine(session) && session->wrapped->failure.kind == FAULT_NONE &&
           !session->settings->tables_play_draws && session->settings->line_count == 1 &&
           session->delegation.search.depth != 0 && safe->count > 1;
}

static void play_from_tables(EngineSession *session, const AllowedRanking *lookup,
                             int64_t started) {
    const xqtb_ranked_move *first = &lookup->ranking.moves[0];
    session->delegation.best =
        lookup_report(session->settings, &session->gui, &session->position.game, lookup, started);
    /* A win in the table is played out, since the loser may slip. */
    session->would_draw = first->outcome == XQTB_LOSS ||
                          (first->outcome == XQTB_DRAW && first->value.result <= XQTB_DRAW);
}

/* Outside the tables, plays a capture that they show to win. The other captures into them are kept
 * from the wrapped engine, which might misjudge them. Returns whether that settles it. */
static bool consult_entries(EngineSession *session, int64_t started) {
    Delegation *delegation = &session->delegation;
    MoveList *allowed = &delegation->search.allowed;
    AllowedRanking entries;
    entries_find(session->settings, &session->gui, &session->position.game, allowed, &entries);
    if (entries.ranking.count == 0)
        return false;
    const xqtb_ranked_move *first = &entries.ranking.moves[0];
    MoveList others = entries_others(&entries, allowed);
    if (first->outcome == XQTB_WIN || others.count == 0) {
        play_from_tables(session, &entries, started);
        return true;
    }
    delegation->withheld = move_list_select(allowed, &others, false);
    *allowed = others;
    delegation->has_drawing_capture = first->outcome == XQTB_DRAW && wraps_engine(session);
    delegation->drawing_capture = move_from_public(first->move);
    delegation->best = (BestMove){.has_move = delegation->has_drawing_capture,
                                  .move = delegation->drawing_capture};
    return false;
}

/* Returns whether that settles it. In a draw, or if results alone are known, the wrapped engine is
 * left to choose among the safe moves. */
static bool consult_tables(EngineSession *session) {
    Delegation *delegation = &session->delegation;
    const Game *game = &session->position.game;
    int64_t started = clock_now();
    AllowedRanking lookup;
    Fault fault;
    if (!session->settings->use_tables) {
        if (!wraps_engine(session))
            TELL(&session->gui, "the tables are switched off");
        return false;
    }
    if (!lookup_find(session->settings, game, &delegation->search, &lookup, &fault)) {
        if (fault.kind != FAULT_MISSING)
            TELL(&session->gui, "%s", FAULT_TEXT(&fault));
        if (consult_entries(session, started))
            return true;
        if (fault.kind == FAULT_MISSING && !wraps_engine(session))
            TELL(&session->gui, "outside the tables: %s", FAULT_TEXT(&fault));
        return false;
    }
    const xqtb_ranked_move *first = &lookup.ranking.moves[0];
    MoveList safe = lookup_safe_moves(&lookup);
    if (wraps_engine(session) && !lookup_is_perfect(&lookup)) {
        lookup_explain(session->settings, &session->gui, &lookup);
        delegation->best = (BestMove){.has_move = true, .move = move_from_public(first->move)};
    } else {
        play_from_tables(session, &lookup, started);
        if (first->value.result != XQTB_DRAW || first->outcome != XQTB_DRAW ||
            !engine_plays_draw(session, &safe))
            return true;
    }
    delegation->search.allowed = safe;
    delegation->known_score = lookup_score(first);
    return false;
}

static void on_go(EngineSession *session, const char *text) {
    Delegation *delegation = &session->delegation;
    int64_t started = clock_now();
    *delegation =
        (Delegation){.wrapped = session->wrapped,
                     .gui = &session->gui,
                     .position = &session->position,
                     .search = search_read(text, session->gui.dialect, &session->position)};
    if (delegation->search.perft) {
        TELL(&session->gui, "go perft is not supported, and starts no search");
        return;
    }
    session->owes_move = true;
    session->holds_move = delegation->search.infinite || delegation->search.ponder;
    session->would_draw = false;
    if (!session->has_position)
        TELL(&session->gui, "there is no position to search");
    else if (delegation->search.allowed.count == 0)
        report_no_move(session);
    else if (!consult_tables(session) && wraps_engine(session))
        delegation_start(delegation, started);
}

static void on_stop(EngineSession *session, const char *text) {
    (void)text;
    /* UCCI asks for this, lest an interface that has lost track wait for ever. */
    if (!session->owes_move && speaks_ucci(session))
        fputs("nobestmove\n", session->gui.out);
    end_search(session);
}

static void on_ponder_hit(EngineSession *session, const char *text) {
    Delegation *delegation = &session->delegation;
    bool draw_offered = take_keyword(&text, "draw");
    session->holds_move = delegation->search.infinite;
    delegation->search.draw_offered |= draw_offered;
    if (delegation->running)
        delegation_ponder_hit(delegation, draw_offered);
}

/* ---- Everything else */

static void on_greeting(EngineSession *session, const char *text) {
    Protocol protocol = take_keyword(&text, "uci") ? PROTOCOL_UCI : PROTOCOL_UCCI;
    Gui *gui = &session->gui;
    Wrapped *wrapped = session->wrapped;
    gui->dialect.protocol = protocol;
    bool hurried =
        wraps_engine(session) && protocol == PROTOCOL_UCI && wrapped->uci_patience != NEVER;
    bool wraps = wraps_engine(session) &&
                 wrapped_start(wrapped, gui, hurried ? clock_now() + wrapped->uci_patience : NEVER);
    fprintf(gui->out, "id name xqtb %s", XQTB_VERSION);
    if (wraps && *wrapped->name)
        fprintf(gui->out, " + %s", wrapped->name);
    fputs("\nid author the xqtb project\n", gui->out);
    settings_offer(session->settings, gui);
    for (size_t i = 0; wraps && i < wrapped->offers.count; i++) {
        const EngineOption *offer = &wrapped->offers.options[i];
        if (!settings_offers(offer->name, protocol) && !wrapped_hides(offer->name))
            option_write_offer(gui->out, protocol, offer, wrapped->dialect.protocol);
    }
    fprintf(gui->out, "%sok\n", protocol_name(protocol));
    if (wraps || !wraps_engine(session))
        return;
    if (wrapped->starting)
        TELL(gui,
             "%s is still starting, so its options are not listed; --engine-timeout makes the "
             "greeting wait",
             wrapped->command[0]);
    else
        TELL(gui, "%s", FAULT_TEXT(&wrapped->failure));
}

static void on_is_ready(EngineSession *session, const char *text) {
    (void)text;
    Wrapped *wrapped = session->wrapped;
    if (wraps_engine(session) && !session->delegation.running) {
        bool untried = wrapped->starting || !wrapped->knows_protocol;
        if (untried && wrapped->failure.kind == FAULT_NONE &&
            !wrapped_start(wrapped, &session->gui, NEVER))
            TELL(&session->gui, "%s", FAULT_TEXT(&wrapped->failure));
        wrapped_settle(wrapped, &session->gui);
        compare_repetition_rules(session->settings, wrapped, &session->gui, session->rule_told);
    }
    fputs("readyok\n", session->gui.out);
}

static void on_new_game(EngineSession *session, const char *text) {
    (void)text;
    if (session->wrapped)
        wrapped_new_game(session->wrapped);
}

static void pass_on_setting(EngineSession *session, const EngineOption *setting) {
    follow_move_limit(session->settings, session->wrapped, &session->gui, setting);
    wrapped_set(session->wrapped, &session->gui, setting);
}

static void on_set_option(EngineSession *session, const char *text) {
    EngineOption setting = option_read_setting(text, session->gui.dialect.protocol);
    settings_mend(session->settings, &session->gui, &setting);
    if (option_names_match(setting.name, "newgame"))
        on_new_game(session, "");
    else if (option_names_match(setting.name, WRAPPED_ENGINE_OPTION) && session->wrapped)
        wrapped_replace(session->wrapped, &session->gui, setting.text);
    else if (settings_apply(session->settings, &session->gui, &setting) && session->wrapped)
        pass_on_setting(session, &setting);
    if (wraps_engine(session))
        compare_repetition_rules(session->settings, session->wrapped, &session->gui,
                                 session->rule_told);
}

/* A position that cannot be read leaves none, since a move for the one before would be wrong. */
static void on_position(EngineSession *session, const char *text) {
    Position position;
    Fault fault;
    session->has_position = position_take(text, session->gui.dialect.ranks, &position, &fault);
    if (session->has_position) {
        game_free(&session->position.game);
        session->position = position;
    } else {
        TELL(&session->gui, "bad position: %s", FAULT_TEXT(&fault));
    }
}

static void on_ban_moves(EngineSession *session, const char *text) {
    session->position.banned.count = 0;
    take_moves(&text, session->gui.dialect.ranks, &session->position.banned);
}

static void on_probe(EngineSession *session, const char *text) {
    (void)text;
    fputs("pophash\n", session->gui.out); /* "not in the hash table": there is none */
}

static void on_quit(EngineSession *session, const char *text) {
    (void)text;
    session->quit = true;
}

static const struct {
    const char *word;
    void (*obey)(EngineSession *session,
                 const char *text); /* NULL: the line is known, and ignored */
    bool needs_idle;                /* a search that is under way is stopped and answered first */
    bool keeps_word;                /* as the start of its text */
} COMMANDS[] = {
    {"uci", on_greeting, true, true},
    {"ucci", on_greeting, true, true},
    {"isready", on_is_ready, false, false},
    {"setoption", on_set_option, true, false},
    {"ucinewgame", on_new_game, true, false},
    {"uccinewgame", on_new_game, true, false},
    {"position", on_position, true, false},
    {"fen", on_position, true, true}, /* Pikafish and Fairy-Stockfish do without `position` */
    {"startpos", on_position, true, true},
    {"banmoves", on_ban_moves, true, false},
    {"go", on_go, true, false},
    {"stop", on_stop, false, false},
    {"ponderhit", on_ponder_hit, false, false},
    {"probe", on_probe, false, false},
    {"quit", on_quit, true, false},
    {"debug", NULL, false, false},
    {"register", NULL, false, false},
    {"#", NULL, false, false},
};

/* UCI has unknown words skipped, and the rest of their line obeyed. */
void session_obey(EngineSession *session, const char *line) {
    char word[WORD_SIZE];
    for (const char *start = line; take_word(&line, word); start = line) {
        for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
            if (strcmp(word, COMMANDS[i].word) != 0)
                continue;
            if (COMMANDS[i].needs_idle)
                end_search(session);
            if (COMMANDS[i].obey)
                COMMANDS[i].obey(session, skip_spaces(COMMANDS[i].keeps_word ? start : line));
            deliver(session);
            return;
        }
    }
}

void session_begin(EngineSession *session) {
    on_position(session, "startpos");
}

void session_run(EngineSession *session, Lines *input) {
    while (!session->quit) {
        attend(session);
        if (fflush(session->gui.out) != 0)
            return;
        const char *line = lines_next(input);
        if (line) {
            session_obey(session, line);
        } else if (input->ended) {
            return;
        } else {
            Wrapped *wrapped = session->wrapped;
            lines_wait(input, wrapped && wrapped_is_running(wrapped) ? &wrapped->output : NULL,
                       session->delegation.running ? session->delegation.watchdog.due : NEVER);
        }
    }
}

void session_end(EngineSession *session) {
    end_search(session);
    if (session->wrapped)
        wrapped_close(session->wrapped);
    if (session->quit && speaks_ucci(session))
        fputs("bye\n", session->gui.out);
    game_free(&session->position.game);
}
