#include "gen/sweep/marks.h"

void worker_mark_list(Worker *worker, WordList list) {
    worker->any_marked |= list.count > 0;
    words_visit(list, worker_mark_word, worker);
}

/* Clears 64 flags, each a byte of 0 or 1, and returns them as bits. */
INLINE uint64_t take_flags(uint8_t *flags) {
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int first = 0; first < 64; first += 8) {
        uint64_t eight;
        memcpy(&eight, flags + first, sizeof eight);
        bits |= eight * 0x0102040810204080U >> 56 << first;
    }
    memset(flags, 0, 64);
    return bits;
}

uint32_t worker_list_marks(Worker *worker, uint32_t width) {
    uint32_t count = 0;
    for (uint32_t first = 0; worker->any_marked && first < width; first += 64)
        for (uint64_t bits = take_flags(worker->marked + first); bits; bits &= bits - 1)
            worker->columns[count++] = (uint16_t)(first + (uint32_t)__builtin_ctzll(bits));
    worker->any_marked = false;
    return count;
}

void worker_drop_marks(Worker *worker, uint32_t width) {
    for (uint32_t i = 0, count = worker_list_marks(worker, width); i < count; i++)
        worker_take_marks(worker, worker->columns[i]);
}

WordList worker_draft_marks(Worker *worker, uint32_t width) {
    for (uint32_t i = 0, count = worker_list_marks(worker, width); i < count; i++)
        worker_draft(worker, worker->columns[i], worker_take_marks(worker, worker->columns[i]));
    return worker_finish_draft(worker);
}

WordList worker_sift_marks(Worker *worker, uint32_t width, const Bitboard *row, Bitboard flip) {
    uint32_t found = 0;
    for (uint32_t first = 0; worker->any_marked && first < width; first += 64)
        for (uint64_t bits = take_flags(worker->marked + first); bits; bits &= bits - 1) {
            uint32_t column = first + (uint32_t)__builtin_ctzll(bits);
            Bitboard lanes = worker_take_marks(worker, column) & (row[column] ^ flip);
            worker->draft[found] = listed_word(column, lanes);
            found += bitboard_any(lanes);
        }
    worker->any_marked = false;
    return (WordList){worker->draft, found};
}

WordList worker_draft_row(Worker *worker, const Bitboard *row, uint32_t width) {
    uint32_t count = 0;
    for (uint32_t column = 0; column < width; column++) {
        Bitboard lanes = row[column] & HALF_POINTS;
        worker->draft[count] = listed_word(column, lanes);
        count += bitboard_any(lanes);
    }
    return (WordList){worker->draft, count};
}
