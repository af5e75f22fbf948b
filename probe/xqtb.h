/* libxqtb: probes xiangqi endgame tables. Link with `pkg-config --cflags --libs xqtb`.
 *
 * Every function is thread-safe except xqtb_close, given that threads do not share what a call
 * writes to. None prints or exits. Distances are in plies.
 *
 * Later versions only add to this header. No number changes, and no structure changes its size:
 * new members take the place of `reserved`. */
#ifndef XQTB_H
#define XQTB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define XQTB_VERSION "1.2.0"

/* The version of the library that is running, which may be later than XQTB_VERSION. */
const char *xqtb_version(void);

/* ---- Errors ---- */

typedef enum xqtb_status {
    XQTB_OK = 0,
    XQTB_ERROR_INPUT = 1,   /* text or an argument that makes no sense */
    XQTB_ERROR_ILLEGAL = 2, /* a position or a move that the rules forbid */
    XQTB_ERROR_MISSING = 3, /* a table that is in none of the folders */
    XQTB_ERROR_DAMAGED = 4, /* a table that cannot be trusted, or needs a newer library */
    XQTB_ERROR_MEMORY = 5,
    XQTB_ERROR_SYSTEM = 6
} xqtb_status;

/* The last argument of each call that can fail. It may be NULL, and only a failure writes to it. */
typedef struct xqtb_error {
    xqtb_status status;
    char table[44];    /* the material at fault, as in "KRvKN", or empty */
    char message[512]; /* for people: "the table KRvKN.wdl is missing" */
    uint32_t reserved[4];
} xqtb_error;

/* A few words for a status. Never NULL. */
const char *xqtb_status_text(xqtb_status status);

/* ---- Positions and moves ---- */

typedef enum xqtb_side { XQTB_RED = 0, XQTB_BLACK = 1 } xqtb_side;

enum { XQTB_POINTS = 90, XQTB_MAX_MOVES = 128, XQTB_MOVE_TEXT_SIZE = 5 };

/* A point is rank * 9 + file, counted from Red's left corner: a0 is 0, i0 is 8 and i9 is 89.
 * A piece is its FEN letter: KRNCPAB for Red and krncpab for Black. H and E do for N and B. */
typedef struct xqtb_piece {
    char letter;
    uint8_t point;
} xqtb_piece;

typedef struct xqtb_move {
    uint8_t from, to;
} xqtb_move;

/* A legal position. It owns no memory: copy it by assignment. One that failed to be set up, or is
 * zeroed, is refused by every call. */
typedef struct xqtb_position {
    uint32_t quiet_plies; /* since the last capture: the FEN's counter, or 0. You may set it */
    uint8_t opaque[156];
} xqtb_position;

/* The pieces may come in any order. */
xqtb_status xqtb_position_from_pieces(xqtb_position *position, const xqtb_piece *pieces,
                                      size_t count, xqtb_side to_move, xqtb_error *error);

/* `board` has a letter for each of the XQTB_POINTS; an empty one is 0, ' ' or '.'. */
xqtb_status xqtb_position_from_board(xqtb_position *position, const char *board, xqtb_side to_move,
                                     xqtb_error *error);

xqtb_status xqtb_position_from_fen(xqtb_position *position, const char *fen, xqtb_error *error);

/* Lists the legal moves and returns their number. */
size_t xqtb_legal_moves(const xqtb_position *position, xqtb_move moves[XQTB_MAX_MOVES]);

/* Plays a move. An illegal one leaves the position as it was. */
xqtb_status xqtb_play(xqtb_position *position, xqtb_move move, xqtb_error *error);

/* Reads "h2e2", with ranks 0-9, without asking whether it is legal. */
xqtb_status xqtb_move_from_text(xqtb_move *move, const char *text, xqtb_error *error);

/* Writes "h2e2", or nothing for a move off the board, and returns `text`. */
char *xqtb_move_text(xqtb_move move, char text[XQTB_MOVE_TEXT_SIZE]);

/* ---- Tables ---- */

typedef struct xqtb_tables xqtb_tables;

/* Lists the folders, and opens each file at its first use, from the first folder that has it. A
 * folder that does not exist counts as empty. The cache takes at most `cache_bytes`, as it fills.
 * A file must not be cut or overwritten until xqtb_close; to delete or replace it is safe. */
xqtb_status xqtb_open(xqtb_tables **tables, const char *const *folders, size_t folder_count,
                      size_t cache_bytes, xqtb_error *error);

/* Accepts NULL. No other thread may be using the tables. */
void xqtb_close(xqtb_tables *tables);

enum { XQTB_HAS_WDL = 1, XQTB_HAS_DTM = 2, XQTB_HAS_DTC = 4 };

/* Which files there are for a position's material, or for one named as in "KRvKN". It is 0 for
 * none, and for a bad argument. With no attacker the game is drawn, and all count as present.
 * Neither touches a file. */
unsigned xqtb_available(const xqtb_tables *tables, const xqtb_position *position);
unsigned xqtb_material_available(const xqtb_tables *tables, const char *material);

typedef struct xqtb_info {
    uint64_t cache_hits, cache_misses; /* since xqtb_open; a miss decodes a block */
    uint64_t cache_bytes;              /* the most that the cache will take */
    uint32_t materials;                /* those that have a WDL file */
    /* The most that any of those has, for both sides together. A search need not set up a position
     * with more. Attackers are rooks, horses, cannons and soldiers; the pieces include the kings.
     */
    uint32_t max_pieces, max_attackers;
    uint32_t reserved[7];
} xqtb_info;

xqtb_info xqtb_get_info(const xqtb_tables *tables);

/* ---- Probing ---- */

/* For the side to move, under the Asian rules and with no move limit. A result is by rule when it
 * stands only because the loser may not check or chase for ever; where every repetition is a draw,
 * so are these. -1 and 1 are kept for results that a move limit would draw. */
typedef enum xqtb_result {
    XQTB_LOSS = -3,
    XQTB_LOSS_BY_RULE = -2,
    XQTB_DRAW = 0,
    XQTB_WIN_BY_RULE = 2,
    XQTB_WIN = 3
} xqtb_result;

/* For use inside a search. It reads the position's own WDL file and no other, and when the block is
 * in the cache it neither locks nor allocates. */
xqtb_status xqtb_probe_wdl(xqtb_tables *tables, const xqtb_position *position, xqtb_result *result,
                           xqtb_error *error);

enum { XQTB_NO_DISTANCE = -1 };

/* A distance is XQTB_NO_DISTANCE in a draw, and where its file is absent. One that is by rule
 * leaves out the loser's checks and chases and their answers, so it is a lower bound. */
typedef struct xqtb_value {
    xqtb_result result;
    int32_t dtm;      /* to mate; by rule when the result is */
    int32_t dtc;      /* to mate or the next capture */
    bool dtc_by_rule; /* false where the rules matter only after that capture */
    uint8_t reserved[11];
} xqtb_value;

/* The result with both distances. */
xqtb_status xqtb_probe(xqtb_tables *tables, const xqtb_position *position, xqtb_value *value,
                       xqtb_error *error);

enum { XQTB_NO_RESULT = -128 };

/* Many positions in one call, for a language in which each call is dear. Start from all zeros. */
typedef struct xqtb_batch {
    const char *fens; /* `count` FENs, each with its NUL, one after the other */
    size_t count;
    int8_t *results;    /* for each, an xqtb_result */
    int32_t *dtm, *dtc; /* these three may be NULL; if all are, only WDL files are read */
    bool *dtc_by_rule;
    size_t done;       /* how many were answered, and so after a failure the index at fault */
    bool skip_missing; /* a missing table is no failure, but XQTB_NO_RESULT */
    uint32_t reserved[7];
} xqtb_batch;

xqtb_status xqtb_probe_batch(xqtb_tables *tables, xqtb_batch *batch, xqtb_error *error);

/* ---- Choosing a move ---- */

typedef enum xqtb_metric {
    XQTB_METRIC_DTC = 0, /* makes for the next capture, which suits a move limit */
    XQTB_METRIC_DTM = 1,
    XQTB_METRIC_WDL = 2 /* in an answer only: there was no distance to go by */
} xqtb_metric;

typedef enum xqtb_rules {
    XQTB_RULES_ASIAN = 0,
    XQTB_RULES_SIMPLE = 1 /* every repetition is a draw; there is no DTC */
} xqtb_rules;

enum { XQTB_DEFAULT_MOVE_LIMIT = 120, XQTB_NO_MOVE_LIMIT = -1 };

enum {
    /* Moves that throw the game away get no distances, and no search for their outcome, which saves
     * most of the work. */
    XQTB_RANK_BRIEFLY = 1,
    /* For analysis: a banned move keeps the place that its value gives it. */
    XQTB_RANK_BY_VALUE = 2,
    /* A winner goes by DTC, whatever the metric, unless it is sure to mate within the limit. */
    XQTB_RANK_WITHIN_LIMIT = 4
};

/* Start from all zeros, which are the defaults. */
typedef struct xqtb_options {
    xqtb_metric metric; /* the other one serves where this one cannot be had */
    xqtb_rules rules;
    int32_t move_limit; /* plies without a capture; 0 for the default, or XQTB_NO_MOVE_LIMIT */
    uint32_t flags;     /* any of XQTB_RANK_* */
    uint32_t reserved[12];
} xqtb_options;

enum {
    XQTB_MOVE_CAPTURE = 1,
    XQTB_MOVE_CHECK = 2,
    XQTB_MOVE_CHASE = 4,
    XQTB_MOVE_BANNED = 8,    /* it completes a cycle that its side would lose by repeating */
    XQTB_MOVE_TOO_LATE = 16, /* the move limit comes before the next capture or mate */
    /* Always playing such moves keeps the result as surely as the first move does, so a search may
     * choose among them. The first move is one. */
    XQTB_MOVE_SAFE = 32,
    XQTB_MOVE_REPEATS = 64, /* the position that it reaches stands for the third time */
    /* Its value is a win or a loss, but the loser has a draw by repetition, now or by force. */
    XQTB_MOVE_DRAWN_BY_REPETITION = 128
};

/* A value is what the table holds. An outcome is what this game comes to under best play, given the
 * moves so far, the third repetition and the move limit. It is XQTB_WIN, XQTB_DRAW or XQTB_LOSS,
 * for the same side as the value. Where the two differ, a draw is due to the move limit or to a
 * repetition, and a win or a loss to a check or chase that was repeated too often. */
typedef struct xqtb_ranked_move {
    xqtb_move move;
    uint16_t flags;
    xqtb_value value; /* for the side that plays it; the distances count the move itself */
    xqtb_result outcome;
} xqtb_ranked_move;

typedef struct xqtb_ranking {
    xqtb_value value;    /* of the position itself */
    xqtb_metric metric;  /* what ordered the moves; with XQTB_METRIC_WDL progress is not assured */
    int32_t plies_left;  /* until the move limit, or XQTB_NO_MOVE_LIMIT */
    bool too_late;       /* the move limit comes before the next capture or mate */
    xqtb_result outcome; /* the ruling, if the position stands for the third time */
    uint32_t reserved[7];
    uint32_t count;
    xqtb_ranked_move moves[XQTB_MAX_MOVES]; /* best first */
} xqtb_ranking;

/* For use at the root. Ranks every legal move of the position that `moves` lead to from `start`.
 * Give the game at least since its last capture: then always playing the first move wins every won
 * position and holds every draw. It steers a win past repetitions and the move limit, presses in a
 * draw, and in a loss plays for either. Losing moves that are banned come last. `options` may be
 * NULL. */
xqtb_status xqtb_rank_moves(xqtb_tables *tables, const xqtb_position *start, const xqtb_move *moves,
                            size_t move_count, const xqtb_options *options, xqtb_ranking *ranking,
                            xqtb_error *error);

typedef enum xqtb_line_end {
    XQTB_LINE_CHECKMATE = 0,
    XQTB_LINE_STALEMATE = 1,
    XQTB_LINE_BANNED = 2, /* the loser has repeated an offence, or every move left to it does */
    XQTB_LINE_DRAW = 3,   /* a drawn line is only a short sample */
    XQTB_LINE_CUT = 4     /* it goes on beyond max_plies */
} xqtb_line_end;

typedef struct xqtb_line {
    xqtb_value value; /* of its first position */
    xqtb_metric metric;
    xqtb_line_end end;
    xqtb_result outcome; /* of its first position */
    uint32_t reserved[6];
    size_t count;
    xqtb_move *moves;
} xqtb_line;

/* Best play for both sides, from where xqtb_rank_moves would rank, for at most `max_plies`, which
 * may be SIZE_MAX. `options->flags` play no part. A win or a loss needs a distance file. */
xqtb_status xqtb_best_line(xqtb_tables *tables, const xqtb_position *start, const xqtb_move *moves,
                           size_t move_count, const xqtb_options *options, size_t max_plies,
                           xqtb_line *line, xqtb_error *error);

/* Accepts NULL, and a line that xqtb_best_line failed to fill. */
void xqtb_line_free(xqtb_line *line);

#ifdef __cplusplus
}
#endif

#endif
