/* The game that the page asks about: a position in `fen`, and in `moves` a game from there, in
 * coordinates. Unlike a Game, it keeps the moves before a capture. */
#ifndef APPS_WEB_PLAYED_H
#define APPS_WEB_PLAYED_H

#include "apps/web/request.h"
#include "board/fen.h"
#include "probe/policy/repetition.h"

/* What the text said, and left unsaid, beside the position itself. */
typedef struct {
    char placement[FEN_SIZE]; /* even an illegal one; empty if it is too long to be any */
    char side;                /* its letter, or 0 */
    bool has_counters;
    int move_number;
} TypedFen;

typedef struct {
    Tables *tables;
    Question question;
    TypedFen typed;
    Game first; /* with no moves, so there is nothing in it to free */
    Game game;
    json_t *moves; /* every move from `first`, with its names; NULL if there is no position */
    Fault flaw;    /* why the moves stop short of those given, unless it is FAULT_NONE */
} PlayedGame;

typedef json_t *PlayedAnswer(const HttpRequest *request, PlayedGame *played, Fault *fault);

/* Reads the game and answers. For the first, a flaw is a fault. A result may end the text. */
json_t *answer_played(const HttpRequest *request, PlayedAnswer *answer, Fault *fault);
json_t *answer_playable_part(const HttpRequest *request, PlayedAnswer *answer, Fault *fault);

bool played_extend(PlayedGame *played, Move move, Fault *fault);

/* The game after its first `plies` moves. game_free is due either way. */
bool played_until(const PlayedGame *played, size_t plies, Game *game, Fault *fault);

/* The moves of `game` in the order in which the tables would play them against a person. */
bool played_replies(const PlayedGame *played, const Game *game, xqtb_ranking *replies,
                    Fault *fault);

json_t *counted_fen_json(const Board *board, size_t quiet_plies, int move_number);

/* The first position and the present one, with counters if the text had them. */
json_t *played_start_json(const PlayedGame *played);
json_t *played_now_json(const PlayedGame *played);

#endif
