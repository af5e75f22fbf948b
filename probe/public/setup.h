/* Sets up a board from a list of pieces in one pass, which is half the work of a search's probe. */
#ifndef PROBE_PUBLIC_SETUP_H
#define PROBE_PUBLIC_SETUP_H

#include "board/board.h"
#include "probe/xqtb.h"

/* Succeeds only if the position is legal, and always if it also has at most 15 pieces. It gives no
 * reason: after a failure, go piece by piece to board_is_legal. */
bool board_set_up_quickly(Board *board, const xqtb_piece *pieces, size_t count, Side to_move);

#endif
