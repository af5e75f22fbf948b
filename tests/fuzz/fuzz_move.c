/* Whatever reads as a move is legal, in positions with like pieces stacked in every way. */
#include "board/fen.h"
#include "board/notation/position.h"
#include "tests/board/notation/one_move.h"
#include "tests/fuzz/typed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const fens[] = {
        OPENING_FEN,
        "2P1k4/2P6/2P6/2P6/2P6/9/R6N1/3A4C/R6NC/3A1K3 w",
        "3k5/9/9/9/9/2p3p2/2p3p2/2p6/9/4K4 b",
    };
    char *text = typed_text(data, size);
    for (size_t i = 0; i < sizeof fens / sizeof *fens; i++) {
        Board board;
        Move move;
        Fault fault;
        require(fen_read(fens[i], &board, NULL));
        if (notation_read(&board, text, i % 2 ? RANKS_FROM_1 : RANKS_FROM_0, &move, &fault))
            require(board_allows(&board, move) && notation_is_move(text));
        else
            require_refusal(&fault);
    }
    free(text);
    return 0;
}
