#include "apps/cli/present/score.h"

#include "apps/common/ending_name.h"
#include "apps/common/language/say.h"
#include "apps/common/phrases.h"
#include "board/fen.h"
#include "study/records/verdict.h"

#include <ctype.h>

enum { SENTENCE_SIZE = 2 * WORDS_SIZE, MOVES_TO_A_DIAGRAM = 10, PLIES_AT_ONCE = 200 };

size_t move_number(Side first_to_move, size_t ply) {
    return (ply + (first_to_move == BLACK)) / 2 + 1;
}

static Board position_at(const Game *game, const Line *line, size_t ply) {
    Board board = game->now;
    for (size_t i = 0; i < ply; i++)
        board_play(&board, line->moves[i].move);
    return board;
}

bool next_long_stretch(const Game *game, const Line *line, QuietStretch *stretch) {
    Board board = position_at(game, line, stretch->end);
    while (stretch->end < line->count) {
        size_t earlier = stretch->end == 0 ? game->earlier_plies + game->count : 0;
        *stretch = (QuietStretch){.first = stretch->end, .end = stretch->end, .plies = earlier};
        for (; stretch->end < line->count && !stretch->captures; stretch->end++) {
            stretch->captures = is_capture(&board, line->moves[stretch->end].move);
            board_play(&board, line->moves[stretch->end].move);
            stretch->plies++;
        }
        if (stretch->plies > (size_t)limit_plies(line->move_limit))
            return true;
    }
    return false;
}

static char *stretch_words(const Game *game, const Line *line, const QuietStretch *stretch,
                           char text[SENTENCE_SIZE]) {
    char distance[WORDS_SIZE];
    const char *length = distance_words((int)stretch->plies, distance);
    say_into(text, SENTENCE_SIZE,
             stretch->captures
                 ? "From move %zu to the capture at move %zu is %s: too long under the %d-move rule"
                 : "From move %zu to the end at move %zu is %s: too long under the %d-move rule",
             move_number(game->now.to_move, stretch->first),
             move_number(game->now.to_move, stretch->end - 1),
             stretch->plies > stretch->end - stretch->first
                 ? SAID("%s, with the quiet play before", length)
                 : length,
             limit_plies(line->move_limit) / 2);
    return text;
}

/* `side` is to move at the end of the line. */
static char *end_words(Side side, const Line *line, char text[SENTENCE_SIZE]) {
    const char *name = side_title(side);
    LineEnd end = line->end;
    bool mover_loses = (line->outcome == LOSS) == (line->count % 2 == 0);
    if (line->ruled && end == LINE_DRAW)
        say_into(text, SENTENCE_SIZE, "The position stands for the third time, and it is a draw");
    else if (line->ruled)
        say_into(text, SENTENCE_SIZE,
                 "The position stands for the third time, and %s loses by perpetual check or chase",
                 side_title(mover_loses ? side : opponent(side)));
    else if (end == LINE_CHECKMATE)
        say_into(text, SENTENCE_SIZE, "%s is checkmated", name);
    else if (end == LINE_STALEMATE)
        say_into(text, SENTENCE_SIZE, "%s is stalemated, and loses", name);
    else if (end == LINE_BANNED)
        say_into(text, SENTENCE_SIZE, "%s loses: every move left repeats a check or chase", name);
    else
        say_into(text, SENTENCE_SIZE, "Neither side can make progress");
    return text;
}

static Side mover_at(const Lesson *lesson, size_t ply) {
    Side first = lesson->game->now.to_move;
    return ply % 2 == 0 ? first : opponent(first);
}

static char *variation_start_words(const Lesson *lesson, int which, char text[SENTENCE_SIZE]) {
    const Variation *variation = &lesson->variations->list[which];
    Board board = position_at(lesson->game, lesson->line, variation->ply);
    board_play(&board, variation->line.moves[0].move);
    say_into(text, SENTENCE_SIZE, "(%c) Another defence at move %zu. %s", 'a' + which,
             move_number(mover_at(lesson, 0), variation->ply),
             value_words(&board, variation->line.value, DELAYS_EITHER, (char[WORDS_SIZE]){0}));
    return text;
}

static char *variation_end_words(const Lesson *lesson, int which, char text[SENTENCE_SIZE]) {
    const Variation *variation = &lesson->variations->list[which];
    const Junction *joins = &variation->joins;
    if (variation->line.end != LINE_CUT)
        return end_words(mover_at(lesson, variation->ply + variation->line.count), &variation->line,
                         text);
    const char *winner = side_title(mover_at(lesson, variation->ply + 1));
    size_t number = move_number(mover_at(lesson, 0), joins->plies);
    if (joins->line == MAIN_LINE)
        say_into(text, SENTENCE_SIZE,
                 joins->mirrored ? "%s wins, as in the mirror image of the main line from move %zu"
                                 : "%s wins, as in the main line from move %zu",
                 winner, number);
    else
        say_into(text, SENTENCE_SIZE,
                 joins->mirrored ? "%s wins, as in the mirror image of (%c) from move %zu"
                                 : "%s wins, as in (%c) from move %zu",
                 winner, 'a' + joins->line, number);
    return text;
}

static bool has_only_move(const Line *line) {
    for (size_t ply = 0; ply < line->count; ply++)
        if (line->moves[ply].only)
            return true;
    return false;
}

void score_print_moves(Handout *handout, MovesLayout layout, const Board *board, size_t number,
                       const LineMove *moves, size_t count) {
    Board now = *board;
    for (size_t ply = 0; ply < count; number += PLIES_AT_ONCE / 2) {
        Board first = now;
        MarkedMove marked[PLIES_AT_ONCE];
        size_t taken = 0;
        for (; ply < count && taken + first.to_move < PLIES_AT_ONCE; ply++) {
            marked[taken++] = (MarkedMove){moves[ply].move, moves[ply].only ? "!" : ""};
            board_play(&now, moves[ply].move);
        }
        handout_moves(handout, layout, &first, number, marked, taken);
    }
}

static void print_variation(Handout *handout, const Lesson *lesson, int which) {
    const Variation *variation = &lesson->variations->list[which];
    Board board = position_at(lesson->game, lesson->line, variation->ply);
    char text[SENTENCE_SIZE];
    handout_scene(handout, &board);
    handout_say(handout, TEXT_VERDICT, "%s.", variation_start_words(lesson, which, text));
    score_print_moves(handout, MOVES_RUN_ON, &board,
                      move_number(mover_at(lesson, 0), variation->ply), variation->line.moves,
                      variation->line.count);
    handout_say(handout, TEXT_ITEM, "%s.", variation_end_words(lesson, which, text));
}

void score_print(Handout *handout, const Lesson *lesson) {
    const Game *game = lesson->game;
    const Line *line = lesson->line;
    char text[SENTENCE_SIZE];
    for (size_t ply = 0, end = 0; ply < line->count; ply = end) {
        Board board = position_at(game, line, ply);
        end = ply + 2 * (size_t)MOVES_TO_A_DIAGRAM - board.to_move;
        end = end < line->count ? end : line->count;
        handout_scene(handout, &board);
        score_print_moves(handout, MOVES_IN_COLUMNS, &board, move_number(game->now.to_move, ply),
                          line->moves + ply, end - ply);
    }
    Board last = position_at(game, line, line->count);
    handout_scene(handout, &last);
    handout_say(handout, line->count > 0 ? TEXT_VERDICT : TEXT_LINE, "%s.",
                end_words(last.to_move, line, text));
    bool marked = has_only_move(line);
    for (int i = 0; i < lesson->variations->count; i++)
        marked |= has_only_move(&lesson->variations->list[i].line);
    if (marked)
        handout_say(handout, TEXT_LINE, "! marks the only move that keeps the result.");
    for (QuietStretch stretch = {0}; next_long_stretch(game, line, &stretch);)
        handout_say(handout, TEXT_LINE, "%s.", stretch_words(game, line, &stretch, text));
    if (lesson->variations->count > 0)
        handout_say(handout, TEXT_HEADING, "Variations");
    for (int i = 0; i < lesson->variations->count; i++)
        print_variation(handout, lesson, i);
}

typedef struct {
    FILE *out;
    const Lesson *lesson;
    Notation notation;
} Pgn;

#define FULL_STOP(words) say_into((char[SENTENCE_SIZE]){0}, SENTENCE_SIZE, "%s.", words)

/* A move to a row. Readers of PGN take $1 where people take a mark. */
static void print_pgn_move(const Pgn *pgn, const Board *board, size_t ply, LineMove move,
                           bool starts_row) {
    size_t number = move_number(mover_at(pgn->lesson, 0), ply);
    if (board->to_move == RED)
        fprintf(pgn->out, starts_row ? "%zu." : "\n%zu.", number);
    else if (starts_row)
        fprintf(pgn->out, "%zu...", number);
    char text[NOTATION_SIZE];
    notation_write(board, move.move, pgn->notation, text);
    if (pgn->notation == NOTATION_COORDINATES) /* the ICCS format is H2-E2 */
        fprintf(pgn->out, " %c%c-%c%c", toupper(text[0]), text[1], toupper(text[2]), text[3]);
    else
        fprintf(pgn->out, " %s", text);
    if (move.only)
        fputs(" $1", pgn->out);
}

static void print_pgn_variation(const Pgn *pgn, Board board, int which) {
    const Variation *variation = &pgn->lesson->variations->list[which];
    char text[SENTENCE_SIZE];
    fputs("\n(", pgn->out);
    for (size_t i = 0; i < variation->line.count; i++) {
        print_pgn_move(pgn, &board, variation->ply + i, variation->line.moves[i], i < 2);
        if (i == 0)
            fprintf(pgn->out, " {%s}\n",
                    FULL_STOP(variation_start_words(pgn->lesson, which, text)));
        board_play(&board, variation->line.moves[i].move);
    }
    fprintf(pgn->out, " {%s})", FULL_STOP(variation_end_words(pgn->lesson, which, text)));
}

static void print_pgn_moves(const Pgn *pgn) {
    const Line *line = pgn->lesson->line;
    const Variations *variations = pgn->lesson->variations;
    Board board = pgn->lesson->game->now;
    bool starts_row = true;
    int next = 0;
    for (size_t ply = 0; ply < line->count; ply++) {
        print_pgn_move(pgn, &board, ply, line->moves[ply], starts_row);
        starts_row = ply + 1 == line->count;
        for (; next < variations->count && variations->list[next].ply == ply; starts_row = true)
            print_pgn_variation(pgn, board, next++);
        if (starts_row)
            fputc('\n', pgn->out);
        board_play(&board, line->moves[ply].move);
    }
}

void score_print_pgn(FILE *out, const Lesson *lesson, Notation notation) {
    static const char *const formats[] = {"ICCS", "WXF", "Chinese"};
    const Game *game = lesson->game;
    const Line *line = lesson->line;
    /* A win that is too late is played on to its mate, and the result must be that of the moves. */
    Result reached = line->upset == UPSET_MOVE_LIMIT ? line->value.result : line->outcome;
    const char *result =
        verdict_mark(verdict_of(line->end == LINE_DRAW ? DRAW : reached, game->now.to_move));
    Material material = material_of(&game->now);
    fprintf(out, "[Game \"Chinese Chess\"]\n[Event \"%s\"]\n",
            SAID("Best play in %s", ENDING_TEXT(&material)));
    fputs("[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[Red \"?\"]\n[Black \"?\"]\n", out);
    fprintf(out, "[Result \"%s\"]\n[FEN \"%s - - %zu 1\"]\n[Format \"%s\"]\n\n{%s}\n", result,
            fen_write(&game->now, (char[FEN_SIZE]){0}), game->earlier_plies + game->count,
            formats[notation], FULL_STOP(lesson->value_text));

    char text[SENTENCE_SIZE];
    print_pgn_moves(&(Pgn){out, lesson, notation});
    for (QuietStretch stretch = {0}; next_long_stretch(game, line, &stretch);)
        fprintf(out, "{%s}\n", FULL_STOP(stretch_words(game, line, &stretch, text)));
    fprintf(out, "{%s}\n%s\n\n", FULL_STOP(end_words(mover_at(lesson, line->count), line, text)),
            result);
}
