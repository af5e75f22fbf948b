/* Sets of positions come back whole from a ledger: in memory and from the store, packed by one
 * vector unit and unpacked by another. */
#include "gen/storage/solution.h"
#include "gen/sweep/legality.h"
#include "tests/board/boards.h"
#include "tests/support/build.h"
#include "tests/support/cmocka.h"
#include "tests/support/folders.h"

/* Spare rows. */
enum { WRITTEN_ROW, READ_ROW, MODEL_ROW };

typedef enum { AS_LIST, AS_ROW, LIKE_MODEL, WAYS } Way;

typedef struct {
    uint32_t gap; /* between the words that have positions */
    int points;   /* that are drawn for each */
    bool like;    /* they change the last word's lanes, and else stand alone */
    double most;  /* bytes for each of those words, as a row */
} Shape;

static const Shape SHAPES[] = {
    {470, 3, false, 16}, {1, 0, true, 0.1}, {1, 1, true, 5}, {1, 300, false, 16}, {13, 1, false, 7},
};

static void draw_row(const Grid *grid, Shape shape, uint32_t row, Bitboard *words) {
    uint64_t seed = 1 + row / 4; /* so that some rows are like the last */
    Bitboard lanes = ALL_POINTS;
    find_placings(grid, row, words);
    for (uint32_t column = 0; column < grid->columns.size; column++) {
        lanes = shape.like ? lanes : NO_POINTS;
        for (int point = 0; point < shape.points; point++)
            lanes ^= bitboard_of((Point)seeded_below(&seed, POINTS));
        words[column] &= column % shape.gap == 0 ? lanes : NO_POINTS;
    }
}

static void write_rows(Ledger *ledger, Worker *worker, Shape shape, Way way) {
    const Grid *grid = ledger->packer->grid;
    Bitboard *words = worker->spare_rows[WRITTEN_ROW];
    Model model = {.changes = worker->spare_rows[MODEL_ROW]};
    for (uint32_t row = 0; row < grid->rows.size; row++) {
        draw_row(grid, shape, row, words);
        if (way == AS_LIST)
            ledger_add(ledger, worker, row, worker_draft_row(worker, words, grid->columns.size), 7);
        else if (way == AS_ROW)
            ledger_add_row(ledger, worker, row, words, 7);
        else
            ledger_add_like(ledger, worker, row, words, 7, &model);
    }
}

/* Returns the bytes of all records. */
static size_t assert_rows_read_back(const Ledger *ledger, Worker *worker, Shape shape) {
    const Grid *grid = ledger->packer->grid;
    size_t row_bytes = grid->columns.size * sizeof(Bitboard);
    size_t bytes = 0;
    for (uint32_t row = 0; row < grid->rows.size; row++) {
        Bitboard *read = worker->spare_rows[READ_ROW];
        draw_row(grid, shape, row, worker->spare_rows[WRITTEN_ROW]);
        ledger_apply(ledger, worker, row, COPY_BITS, read);
        assert_memory_equal(read, worker->spare_rows[WRITTEN_ROW], row_bytes);
        words_set(ledger_list(ledger, worker, row, 7), memset(read, 0, row_bytes));
        assert_memory_equal(read, worker->spare_rows[WRITTEN_ROW], row_bytes);
        assert_int_equal(ledger_list(ledger, worker, row, 6).count, 0);
        FOR_RECORDS (record, ledger, row)
            bytes += record->size;
    }
    return bytes;
}

static void sets_come_back_whole_and_smaller(void **state) {
    bool has_room = *state != NULL;
    const Kernels *units[MOST_UNITS + 1];
    int unit_count = kernels_to_test(units);
    char *folder = scratch_new();
    Workspace *workspace = workspace_new(1 << 30, folder);
    assert_true(workspace_plan(workspace, &(MemoryNeeds){.reserve = has_room ? 0 : 1 << 30}, NULL));
    Material material;
    Team team;
    assert_true(material_read("KRAvKAABB", &material, NULL) &&
                team_init(&team, 1, NULL, workspace, NULL));
    Solution *solution =
        solution_new(&material, &team, (Store){folder, FILE_SCRATCH, .size = 0}, NULL);
    assert_non_null(solution);
    Ledger *ledger = &solution->legal[RED];
    int turn = 0;
    FOR_ROWS(s, SHAPES) {
        for (Way way = AS_LIST; way < WAYS; way++)
            for (int unit = 0; unit < unit_count; unit++) {
                ledger_clear(ledger);
                team.workers->kernels = units[unit];
                write_rows(ledger, team.workers, SHAPES[s], way);
                team.workers->kernels = units[turn++ / 2 % unit_count];
                size_t bytes = assert_rows_read_back(ledger, team.workers, SHAPES[s]);
                assert_true(way != AS_ROW || (double)bytes <= SHAPES[s].most *
                                                                  (double)solution->grid.words /
                                                                  SHAPES[s].gap);
            }
    }
    assert_true(team_check(&team, NULL));
    assert_int_equal(solution->archive.store.size == 0, has_room);
    solution_free(solution);
    team_free(&team);
    workspace_free(workspace);
    scratch_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(sets_come_back_whole_and_smaller, "in memory"),
        cmocka_unit_test(sets_come_back_whole_and_smaller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
