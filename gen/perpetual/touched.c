#include "gen/perpetual/touched.h"

#include <stdlib.h>

static size_t part_count(const Touched *touched) {
    return (size_t)range_size(touched->rows) * touched->parts_per_row;
}

bool touched_init(Touched *touched, Range rows, uint32_t width, Fault *fault) {
    *touched = (Touched){NULL, rows, width, (width + 63) / 64};
    return (touched->bits = calloc(part_count(touched), sizeof(uint64_t))) || FAIL_MEMORY(fault);
}

void touched_free(Touched *touched) {
    free(touched->bits);
}

static uint64_t *bits_of(const Touched *touched, uint32_t row) {
    return touched->bits + (size_t)(row - touched->rows.first) * touched->parts_per_row;
}

void touched_note(const Touched *touched, uint32_t row, WordList list) {
    if (!touched->bits)
        return;
    uint64_t *bits = bits_of(touched, row);
    for (uint32_t i = 0; i < list.count;) {
        uint32_t part = listed_column(list.words[i]) / 64;
        uint64_t noted = 0;
        for (; i < list.count && listed_column(list.words[i]) / 64 == part; i++)
            noted |= UINT64_C(1) << listed_column(list.words[i]) % 64;
        bits[part] |= noted;
    }
}

void touched_note_all(const Touched *touched) {
    memset(touched->bits, UINT8_MAX, part_count(touched) * sizeof(uint64_t));
    for (uint32_t row = touched->rows.first; row < touched->rows.end; row++)
        bits_of(touched, row)[touched->parts_per_row - 1] >>= -touched->width % 64;
}

size_t touched_count(const Touched *touched) {
    size_t count = 0;
    for (size_t part = 0, end = part_count(touched); part < end; part++)
        count += touched->bits[part] ? (size_t)__builtin_popcountll(touched->bits[part]) : 0;
    return count;
}

void touched_mark(const Touched *touched, Worker *worker, uint32_t row) {
    const uint64_t *parts = bits_of(touched, row);
    for (uint32_t part = 0; part < touched->parts_per_row; part++)
        for (uint64_t bits = parts[part]; bits; bits &= bits - 1)
            worker_mark(worker, part * 64 + (uint32_t)__builtin_ctzll(bits), ALL_POINTS);
}

void touched_hand_on(const Touched *touched, const Touched *other, uint32_t row) {
    for (uint32_t part = 0; part < touched->parts_per_row; part++)
        bits_of(other, row)[part] |= bits_of(touched, row)[part];
}

void touched_forget(const Touched *touched, uint32_t row) {
    uint64_t *parts = bits_of(touched, row);
    for (uint32_t part = 0; part < touched->parts_per_row; part++)
        if (parts[part]) /* so that a page that was never written stays so */
            parts[part] = 0;
}

bool touched_any(const Touched *touched, uint32_t row) {
    uint64_t any = 0;
    for (uint32_t part = 0; part < touched->parts_per_row; part++)
        any |= bits_of(touched, row)[part];
    return any != 0;
}

WordList touched_select(const Touched *each, int count, Worker *worker, uint32_t row,
                        WordList list) {
    uint64_t bits[MAX_COLUMNS / 64];
    uint32_t kept = 0;
    for (uint32_t part = 0; part < each->parts_per_row; part++) {
        bits[part] = 0;
        for (int i = 0; i < count; i++)
            bits[part] |= bits_of(&each[i], row)[part];
    }
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t column = listed_column(list.words[i]);
        worker->draft[kept] = list.words[i];
        kept += bits[column / 64] >> column % 64 & 1;
    }
    return (WordList){worker->draft, kept};
}
