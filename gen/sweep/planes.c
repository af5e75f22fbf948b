#include "gen/sweep/planes.h"

#include "platform/amounts.h"
#include "platform/memory.h"

#include <stdlib.h>

/* A loop over words may look along each of the loser's moves in turn, so a worker keeps a view for
 * each, and a few more. Its first views are those of its own row, one for each plane. */
enum { LEAST_VIEWS = PLANE_KINDS + 4, MOST_VIEWS = 128 };

struct Views {
    _Alignas(64) Bitboard *words; /* NULL until one is needed */
    uint64_t sweep;               /* in which they were made; no later one may use them */
    uint32_t count, oldest;
    uint32_t rows[MOST_VIEWS];
    uint8_t kinds[MOST_VIEWS];
};

bool planes_init(Planes *planes, const Grid *grid, Team *team, Side loser, uint32_t capacity,
                 Fault *fault) {
    *planes = (Planes){
        .grid = grid,
        .team = team,
        .capacity = capacity,
        .views = memory_aligned(_Alignof(Views), (size_t)team->size * sizeof(Views)),
        .view_count =
            (uint32_t)smaller(LEAST_VIEWS + axis_most_moves(&grid->rows, loser), MOST_VIEWS),
    };
    for (int w = 0; planes->views && w < team->size; w++)
        planes->views[w] = (Views){0};
    return planes->views || FAIL_MEMORY(fault);
}

void planes_free(Planes *planes) {
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        planes_drop(planes, (PlaneKind)kind);
    for (int w = 0; planes->views && w < planes->team->size; w++)
        memory_free_aligned(planes->views[w].words);
    memory_free_aligned(planes->views);
    *planes = (Planes){0};
}

bool planes_take(Planes *planes, PlaneKind kind, Fault *fault) {
    if (planes->words[kind])
        return true;
    if (!(planes->awake[kind] = calloc(planes->capacity, sizeof(atomic_bool))))
        return FAIL_MEMORY(fault);
    size_t bytes = (size_t)planes->capacity * planes->grid->stride * sizeof(Bitboard);
    return (planes->words[kind] = workspace_take(planes->team->workspace, bytes, fault)) != NULL;
}

void planes_drop(Planes *planes, PlaneKind kind) {
    if (planes->words[kind])
        workspace_give_back(planes->team->workspace, planes->words[kind]);
    free((void *)planes->awake[kind]);
    planes->words[kind] = NULL;
    planes->awake[kind] = NULL;
}

void planes_move_to(Planes *planes, Range block) {
    planes->block = block;
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        if (planes->awake[kind])
            memset((void *)planes->awake[kind], false, range_size(block));
}

static Views *current_views(const Planes *planes, Worker *worker) {
    Views *views = &planes->views[worker->number];
    if (views->words && views->sweep == planes->team->sweeps)
        return views;
    if (!views->words)
        views->words = memory_aligned(64, (size_t)planes->view_count * planes->grid->stride *
                                              sizeof(Bitboard));
    views->sweep = planes->team->sweeps;
    views->count = views->oldest = PLANE_KINDS;
    for (int kind = 0; kind < PLANE_KINDS; kind++)
        views->rows[kind] = NO_PLACE;
    return views;
}

/* On a fault, the rest of the task works on a row that means nothing. */
static Bitboard *view_at(const Planes *planes, Worker *worker, Views *views, uint32_t place,
                         PlaneKind kind, uint32_t row) {
    if (!worker_check(worker, views->words || FAIL_MEMORY(&worker->fault)))
        return worker->spare_rows[SPARE_ROWS - 1];
    Bitboard *words = views->words + (size_t)place * planes->grid->stride;
    if (views->rows[place] != row || views->kinds[place] != kind)
        planes->read(planes->context, worker, kind, row, words);
    views->rows[place] = row;
    views->kinds[place] = (uint8_t)kind;
    return words;
}

Bitboard *planes_wake(const Planes *planes, Worker *worker, PlaneKind kind, uint32_t row) {
    if (!range_has(planes->block, row))
        return view_at(planes, worker, current_views(planes, worker), kind, kind, row);
    Bitboard *words = planes_place(planes, kind, row);
    planes->read(planes->context, worker, kind, row, words);
    planes_set_awake(planes, kind, row);
    return words;
}

const Bitboard *planes_copy(const Planes *planes, Worker *worker, PlaneKind kind, uint32_t row) {
    Views *views = current_views(planes, worker);
    for (uint32_t place = PLANE_KINDS; place < views->count; place++)
        if (views->rows[place] == row && views->kinds[place] == kind)
            return view_at(planes, worker, views, place, kind, row);
    uint32_t place = views->count < planes->view_count ? views->count++ : views->oldest++;
    if (views->oldest == planes->view_count)
        views->oldest = PLANE_KINDS;
    views->rows[place] = NO_PLACE;
    return view_at(planes, worker, views, place, kind, row);
}
