/* Sweeps that read sub-tables go in rounds of rows. Between two rounds progress can be saved, and
 * the decoded blocks dropped. */
#ifndef GEN_INPUT_ROUNDS_H
#define GEN_INPUT_ROUNDS_H

#include "gen/input/subtable.h"
#include "gen/storage/solution.h"

typedef struct {
    Solution *solution;
    Subtable *tables;
    int table_count;
    TeamArenas blocks;    /* decoded ones, for the length of a sweep */
    BlockDecoder **tools; /* by worker, likewise */
} Rounds;

static inline Decoder rounds_decoder(const Rounds *rounds, Worker *worker) {
    return (Decoder){worker, &rounds->blocks.each[worker->number], &rounds->tools[worker->number]};
}

/* Runs a task on each row, in the order that files have them and from the *next on. It
 * leaves no block decoded. */
bool rounds_sweep(Rounds *rounds, SweepTask *task, void *context, uint32_t *next, Fault *fault);

#endif
