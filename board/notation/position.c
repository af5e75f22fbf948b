#include "board/notation/position.h"

#include "board/fen.h"
#include "board/notation/link.h"
#include "board/notation/spelling.h"
#include "board/notation/tokens.h"
#include "board/notation/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void replace_all(char *text, const char *characters, char replacement) {
    while ((text = strpbrk(text, characters)))
        *text++ = replacement;
}

/* Steps past `word`, in either case, if the text starts with it. */
static bool skip_word(char **text, const char *word) {
    size_t length = strlen(word);
    if (!text_matches_for(*text, word, length) || !strchr(" :", (*text)[length]))
        return false;
    *text += length;
    *text += strspn(*text, " :");
    return true;
}

bool epd_starts_operation(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    bool numbered = length == 1 && strchr("cv", *text) && isdigit((unsigned char)text[1]);
    if (text[length + numbered] != ' ' || (length < 2 && !numbered))
        return false;
    static const char opcodes[] = " acd acn acs am bm ce dm eco fmvn hmvc id pm pv rc sm sv ";
    char key[QUOTE_SIZE];
    snprintf(key, sizeof key, " %.*s ", (int)length, text);
    return numbered ? text[3] == '"' : strstr(opcodes, key) != NULL;
}

/* Ends the text after the FEN, and returns the moves that follow it. */
static char *split_moves(char *text) {
    for (char *word = text; (word = strchr(word, ' ')); word++) {
        char *rest = word + 1;
        if (skip_word(&rest, "moves") ||
            (rest[strspn(rest, "0123456789")] != ' ' && words_start_with_move(rest, true))) {
            *word = '\0';
            return rest;
        }
    }
    return text + strlen(text);
}

/* An EPD's operations say nothing of the position. */
static void cut_operations(char *text) {
    for (char *space = text; (space = strchr(space, ' ')); space++)
        if (epd_starts_operation(space + 1)) {
            *space = '\0';
            return;
        }
}

static void close_up_ranks(char *fen) {
    char *end = fen;
    for (const char *next = fen; *next; next++)
        if (*next != ' ' || (next[1] != '/' && !(end > fen && end[-1] == '/')))
            *end++ = *next;
    *end = '\0';
}

static bool start_game(const char *fen, Game *game, Fault *fault) {
    Board board;
    unsigned quiet_plies;
    if (!fen_read_counted(text_matches(fen, "startpos") ? OPENING_FEN : fen, &board, &quiet_plies,
                          fault))
        return false;
    game_start(game, &board);
    game->earlier_plies = quiet_plies;
    return true;
}

typedef struct {
    const char *moves;
    Game first; /* with no moves */
    Game *game;
    Spelling spelling;          /* the last that was tried */
    const GameWitness *witness; /* NULL until that is settled */
} TypedMoves;

static void show_witness(const TypedMoves *list, const Move *move) {
    if (list->witness)
        list->witness->see(list->witness->context, list->game, move);
}

static bool play_moves(void *context, Spelling spelling, SpellingTrial *trial, Fault *fault) {
    TypedMoves *list = context;
    list->spelling = spelling;
    Game *game = list->game;
    game_free(game);
    *game = list->first;
    show_witness(list, NULL);
    int number = 0;
    for (const char *next = list->moves; *(next = words_skip_gap(next));) {
        MoveWord word;
        words_take(&next, &word);
        if (word.text[strspn(word.text, ".!?")] == '\0')
            continue;
        number++;
        Move move;
        Fault cause;
        if (!spelling_read(trial, spelling, &game->now, word.text, &move, &cause) ||
            !game_play(game, move, &cause))
            return FAIL(fault, cause.kind, "move %d of the list: %s", number, &cause.message);
        show_witness(list, &move);
    }
    return true;
}

static bool read_in_place(char *text, RankBase ranks, const GameWitness *witness, Game *game,
                          Fault *fault) {
    cut_operations(text_tidy(text));
    replace_all(text, "[]\"'", ' ');
    if (is_link(text_tidy(text)))
        text = link_position(text);
    decode_percents(text);
    replace_all(text, "_", ' ');
    close_up_ranks(text_tidy(text));
    skip_word(&text, "position");
    skip_word(&text, "fen");
    if (*text == '\0')
        return FAIL(fault, FAULT_INPUT, "no position is given");

    char *moves = split_moves(text);
    replace_all(text, "+", ' ');
    close_up_ranks(text_tidy(text));
    if (witness)
        witness->see_fen(witness->context, text);
    if (!start_game(text, game, fault))
        return false;
    TypedMoves list = {.moves = moves, .first = *game, .game = game};
    bool read = spelling_settle(SCRIPT_ANY, ranks, true, play_moves, &list, fault);
    list.witness = witness;
    if (witness)
        read = play_moves(&list, list.spelling, &(SpellingTrial){0}, fault);
    if (!read)
        game_free(game);
    return read;
}

static bool read_words(const char *const *words, int count, RankBase ranks,
                       const GameWitness *witness, Game *game, Fault *fault) {
    size_t size = 0;
    for (int i = 0; i < count; i++)
        size += strlen(words[i]) + 1;
    if (size > MAX_POSITION_BYTES + 1)
        return FAIL(fault, FAULT_INPUT, "a position with its moves may take at most %d bytes",
                    MAX_POSITION_BYTES);
    char *text = malloc(size + 1);
    if (!text)
        return FAIL_MEMORY(fault);
    char *end = text;
    for (int i = 0; i < count; i++) {
        end += sprintf(end, "%s ", words[i]);
    }
    *end = '\0';
    bool read = read_in_place(text, ranks, witness, game, fault);
    free(text);
    return read;
}

bool position_read(const char *text, RankBase ranks, Game *game, Fault *fault) {
    return read_words(&text, 1, ranks, NULL, game, fault);
}

bool position_read_words(const char *const *words, int count, RankBase ranks, Game *game,
                         Fault *fault) {
    return read_words(words, count, ranks, NULL, game, fault);
}

bool position_read_witnessed(const char *text, RankBase ranks, const GameWitness *witness,
                             Game *game, Fault *fault) {
    return read_words(&text, 1, ranks, witness, game, fault);
}
