#include "board/notation/spelling.h"

bool spelling_read(SpellingTrial *trial, Spelling spelling, const Board *board, const char *text,
                   Move *move, Fault *fault) {
    if (!notation_read_as(board, text, spelling, move, fault)) {
        trial->knew_form = notation_has_form(text, spelling.script);
        return false;
    }
    trial->moves++;
    trial->digest = (trial->digest + move->from * POINTS + move->to + 1) * 0x9E3779B97F4A7C15U;
    return true;
}

static int reach(const SpellingTrial *trial) {
    return 2 * trial->moves + trial->knew_form;
}

static bool fits_other_ranks(Spelling other, const SpellingTrial *fitting, GameReader *read,
                             void *context, Fault *fault) {
    SpellingTrial trial = {0};
    return read(context, other, &trial, fault) && trial.digest != fitting->digest;
}

bool spelling_settle(Script script, RankBase ranks, bool ranks_settle, GameReader *read,
                     void *context, Fault *fault) {
    RankBase other_ranks = ranks == RANKS_FROM_0 ? RANKS_FROM_1 : RANKS_FROM_0;
    enum { USUAL, ALGEBRAIC, OTHER_RANKS, VIETNAMESE, SPELLINGS };
    const Spelling spellings[SPELLINGS] = {{SCRIPT_ANY, ranks, ranks},
                                           {SCRIPT_ALGEBRAIC, ranks, ranks},
                                           {SCRIPT_ALGEBRAIC, ranks, other_ranks},
                                           {SCRIPT_VIETNAMESE, ranks, ranks}};
    int best = USUAL;
    int best_reach = -1;
    for (int i = USUAL; i < SPELLINGS; i++) {
        if (script != SCRIPT_ANY && spellings[i].script != script)
            continue;
        SpellingTrial trial = {0};
        if (read(context, spellings[i], &trial, fault)) {
            if (i != ALGEBRAIC || ranks_settle)
                return true;
            if (fits_other_ranks(spellings[OTHER_RANKS], &trial, read, context, fault))
                return FAIL(fault, FAULT_INPUT,
                            "its algebraic moves fit ranks 0-9 and 1-10 alike: give --ranks");
            best = i;
            break;
        }
        if (reach(&trial) > best_reach) {
            best = i;
            best_reach = reach(&trial);
        }
    }
    return read(context, spellings[best], &(SpellingTrial){0}, fault);
}
