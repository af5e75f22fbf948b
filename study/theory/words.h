/* Visits the results of the positions that a question's filter lets through, a word at a time
 * (board/scene/scene.h), on all threads and in no order. Its memory does not grow with the table.
 */
#ifndef STUDY_THEORY_WORDS_H
#define STUDY_THEORY_WORDS_H

#include "board/scene/scene.h"
#include "study/theory/inquiry.h"

/* Positions that differ only in the lane's point, and all have one formation of the defender's.
 * Mirror images come apart. */
typedef struct {
    Scene scene;
    Side to_move;
    uint64_t formation;
    Bitboard results[RESULT_PLACES]; /* the attacker's, under the question's rules */
} ResultWord;

/* `thread` is below inquiry->threads. */
typedef bool WordVisitor(void *context, int thread, const ResultWord *word, Fault *fault);

bool scan_words(const Inquiry *inquiry, ScanStage stage, WordVisitor *visit, void *context,
                Fault *fault);

/* The position of one lane; with NOWHERE, the other pieces alone. */
Board word_board(const ResultWord *word, Point lane);

static inline Bitboard word_wins(const ResultWord *word) {
    return word->results[WON] | word->results[WON_BY_RULE];
}

static inline Bitboard word_losses(const ResultWord *word) {
    return word->results[LOST] | word->results[LOST_BY_RULE];
}

static inline Bitboard word_holds(const ResultWord *word) {
    return word->results[DRAWN] | word_losses(word);
}

#endif
