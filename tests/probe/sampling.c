#include "tests/probe/sampling.h"

#include "board/fen.h"
#include "probe/digest.h"
#include "tests/support/folders.h"

#include <stdio.h>

uint64_t sample_below(uint64_t *seed, uint64_t bound) {
    return (digest_mix(++*seed) >> 1) % bound;
}

Board sample_position(uint64_t *seed, const char *material) {
    Material read;
    Fault fault;
    ASSERT_OK(material_read(material, &read, &fault), fault);
    Ordering ordering = ordering_default(&read);
    Layout layout;
    ASSERT_OK(layout_init(&layout, &read, &ordering, &fault), fault);
    Board board;
    for (bool legal = false; !legal;) {
        Side to_move = (Side)sample_below(seed, SIDES);
        legal = layout_board(&layout, sample_below(seed, layout.size), to_move, &board) &&
                board_is_legal(&board, NULL);
    }
    if (sample_below(seed, 2))
        board_mirror(&board);
    if (sample_below(seed, 2))
        board_swap_sides(&board);
    return board;
}

Board board_from(const char *fen) {
    Board board;
    Fault fault;
    ASSERT_OK(fen_read(fen, &board, &fault), fault);
    return board;
}

Game game_from(const char *fen, const char *moves) {
    Board board = board_from(fen);
    Game game;
    game_start(&game, &board);
    char text[MOVE_TEXT_SIZE];
    for (int used = 0; sscanf(moves, "%4s%n", text, &used) == 1; moves += used) {
        Move move;
        Fault fault;
        assert_true(move_read(text, &move));
        ASSERT_OK(game_play(&game, move, &fault), fault);
    }
    return game;
}

Tables *tables_from(const char *folder, size_t cache_bytes) {
    Fault fault;
    Tables *tables = tables_open(&folder, 1, cache_bytes, &fault);
    ASSERT_OK(tables, fault);
    return tables;
}

char *folder_with(const char *files) {
    char *folder = scratch_new();
    char name[64];
    for (int used = 0; sscanf(files, "%63s%n", name, &used) == 1; files += used)
        copy_test_table(name, folder);
    return folder;
}

Value value_of(Tables *tables, const Board *board) {
    Value value;
    Fault fault;
    ASSERT_OK(tables_value(tables, board, ALL_KINDS, &value, &fault), fault);
    return value;
}

Ranking ranking_of(Tables *tables, const Game *game, Rules rules, TableKind metric) {
    Ranking ranking;
    Fault fault;
    ASSERT_OK(tables_rank(tables, game, rules, metric, false, &ranking, &fault), fault);
    return ranking;
}

bool values_equal(Value a, Value b) {
    return a.result == b.result && a.dtm == b.dtm && a.dtc == b.dtc &&
           a.dtc_by_rule == b.dtc_by_rule;
}

int open_test_tables(void **state) {
    *state = tables_from(test_tables(), 256 << 20);
    return 0;
}

int close_test_tables(void **state) {
    tables_close(*state);
    return 0;
}
