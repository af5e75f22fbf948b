/* The referee of scripts/match. For each line "FEN moves ..." it prints the position reached, the
 * winner ("red", "black", "draw", or "-" if play goes on) and the reason, with tabs between. */
#include "board/fen.h"
#include "board/notation/position.h"
#include "board/offence.h"
#include "index/material.h"

#include <stdio.h>
#include <stdlib.h>

static void print_ruling(const Game *game) {
    const Board *board = &game->now;
    Side mover = (Side)board->to_move;
    Material material = material_of(board);
    Move moves[MAX_MOVES];
    size_t first = 0;
    if (board_moves(board, moves) == 0) {
        printf("%s\t%s\n", side_name(opponent(mover)),
               board_in_check(board, mover) ? "checkmate" : "stalemate");
    } else if (material_armed_sides(&material) == 0) {
        puts("draw\tno attacker");
    } else if (game_repetitions(game, &first) >= 2) {
        Board start = game_position(game, first);
        Ruling ruling = judge_cycle(&start, game->moves + first, game->count - first);
        if (ruling == CYCLE_DRAWN)
            puts("draw\trepetition");
        else
            printf("%s\tbanned repetition\n", side_name(ruling == CYCLE_RED_LOSES ? BLACK : RED));
    } else {
        puts("-\t-");
    }
}

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    int status = EXIT_SUCCESS;
    while (status == EXIT_SUCCESS && getline(&line, &capacity, stdin) > 0) {
        Game game;
        Fault fault;
        if (position_read(line, RANKS_FROM_0, &game, &fault)) {
            printf("%s\t", fen_write(&game.now, (char[FEN_SIZE]){0}));
            print_ruling(&game);
            fflush(stdout);
            game_free(&game);
        } else {
            fprintf(stderr, "referee: %s in %s", FAULT_TEXT(&fault), line);
            status = EXIT_FAILURE;
        }
    }
    free(line);
    return status;
}
