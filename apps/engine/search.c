#include "apps/engine/search.h"

#include "board/fen.h"
#include "board/notation/position.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = 1000, FEN_FIELDS_BEFORE_MOVE_NUMBER = 5 };

/* Pikafish exits on a FEN whose counters are greater. */
enum { GREATEST_QUIET_PLIES = 119, GREATEST_MOVE_NUMBER = 100000 };

static const Clock NO_CLOCK = {ABSENT, ABSENT, ABSENT};

/* A game forgets the moves before its last capture, so they are counted in the text. */
static int64_t start_move_number(const char *text, const Game *game) {
    char word[WORD_SIZE];
    int64_t number = 1;
    for (int field = 0; !take_keyword(&text, "moves"); field++) {
        bool numbered = field == FEN_FIELDS_BEFORE_MOVE_NUMBER && take_number(&text, &number);
        if (!numbered && !take_word(&text, word))
            break;
    }
    int64_t forgotten = -(int64_t)game->count;
    while (take_word(&text, word))
        forgotten++;
    if (forgotten > 0)
        number += (forgotten + (game->start.to_move == RED)) / 2;
    return number < 1 ? 1 : number;
}

/* UCCI League adds counters to a start as its file has it, where counters and a remark after a
 * semicolon may stand already. */
static void blank_added_counters(char *text) {
    static const char ADDED[] = " - - 0 1";
    char *moves = strstr(text, " moves ");
    size_t length = moves ? (size_t)(moves - text) : strlen(text);
    if (length < strlen(ADDED))
        return;
    char *added = text + length - strlen(ADDED);
    if (strncmp(added, ADDED, strlen(ADDED)) != 0)
        return;
    char *remark = memchr(text, ';', length);
    char *first = remark ? remark : strstr(text, " - -") < added ? added : text + length;
    memset(first, ' ', (size_t)(text + length - first));
}

bool position_take(const char *text, RankBase ranks, Position *position, Fault *fault) {
    char *copy = strdup(text);
    if (!copy)
        return FAIL_MEMORY(fault);
    blank_added_counters(copy);
    bool ok = position_read(copy, ranks, &position->game, fault);
    if (ok) {
        const char *fields = copy;
        take_keyword(&fields, "fen");
        position->move_number = start_move_number(fields, &position->game);
        position->banned.count = 0;
    }
    free(copy);
    return ok;
}

static int64_t clock_unit(Dialect dialect) {
    return dialect.protocol == PROTOCOL_UCCI && !dialect.milliseconds ? SECOND : 1;
}

static void take_limit(const char **text, const char *name, Dialect dialect, Side mover,
                       SearchLimits *search) {
    Clock *red = mover == RED ? &search->own : &search->other;
    Clock *black = mover == RED ? &search->other : &search->own;
    int64_t unit = clock_unit(dialect);
    const struct {
        const char *name;
        int64_t *limit, unit;
    } limits[] = {
        {"wtime", &red->time, 1},
        {"winc", &red->increment, 1},
        {"btime", &black->time, 1},
        {"binc", &black->increment, 1},
        {"time", &search->own.time, unit},
        {"increment", &search->own.increment, unit},
        {"movestogo", &search->own.moves_to_go, 1},
        {"opptime", &search->other.time, unit},
        {"oppincrement", &search->other.increment, unit},
        {"oppmovestogo", &search->other.moves_to_go, 1},
        {"movetime", &search->move_time, 1},
        {"depth", &search->depth, 1},
        {"nodes", &search->nodes, 1},
        {"mate", &search->mate, 1},
    };
    int64_t number = 0;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (strcmp(name, limits[i].name) == 0 && take_number(text, &number))
            *limits[i].limit = number < 0 ? 0 : number * limits[i].unit;
}

static MoveList legal_moves(const Board *board) {
    MoveList legal;
    legal.count = board_moves(board, legal.moves);
    return legal;
}

/* Interfaces write 0 for the limits that they do not use. Only where there is no other does it
 * mean that nothing is left. */
static void drop_unused_limits(SearchLimits *search) {
    int64_t *limits[] = {&search->own.time, &search->move_time, &search->depth, &search->nodes,
                         &search->mate};
    bool has_other = search->infinite;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        has_other |= *limits[i] > 0;
    /* An engine that is told of either clock goes by its own. */
    if (has_other && search->own.time <= 0)
        search->own = search->other = NO_CLOCK;
    for (size_t i = 0; has_other && i < sizeof limits / sizeof *limits; i++)
        if (*limits[i] == 0)
            *limits[i] = ABSENT;
}

SearchLimits search_read(const char *text, Dialect dialect, const Position *position) {
    SearchLimits search = {.own = NO_CLOCK,
                           .other = NO_CLOCK,
                           .move_time = ABSENT,
                           .depth = ABSENT,
                           .nodes = ABSENT,
                           .mate = ABSENT};
    const Board *board = &position->game.now;
    MoveList named = {.count = 0};
    char word[WORD_SIZE];
    while (take_word(&text, word)) {
        if (strcmp(word, "infinite") == 0)
            search.infinite = true;
        else if (strcmp(word, "ponder") == 0)
            search.ponder = true;
        else if (strcmp(word, "perft") == 0)
            search.perft = true;
        else if (strcmp(word, "draw") == 0)
            search.draw_offered = true;
        else if (strcmp(word, "searchmoves") == 0)
            take_moves(&text, dialect.ranks, &named);
        else
            take_limit(&text, word, dialect, (Side)board->to_move, &search);
    }
    drop_unused_limits(&search);
    MoveList legal = legal_moves(board);
    MoveList chosen = move_list_select(&legal, &named, true);
    /* As in Pikafish, searchmoves with no legal move in it restricts nothing. */
    search.allowed =
        move_list_select(chosen.count > 0 ? &chosen : &legal, &position->banned, false);
    return search;
}

static void write_position(FILE *out, RankBase ranks, const Position *position) {
    const Game *game = &position->game;
    char fen[FEN_SIZE];
    fprintf(out, "position fen %s - - %u %" PRId64, fen_write(&game->start, fen),
            game->earlier_plies < GREATEST_QUIET_PLIES ? game->earlier_plies : GREATEST_QUIET_PLIES,
            position->move_number < GREATEST_MOVE_NUMBER ? position->move_number
                                                         : GREATEST_MOVE_NUMBER);
    if (game->count > 0)
        fputs(" moves", out);
    put_moves(out, ranks, game->moves, game->count);
    fputc('\n', out);
}

/* To most engines a limit of 0 is no limit at all. */
static int64_t at_least_one(int64_t limit) {
    return limit == 0 ? 1 : limit;
}

static void write_uci_go(FILE *out, RankBase ranks, const Board *board,
                         const SearchLimits *search) {
    const Clock *red = board->to_move == RED ? &search->own : &search->other;
    const Clock *black = board->to_move == RED ? &search->other : &search->own;
    fputs(search->ponder ? "go ponder" : "go", out);
    put_field(out, "wtime", at_least_one(red->time));
    put_field(out, "btime", at_least_one(black->time));
    put_field(out, "winc", red->increment);
    put_field(out, "binc", black->increment);
    put_field(out, "movestogo", search->own.moves_to_go);
    put_field(out, "movetime", at_least_one(search->move_time));
    put_field(out, "depth", at_least_one(search->depth));
    put_field(out, "nodes", at_least_one(search->nodes));
    put_field(out, "mate", search->mate);
    if (search->infinite)
        fputs(" infinite", out);
    if (search->allowed.count < legal_moves(board).count) {
        fputs(" searchmoves", out); /* last, since engines take the rest of the line for it */
        put_moves(out, ranks, search->allowed.moves, (size_t)search->allowed.count);
    }
}

/* UCCI allows a number of moves or an increment, and not both. */
static void put_ucci_clock(FILE *out, const char *whose, Clock clock, int64_t unit) {
    if (clock.time == ABSENT)
        return;
    fprintf(out, " %stime %" PRId64, whose, at_least_one(clock.time / unit));
    if (clock.moves_to_go > 0)
        fprintf(out, " %smovestogo %" PRId64, whose, clock.moves_to_go);
    else
        fprintf(out, " %sincrement %" PRId64, whose,
                clock.increment > 0 ? clock.increment / unit : 0);
}

/* UCCI has one limit to a search. Where there were more, time is the one that must be kept. */
static void put_ucci_limit(FILE *out, const SearchLimits *search, int64_t unit) {
    bool timed = search->move_time != ABSENT || search->own.time != ABSENT;
    bool counted = search->nodes != ABSENT || search->depth != ABSENT || search->mate > 0;
    if (search->infinite || (!timed && !counted)) {
        fputs(" infinite", out);
    } else if (search->move_time != ABSENT) {
        put_ucci_clock(out, "", (Clock){search->move_time + unit - 1, ABSENT, 1}, unit);
    } else if (timed) {
        put_ucci_clock(out, "", search->own, unit);
        put_ucci_clock(out, "opp", search->other, unit);
    } else if (search->nodes != ABSENT) {
        put_field(out, "nodes", at_least_one(search->nodes));
    } else {
        put_field(out, "depth",
                  search->depth != ABSENT ? at_least_one(search->depth) : 2 * search->mate);
    }
}

static void write_ucci_go(FILE *out, Dialect dialect, const Board *board,
                          const SearchLimits *search) {
    MoveList legal = legal_moves(board);
    MoveList banned = move_list_select(&legal, &search->allowed, false);
    if (banned.count > 0) {
        fputs("banmoves", out);
        put_moves(out, dialect.ranks, banned.moves, (size_t)banned.count);
        fputc('\n', out);
    }
    fputs(search->ponder ? "go ponder" : search->draw_offered ? "go draw" : "go", out);
    put_ucci_limit(out, search, clock_unit(dialect));
}

void search_write(FILE *out, Dialect dialect, const Position *position,
                  const SearchLimits *search) {
    write_position(out, dialect.ranks, position);
    if (dialect.protocol == PROTOCOL_UCI)
        write_uci_go(out, dialect.ranks, &position->game.now, search);
    else
        write_ucci_go(out, dialect, &position->game.now, search);
    fputc('\n', out);
}
