#include "apps/engine/reply.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Each band counts down from its top by the distance. UCCI has no word for a mate, and its
 * interfaces follow ElephantEye, where one is 10,000 less the plies and 9,900 means a ban. */
enum {
    MATE_BAND = 10000,
    SURE_MATE_PLIES = 100,
    UNMEASURED_BAND = 9500,
    BY_RULE_BAND = 9000,
    BAND_WIDTH = 500,
};

static int64_t in_band(int top, int64_t plies) {
    return top - (plies < 0 ? 0 : plies < BAND_WIDTH ? plies : BAND_WIDTH - 1);
}

Score score_of(Value value) {
    if (value.result == DRAW)
        return (Score){SCORE_POINTS, 0};
    bool wins = value.result > DRAW;
    bool by_rule = is_by_rule(value.result);
    if (!by_rule && value.dtm != NO_DISTANCE)
        return (Score){wins ? SCORE_MATES : SCORE_MATED, value.dtm};
    int64_t points = in_band(by_rule ? BY_RULE_BAND : UNMEASURED_BAND,
                             value.dtm != NO_DISTANCE ? value.dtm : value.dtc);
    return (Score){SCORE_POINTS, wins ? points : -points};
}

Score score_near_draw(Value value) {
    return (Score){SCORE_POINTS, (value.result > DRAW) - (value.result < DRAW)};
}

int score_sign(Score score) {
    if (score.kind == SCORE_POINTS)
        return (score.amount > 0) - (score.amount < 0);
    return (score.kind == SCORE_MATES) - (score.kind == SCORE_MATED);
}

/* Fairy-Stockfish keeps UCI's `cp` and `mate` under UCCI, so they are read in both. */
static Score take_score(const char **text) {
    int64_t number = 0;
    if (take_keyword(text, "mate") && take_number(text, &number))
        return number > 0 ? (Score){SCORE_MATES, 2 * number - 1}
                          : (Score){SCORE_MATED, -2 * number};
    bool centipawns = take_keyword(text, "cp");
    if (!take_number(text, &number))
        return (Score){SCORE_NONE, 0};
    int64_t plies = MATE_BAND - llabs(number);
    if (!centipawns && plies >= 0 && plies < SURE_MATE_PLIES)
        return (Score){number > 0 ? SCORE_MATES : SCORE_MATED, plies};
    return (Score){SCORE_POINTS, number};
}

static void put_score(FILE *out, Protocol protocol, Score score) {
    int sign = score.kind == SCORE_MATED ? -1 : 1;
    if (score.kind == SCORE_NONE)
        return;
    if (score.kind == SCORE_POINTS)
        put_field(out, protocol == PROTOCOL_UCI ? "score cp" : "score", score.amount);
    else if (protocol == PROTOCOL_UCI)
        put_field(out, "score mate", sign * ((score.amount + 1) / 2));
    else
        put_field(out, "score", sign * in_band(MATE_BAND, score.amount));
}

/* The chances in a thousand. The tables leave no doubt, and a score near a draw is a draw. */
static void put_wdl(FILE *out, Score score) {
    int sign = score.kind == SCORE_POINTS && llabs(score.amount) <= 1 ? 0 : score_sign(score);
    fputs(sign > 0 ? " wdl 1000 0 0" : sign < 0 ? " wdl 0 0 1000" : " wdl 0 1000 0", out);
}

Info info_empty(void) {
    return (Info){.depth = ABSENT,
                  .line_number = ABSENT,
                  .time = ABSENT,
                  .nodes = ABSENT,
                  .table_hits = ABSENT};
}

static int64_t *info_number(Info *info, const char *name) {
    return strcmp(name, "depth") == 0     ? &info->depth
           : strcmp(name, "multipv") == 0 ? &info->line_number
           : strcmp(name, "time") == 0    ? &info->time
           : strcmp(name, "nodes") == 0   ? &info->nodes
           : strcmp(name, "tbhits") == 0  ? &info->table_hits
                                          : NULL;
}

Info info_read(const char *text, Dialect dialect) {
    Info info = info_empty();
    char word[WORD_SIZE];
    while (!info.message && take_word(&text, word)) {
        int64_t *number = info_number(&info, word);
        if (number)
            take_number(&text, number);
        else if (strcmp(word, "score") == 0)
            info.score = take_score(&text);
        else if (strcmp(word, "currmove") == 0)
            info.has_current_move = take_move(&text, dialect.ranks, &info.current_move);
        else if (strcmp(word, "string") == 0 || strcmp(word, "message") == 0)
            info.message = skip_spaces(text);
        else if (strcmp(word, "pv") == 0)
            while (info.pv_count < MAX_PV_PLIES &&
                   take_move(&text, dialect.ranks, &info.pv[info.pv_count]))
                info.pv_count++;
    }
    return info;
}

static void put_effort(FILE *out, const Info *info) {
    put_field(out, "time", info->time);
    put_field(out, "nodes", info->nodes);
    put_field(out, "tbhits", info->table_hits);
}

/* TCHESS shows no line without it. */
static void put_speed(FILE *out, const Info *info) {
    if (info->time != ABSENT && info->nodes != ABSENT)
        put_field(out, "nps", info->nodes * 1000 / (info->time > 0 ? info->time : 1));
}

/* UCCI gives each kind of news a line of its own. */
void info_write(FILE *out, Dialect dialect, const Info *info) {
    bool has_effort = info->time != ABSENT || info->nodes != ABSENT || info->table_hits != ABSENT;
    bool has_line = info->depth != ABSENT || info->score.kind != SCORE_NONE || info->pv_count > 0;
    bool one_line = has_line && dialect.protocol == PROTOCOL_UCI;
    if (has_effort && !one_line) {
        fputs("info", out);
        put_effort(out, info);
        fputc('\n', out);
    }
    if (has_line) {
        fputs("info", out);
        put_field(out, "depth", info->depth);
        if (one_line || info->line_number > 1)
            put_field(out, "multipv", info->line_number);
        put_score(out, dialect.protocol, info->score);
        if (one_line && info->shows_wdl && info->score.kind != SCORE_NONE)
            put_wdl(out, info->score);
        if (one_line)
            put_effort(out, info);
        if (one_line && info->score.kind != SCORE_NONE)
            put_speed(out, info);
        if (info->pv_count > 0)
            fputs(" pv", out);
        put_moves(out, dialect.ranks, info->pv, info->pv_count);
        fputc('\n', out);
    }
    if (info->has_current_move) {
        fputs("info currmove", out);
        put_move(out, dialect.ranks, info->current_move);
        fputc('\n', out);
    }
    if (info->message)
        message_write(out, dialect.protocol, "%s", info->message);
}

void info_relay(FILE *out, Dialect to, const char *text, Dialect from) {
    if (to.protocol != PROTOCOL_UCI || from.protocol != PROTOCOL_UCI) {
        Info info = info_read(text, from);
        info_write(out, to, &info);
        return;
    }
    fputs("info", out);
    char word[WORD_SIZE] = "";
    Move move;
    while (strcmp(word, "string") != 0) {
        if (take_move(&text, from.ranks, &move))
            put_move(out, to.ranks, move);
        else if (take_word(&text, word))
            fprintf(out, " %s", word);
        else
            break;
    }
    fprintf(out, "%s\n", text);
}

void message_write(FILE *out, Protocol protocol, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* A path may hold a line break, and what followed it would be taken for a reply. */
    for (char *letter = text; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = ' ';
    fprintf(out, "info %s %s\n", protocol == PROTOCOL_UCI ? "string" : "message", text);
}

bool best_move_read(const char *line, RankBase ranks, BestMove *best) {
    *best = (BestMove){.has_move = false};
    if (!take_keyword(&line, "bestmove"))
        return take_keyword(&line, "nobestmove");
    best->has_move = take_move(&line, ranks, &best->move);
    char word[WORD_SIZE];
    while (take_word(&line, word)) {
        if (strcmp(word, "ponder") == 0)
            best->has_ponder = take_move(&line, ranks, &best->ponder);
        best->draw |= strcmp(word, "draw") == 0;
        best->resign |= strcmp(word, "resign") == 0;
    }
    return true;
}

void best_move_write(FILE *out, Dialect dialect, const BestMove *best) {
    bool ucci = dialect.protocol == PROTOCOL_UCCI;
    if (!best->has_move) {
        fputs(ucci ? "nobestmove\n" : "bestmove (none)\n", out);
        return;
    }
    fputs("bestmove", out);
    put_move(out, dialect.ranks, best->move);
    if (best->has_ponder) {
        fputs(" ponder", out);
        put_move(out, dialect.ranks, best->ponder);
    }
    if (ucci && (best->draw || best->resign))
        fputs(best->resign ? " resign" : " draw", out);
    fputc('\n', out);
}
