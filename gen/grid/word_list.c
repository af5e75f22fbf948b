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
