/* Which shapes the writer gets to try. */
#include "gen/output/shapes.h"
#include "tests/support/cmocka.h"

static Group first_digit(const Shape *shape, const Material *material) {
    Group groups[MAX_GROUPS];
    material_groups(material, groups);
    return groups[shape->ordering.order[0]];
}

/* Which king comes first can matter tenfold. In the last three the lane stands between them. */
static void the_first_change_puts_the_other_king_first(void **state) {
    (void)state;
    static const char *const NAMES[] = {"KRAABvKNAB", "KRAAvKCAB", "KRABvKAABB", "KRABBvKAABB",
                                        "KRAABBvKAABB"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        Material material;
        Grid grid;
        assert_true(material_read(NAMES[i], &material, NULL));
        assert_true(grid_plan(&grid, &material, NULL));
        Shape shape = shape_first_guess(&grid);
        Group before = first_digit(&shape, &material);
        assert_true(shape_change(&shape, &grid, 0));
        Group after = first_digit(&shape, &material);
        assert_int_equal(before.kind, KING);
        assert_int_equal(after.kind, KING);
        assert_int_not_equal(before.side, after.side);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_change_puts_the_other_king_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
