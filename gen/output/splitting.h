/* A ledger has a row's positions value by value. A sheet wants them as the bit planes of a number:
 * 1 + each position's entry, or 0 if the entry is free. */
#ifndef GEN_OUTPUT_SPLITTING_H
#define GEN_OUTPUT_SPLITTING_H

#include "gen/output/symbols.h"

enum { MAX_PLANES = 8 };

/* The trials of a section's shapes paint the same rows again and again, so they keep some. While it
 * is zero it keeps none. */
typedef struct {
    Bitboard *words;
    uint32_t *places; /* by row: one more than its place among those that are kept, or 0 */
    uint32_t capacity;
    atomic_uint taken;
} KeptRows;

/* Keeps as many rows of layer 0 as the memory can spare, up to a limit. */
void kept_rows_init(KeptRows *kept, const Solution *solution, const Section *section);
void kept_rows_free(KeptRows *kept, const Solution *solution);

int section_planes(const Section *section);

typedef struct {
    const Solution *solution;
    const SideValues *values;
    const Section *section;
    int layer;
    KeptRows *kept; /* or NULL */
} Splitting;

/* Points to each plane's row of words. They last until the worker's spare rows are next used. */
void split_row(const Splitting *job, Worker *worker, uint32_t row, Bitboard *planes[MAX_PLANES]);

#endif
