#include "gen/perpetual/touched.h"

#include <stdlib.h>

bool touched_init(Touched *touched, const Analysis *analysis, Fault *fault) {
    uint32_t parts = analysis->width / 64 + 1;
    *touched = (Touched){calloc((size_t)range_size(analysis->rows) * parts, sizeof(uint64_t)),
                         analysis->rows.first, parts};
    return touched->bits || FAIL_MEMORY(fault);
}

void touched_free(Touched *touched) {
    free(touched->bits);
}

static uint64_t *bits_of(const Touched *touched, uint32_t row) {
    return touched->bits + (size_t)(row - touched->first_row) * touched->parts_per_row;
}

void touched_note(const Touched *touched, const Worker *worker, uint32_t row) {
    for (uint32_t i = 0; touched->bits && i < worker->draft_count; i++) {
        uint32_t column = listed_column(worker->draft[i]);
        bits_of(touched, row)[column / 64] |= UINT64_C(1) << column % 64;
    }
}

void touched_mark(const Touched *touched, Worker *worker, uint32_t row) {
    uint64_t *bits = bits_of(touched, row);
    for (uint32_t part = 0; part < touched->parts_per_row; part++)
        for (; bits[part]; bits[part] &= bits[part] - 1) {
            worker_mark(worker, part * 64 + (uint32_t)__builtin_ctzll(bits[part]), ALL_POINTS);
            worker->any_marked = true;
        }
}
