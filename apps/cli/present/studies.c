#include "apps/cli/present/score.h"
#include "apps/cli/present/theory.h"
#include "apps/common/phrases.h"
#include "board/fen.h"

static void print_exercise(Handout *handout, size_t number, const Board *board) {
    handout_diagram(handout, board);
    handout_say(handout, TEXT_ITEM, "Exercise %zu. %s to move and win.", number,
                side_title(board->to_move));
    handout_text(handout, TEXT_FEN, fen_write(board, (char[FEN_SIZE]){0}));
}

static void print_answer(Handout *handout, size_t number, const Study *study) {
    const Board *board = &study->start.board;
    handout_say(handout, TEXT_VERDICT, "Exercise %zu. %s.", number,
                value_words(board, study->start.value, DELAYS_EITHER, (char[WORDS_SIZE]){0}));
    score_print_moves(handout, MOVES_RUN_ON, board, 1, study->solution.moves,
                      study->solution.count);
}

void studies_print(Handout *handout, const Studies *studies, size_t wanted) {
    if (studies->count == 0) {
        handout_say(handout, TEXT_PARAGRAPH,
                    "No exercise was found: the search met no calm win that hangs on only-moves.");
        return;
    }
    handout_turn_leaf(handout);
    handout_say(handout, TEXT_HEADING,
                "Exercises, from easy to hard. In each, just one move wins.");
    if (studies->count < wanted)
        handout_say(handout, TEXT_LINE, "Of the %zu that were asked for, the search found %zu.",
                    wanted, studies->count);
    for (size_t i = 0; i < studies->count; i++)
        print_exercise(handout, i + 1, &studies->list[i].start.board);
    handout_turn_leaf(handout);
    handout_say(handout, TEXT_HEADING, "Answers. A ! marks the only move that wins.");
    for (size_t i = 0; i < studies->count; i++)
        print_answer(handout, i + 1, &studies->list[i]);
}
