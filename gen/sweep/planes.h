/* A table's planes may be many times the memory. So they have room for one block of rows at a time,
 * and all other rows are at rest: packed, in the ledgers, from which a reader can make them again.
 *
 *            block 0         block 1         block 2
 *      won     . . . . . . | # # . . # . | . . . . . .        # awake, in the plane
 *      pending . . . . . . | # . . . # . | . . . . . .        . at rest
 *
 * Late visits to a block touch few of its rows. So a row stays at rest until its own task needs it,
 * and only then is woken. A task that needs any other row that is at rest gets a view of it: a copy
 * of its own. */
#ifndef GEN_SWEEP_PLANES_H
#define GEN_SWEEP_PLANES_H

#include "gen/sweep/sweep.h"

typedef enum {
    WON_PLANE,      /* winner to move: won or illegal, so that an illegal move is no escape */
    PENDING_PLANE,  /* loser to move: not lost yet, and lost once its quiet moves all are won */
    DELAYING_PLANE, /* those of the pending that are known to have only delays left */
} PlaneKind;
enum { PLANE_KINDS = 3 };

/* Makes a row that is at rest. It leaves the worker's marks, draft and spare rows alone. */
typedef void RowReader(void *context, Worker *worker, PlaneKind kind, uint32_t row,
                       Bitboard *words);

typedef struct Views Views;

typedef struct {
    const Grid *grid;
    Team *team;
    uint32_t capacity; /* the rows of the largest block */
    Range block;
    Bitboard *words[PLANE_KINDS];    /* NULL for a plane that is not in use */
    atomic_bool *awake[PLANE_KINDS]; /* for each row of the block */
    RowReader *read;
    void *context;
    Views *views; /* by worker */
    uint32_t view_count;
} Planes;

/* With no plane in use yet. planes_free is needed even on a fault, and accepts zeroed planes. */
bool planes_init(Planes *planes, const Grid *grid, Team *team, Side loser, uint32_t capacity,
                 Fault *fault);
void planes_free(Planes *planes);

/* Takes memory for a plane, whose rows are all at rest, or gives it back. */
bool planes_take(Planes *planes, PlaneKind kind, Fault *fault);
void planes_drop(Planes *planes, PlaneKind kind);

/* Turns to a block, which may be empty. What was changed in the last one is forgotten. */
void planes_move_to(Planes *planes, Range block);

/* The next two are for a row of the block. */

static inline Bitboard *planes_place(const Planes *planes, PlaneKind kind, uint32_t row) {
    return planes->words[kind] + (size_t)(row - planes->block.first) * planes->grid->stride;
}

/* A row may be woken while another task looks at it. That one finds the same words either way. */
static inline void planes_set_awake(const Planes *planes, PlaneKind kind, uint32_t row) {
    atomic_store_explicit(&planes->awake[kind][row - planes->block.first], true,
                          memory_order_release);
}

static inline bool planes_is_awake(const Planes *planes, PlaneKind kind, uint32_t row) {
    return range_has(planes->block, row) &&
           atomic_load_explicit(&planes->awake[kind][row - planes->block.first],
                                memory_order_acquire);
}

Bitboard *planes_wake(const Planes *planes, Worker *worker, PlaneKind kind, uint32_t row);
const Bitboard *planes_copy(const Planes *planes, Worker *worker, PlaneKind kind, uint32_t row);

/* The task's own row. Outside the block it is a view, which lasts for the task, and whose changes
 * are lost. */
static inline Bitboard *planes_own(const Planes *planes, Worker *worker, PlaneKind kind,
                                   uint32_t row) {
    return planes_is_awake(planes, kind, row) ? planes_place(planes, kind, row)
                                              : planes_wake(planes, worker, kind, row);
}

/* Any row. It lasts until the worker's next view. */
static inline const Bitboard *planes_view(const Planes *planes, Worker *worker, PlaneKind kind,
                                          uint32_t row) {
    return planes_is_awake(planes, kind, row) ? planes_place(planes, kind, row)
                                              : planes_copy(planes, worker, kind, row);
}

#endif
