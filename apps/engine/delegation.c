#include "apps/engine/delegation.h"

#include <stdlib.h>

enum { MAX_ATTEMPTS = 2, HURRIED_MOVE_TIME = 50 };

static void spend(int64_t *time, int64_t spent) {
    if (*time != ABSENT)
        *time = *time > spent ? *time - spent : 0;
}

/* Asking the tables, starting the engine and an attempt that failed all run on our clock. */
static SearchLimits search_left(const Delegation *delegation, int64_t now) {
    SearchLimits search = delegation->search;
    if (!search.ponder) {
        spend(&search.own.time, now - delegation->clock_started);
        spend(&search.move_time, now - delegation->clock_started);
    }
    return search;
}

static void attempt(Delegation *delegation) {
    Wrapped *wrapped = delegation->wrapped;
    bool undisturbed = delegation->attempts == 0 && wrapped_is_running(wrapped) &&
                       delegation->known_score.kind == SCORE_NONE &&
                       delegation->withheld.count == 0;
    delegation->running = false;
    while (!delegation->running && delegation->attempts < MAX_ATTEMPTS) {
        delegation->attempts++;
        delegation->running = wrapped_prepare(wrapped, delegation->gui);
        if (wrapped->failure.kind != FAULT_NONE)
            return;
    }
    if (!delegation->running)
        return;
    delegation->time_told = delegation->nodes_told = ABSENT;
    int64_t now = clock_now();
    SearchLimits left = search_left(delegation, now);
    delegation->watchdog = watchdog_start(&left, now);
    search_write(wrapped->child.input, wrapped->dialect, delegation->position,
                 undisturbed && delegation->attempts == 1 ? &delegation->search : &left);
    fflush(wrapped->child.input);
}

void delegation_start(Delegation *delegation, int64_t started) {
    delegation->attempts = 0;
    delegation->clock_started = started;
    attempt(delegation);
}

/* With time left the search is begun again. Without, any move that is known will do. */
static void recover(Delegation *delegation, const char *what_it_did) {
    wrapped_lose(delegation->wrapped, delegation->gui, what_it_did);
    delegation->running = false;
    if (delegation->watchdog.next == WATCH_GIVE_UP) {
        if (delegation->best.has_move)
            return;
        delegation->search.infinite = delegation->search.ponder = false;
        delegation->search.move_time = HURRIED_MOVE_TIME;
        delegation->clock_started = clock_now();
    }
    attempt(delegation);
}

void delegation_stop(Delegation *delegation) {
    wrapped_send(delegation->wrapped, "stop");
    watchdog_stopped(&delegation->watchdog, clock_now());
}

void delegation_ponder_hit(Delegation *delegation, bool draw_offered) {
    if (!delegation->search.ponder || delegation->watchdog.next == WATCH_GIVE_UP)
        return;
    bool ucci = delegation->wrapped->dialect.protocol == PROTOCOL_UCCI;
    wrapped_send(delegation->wrapped, draw_offered && ucci ? "ponderhit draw" : "ponderhit");
    delegation->search.ponder = false;
    delegation->search.draw_offered = draw_offered;
    delegation->clock_started = clock_now();
    delegation->watchdog = watchdog_start(&delegation->search, delegation->clock_started);
}

/* UCCI tells the effort on a line of its own, and UCI's interfaces look for it beside the score. */
static void carry_effort(Delegation *delegation, Info *info) {
    if (info->time != ABSENT)
        delegation->time_told = info->time;
    if (info->nodes != ABSENT)
        delegation->nodes_told = info->nodes;
    if (info->pv_count > 0 && delegation->gui->dialect.protocol == PROTOCOL_UCI) {
        info->time = delegation->time_told;
        info->nodes = delegation->nodes_told;
    }
}

/* Shows the drawing capture in place of a best line that is worse. Returns whether it did. */
static bool overrule_line(Delegation *delegation, Info info) {
    if (!delegation->has_drawing_capture || info.line_number > 1 || info.score.kind == SCORE_NONE)
        return false;
    delegation->prefers_draw = score_sign(info.score) < 0;
    if (!delegation->prefers_draw)
        return false;
    delegation->best = (BestMove){.has_move = true, .move = delegation->drawing_capture};
    info.score = (Score){SCORE_POINTS, 0};
    info.shows_wdl = delegation->gui->shows_wdl;
    info.pv[0] = delegation->drawing_capture;
    info.pv_count = 1;
    carry_effort(delegation, &info);
    info_write(delegation->gui->out, delegation->gui->dialect, &info);
    return true;
}

/* An interface may adjudicate on the engine's guess. A mate that agrees with the tables is more
 * than they know with results alone. */
static Score score_to_show(Score known, Score guess) {
    bool decided = known.kind != SCORE_POINTS || llabs(known.amount) > 1;
    return guess.kind != SCORE_POINTS && decided && score_sign(guess) == score_sign(known) ? guess
                                                                                           : known;
}

static void hear_info(Delegation *delegation, const char *text) {
    Dialect dialect = delegation->wrapped->dialect;
    Info info = info_read(text, dialect);
    const Gui *gui = delegation->gui;
    bool allowed = info.pv_count > 0 && move_list_has(&delegation->search.allowed, info.pv[0]);
    bool score_known = delegation->known_score.kind != SCORE_NONE;
    if (overrule_line(delegation, info))
        return;
    if (allowed && info.line_number <= 1)
        delegation->best = (BestMove){.has_move = true, .move = info.pv[0]};
    if (!score_known && dialect.protocol == PROTOCOL_UCI) {
        info_relay(gui->out, gui->dialect, text, dialect);
        return;
    }
    carry_effort(delegation, &info);
    if (score_known && info.score.kind != SCORE_NONE)
        info.score = score_to_show(delegation->known_score, info.score);
    info.shows_wdl = score_known && gui->shows_wdl;
    if (!score_known || allowed || info.pv_count == 0)
        info_write(gui->out, gui->dialect, &info);
}

static void hear_best_move(Delegation *delegation, BestMove best, const char *line) {
    delegation->running = false;
    /* An engine may pay no heed to the moves that it is given, and then its move is still legal. */
    bool withheld = best.has_move && move_list_has(&delegation->withheld, best.move);
    if (delegation->prefers_draw || (withheld && delegation->best.has_move))
        return;
    if (!withheld && (!best.has_move || !move_list_has(&delegation->search.allowed, best.move))) {
        TELL(delegation->gui, "%s gave no move that may be played: %s",
             delegation->wrapped->command[0], line);
        return;
    }
    Board after = delegation->position->game.now;
    board_play(&after, best.move);
    best.has_ponder = best.has_ponder && board_allows(&after, best.ponder);
    best.resign &= delegation->known_score.kind == SCORE_NONE;
    delegation->best = best;
}

static void watch(Delegation *delegation) {
    switch (watchdog_check(&delegation->watchdog, clock_now())) {
    case WATCH_PING:
        wrapped_ping(delegation->wrapped);
        break;
    case WATCH_STOP:
        delegation_stop(delegation);
        break;
    case WATCH_GIVE_UP:
        recover(delegation, "does not answer");
        break;
    case WATCH_WAIT:
        break;
    }
}

void delegation_attend(Delegation *delegation) {
    Wrapped *wrapped = delegation->wrapped;
    for (const char *line; delegation->running && (line = lines_next(&wrapped->output));) {
        watchdog_heard(&delegation->watchdog, clock_now());
        BestMove best;
        if (best_move_read(line, wrapped->dialect.ranks, &best))
            hear_best_move(delegation, best, line);
        else if (take_keyword(&line, "info"))
            hear_info(delegation, line);
        else
            wrapped_notice(wrapped, delegation->gui, line);
    }
    if (delegation->running && wrapped->output.ended)
        recover(delegation, "has died");
    else if (delegation->running)
        watch(delegation);
}
