/* Seeded positions, and short ways to say what every test of probe/ says. */
#ifndef TESTS_PROBE_SAMPLING_H
#define TESTS_PROBE_SAMPLING_H

#include "probe/policy/ranking.h"
#include "tests/support/cmocka.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Fails the test, with the fault's text, unless `call` returns true. */
#define ASSERT_OK(call, fault)                                                                     \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", FAULT_TEXT(&(fault)));                                                  \
    } while (0)

/* A number below `bound`; it advances the seed. */
uint64_t sample_below(uint64_t *seed, uint64_t bound);

/* A legal position of a material, with either colour as its first side. */
Board sample_position(uint64_t *seed, const char *material);

Board board_from(const char *fen);

/* The game after `moves`, as in "e0f0 f7e7". The caller frees it. */
Game game_from(const char *fen, const char *moves);

Tables *tables_from(const char *folder, size_t cache_bytes);

/* A scratch folder with copies of the test tables that `files` names, as in "KRvK.wdl KNvK.wdl". */
char *folder_with(const char *files);

Value value_of(Tables *tables, const Board *board);
Ranking ranking_of(Tables *tables, const Game *game, Rules rules, TableKind metric);
bool values_equal(Value a, Value b);

/* cmocka's set-up and tear-down for a group whose state is the test tables. */
int open_test_tables(void **state);
int close_test_tables(void **state);

#endif
