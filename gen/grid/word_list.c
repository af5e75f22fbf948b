#include "gen/grid/word_list.h"

INLINE void set_word(void *row, Bitboard word) {
    ((Bitboard *)row)[listed_column(word)] |= listed_lanes(word);
}

INLINE void clear_word(void *row, Bitboard word) {
    ((Bitboard *)row)[listed_column(word)] &= ~listed_lanes(word);
}

INLINE void toggle_word(void *row, Bitboard word) {
    ((Bitboard *)row)[listed_column(word)] ^= listed_lanes(word);
}

void words_set(WordList list, Bitboard *row) {
    words_visit(list, set_word, row);
}

void words_clear(WordList list, Bitboard *row) {
    words_visit(list, clear_word, row);
}

void words_toggle(WordList list, Bitboard *row) {
    words_visit(list, toggle_word, row);
}

bool row_is_dense(const Bitboard *row, uint32_t width) {
    enum { SAMPLES = 16 };
    uint32_t filled = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) /* by the golden ratio, to fall in step with no digit */
        filled += bitboard_any(listed_lanes(row[i * 40503 % 65536 * width / 65536]));
    return filled > SAMPLES / 2;
}
