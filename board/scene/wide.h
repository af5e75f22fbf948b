/* A Wide is as many bitboards side by side as one instruction can work on. That is one, except
 * where the Makefile compiles the generator's kernels for a wider vector unit, and sets WIDE_WORDS.
 */
#ifndef BOARD_SCENE_WIDE_H
#define BOARD_SCENE_WIDE_H

#include "board/scene/bitboard.h"

#include <string.h>

#ifndef WIDE_WORDS
#define WIDE_WORDS 1
#endif

typedef uint64_t Wide __attribute__((vector_size(16 * WIDE_WORDS)));

/* Lists what a macro gives for each word of a Wide. */
#if WIDE_WORDS == 1
#define FOR_EACH_WORD(halves) halves(0)
#elif WIDE_WORDS == 2
#define FOR_EACH_WORD(halves) halves(0), halves(1)
#else
#define FOR_EACH_WORD(halves) halves(0), halves(1), halves(2), halves(3)
#endif

INLINE Wide wide_load(const Bitboard *words) {
    Wide wide;
    memcpy(&wide, words, sizeof wide);
    return wide;
}

INLINE void wide_store(Bitboard *words, Wide wide) {
    memcpy(words, &wide, sizeof wide);
}

/* A shuffle moves whole words in and out of a register, where a list of halves takes an instruction
 * for each. GCC has it from version 12. */
#if WIDE_WORDS > 1 && (defined __clang__ || __GNUC__ >= 12)
#define PAIR_OF(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3)
#define WORD_OF(wide, w) __builtin_shufflevector(wide, wide, 2 * (w), 2 * (w) + 1)
#else
#define WORD_OF(wide, w) ((Bitboard){(wide)[2 * (w)], (wide)[2 * (w) + 1]})
#endif

INLINE Wide wide_join(const Bitboard words[WIDE_WORDS]) {
#if !defined PAIR_OF
#define HALVES(w) words[w][0], words[w][1]
    return (Wide){FOR_EACH_WORD(HALVES)};
#undef HALVES
#elif WIDE_WORDS == 2
    return PAIR_OF(words[0], words[1]);
#else
    return __builtin_shufflevector(PAIR_OF(words[0], words[1]), PAIR_OF(words[2], words[3]), 0, 1,
                                   2, 3, 4, 5, 6, 7);
#endif
}

INLINE void wide_split(Wide wide, Bitboard words[WIDE_WORDS]) {
#define WORD(w) words[w] = WORD_OF(wide, w)
    FOR_EACH_WORD(WORD);
#undef WORD
}

/* One word in every place. */
INLINE Wide wide_of(Bitboard word) {
#define WORD(w) word
    return wide_join((Bitboard[]){FOR_EACH_WORD(WORD)});
#undef WORD
}

INLINE Wide wide_mirrored(Wide wide) {
#define SWAPPED(w) wide[2 * (w) + 1], wide[2 * (w)]
    return (Wide){FOR_EACH_WORD(SWAPPED)};
#undef SWAPPED
}

/* As all_if_any, for each word. */
INLINE Wide wide_all_if_any(Wide wide) {
#if WIDE_WORDS == 1
    return all_if_any(wide);
#else
    return (Wide)((wide | wide_mirrored(wide)) != 0);
#endif
}

#endif
