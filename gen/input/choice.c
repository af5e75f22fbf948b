#include "gen/input/choice.h"

#include <stdlib.h>

bool choice_init(CaptureChoice *choice, Key key_limit) {
    *choice = (CaptureChoice){
        .key_limit = key_limit,
        .lanes = calloc(key_limit, sizeof(Bitboard)),
        .keys = calloc(key_limit, sizeof(Key)),
        .list_ends = calloc(key_limit, sizeof(uint32_t)),
    };
    return choice->lanes && choice->keys && choice->list_ends;
}

void choice_free(CaptureChoice *choice) {
    free(choice->lanes);
    free(choice->keys);
    free(choice->words);
    free(choice->sorted);
    free(choice->word_keys);
    free(choice->list_ends);
}

static bool reserve(CaptureChoice *choice, size_t more) {
    if (choice->count + more <= choice->capacity)
        return true;
    size_t capacity = 2 * (choice->count + more) + MAX_COLUMNS;
    Bitboard *words = realloc(choice->words, capacity * sizeof *words);
    choice->words = words ? words : choice->words;
    Bitboard *sorted = realloc(choice->sorted, capacity * sizeof *sorted);
    choice->sorted = sorted ? sorted : choice->sorted;
    Key *keys = realloc(choice->word_keys, capacity * sizeof *keys);
    choice->word_keys = keys ? keys : choice->word_keys;
    choice->capacity = words && sorted && keys ? capacity : choice->capacity;
    return words && sorted && keys;
}

static void stage(CaptureChoice *choice, Key key, uint32_t column, Bitboard lanes) {
    choice->words[choice->count] = listed_word(column, lanes);
    choice->word_keys[choice->count] = key;
    choice->count += bitboard_any(lanes);
}

bool choice_end_word(CaptureChoice *choice, uint32_t column) {
    if (!reserve(choice, 2 * (size_t)choice->key_count))
        return false;
    Bitboard taken[2] = {NO_POINTS, choice->by_decision[WON]};
    for (int i = 0; i < choice->key_count; i++) {
        Key key = choice->keys[i];
        if (key_decision(key) < WON)
            continue;
        stage(choice, key, column, choice->lanes[key] & ~taken[key % 2]);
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
            stage(choice, key & ~1U, column, lanes & ~by_rule);
            stage(choice, key | 1U, column, lanes & by_rule);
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

/* A counting sort. */
void choice_end_row(CaptureChoice *choice) {
    uint32_t *next = choice->list_ends;
    memset(next, 0, choice->key_limit * sizeof *next);
    for (size_t i = 0; i < choice->count; i++)
        next[choice->word_keys[i]]++;
    for (uint32_t key = 0, start = 0; key < choice->key_limit; key++) {
        uint32_t count = next[key];
        next[key] = start;
        start += count;
    }
    for (size_t i = 0; i < choice->count; i++)
        choice->sorted[next[choice->word_keys[i]]++] = choice->words[i];
    choice->count = 0;
}
