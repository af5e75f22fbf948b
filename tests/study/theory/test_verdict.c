#include "tests/support/cmocka.h"

#include "study/theory/verdict.h"

/* All three are in thousandths. */
static Summary summary_of(uint64_t wins, uint64_t losses, uint64_t best_holds) {
    return (Summary){.positions = 1000,
                     .results = {[WON] = wins / 2,
                                 [WON_BY_RULE] = wins - wins / 2,
                                 [DRAWN] = 1000 - wins - losses,
                                 [LOST] = losses},
                     .fortresses = best_holds == 1000,
                     .best = {.placements = 1000, .held = best_holds}};
}

static void each_threshold_is_where_the_manual_says(void **state) {
    (void)state;
    static const struct {
        uint64_t wins, losses, best_holds;
        const char *verdict, *reason;
    } rows[] = {
        {0, 250, 1000, "depends", "defender_wins"}, {0, 249, 1000, "draw", "no_wins"},
        {900, 0, 333, "win", "no_defence"},         {899, 0, 333, "depends", "placement"},
        {900, 0, 334, "depends", "placement"},      {9, 0, 1000, "draw", "no_wins"},
        {10, 0, 1000, "special", "few_wins"},       {249, 0, 800, "special", "few_wins"},
        {250, 0, 1000, "draw", "fortress"},         {999, 0, 1000, "draw", "fortress"},
        {500, 0, 900, "draw", "near_fortress"},     {500, 0, 899, "depends", "placement"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Summary summary = summary_of(rows[i].wins, rows[i].losses, rows[i].best_holds);
        Reason reason = reason_for(&summary, NULL);
        assert_string_equal(reason_name(reason), rows[i].reason);
        assert_string_equal(verdict_name(reason_verdict(reason), RED), rows[i].verdict);
    }
}

static void a_draw_does_not_hide_a_rank_that_wins(void **state) {
    (void)state;
    Summary whole = summary_of(200, 0, 850);
    Summary by_soldier[SOLDIER_RANKS] = {
        [5] = summary_of(200, 0, 850), [6] = summary_of(0, 0, 1000)};
    assert_int_equal(reason_for(&whole, by_soldier), REASON_FEW_WINS);
    by_soldier[2] = summary_of(1000, 0, 0);
    assert_int_equal(reason_for(&whole, by_soldier), REASON_SOLDIER_RANK);
}

static void a_defence_may_follow_the_soldier(void **state) {
    (void)state;
    Summary summary = summary_of(990, 0, 100);
    assert_int_equal(reason_for(&summary, NULL), REASON_NO_DEFENCE);
    summary.following_share = 0.899;
    assert_int_equal(reason_for(&summary, NULL), REASON_PLACEMENT);
    summary.following_share = 0.9;
    assert_int_equal(reason_for(&summary, NULL), REASON_FOLLOWING_DEFENCE);
}

static void a_fortress_must_meet_the_soldier_everywhere(void **state) {
    (void)state;
    Summary summary = summary_of(990, 0, 1000);
    summary.has_soldier = true;
    summary.following_share = 0.899;
    assert_int_equal(reason_for(&summary, NULL), REASON_SOLDIER_POINT);
    summary.following_share = 0.9;
    assert_int_equal(reason_for(&summary, NULL), REASON_FORTRESS);
}

static void the_whole_never_contradicts_its_rows(void **state) {
    (void)state;
    const Summary kinds[] = {summary_of(1000, 0, 0),   summary_of(0, 0, 1000),
                             summary_of(100, 0, 1000), summary_of(990, 0, 1000),
                             summary_of(500, 0, 500),  summary_of(0, 500, 1000)};
    const size_t count = sizeof kinds / sizeof *kinds;
    for (size_t i = 0; i < count * count * count; i++) {
        Summary rows[SOLDIER_RANKS] = {[2] = kinds[i % count], [5] = kinds[i / count % count]};
        GeneralVerdict whole = reason_verdict(reason_for(&kinds[i / count / count], rows));
        GeneralVerdict one = reason_verdict(reason_for(&rows[2], NULL));
        GeneralVerdict other = reason_verdict(reason_for(&rows[5], NULL));
        if (one == other)
            assert_int_equal(whole, one);
        else if (verdict_is_drawn(one) && verdict_is_drawn(other))
            assert_true(verdict_is_drawn(whole));
        else
            assert_int_equal(whole, IT_DEPENDS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_threshold_is_where_the_manual_says),
        cmocka_unit_test(a_draw_does_not_hide_a_rank_that_wins),
        cmocka_unit_test(a_defence_may_follow_the_soldier),
        cmocka_unit_test(a_fortress_must_meet_the_soldier_everywhere),
        cmocka_unit_test(the_whole_never_contradicts_its_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
