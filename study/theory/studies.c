/* Results alone, which are cheap, give a pool of prospects. That is cut into bands by the length of
 * the win, and best play is worked out only for the likeliest of each band. */
#include "study/theory/studies.h"

#include "study/theory/calm.h"
#include "study/theory/likeness.h"
#include "study/theory/only_moves.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Neighbours mostly share their blocks, and so do the positions that their moves reach. */
    CLUSTER_ENTRIES = 64,
    /* The search is sized as for this many studies more than are wanted. */
    SPARE_STUDIES = 8,
    PROSPECTS_PER_STUDY = 16,
    CLUSTERS_PER_STUDY = 1024,
    MOST_POOLS = 4,
    KEY_PLIES = 7, /* a second only-move must come within these */
};

typedef struct {
    Specimen start;
    OnlyMoves run;
    bool tried;
} Prospect;

typedef struct {
    const Inquiry *inquiry;
    Prospect *pool;
    size_t count, capacity;
    bool lenient; /* the later only-moves may come at any time, and may be captures */
    bool strict;  /* as for solutions_are_alike */
    Studies *studies;
    Fault *fault;
} StudySearch;

static bool set_up(const Inquiry *inquiry, const Layout *layout, uint64_t number, Board *board) {
    if (!layout_board(layout, number, inquiry->attacker, board))
        return false;
    if (!filter_conditions_hold(&inquiry->filter, board, false))
        board_mirror(board);
    return filter_conditions_hold(&inquiry->filter, board, false) && board_is_calm(board);
}

static bool add_if_promising(StudySearch *search, const Board *board) {
    const Inquiry *inquiry = search->inquiry;
    Prospect *prospect = &search->pool[search->count];
    Result result = DRAW;
    if (!tables_result(inquiry->tables, board, &result, search->fault))
        return false;
    /* A win by rule has no mate to find, and is none under other rules. */
    if (result != WIN)
        return true;
    prospect->tried = false;
    if (!only_moves_find(inquiry, board, &prospect->run, search->fault))
        return false;
    if (prospect->run.count < (search->lenient ? 1 : 2))
        return true;
    if (!specimen_of(inquiry, board, &prospect->start, search->fault))
        return false;
    search->count += prospect->start.value.dtc < limit_plies(inquiry->move_limit);
    return true;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A step by the golden ratio spreads the first few evenly, and in the end reaches them all. */
static uint64_t even_step(uint64_t count) {
    assert(count > 0);
    uint64_t step = (uint64_t)((double)count * 0.6180339887);
    while (common_divisor(step, count) != 1)
        step++;
    return step;
}

/* Takes one prospect at most from a cluster, since the others would be much like it. Positions are
 * not numbered as in the file, so that a seed gives the same studies however that was written. */
static bool fill_pool(StudySearch *search, uint64_t most_clusters, uint64_t seed) {
    const Inquiry *inquiry = search->inquiry;
    Ordering ordering = ordering_default(&inquiry->material);
    Layout layout;
    if (!layout_init(&layout, &inquiry->material, &ordering, search->fault))
        return false;
    uint64_t size = layout.size;
    uint64_t clusters = (size - 1) / CLUSTER_ENTRIES + 1;
    uint64_t step = even_step(clusters);
    uint64_t cluster = (seed * 0x9e3779b97f4a7c15U >> 1) % clusters;
    for (uint64_t tried = 0, searched = 0;
         tried < clusters && tried < most_clusters * CLUSTER_ENTRIES / 4 &&
         searched < most_clusters && search->count < search->capacity;
         tried++, cluster = (cluster + step) % clusters) {
        size_t before = search->count;
        bool fitted = false;
        for (uint64_t number = cluster * CLUSTER_ENTRIES, end = number + CLUSTER_ENTRIES;
             number < end && number < size && search->count == before; number++) {
            Board board;
            if (!set_up(inquiry, &layout, number, &board))
                continue;
            fitted = true;
            if (!add_if_promising(search, &board))
                return false;
        }
        searched += fitted;
    }
    return true;
}

static bool looks_new(const Studies *studies, const Board *start) {
    for (size_t i = 0; i < studies->count; i++)
        if (boards_are_alike(start, &studies->list[i].start.board))
            return false;
    return true;
}

static bool repeats_a_solution(const StudySearch *search, const Study *study) {
    const Studies *studies = search->studies;
    for (const Study *other = studies->list; other < studies->list + studies->count; other++)
        if (solutions_are_alike(&study->start.board, &study->solution, &other->start.board,
                                &other->solution, search->strict))
            return true;
    return false;
}

static int count_only_moves(const Study *study, bool captures_too) {
    int count = 0;
    Board now = study->start.board;
    for (size_t ply = 0; ply < study->solution.count; ply++) {
        const LineMove *played = &study->solution.moves[ply];
        count += played->only && (captures_too || !is_capture(&now, played->move));
        board_play(&now, played->move);
    }
    return count;
}

static bool solve(const StudySearch *search, const Prospect *prospect, size_t plies, Line *line) {
    const Inquiry *inquiry = search->inquiry;
    Material lacking;
    if (prospect->start.value.dtm != NO_DISTANCE &&
        !tables_lack_dtm(inquiry->tables, &inquiry->material, &lacking)) {
        Game game;
        game_start(&game, &prospect->start.board);
        bool ok = tables_line(inquiry->tables, &game, inquiry->rules, TABLE_DTM,
                              inquiry->move_limit, plies, line, search->fault);
        game_free(&game);
        return ok;
    }
    size_t count = 2 * (size_t)prospect->run.count - 1;
    *line = (Line){.value = prospect->start.value,
                   .metric = TABLE_WDL,
                   .moves = calloc(count, sizeof(LineMove)),
                   .count = count,
                   .end = LINE_CUT};
    for (size_t ply = 0; line->moves && ply < count; ply++)
        line->moves[ply] = (LineMove){.move = prospect->run.moves[ply], .only = ply % 2 == 0};
    return line->moves || FAIL_MEMORY(search->fault);
}

static bool take_if_good(StudySearch *search, const Prospect *prospect) {
    Studies *studies = search->studies;
    if (!looks_new(studies, &prospect->start.board))
        return true;
    Study *study = &studies->list[studies->count];
    study->start = prospect->start;
    if (!solve(search, prospect, search->lenient ? WHOLE_LINE : KEY_PLIES, &study->solution))
        return false;
    bool good = count_only_moves(study, search->lenient) >= 2 && !repeats_a_solution(search, study);
    line_free(&study->solution);
    if (!good)
        return true;
    if (!solve(search, prospect, WHOLE_LINE, &study->solution))
        return false;
    if (repeats_a_solution(search, study))
        line_free(&study->solution);
    else
        studies->count++;
    return true;
}

static bool is_likelier(const Prospect *a, const Prospect *b) {
    if (a->run.count != b->run.count)
        return a->run.count > b->run.count;
    return board_disorder(&a->start.board) < board_disorder(&b->start.board);
}

/* Takes studies from this part of the pool, the likeliest first, until there are `wanted` in all.
 */
static bool take_from(StudySearch *search, size_t first, size_t end, size_t wanted) {
    while (search->studies->count < wanted) {
        Prospect *best = NULL;
        for (Prospect *prospect = search->pool + first; prospect < search->pool + end; prospect++)
            if (!prospect->tried && (!best || is_likelier(prospect, best)))
                best = prospect;
        if (!best)
            break;
        best->tried = true;
        if (!take_if_good(search, best))
            return false;
    }
    return true;
}

/* By the length of the mate, and where that is not known, by the only-moves. */
static int easier(const Specimen *a, int a_length, const Specimen *b, int b_length) {
    if (a->value.dtm != b->value.dtm)
        return a->value.dtm - b->value.dtm;
    return a_length != b_length ? a_length - b_length : memcmp(a->board.at, b->board.at, POINTS);
}

static int easiest_prospect_first(const void *one, const void *other) {
    const Prospect *a = one;
    const Prospect *b = other;
    return easier(&a->start, a->run.count, &b->start, b->run.count);
}

static int easiest_study_first(const void *one, const void *other) {
    const Study *a = one;
    const Study *b = other;
    return easier(&a->start, (int)a->solution.count, &b->start, (int)b->solution.count);
}

static bool choose(StudySearch *search, size_t wanted) {
    Studies *studies = search->studies;
    size_t bands = wanted - studies->count;
    qsort(search->pool, search->count, sizeof(Prospect), easiest_prospect_first);
    search->strict = true;
    for (size_t band = 0; band < bands; band++)
        if (!take_from(search, search->count * band / bands, search->count * (band + 1) / bands,
                       studies->count + 1))
            return false;
    if (!take_from(search, 0, search->count, wanted))
        return false;
    search->strict = false;
    for (size_t i = 0; i < search->count; i++)
        search->pool[i].tried = false;
    if (!take_from(search, 0, search->count, wanted))
        return false;
    qsort(studies->list, studies->count, sizeof(Study), easiest_study_first);
    return true;
}

bool find_studies(const Inquiry *inquiry, size_t wanted, uint64_t seed, Studies *studies,
                  Fault *fault) {
    assert(wanted <= MAX_STUDIES);
    *studies = (Studies){0};
    if (wanted == 0 || material_attackers(&inquiry->material, inquiry->attacker) == 0)
        return true;
    StudySearch search = {.inquiry = inquiry,
                          .capacity = (wanted + SPARE_STUDIES) * PROSPECTS_PER_STUDY,
                          .studies = studies,
                          .fault = fault};
    search.pool = calloc(search.capacity, sizeof(Prospect));
    studies->list = calloc(wanted, sizeof(Study));
    bool ok = (search.pool && studies->list) || FAIL_MEMORY(fault);
    for (uint64_t pool = 0; ok && pool < MOST_POOLS && studies->count < wanted; pool++) {
        if (search.lenient && search.count < search.capacity)
            break; /* the table has no more to give */
        search.lenient = pool > 0;
        search.count = 0;
        ok = fill_pool(&search, (wanted + SPARE_STUDIES) * CLUSTERS_PER_STUDY,
                       seed + (pool << 32)) &&
             choose(&search, wanted);
    }
    free(search.pool);
    if (!ok)
        studies_free(studies);
    return ok;
}

void studies_free(Studies *studies) {
    for (size_t i = 0; i < studies->count; i++)
        line_free(&studies->list[i].solution);
    free(studies->list);
    *studies = (Studies){0};
}
