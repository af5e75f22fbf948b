/* Weighs the captures of each position of a row against each other, and sorts the choice. */
#ifndef GEN_INPUT_CHOICE_H
#define GEN_INPUT_CHOICE_H

#include "gen/input/ratings.h"
#include "gen/input/row_sorter.h"

typedef struct {
    /* The word in hand. */
    Bitboard *lanes; /* by key; all empty between words */
    Key *keys;       /* those in use, rising */
    int key_count;
    Bitboard by_decision[DECISIONS], drawn;

    RowSorter sorter; /* the row's words so far, by key */
} CaptureChoice;

/* choice_free is needed even on failure, which is for want of memory. */
bool choice_init(CaptureChoice *choice, Key key_limit);
void choice_free(CaptureChoice *choice);

/* Adds to the word in hand. The rating must have some lanes, unless it is left out. */
static inline void choice_add(CaptureChoice *choice, Rating rating) {
    Key key = rating.key;
    if (key == DRAWS)
        choice->drawn |= rating.lanes;
    if (key >= LEFT_OUT)
        return;
    if (!bitboard_any(choice->lanes[key])) {
        int place = choice->key_count++;
        for (; place > 0 && choice->keys[place - 1] > key; place--)
            choice->keys[place] = choice->keys[place - 1];
        choice->keys[place] = key;
    }
    choice->lanes[key] |= rating.lanes;
    choice->by_decision[key_decision(key)] |= rating.lanes;
}

/* The lanes that have a capture that draws or wins. */
static inline Bitboard choice_safe(const CaptureChoice *choice) {
    return choice->drawn | choice->by_decision[WON] | choice->by_decision[WON_BY_RULE];
}

/* The lanes whose choice another capture could change: all but those that win at the least cost. */
static inline Bitboard choice_open(const CaptureChoice *choice) {
    return ~choice->lanes[QUICKEST_WIN];
}

/* Keeps each lane's shortest win, a plain one if it has any, or else its longest loss. Returns
 * false if memory is short. */
bool choice_end_word(CaptureChoice *choice, uint32_t column);

#endif
