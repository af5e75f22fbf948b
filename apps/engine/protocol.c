#include "apps/engine/protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t"

const char *protocol_name(Protocol protocol) {
    return protocol == PROTOCOL_UCI ? "uci" : "ucci";
}

const char *skip_spaces(const char *text) {
    return text + strspn(text, SPACES);
}

bool take_word(const char **text, char word[WORD_SIZE]) {
    const char *start = skip_spaces(*text);
    size_t length = strcspn(start, SPACES);
    size_t kept = length < WORD_SIZE ? length : WORD_SIZE - 1;
    memcpy(word, start, kept);
    word[kept] = '\0';
    if (length > 0)
        *text = start + length;
    return length > 0;
}

bool take_keyword(const char **text, const char *keyword) {
    const char *rest = *text;
    char word[WORD_SIZE];
    if (!take_word(&rest, word) || strcmp(word, keyword) != 0)
        return false;
    *text = rest;
    return true;
}

bool take_number(const char **text, int64_t *number) {
    const char *rest = *text;
    char word[WORD_SIZE];
    if (!take_word(&rest, word))
        return false;
    char *end = NULL;
    int64_t read = strtoll(word, &end, 10);
    /* Some interfaces write a clock with a fraction. */
    if (end == word || (*end != '\0' && *end != '.'))
        return false;
    *number = read > NUMBER_LIMIT ? NUMBER_LIMIT : read < -NUMBER_LIMIT ? -NUMBER_LIMIT : read;
    *text = rest;
    return true;
}

static int first_rank(RankBase ranks) {
    return ranks == RANKS_FROM_1 ? 1 : 0;
}

static bool take_point(const char **text, RankBase ranks, Point *point) {
    const char *at = *text;
    if (at[0] < 'a' || at[0] > 'i' || at[1] < '0' || at[1] > '9')
        return false;
    bool ten = at[1] == '1' && at[2] == '0';
    int rank = (ten ? 10 : at[1] - '0') - first_rank(ranks);
    if (rank < 0 || rank >= RANKS)
        return false;
    *point = point_at(at[0] - 'a', rank);
    *text += ten ? 3 : 2;
    return true;
}

bool take_move(const char **text, RankBase ranks, Move *move) {
    const char *rest = skip_spaces(*text);
    Move read;
    if (!take_point(&rest, ranks, &read.from) || !take_point(&rest, ranks, &read.to) ||
        strcspn(rest, SPACES) > 0)
        return false;
    *move = read;
    *text = rest;
    return true;
}

void take_moves(const char **text, RankBase ranks, MoveList *list) {
    Move move;
    while (take_move(text, ranks, &move))
        if (list->count < MAX_MOVES)
            list->moves[list->count++] = move;
}

void take_name(const char **text, const char *keyword, char name[WORD_SIZE]) {
    char word[WORD_SIZE];
    size_t length = 0;
    while (!take_keyword(text, keyword) && take_word(text, word)) {
        if (length > 0 && length < WORD_SIZE - 1)
            name[length++] = ' ';
        for (const char *letter = word; *letter && length < WORD_SIZE - 1; letter++)
            name[length++] = *letter;
    }
    name[length] = '\0';
}

bool move_list_has(const MoveList *list, Move move) {
    for (int i = 0; i < list->count; i++)
        if (move_equals(list->moves[i], move))
            return true;
    return false;
}

MoveList move_list_select(const MoveList *list, const MoveList *other, bool in_other) {
    MoveList selected = {.count = 0};
    for (int i = 0; i < list->count; i++)
        if (move_list_has(other, list->moves[i]) == in_other)
            selected.moves[selected.count++] = list->moves[i];
    return selected;
}

void put_move(FILE *out, RankBase ranks, Move move) {
    fprintf(out, " %c%d%c%d", 'a' + file_of(move.from), rank_of(move.from) + first_rank(ranks),
            'a' + file_of(move.to), rank_of(move.to) + first_rank(ranks));
}

void put_moves(FILE *out, RankBase ranks, const Move *moves, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_move(out, ranks, moves[i]);
}

void put_field(FILE *out, const char *name, int64_t number) {
    if (number != ABSENT)
        fprintf(out, " %s %" PRId64, name, number);
}
