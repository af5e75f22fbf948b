#include "gen/input/choice.h"

#include <stdlib.h>

bool choice_init(CaptureChoice *choice, Key key_limit) {
    *choice = (CaptureChoice){.lanes = calloc(key_limit, sizeof(Bitboard)),
                              .keys = calloc(key_limit, sizeof(Key))};
    return sorter_init(&choice->sorter, key_limit) && choice->lanes && choice->keys;
}

void choice_free(CaptureChoice *choice) {
    free(choice->lanes);
    free(choice->keys);
    sorter_free(&choice->sorter);
}

bool choice_end_word(CaptureChoice *choice, uint32_t column) {
    if (!sorter_reserve(&choice->sorter, 2 * (size_t)choice->key_count))
        return false;
    Bitboard taken[2] = {NO_POINTS, choice->by_decision[WON]};
    for (int i = 0; i < choice->key_count; i++) {
        Key key = choice->keys[i];
        if (key_decision(key) < WON)
            continue;
        sorter_add(&choice->sorter, key, column, choice->lanes[key] & ~taken[key % 2]);
        taken[key % 2] |= choice->lanes[key];
    }
    Bitboard done = choice_safe(choice);
    Bitboard by_rule = choice->by_decision[LOST_BY_RULE];
    for (int i = choice->key_count; i-- > 0;) {
        Key key = choice->keys[i];
        if (key_decision(key) == LOST_BY_RULE && i > 0 && choice->keys[i - 1] == key - 1) {
            choice->lanes[key - 1] |= choice->lanes[key]; /* so that a list has a column once */
        } else if (key_decision(key) < WON) {
            Bitboard lanes = choice->lanes[key] & ~done;
            sorter_add(&choice->sorter, key & ~1U, column, lanes & ~by_rule);
            sorter_add(&choice->sorter, key | 1U, column, lanes & by_rule);
            done |= lanes;
        }
        choice->lanes[key] = NO_POINTS;
    }
    choice->key_count = 0;
    choice->drawn = NO_POINTS;
    for (int decision = 0; decision < DECISIONS; decision++)
        choice->by_decision[decision] = NO_POINTS;
    return true;
}
