/* What an engine answers: `info` and `bestmove`, read and written in any dialect. */
#ifndef APPS_ENGINE_REPLY_H
#define APPS_ENGINE_REPLY_H

#include "apps/engine/protocol.h"
#include "probe/value.h"

typedef enum { SCORE_NONE, SCORE_POINTS, SCORE_MATES, SCORE_MATED } ScoreKind;

typedef struct {
    ScoreKind kind;
    int64_t amount; /* points, or the plies to a mate */
} Score;

enum { MAX_PV_PLIES = 256 };

/* What both protocols can say of a search. Any number may be ABSENT. */
typedef struct {
    int64_t depth, line_number, time, nodes, table_hits;
    Score score;
    bool shows_wdl; /* the score is the tables', and UCI's `wdl` is to say the same */
    bool has_current_move;
    Move current_move;
    Move pv[MAX_PV_PLIES];
    size_t pv_count;
    const char *message; /* or NULL */
} Info;

typedef struct {
    bool has_move, has_ponder;
    Move move, ponder;
    bool draw, resign; /* only UCCI can say these */
} BestMove;

/* A mate where the tables know its length, and a band of points for every other win. */
Score score_of(Value value);

/* For a win or a loss that best play draws, by the move limit or by repetition. */
Score score_near_draw(Value value);

/* 1 if it favours the side to move, -1 if the other, and 0 if neither or there is none. */
int score_sign(Score score);

Info info_empty(void);

/* Reads what follows `info`. The message points into `text`. */
Info info_read(const char *text, Dialect dialect);
void info_write(FILE *out, Dialect dialect, const Info *info);

/* Passes on what follows `info`. Between two ends that speak UCI, no field is lost. */
void info_relay(FILE *out, Dialect to, const char *text, Dialect from);

/* Writes a line for the user to read. */
void message_write(FILE *out, Protocol protocol, const char *format, ...) PRINTF_LIKE(3, 4);

/* The interface that we answer to. */
typedef struct {
    FILE *out;
    Dialect dialect;
    bool shows_wdl; /* it has set UCI_ShowWDL */
} Gui;

/* Shows the user a message. */
#define TELL(gui, ...) message_write((gui)->out, (gui)->dialect.protocol, __VA_ARGS__)

/* Reads a whole line; false if it is neither `bestmove` nor `nobestmove`. */
bool best_move_read(const char *line, RankBase ranks, BestMove *best);
void best_move_write(FILE *out, Dialect dialect, const BestMove *best);

#endif
