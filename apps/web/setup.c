/* The page's route for a diagram that is being set up: what is wrong with it, and where. */
#include "apps/web/routes.h"

#include "board/fen.h"

#include <string.h>

/* Leaves out the piece on `absent`, and any that its side has no room for. */
static Board board_of(const char *cells, Side to_move, int absent) {
    Board board;
    board_clear(&board, to_move);
    for (int point = 0; point < POINTS; point++) {
        Piece piece = piece_read(cells[point]);
        if (piece != NO_PIECE && point != absent && board.count[piece_side(piece)] < MAX_PIECES)
            board_put(&board, piece, (Point)point);
    }
    return board;
}

typedef enum { FLAW_MISPLACED, FLAW_SURPLUS, FLAW_FACING, FLAW_OTHER } DiagramFlaw;

static int count_like(const char *cells, Piece piece) {
    int count = 0;
    for (int point = 0; point < POINTS; point++)
        count += piece_read(cells[point]) == piece;
    return count;
}

static bool has_flaw(const char *cells, const Board *board, Point point, DiagramFlaw flaw) {
    Piece piece = piece_read(cells[point]);
    switch (flaw) {
    case FLAW_MISPLACED:
        return !piece_fits(piece, point);
    case FLAW_SURPLUS:
        return count_like(cells, piece) > kind_limit(piece_kind(piece));
    case FLAW_FACING:
        return piece_kind(piece) == KING && count_like(cells, piece_of(RED, KING)) > 0 &&
               count_like(cells, piece_of(BLACK, KING)) > 0 && board_kings_face(board);
    default: {
        Board without = board_of(cells, (Side)board->to_move, point);
        return !board_is_legal(board, NULL) && board_is_legal(&without, NULL);
    }
    }
}

/* `cells` has a letter or a dot for each point from a0 on, and `turn` is w or b. The answer has the
 * first kind of flaw that the diagram has, or null, with the points of the pieces to blame. */
json_t *page_diagram(const HttpRequest *request, Fault *fault) {
    static const char *const FLAWS[] = {"misplaced", "surplus", "facing", "other"};
    const char *cells = request_needs(request, "cells", fault);
    const char *turn = cells ? request_needs(request, "turn", fault) : NULL;
    if (!turn)
        return NULL;
    if (strlen(cells) != POINTS) {
        fault_record(fault, FAULT_INPUT, "a diagram has %d points", POINTS);
        return NULL;
    }
    Board board = board_of(cells, strcmp(turn, "b") == 0 ? BLACK : RED, POINTS);
    json_t *points = json_array();
    int flaw = -1;
    do {
        flaw++;
        for (int point = 0; point < POINTS; point++)
            if (piece_read(cells[point]) != NO_PIECE &&
                has_flaw(cells, &board, (Point)point, (DiagramFlaw)flaw))
                json_array_append_new(points,
                                      json_sprintf("%c%d", 'a' + point % FILES, point / FILES));
    } while (flaw < FLAW_OTHER && json_array_size(points) == 0);
    Fault reason = {0};
    bool legal = board_is_legal(&board, &reason) && json_array_size(points) == 0;
    return json_pack("{ss? so so}", "flaw", legal ? NULL : FLAWS[flaw], "points", points, "reason",
                     reason_json(request, &reason.message));
}
