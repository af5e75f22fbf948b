/* Many threads must work on one table, and a lock for each position would be far too slow.
 *
 * A sweep calls a task once for each row, and ends when all calls have. While it lasts, a row
 * belongs to the one worker that got it. Every task keeps to one rule: a set of positions that a
 * sweep changes is touched only in the task's own row. Other rows are read only in the sets that
 * this sweep leaves alone.
 *
 *                       set that is read           set that is changed
 *      row r - 1      [ . . x . . . x . ] --\     [   another worker's  ]
 *      row r          [ x . . . . x . . ] ---+--> [ this task's         ]
 *      row r + 7      [ . . . x . . . . ] --/     [   another worker's  ]
 *
 * So a task never pushes what it finds to the rows that this affects. It pulls, from the rows that
 * its own moves lead to, what an earlier sweep found there. No value then depends on the order of
 * the rows, or on the number of threads. */
#ifndef GEN_SWEEP_SWEEP_H
#define GEN_SWEEP_SWEEP_H

#include "gen/kernels/kernels.h"
#include "gen/memory/arena.h"
#include "platform/parallel.h"

#include <stdatomic.h>

enum { SPARE_ROWS = 8 };

typedef struct Team Team;

/* What one thread needs for the row in hand. Between two tasks it has no marks and no draft. */
typedef struct {
    /* The marks and the draft: see marks.h. */
    _Alignas(64) Marks *marks;
    Bitboard *draft;
    /* A file that uses these names them with an enum, and expects nothing of them once it has
     * called another that does. Each has USUAL_COLUMNS words at least. */
    Bitboard *spare_rows[SPARE_ROWS];
    uint32_t draft_count;
    const Kernels *kernels;
    size_t found; /* what team_sweep adds up */
    double last_trim;
    Team *team;
    int number;
    Fault fault;
} Worker;

/* The threads of one build, with a worker for each. */
struct Team {
    ThreadTeam *threads;
    Workspace *workspace;
    Worker *workers;
    int size;
    uint32_t room;      /* the words that a worker's rows have room for */
    uint64_t sweeps;    /* that have begun */
    atomic_bool failed; /* then sweeps do nothing, and team_check says why */
};

/* The caller becomes its leader. With no kernels it takes the widest. team_free is needed even on a
 * fault. */
bool team_init(Team *team, int threads, const Kernels *kernels, Workspace *workspace, Fault *fault);
void team_free(Team *team);

/* Has the workers make room for rows of this stride. */
bool team_make_room(Team *team, uint32_t stride, Fault *fault);

/* Returns false, with the fault, once any worker has failed. */
bool team_check(const Team *team, Fault *fault);

typedef void SweepTask(void *context, Worker *worker, uint32_t index);

/* Calls a task for each index of the range, and returns what the tasks added to worker->found.
 * `words` is about how many words it will work on, to judge how many threads it has work for. */
size_t team_sweep(Team *team, SweepTask *task, void *context, Range indices, size_t words);

/* An arena for each worker, so that none waits for another's memory. */
typedef struct {
    Arena *each;
    int count;
} TeamArenas;

bool team_arenas_init(TeamArenas *arenas, const Team *team, Fault *fault);
size_t team_arenas_used(const TeamArenas *arenas);
void team_arenas_rewind(TeamArenas *arenas);
void team_arenas_clear(TeamArenas *arenas);
void team_arenas_free(TeamArenas *arenas);

/* Takes `ok` from a call that was given &worker->fault, and returns it. */
static inline bool worker_check(Worker *worker, bool ok) {
    if (!ok)
        worker->team->failed = true;
    return ok;
}

/* A long task calls this now and then, so that the process stays under its ceiling. */
static inline void worker_trim(Worker *worker) {
    workspace_trim(worker->team->workspace, &worker->last_trim);
}

#endif
