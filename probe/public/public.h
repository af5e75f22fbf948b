/* What the files behind xqtb.h share. */
#ifndef PROBE_PUBLIC_PUBLIC_H
#define PROBE_PUBLIC_PUBLIC_H

#include "board/game.h"
#include "probe/xqtb.h"

/* A position's opaque bytes are a Board, then this mark once the board is known to be legal. */
enum { POSITION_MARK = 0xb7 };

/* NULL unless the position was set up. */
static inline const Board *position_board(const xqtb_position *position) {
    return position && position->opaque[sizeof(Board)] == POSITION_MARK
               ? (const Board *)position->opaque
               : NULL;
}

/* Each of these fills in `error`, unless it is NULL, and returns its status. */
xqtb_status public_fault(const Fault *fault, xqtb_error *error);
xqtb_status public_refusal(const char *function, const char *cause, xqtb_error *error);

/* Checks the arguments that give a game, and plays it. After XQTB_OK the caller frees it. */
xqtb_status public_game(const char *function, const xqtb_position *start, const xqtb_move *moves,
                        size_t move_count, const xqtb_options *options, Game *game,
                        xqtb_error *error);

#define REFUSE(cause, error) public_refusal(__func__, cause, error)
#define REFUSE_NULL(error) REFUSE("an argument is NULL", error)
#define REFUSE_POSITION(error) REFUSE("the position was not set up", error)

#endif
