#include "board/fen.h"
#include "probe/policy/choice.h"
#include "probe/policy/line.h"
#include "tests/probe/sampling.h"
#include "tests/support/folders.h"

#include <string.h>

static const char *const MATERIALS[] = {"KRvKN", "KRvKR", "KNvKP", "KNPvKA", "KRvKPP", "KRvKNP"};
static const char BY_RULE_WIN[] = "5R3/4k4/9/9/9/9/9/3K5/1n7/9 w";

static Game sample_game(uint64_t *seed, int index) {
    Board board = sample_position(seed, MATERIALS[(size_t)index % COUNT(MATERIALS)]);
    Game game;
    game_start(&game, &board);
    return game;
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

static void check_cost(Tables *tables, const Board *board, const RankedMove *ranked) {
    Board next = position_after(board, ranked->move);
    Value want = value_of(tables, &next);
    want.result = result_reversed(want.result);
    if (want.result != DRAW) {
        bool captures = is_capture(board, ranked->move);
        want.dtm++;
        want.dtc = captures ? want.result > DRAW : want.dtc + 1;
        want.dtc_by_rule &= !captures;
    }
    assert_true(values_equal(ranked->value, want));
}

static bool may_precede(const Board *board, const RankedMove *a, const RankedMove *b,
                        TableKind metric) {
    int outcome = sign(a->value.result);
    int longer = value_distance(b->value, metric) - value_distance(a->value, metric);
    if (outcome != sign(b->value.result))
        return outcome > sign(b->value.result);
    if (outcome == 0)
        return !a->offences || is_capture(board, a->move) ||
               (b->offences && !is_capture(board, b->move));
    if (outcome > 0 && value_by_rule(a->value, metric) != value_by_rule(b->value, metric))
        return value_by_rule(b->value, metric);
    return outcome * longer >= 0;
}

static void every_move_is_valued_and_in_order(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        Game game = sample_game(&seed, i);
        TableKind metric = sample_below(&seed, 2) ? TABLE_DTM : TABLE_DTC;
        Ranking ranking = ranking_of(*state, &game, RULES_ASIAN, metric);
        Move moves[MAX_MOVES];
        assert_int_equal(ranking.count, board_moves(&game.now, moves));
        assert_int_equal(ranking.metric, metric);
        Ranking brief;
        assert_true(tables_rank(*state, &game, RULES_ASIAN, metric, true, &brief, NULL));
        assert_true(brief.count == 0 || move_equals(brief.moves[0].move, ranking.moves[0].move));
        for (int m = 0; m < ranking.count; m++) {
            check_cost(*state, &game.now, &ranking.moves[m]);
            assert_true(m == 0 ||
                        may_precede(&game.now, &ranking.moves[m - 1], &ranking.moves[m], metric));
        }
        if (ranking.count > 0 && ranking.value.result > DRAW)
            assert_int_equal(value_distance(ranking.moves[0].value, metric),
                             value_distance(ranking.value, metric));
    }
}

static void the_simple_rules_draw_what_is_by_rule(void **state) {
    Game game = game_from(BY_RULE_WIN, "");
    Ranking ranking = ranking_of(*state, &game, RULES_SIMPLE, TABLE_DTC);
    assert_true(values_equal(ranking.value, (Value){DRAW, NO_DISTANCE, NO_DISTANCE, false}));
    assert_int_equal(ranking.moves[0].value.result, DRAW);

    game = game_from("9/9/5k3/9/9/9/9/4R4/9/3K4n w", "");
    ranking = ranking_of(*state, &game, RULES_SIMPLE, TABLE_DTC);
    assert_int_equal(ranking.metric, TABLE_DTM);
    assert_true(values_equal(ranking.moves[0].value, (Value){WIN, 9, NO_DISTANCE, false}));
}

static void the_metric_is_the_best_that_the_files_allow(void **state) {
    (void)state;
    static const struct {
        const char *files;
        TableKind wanted, used;
        const char *lacking; /* for a line */
    } ROWS[] = {
        {"KRvKN.wdl KRvK.wdl KNvK.wdl", TABLE_DTM, TABLE_WDL, "KRvKN.dtm"},
        {"KRvKN.wdl KRvK.wdl KNvK.wdl", TABLE_DTC, TABLE_WDL, "KRvKN.dtc"},
        {"KRvKN.wdl KRvK.wdl KNvK.wdl KRvKN.dtm KNvK.dtm", TABLE_DTM, TABLE_WDL, "KRvK.dtm"},
        {"KRvKN.wdl KRvK.wdl KNvK.wdl KRvKN.dtc KRvK.dtc", TABLE_DTM, TABLE_DTC, NULL},
        {"KRvKN.wdl KRvK.wdl KRvKN.dtm KRvK.dtm", TABLE_DTC, TABLE_DTM, NULL},
    };
    Game game = game_from(BY_RULE_WIN, "");
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        char *folder = folder_with(ROWS[i].files);
        Tables *tables = tables_from(folder, 1 << 20);
        Ranking ranking = ranking_of(tables, &game, RULES_ASIAN, ROWS[i].wanted);
        assert_int_equal(ranking.metric, ROWS[i].used);
        assert_int_equal(ranking.moves[0].value.result, WIN_BY_RULE);
        for (int m = 1; m < ranking.count; m++)
            assert_true(sign(ranking.moves[m].value.result) <=
                        sign(ranking.moves[m - 1].value.result));

        Line line;
        Fault fault = {0};
        bool played = tables_line(tables, &game, RULES_ASIAN, ROWS[i].wanted, XQTB_NO_MOVE_LIMIT,
                                  WHOLE_LINE, &line, &fault);
        assert_int_equal(played, !ROWS[i].lacking);
        if (ROWS[i].lacking)
            assert_true(fault.kind == FAULT_MISSING && strstr(FAULT_TEXT(&fault), ROWS[i].lacking));
        line_free(&line);
        tables_close(tables);
        scratch_remove(folder);
    }
}

static void a_capture_needs_the_table_that_it_reaches(void **state) {
    (void)state;
    char *folder = folder_with("KRvKN.wdl KRvKN.dtm");
    Tables *tables = tables_from(folder, 0);
    Game game = game_from("9/1R7/1n1k5/9/9/9/9/5K3/9/9 w", "");
    Ranking ranking;
    Fault fault;
    assert_false(tables_rank(tables, &game, RULES_ASIAN, TABLE_DTM, false, &ranking, &fault));
    assert_int_equal(fault.kind, FAULT_MISSING);
    assert_string_equal(fault.table, "KRvK");
    tables_close(tables);
    scratch_remove(folder);
}

static void a_perpetual_check_is_banned_and_avoided(void **state) {
    Game game = game_from("9/9/5k3/9/9/9/9/9/r8/3KR4 w", "e0f0 f7e7 f0e0 e7f7");
    Ranking ranking = ranking_of(*state, &game, RULES_ASIAN, TABLE_DTM);
    assert_int_equal(ranking.moves[0].value.result, DRAW);
    assert_int_equal(ranking.moves[0].offences, 0);
    for (int m = 0; m < ranking.count; m++) {
        char text[MOVE_TEXT_SIZE];
        assert_int_equal(ranking.moves[m].banned,
                         strcmp(move_write(ranking.moves[m].move, text), "e0f0") == 0);
    }
    game_free(&game);
}

/* Only checks hold this draw, and after the soldier's the king can have it check for ever. */
static void a_draw_by_checks_heads_for_a_break(void **state) {
    Game game = game_from("9/9/3k5/9/9/5p2n/9/4K4/4R4/9 b", "i4g3 e2f2 f4f3 f2e2 f3e3 e2f2");
    Ranking ranking = ranking_of(*state, &game, RULES_ASIAN, TABLE_DTM);
    bool listed = false;
    for (int m = 0; m < ranking.count && ranking.moves[m].value.result == DRAW; m++) {
        char text[MOVE_TEXT_SIZE];
        assert_int_equal(ranking.moves[m].offences, OFFENCE_CHECK);
        listed |= m > 0 && strcmp(move_write(ranking.moves[m].move, text), "e3f3") == 0;
    }
    assert_true(listed);
    game_free(&game);
}

static void the_streak_is_the_offence_kept_up_longest(void **state) {
    (void)state;
    static const struct {
        Offences committed, streak;
    } STEPS[] = {{0, 0}, {4, 4}, {6, 4}, {10, 2}, {OFFENCE_CHECK, OFFENCE_CHECK}, {0, 0}};
    Streaks streaks = {0};
    for (size_t i = 0; i < COUNT(STEPS); i++) {
        streaks_extend(&streaks, STEPS[i].committed);
        assert_int_equal(streaks_longest(&streaks), STEPS[i].streak);
    }
}

static bool keeps_result(Tables *tables, const Board *board, Move move, Result result) {
    Board next = position_after(board, move);
    return sign(value_of(tables, &next).result) == -sign(result);
}

/* Replays a line; returns the game at its end. */
static Game check_moves_of(Tables *tables, const Game *start, const Line *line) {
    Game game;
    game_start(&game, &start->now);
    for (size_t i = 0; i < line->count; i++) {
        Result result = value_of(tables, &game.now).result;
        assert_true(keeps_result(tables, &game.now, line->moves[i].move, result));
        Move moves[MAX_MOVES];
        int count = board_moves(&game.now, moves);
        int good = 0;
        for (int m = 0; m < count; m++)
            good += keeps_result(tables, &game.now, moves[m], result);
        assert_int_equal(line->moves[i].only, good == 1 && count > 1);
        assert_true(game_play(&game, line->moves[i].move, NULL));
        assert_int_equal(game_repetitions(&game, NULL), 0);
    }
    return game;
}

static void check_line(Tables *tables, const Game *start, TableKind metric, unsigned *ends) {
    Line line;
    Fault fault;
    ASSERT_OK(tables_line(tables, start, RULES_ASIAN, metric, XQTB_NO_MOVE_LIMIT, WHOLE_LINE, &line,
                          &fault),
              fault);
    Game game = check_moves_of(tables, start, &line);
    Result result = line.value.result;
    assert_int_equal(line.end == LINE_DRAW, result == DRAW);
    if (result != DRAW) {
        assert_int_equal(line.count % 2, result > DRAW);
        Move moves[MAX_MOVES];
        int left = board_moves(&game.now, moves);
        bool in_check = board_in_check(&game.now, game.now.to_move);
        assert_int_equal(line.end, left ? LINE_BANNED : in_check ? LINE_CHECKMATE : LINE_STALEMATE);
        while (left-- > 0)
            assert_true(move_offences(&game.now, moves[left]) && is_by_rule(result));
    }
    if (metric == TABLE_DTM && result != DRAW && !is_by_rule(result))
        assert_int_equal(line.count, line.value.dtm);
    *ends |= 1U << line.end;
    game_free(&game);
    line_free(&line);
}

static void lines_end_as_they_say_and_never_repeat(void **state) {
    uint64_t seed = 2;
    unsigned ends = 0;
    for (int i = 0; i < 30000; i++) {
        Game game = sample_game(&seed, i);
        if (i < 300 || is_by_rule(value_of(*state, &game.now).result))
            check_line(*state, &game, sample_below(&seed, 2) ? TABLE_DTM : TABLE_DTC, &ends);
    }
    unsigned usual = 1 << LINE_CHECKMATE | 1 << LINE_STALEMATE | 1 << LINE_DRAW;
    assert_int_equal(ends & usual, usual);
}

/* Black's one move, out of check, revives the chase that it has kept up all the way round. */
static void a_line_ends_when_every_move_is_banned(void **state) {
    static const char FEN[] = "9/1C7/5k3/5R3/9/1r7/9/9/9/3K5 b";
    static const char *const GAMES[] = {"", "f7e7 f6e6 e7f7 b8i8 b4i4 i8a8 i4a4 a8b8 a4b4 e6f6"};
    for (size_t i = 0; i < COUNT(GAMES); i++) {
        Game game = game_from(FEN, GAMES[i]);
        Line line;
        assert_true(tables_line(*state, &game, RULES_ASIAN, TABLE_DTM, XQTB_NO_MOVE_LIMIT,
                                WHOLE_LINE, &line, NULL));
        assert_int_equal(line.end == LINE_BANNED, game.count > 0);
        assert_int_equal(line.count == 0, game.count > 0);
        line_free(&line);
        game_free(&game);
    }
}

static void a_line_is_cut_only_if_it_is_longer(void **state) {
    Game game = game_from("9/9/5k3/9/9/9/9/4R4/9/3K4n w", "");
    for (size_t most = 0; most <= 10; most++) {
        Line line;
        assert_true(tables_line(*state, &game, RULES_ASIAN, TABLE_DTM, XQTB_NO_MOVE_LIMIT, most,
                                &line, NULL));
        assert_int_equal(line.count, most < 9 ? most : 9);
        assert_int_equal(line.end == LINE_CUT, most < 9);
        line_free(&line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_move_is_valued_and_in_order),
        cmocka_unit_test(the_simple_rules_draw_what_is_by_rule),
        cmocka_unit_test(the_metric_is_the_best_that_the_files_allow),
        cmocka_unit_test(a_capture_needs_the_table_that_it_reaches),
        cmocka_unit_test(a_perpetual_check_is_banned_and_avoided),
        cmocka_unit_test(a_draw_by_checks_heads_for_a_break),
        cmocka_unit_test(the_streak_is_the_offence_kept_up_longest),
        cmocka_unit_test(lines_end_as_they_say_and_never_repeat),
        cmocka_unit_test(a_line_ends_when_every_move_is_banned),
        cmocka_unit_test(a_line_is_cut_only_if_it_is_longer),
    };
    return cmocka_run_group_tests(tests, open_test_tables, close_test_tables);
}
