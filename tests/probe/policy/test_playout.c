/* Best play, played out. For a larger run, with the tables in XQTB_TEST_TABLES:
 *
 *     build/tests/probe/policy/test_playout POSITIONS MATERIAL...
 */
#include "board/fen.h"
#include "probe/digest.h"
#include "probe/policy/choice.h"
#include "tests/probe/sampling.h"

#include <stdio.h>
#include <stdlib.h>

enum { DRAWN_GAME_PLIES = 60, LONGEST_GAME = 20000, TRIES_PER_POSITION = 3000 };

static const char *const SMALL_MATERIALS[] = {"KRvKN", "KRvKR", "KRAvKR", "KRvKNP", "KRCvKR"};
static const char *const *materials = SMALL_MATERIALS;
static size_t material_count = COUNT(SMALL_MATERIALS);
static long positions = 15; /* of each sort, from each material */

typedef enum {
    RANDOM,   /* any legal move */
    STUBBORN, /* any move of the greatest cost, so it delays for as long as it can */
    PLANNED,  /* likewise, but always the same one in a position, so it soon repeats */
} Defence;

typedef struct {
    Tables *tables;
    TableKind metric;
    uint64_t seed;
    Board start;
    long games, cycles;
} Match;

static void lose_game(const Match *match, const Game *game, const char *what) {
    char fen[FEN_SIZE];
    char text[MOVE_TEXT_SIZE];
    print_error("%s moves", fen_write(&game->start, fen));
    for (size_t i = 0; i < game->count; i++)
        print_error(" %s", move_write(game->moves[i], text));
    fail_msg("\n%s, by %s from %s", what, table_kind_name(match->metric),
             fen_write(&match->start, fen));
}

/* The judge rules when a position stands for the third time. */
static bool judge_rules(Match *match, const Game *game, Ruling *ruling) {
    size_t first = 0;
    if (game_repetitions(game, &first) < 2)
        return false;
    *ruling = judge_cycle(&game->now, game->moves + first, game->count - first);
    match->cycles++;
    return true;
}

static Ruling loss_of(Side side) {
    return side == RED ? CYCLE_RED_LOSES : CYCLE_BLACK_LOSES;
}

static Move defend(Match *match, const Game *game, const Ranking *ranking, Defence defence) {
    int longest = value_distance(ranking->moves[0].value, match->metric);
    int choices = 1;
    while (choices < ranking->count &&
           (defence == RANDOM ||
            value_distance(ranking->moves[choices].value, match->metric) == longest))
        choices++;
    uint64_t plan = digest_position(&game->now) + (uint64_t)match->games;
    return ranking->moves[sample_below(defence == PLANNED ? &plan : &match->seed, choices)].move;
}

static void play_won(Match *match, Defence defence) {
    Side winner = match->start.to_move;
    Game game;
    game_start(&game, &match->start);
    match->games++;
    Ruling ruling = loss_of(opponent(winner));
    for (int ply = 0; !judge_rules(match, &game, &ruling); ply++) {
        Ranking ranking = ranking_of(match->tables, &game, RULES_ASIAN, match->metric);
        bool wins = game.now.to_move == winner;
        if (ply > LONGEST_GAME || (wins ? ranking.value.result <= 0 : ranking.value.result >= 0))
            lose_game(match, &game, "the win is gone");
        if (ranking.count == 0)
            break;
        Move move = wins ? ranking.moves[0].move : defend(match, &game, &ranking, defence);
        assert_true(game_play(&game, move, NULL));
    }
    if (ruling != loss_of(opponent(winner)))
        lose_game(match, &game, "the loser repeats and escapes");
    game_free(&game);
}

static void win_every_way(Match *match, int rounds) {
    for (int metric = TABLE_DTM; metric <= TABLE_DTC; metric++) {
        match->metric = (TableKind)metric;
        play_won(match, RANDOM);
        for (int round = 0; round < rounds; round++) {
            play_won(match, STUBBORN);
            play_won(match, PLANNED);
        }
    }
}

/* How many moves hold the draw, if they all check or chase; otherwise 0. */
static int offending_draws(Tables *tables, const Board *board) {
    Move moves[MAX_MOVES];
    int draws = 0;
    for (int i = board_moves(board, moves); i-- > 0;) {
        Board next = position_after(board, moves[i]);
        Result result = DRAW;
        assert_true(tables_result(tables, &next, &result, NULL));
        if (result < DRAW ||
            (result == DRAW && (is_capture(board, moves[i]) || !move_offences(board, moves[i]))))
            return 0;
        draws += result == DRAW;
    }
    return draws;
}

/* Keeps the draw, and prefers to leave only offences, to stay idle itself, and to repeat. */
static Move invite(Match *match, Game *game, const Ranking *ranking) {
    Move best = ranking->moves[0].move;
    uint64_t best_score = 0;
    for (int i = 0; i < ranking->count && ranking->moves[i].value.result == DRAW; i++) {
        Move move = ranking->moves[i].move;
        if (is_capture(&game->now, move))
            continue;
        assert_true(game_play(game, move, NULL));
        uint64_t score = 1 + sample_below(&match->seed, 4) + 4U * !ranking->moves[i].offences +
                         2U * (game_repetitions(game, NULL) > 0) +
                         16U * (offending_draws(match->tables, &game->now) > 0);
        game_take_back(game);
        if (score > best_score) {
            best_score = score;
            best = move;
        }
    }
    return best;
}

static void play_drawn(Match *match) {
    Side holder = match->start.to_move;
    Game game;
    game_start(&game, &match->start);
    match->games++;
    Ruling ruling = CYCLE_DRAWN;
    for (int ply = 0; ply < DRAWN_GAME_PLIES && !judge_rules(match, &game, &ruling); ply++) {
        Ranking ranking = ranking_of(match->tables, &game, RULES_ASIAN, TABLE_DTM);
        if (ranking.value.result != DRAW)
            lose_game(match, &game, "the draw is gone");
        bool holds = game.now.to_move == holder;
        Move move = holds ? ranking.moves[0].move : invite(match, &game, &ranking);
        assert_true(game_play(&game, move, NULL));
    }
    if (ruling == loss_of(holder))
        lose_game(match, &game, "the holder repeats and loses");
    game_free(&game);
}

typedef enum { PLAIN_WINS, WINS_BY_RULE, ANY_DRAWS, DRAWS_BY_OFFENCE } Sort;

static bool is_of_sort(Tables *tables, const Board *board, Sort sort) {
    Result result = DRAW;
    Fault fault;
    ASSERT_OK(tables_result(tables, board, &result, &fault), fault);
    if (sort == PLAIN_WINS || sort == WINS_BY_RULE)
        return result == (sort == PLAIN_WINS ? WIN : WIN_BY_RULE);
    return result == DRAW && (sort == ANY_DRAWS || offending_draws(tables, board) > 1);
}

static Match play_sort(Tables *tables, Sort sort) {
    Match match = {tables, TABLE_DTM, .seed = (uint64_t)sort << 40};
    for (size_t m = 0; m < material_count; m++) {
        long found = 0;
        for (long tries = 0; found < positions && tries < positions * TRIES_PER_POSITION; tries++) {
            match.start = sample_position(&match.seed, materials[m]);
            if (!is_of_sort(tables, &match.start, sort))
                continue;
            found++;
            if (sort == PLAIN_WINS || sort == WINS_BY_RULE)
                win_every_way(&match, 1);
            else
                play_drawn(&match);
        }
    }
    if (materials != SMALL_MATERIALS)
        print_message("%ld games, %ld ended by the judge\n", match.games, match.cycles);
    return match;
}

static void plain_wins_are_won(void **state) {
    assert_true(play_sort(*state, PLAIN_WINS).games > 0);
}

static void wins_by_rule_are_won(void **state) {
    assert_true(play_sort(*state, WINS_BY_RULE).cycles > 0);
}

static void draws_are_held(void **state) {
    assert_true(play_sort(*state, ANY_DRAWS).games > 0);
}

static void draws_that_need_offences_are_held(void **state) {
    assert_true(play_sort(*state, DRAWS_BY_OFFENCE).games > 0);
}

/* Draws that are lost by taking whichever check comes first. */
static void tricky_draws_are_held(void **state) {
    static const char *const DRAWS[] = {"9/9/3k5/9/9/5p2n/9/4K4/4R4/9 b",
                                        "9/9/5k3/9/9/n2p5/9/4K4/4R4/9 b"};
    Match match = {*state, TABLE_DTM, .seed = 1};
    for (size_t i = 0; i < 20 * COUNT(DRAWS); i++) {
        match.start = board_from(DRAWS[i % COUNT(DRAWS)]);
        play_drawn(&match);
    }
}

/* By-rule wins that a careless choice among equally short moves throws away. The last needs KRvKNN,
 * and waits for a larger run. */
static void traps_are_won(void **state) {
    static const char *const TRAPS[] = {
        "9/3k5/9/9/9/4R4/9/3r1C3/4K4/9 w", "9/3k5/9/1r7/9/9/9/1C7/4RK3/9 w",
        "5C1r1/3k5/9/9/9/9/9/5K3/4R4/9 w", "9/9/3k5/9/4R4/1r6C/9/9/9/5K3 w",
        "9/3k5/6C2/9/9/9/6r2/4R4/5K3/9 w", "2r3C2/9/4k4/9/9/9/9/9/3K5/5R3 w",
        "2R6/5k3/9/9/3rC4/9/9/9/9/4K4 w",  "9/9/4k4/9/9/5R3/9/9/C6r1/3K5 w",
        "9/4k4/9/7r1/3R5/9/9/9/7C1/5K3 w", "4k4/9/9/9/r8/9/C8/5R3/3K5/9 w",
        "3R5/5k3/4C1r2/9/9/9/9/4K4/9/9 w", "9/3k5/9/7r1/4R4/9/9/9/5K1C1/9 w",
        "9/2r6/3k5/2C6/9/9/9/5K3/4R4/9 w", "9/9/4k4/9/9/9/9/3R1K3/1rC6/9 w",
        "6r2/4R4/5k3/9/9/9/9/4K4/9/6C2 w", "3k5/9/9/4R4/9/9/9/9/5K3/2r5C w",
        "9/4k4/9/3R5/9/1r7/1C7/9/9/5K3 w", "9/8C/4k3r/9/9/9/3R5/9/9/5K3 w",
        "4k4/9/9/9/3R5/9/9/5K3/2r4C1/9 w", "9/9/4k4/9/9/3R5/9/1rC2K3/9/9 w",
        "2Cr5/3k5/R8/9/9/9/9/4K4/9/9 w",   "9/9/4k4/9/7C1/9/9/3K1R3/9/7r1 w",
        "3k5/r1C6/9/9/9/9/9/4RK3/9/9 w",   "9/9/5kr2/6C2/9/9/9/4R4/3K5/9 w",
        "9/R8/3k5/1r7/9/9/1C7/9/5K3/9 w",  "5k3/6C2/6r2/9/4R4/9/9/3K5/9/9 w",
        "9/4k4/7R1/9/9/9/9/9/5K1p1/4n4 b", "1R7/4k4/9/9/9/9/9/9/1p1K5/4n4 b",
        "9/4k4/7R1/9/9/9/9/3n1K3/7p1/9 b", "9/9/4k4/9/9/1R7/9/9/1p1K5/4n4 b",
        "9/9/4k4/9/9/7R1/9/9/5K1p1/4n4 b", "4k4/9/9/9/9/9/9/5p3/1n1K5/5R3 b",
        "9/9/4k4/9/9/9/2n6/5p3/9/3K1R3 b", "4k4/9/9/9/9/1R7/9/3K1n3/1p7/9 b",
        "4k4/1R7/9/9/9/9/9/3K1n3/1p7/9 b", "9/4k4/9/9/9/9/9/3p5/5K1n1/3R5 b",
        "4k4/9/9/9/9/1R7/9/9/1p1K5/4n4 b", "4k4/7R1/9/9/9/9/9/3n1K3/7p1/9 b",
        "9/9/4k4/9/9/9/9/3p5/5K1n1/3R5 b", "9/4k4/9/9/9/9/6n2/3p5/9/3R1K3 b",
        "9/4k4/9/9/9/7R1/9/9/5K1p1/4n4 b", "9/1R7/4k4/9/9/9/9/9/1p1K5/4n4 b",
        "4k4/9/9/9/9/9/6n2/3p5/9/3R1K3 b", "1R7/4k4/9/9/9/9/9/3K1n3/1p7/9 b",
        "9/9/4k4/9/9/1R7/9/3K1n3/1p7/9 b", "9/7R1/4k4/9/9/9/9/3n1K3/7p1/9 b",
        "4k4/9/9/9/9/7R1/9/9/5K1p1/4n4 b", "9/9/4k4/9/9/9/9/5p3/1n1K5/5R3 b",
        "4k4/7R1/9/9/9/9/9/9/5K1p1/4n4 b", "4k4/9/9/9/9/9/2n6/5p3/9/3K1R3 b",
        "4k4/1R7/9/9/9/9/9/9/1p1K5/4n4 b", "3k5/9/3n5/9/9/n8/2R6/9/9/3K5 w",
    };
    Match match = {*state, .seed = 1};
    for (size_t i = 0; i < COUNT(TRAPS); i++) {
        match.start = board_from(TRAPS[i]);
        if (i + 1 < COUNT(TRAPS) || tables_board_kinds(match.tables, &match.start))
            win_every_way(&match, (int)positions / 7 + 1);
    }
    if (materials != SMALL_MATERIALS)
        print_message("%ld games, %ld ended by the judge\n", match.games, match.cycles);
    assert_true(match.cycles > 0);
}

int main(int argc, char **argv) {
    if (argc > 2) {
        positions = strtol(argv[1], NULL, 10);
        materials = (const char *const *)argv + 2;
        material_count = (size_t)argc - 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_wins_are_won),
        cmocka_unit_test(wins_by_rule_are_won),
        cmocka_unit_test(traps_are_won),
        cmocka_unit_test(draws_are_held),
        cmocka_unit_test(tricky_draws_are_held),
        cmocka_unit_test(draws_that_need_offences_are_held),
    };
    return cmocka_run_group_tests(tests, open_test_tables, close_test_tables);
}
