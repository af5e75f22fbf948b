/* The threads of one build. A sweep hands each row to one worker, which writes only to that row
 * and only reads the others, so that nothing needs a lock and the order of rows does not matter. */
#ifndef GEN_SWEEP_SWEEP_H
#define GEN_SWEEP_SWEEP_H

#include "gen/grid/grid.h"
#include "gen/memory/arena.h"
#include "gen/storage/store.h"
#include "platform/parallel.h"

#include <stdatomic.h>
#include <string.h>
#include <zstd.h>

enum { SPARE_ROWS = 8 };

typedef struct Team Team;

typedef struct {
    /* The positions of the row in hand that need a look. Spare bits are junk. */
    _Alignas(64) Bitboard marks[MAX_COLUMNS];
    uint8_t marked[MAX_COLUMNS];
    bool any_marked;
    uint16_t columns[MAX_COLUMNS]; /* see worker_list_marks */
    /* Entries on their way into a run. */
    Bitboard pending[MAX_COLUMNS];
    uint32_t pending_count;
    /* Rows for a task's own use, with no meaning between tasks. They are a little longer than need
     * be, so that one column's words fall into different sets of the cache. */
    Bitboard spare_rows[SPARE_ROWS][MAX_COLUMNS + 4];
    Packer packer;
    ZSTD_DCtx *decompressor; /* for the blocks of sub-tables; NULL until it is needed */
    Arena arenas[LIFETIMES], lists[LIFETIMES]; /* for ledgers' entries, and their records */
    size_t found;                              /* what team_sweep adds up */
    double last_trim;
    Team *team;
    int number;
    Fault fault;
} Worker;

struct Team {
    ThreadTeam *threads;
    Workspace *workspace;
    Store store; /* for the runs that memory has no room for */
    Worker *workers;
    int size;
    atomic_bool failed; /* then sweeps do nothing, and team_check says why */
};

/* Takes the store over. */
bool team_init(Team *team, ThreadTeam *threads, Workspace *workspace, Store store, Fault *fault);
void team_free(Team *team);

/* Returns false, with the fault, once any worker has failed. */
bool team_check(const Team *team, Fault *fault);

/* Ends the life of the runs kept for so long. */
void team_release(Team *team, Lifetime lifetime);

typedef void SweepTask(void *context, Worker *worker, uint32_t index);

/* Runs a task for each index of the slice, and returns what the tasks added to worker->found.
 * `words` is about how many words it will work on, to judge how many threads it has work for. */
size_t team_sweep(Team *team, SweepTask *task, void *context, Slice indices, size_t words);

/* An arena for each worker, for what a step needs in memory. */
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

static inline void worker_trim(Worker *worker) {
    workspace_trim(worker->team->workspace, &worker->last_trim);
}

static inline void worker_mark(Worker *worker, uint32_t column, Bitboard lanes) {
    worker->marks[column] |= lanes;
    worker->marked[column] = 1;
}

/* For run_visit. */
static inline void worker_mark_entry(void *worker, Bitboard entry) {
    worker_mark(worker, entry_column(entry), entry);
}

void worker_mark_run(Worker *worker, Run run);

/* Lists the marked columns in worker->columns, in order, and returns their number. The caller must
 * take the marks of each. */
uint32_t worker_list_marks(Worker *worker, uint32_t width);

static inline Bitboard worker_take_marks(Worker *worker, uint32_t column) {
    Bitboard lanes = worker->marks[column] & HALF_POINTS;
    worker->marks[column] = NO_POINTS;
    return lanes;
}

void worker_drop_marks(Worker *worker, uint32_t width);

/* Adds to the pending run, unless `lanes` is empty. At most once for each column. */
static inline void worker_emit(Worker *worker, uint32_t column, Bitboard lanes) {
    worker->pending[worker->pending_count] = entry_of(column, lanes);
    worker->pending_count += bitboard_any(lanes);
}

/* Ends the pending run. Its entries last until the next is begun. */
static inline Run worker_finish_run(Worker *worker) {
    Run run = {worker->pending, worker->pending_count};
    worker->pending_count = 0;
    return run;
}

/* Takes all marks, or the words of a row, as the pending run, and ends it. */
Run worker_marks_to_run(Worker *worker, uint32_t width);
Run worker_row_to_run(Worker *worker, const Bitboard *row, uint32_t width);

/* Likewise, for the marks that are in a row of words or, with all points for `flip`, are not. The
 * run may be worked into the next pending one, an entry at a time. */
Run worker_sift_marks(Worker *worker, uint32_t width, const Bitboard *row, Bitboard flip);

/* Copies the entries of a run that has some, or returns NULL if memory has no room. */
const Bitboard *worker_keep(Worker *worker, Run run, Lifetime lifetime);

/* Keeps a copy of a run in a ledger, unless it is empty. */
void worker_record(Worker *worker, Ledger *ledger, uint32_t row, Run run, uint32_t label);

/* A record's run, which lasts until the next is read. It is empty for NULL, and on a fault. */
Run worker_read(Worker *worker, const RunRecord *record);

static inline Run worker_find(Worker *worker, const Ledger *ledger, uint32_t row, uint32_t label) {
    return worker_read(worker, ledger_find(ledger, row, label));
}

/* Applies run_set or run_clear, or marks, with each run that a ledger has for a row. */
void worker_apply(Worker *worker, void (*apply)(Run, Bitboard *), const Ledger *ledger,
                  uint32_t row, Bitboard *words);
void worker_mark_ledger(Worker *worker, const Ledger *ledger, uint32_t row);

#endif
