/* A diagram or a game, with its tree of moves. docs/input.md has the forms. */
#ifndef STUDY_RECORDS_RECORD_H
#define STUDY_RECORDS_RECORD_H

#include "board/notation/notation.h"
#include "index/material.h"
#include "study/records/verdict.h"

enum { TITLE_SIZE = 256, MAX_VARIATION_DEPTH = 64, MAX_GAME_PLIES = 4096, MAX_TREE_MOVES = 500000 };
enum { MAX_LINE_ERRORS = 100 };

/* LOST_NODE stands for a side line's illegal move, and for every move after that. */
enum { ROOT = 0, NO_NODE = -1, LOST_NODE = -2 };

/* What the book thinks of a move. */
typedef enum { MARK_NONE, MARK_MISTAKE, MARK_BEST } MoveMark;

/* A position of the tree, with the move that reaches it. The root has no move. */
typedef struct {
    Board board;
    Move move;
    int parent;
    int child;   /* the move that carries the line on, or NO_NODE */
    int sibling; /* the next alternative to this move, or NO_NODE */
    int ply;     /* the moves from the root to here */
    int depth;   /* of variations: 0 on the main line */
    MoveMark mark;
    Verdict claim; /* at the end of a line, the result that the book gives it */
    char *comment; /* safe to show, or NULL */
    bool claim_in_comment;
    bool breaks_off; /* its line goes on with an illegal move, so it is no line's end */

    int last_child;
    int comment_length;
} RecordNode;

/* A side line's move that cannot be played. */
typedef struct {
    int node; /* the position in which it comes */
    int line;
    Fault fault;
} LineError;

typedef enum {
    SOURCE_NONE,
    SOURCE_RESULT, /* the result field, or the mark after the moves */
    SOURCE_COLUMN,
    SOURCE_TITLE,
    SOURCE_COMMENT,
} VerdictSource;

typedef struct {
    int line;               /* where it starts, or its fault is; in a binary file, its number */
    char title[TITLE_SIZE]; /* safe to show, as is the fault's text */
    Verdict verdict;
    VerdictSource source;
    Verdict title_verdict; /* which may differ from the result field's */
    int mate_in;           /* the moves in which the verdict's winner is said to mate, or 0 */
    bool is_preface;       /* a heading or a page of text: only the title and comment hold */
    Board start;
    unsigned quiet_plies; /* before the start */
    int first_number;     /* of the first move */
    Fault fault;          /* unless its kind is FAULT_NONE, only the line and title hold */

    RecordNode *nodes; /* ROOT first, and each after its parent */
    int node_count;
    LineError *line_errors;
    int line_error_count;
    bool only_suggests;   /* the root's moves are an EPD's best and worst, and make no game */
    bool moves_in_column; /* they are a diagram's solution */

    /* record_finish sets these. */
    int count; /* the main line's plies */
    Move moves[MAX_GAME_PLIES];
    int last;       /* the main line's last node */
    int variations; /* the side lines */
    bool misnamed;  /* the title names a material that is not the first position's */
    Material title_material;
} Record;

/* A part of a file that no record takes in. */
typedef enum { UNUSED_COLUMN, UNUSED_FIELD, UNUSED_TEXT, UNUSED_BYTES, UNUSED_DELETED } UnusedKind;

typedef struct {
    UnusedKind kind;
    int line;
    const char *name; /* the heading, the tag or the start of the text; safe to show */
    size_t count;     /* of lines of text, bytes or deleted records */
} Unused;

/* How a file is to be read, and where its records go. What is zero takes its default. */
typedef struct {
    RankBase ranks;
    void (*take)(void *context, const Record *record); /* the record lasts for this call only */
    void *context;
    void (*name_unused)(void *context, const Unused *unused);
    const char *encoding; /* as iconv names it */
    Script script;
    bool ranks_given; /* so that they settle algebraic moves that fit both numberings */
} RecordSink;

static inline bool record_is_sound(const Record *record) {
    return record->fault.kind == FAULT_NONE;
}

/* If not, it is a diagram. */
static inline bool record_is_game(const Record *record) {
    return record->count > 0 && !record->moves_in_column;
}

/* Whether it starts from a position other than the opening one, and so is a claim. */
bool record_is_set_up(const Record *record);

/* The number of the move that reaches a node. */
int record_move_number(const Record *record, int node);

/* Lists the moves from the root to a node, and returns how many they are. */
int record_path(const Record *record, int node, Move moves[MAX_GAME_PLIES]);

/* The rest builds a record. A fault goes into record->fault, where the first one stays. */

/* Makes it the opening position with no moves. It must be zeroed before its first use. */
void record_start(Record *record, int line);
void record_free(Record *record);

/* These set the first position, before any move is added. The text may have any form that
 * position_read knows. An empty board makes the record a preface. */
void record_set_board(Record *record, const Board *board);
void record_set_position(Record *record, const char *text, RankBase ranks);

/* For the formats that list pieces. Programs seldom keep the side to move right, so it is that of
 * the first move's piece, and `to_move` only if `first` is NULL. */
void record_set_pieces(Record *record, const Piece at[POINTS], Side to_move, const Move *first);

/* The title, or if that is empty, the event with the players. */
void record_set_title(Record *record, const char *title, const char *event, const char *red,
                      const char *black);

/* Reads a verdict, once the position is set. False, with no fault, if the text is none. A column's
 * cell must be a verdict and nothing else. */
bool record_read_verdict(Record *record, const char *text, VerdictSource source);

/* Claims a mate by the side to move, in the number of moves that the text gives in figures. */
void record_read_mate(Record *record, const char *text, VerdictSource source);

/* Adds a move after `parent`, as the last of its alternatives. Returns its node; LOST_NODE if its
 * side line has an error; or NO_NODE if the record is refused. */
int record_add_move(Record *record, int parent, Move move);

/* Notes that a side line cannot go on from `parent`, and returns as record_add_move does. */
int record_break_line(Record *record, int parent, const Fault *cause);

void record_add_comment(Record *record, int node, const char *text);

/* Leaves the root alone. */
void record_drop_moves(Record *record);

/* Lists the main line, and reads the verdicts and marks that the title and comments hold. */
void record_finish(Record *record);

/* Finishes the record and hands it over. */
void record_deliver(Record *record, const RecordSink *sink);

void sink_name_unused(const RecordSink *sink, Unused unused);
const char *unused_kind_name(UnusedKind kind);

/* Whether a field's name is our own English, to be translated. A file's names are single words. */
bool unused_field_is_worded(const char *name);

/* Refuses the record, unless it has a fault already. */
#define REFUSE(record, ...)                                                                        \
    fault_record(record_is_sound(record) ? &(record)->fault : NULL, FAULT_INPUT, __VA_ARGS__)

#endif
