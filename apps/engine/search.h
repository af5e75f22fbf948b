/* What an engine is asked: `position`, `banmoves` and `go`, read and written in any dialect. */
#ifndef APPS_ENGINE_SEARCH_H
#define APPS_ENGINE_SEARCH_H

#include "apps/engine/protocol.h"
#include "board/game.h"

typedef struct {
    Game game;
    int64_t move_number; /* of game.start, as in a FEN. Engines budget their time by it */
    MoveList banned;
} Position;

/* Times are in milliseconds. Any number may be ABSENT. */
typedef struct {
    int64_t time, increment, moves_to_go;
} Clock;

typedef struct {
    Clock own, other;
    int64_t move_time, depth, nodes, mate;
    bool infinite, ponder, draw_offered;
    bool perft;       /* it asks for a count of moves, and so is no search */
    MoveList allowed; /* the legal moves that searchmoves and banmoves leave */
} SearchLimits;

/* Reads "startpos ..." or "fen ...". The caller frees position->game, after success only. */
bool position_take(const char *text, RankBase ranks, Position *position, Fault *fault);

/* Reads what follows `go`, and skips what it does not know. */
SearchLimits search_read(const char *text, Dialect dialect, const Position *position);

/* Writes the position and the `go`, with as much of the search as the dialect can say. */
void search_write(FILE *out, Dialect dialect, const Position *position, const SearchLimits *search);

#endif
