#include "apps/common/answer.h"
#include "apps/common/ending_name.h"
#include "apps/common/gen_command.h"
#include "apps/common/generating.h"
#include "apps/common/language/reason.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/phrases.h"
#include "apps/common/report.h"
#include "board/fen.h"
#include "board/notation/position.h"
#include "board/notation/unicode.h"
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Invocation *call;
    Tables *tables;
    Question question;
} Prober;

static bool look_up(Prober *prober, const Game *game, xqtb_ranking *answer, Fault *fault) {
    Material material = material_of(&game->now);
    return generate_if_asked(prober->call, &material, &prober->tables, fault) &&
           answer_find(prober->tables, game, prober->question, answer, fault);
}

static void print_distance_cell(int plies) {
    if (plies == NO_DISTANCE)
        printf(" %5s", "-");
    else
        printf(" %5d", plies);
}

/* The table's result with its mark, or the outcome where that differs. */
static char *move_result_words(const xqtb_ranked_move *ranked, bool with_distance,
                               char text[WORDS_SIZE]) {
    bool upset = move_upset(ranked) != UPSET_NONE;
    return value_brief((Value){.result = (Result)(upset ? ranked->outcome : ranked->value.result),
                               .dtm = with_distance && !upset ? ranked->value.dtm : NO_DISTANCE},
                       text);
}

/* "third repetition; table: win", or NULL if the outcome is the table's result. */
static char *move_upset_words(const xqtb_ranked_move *ranked, char text[WORDS_SIZE]) {
    const char *cause = upset_brief(move_upset(ranked));
    Value value = {.result = (Result)ranked->value.result, .dtm = NO_DISTANCE};
    return cause ? say_into(text, WORDS_SIZE, "%s; in the table: %s", translated(cause),
                            value_brief(value, (char[WORDS_SIZE]){0}))
                 : NULL;
}

static char *position_words(const Prober *prober, const Board *board, const xqtb_ranking *answer,
                            char text[WORDS_SIZE]) {
    Value value = value_from_public(answer->value);
    return outcome_words(board, value, delays_of(prober->tables, board, value.result),
                         (Result)answer->outcome, ranking_upset(answer), text);
}

static void print_move_row(const Board *board, const xqtb_ranked_move *ranked, Notation notation) {
    enum { MOVE_COLUMNS = 9 };
    char move[NOTATION_SIZE];
    char result[WORDS_SIZE];
    notation_write(board, move_from_public(ranked->move), notation, move);
    move_result_words(ranked, false, result);
    printf("  %s%*s ", move, MOVE_COLUMNS - text_width(move), "");
    print_aligned(stdout, "%-12s", result);
    print_distance_cell(ranked->value.dtm);
    print_distance_cell(ranked->value.dtc);

    const char *notes[] = {
        ranked->flags & XQTB_MOVE_CAPTURE ? N_("capture") : NULL,
        offence_word(ranked->flags),
        ranked->flags & XQTB_MOVE_BANNED ? "banned repetition" : NULL,
    };
    const char *separator = "  ";
    for (size_t i = 0; i < sizeof notes / sizeof *notes; i++)
        if (notes[i]) {
            printf("%s%s", separator, translated(notes[i]));
            separator = WORD(", ");
        }
    if (move_upset_words(ranked, result))
        printf("%s%s", separator, result);
    putchar('\n');
}

static void print_moves(const Prober *prober, const Board *board, const xqtb_ranking *answer) {
    say(stdout,
        "\n%s's moves, best first, with the plies to mate (DTM) and to a capture or mate (DTC):\n",
        side_title((Side)board->to_move));
    print_aligned(stdout, "  %-9s %-12s %5s %5s\n", WORD("Move"), WORD("Result"), "DTM", "DTC");
    bool any_by_rule = false;
    for (unsigned i = 0; i < answer->count; i++) {
        print_move_row(board, &answer->moves[i], prober->call->notation);
        any_by_rule |= is_by_rule((Result)answer->moves[i].value.result);
    }
    if (any_by_rule)
        say(stdout,
            "A distance by rule leaves out the loser's checks and chases, and their answers.\n");
    TableKind metric = metric_from_public(answer->metric);
    if (metric == TABLE_WDL)
        say(stdout, "Distance files are missing, so only results order the moves: progress is not "
                    "assured.\n");
    else if (metric != prober->question.metric)
        say(stdout, "The moves are in the order of the %s files, since the %s files are missing.\n",
            table_kind_name(metric), table_kind_name(prober->question.metric));
}

static void print_page(const Prober *prober, const Game *game, const xqtb_ranking *answer) {
    const Board *board = &game->now;
    Value value = value_from_public(answer->value);
    Material material = material_of(board);
    char words[WORDS_SIZE];
    diagram_print(stdout, board, prober->call->style);
    say(stdout, "\n%s\n%s, %s to move\n\n", fen_write(board, (char[FEN_SIZE]){0}),
        ENDING_TEXT(&material), side_title((Side)board->to_move));
    say(stdout, "%s.\n", position_words(prober, board, answer, words));
    bool as_in_table = ranking_upset(answer) == UPSET_NONE;
    if (as_in_table && is_by_rule(value.result) && value.dtm > 0)
        say(stdout, "Not counting those delays and their answers, the DTM is %s.\n",
            distance_words(value.dtm, words));
    if (answer->too_late)
        say(stdout, "%s.\n", move_limit_words(game, value, prober->question.move_limit, words));
    else if (as_in_table && value.dtc > 0 && value.dtm != NO_DISTANCE && value.dtc != value.dtm)
        say(stdout,
            value.dtc_by_rule ? "The distance to a capture (DTC) is at least %s.\n"
                              : "The distance to a capture (DTC) is %s.\n",
            distance_words(value.dtc, words));
    if (answer->count > 0)
        print_moves(prober, board, answer);
}

static void print_one_line(const Prober *prober, const Game *game, const xqtb_ranking *answer) {
    const Board *board = &game->now;
    Value value = value_from_public(answer->value);
    char words[WORDS_SIZE];
    printf("%s\t%s", fen_write(board, (char[FEN_SIZE]){0}),
           position_words(prober, board, answer, words));
    if (answer->too_late)
        say(stdout, ". %s", move_limit_words(game, value, prober->question.move_limit, words));
    for (unsigned i = 0; i < answer->count; i++) {
        char move[NOTATION_SIZE];
        printf("\t%s %s",
               notation_write(board, move_from_public(answer->moves[i].move),
                              prober->call->notation, move),
               move_result_words(&answer->moves[i], true, words));
        if (move_upset_words(&answer->moves[i], words))
            printf(" (%s)", words);
    }
    putchar('\n');
}

typedef void Printer(const Prober *prober, const Game *game, const xqtb_ranking *answer);

/* Frees the game. */
static bool probe_game(Prober *prober, Game *game, Printer *print_for_people, Fault *fault) {
    xqtb_ranking answer;
    bool ok = look_up(prober, game, &answer, fault);
    if (ok && prober->call->json)
        json_print_line(answer_json(game, prober->question, &answer));
    else if (ok)
        print_for_people(prober, game, &answer);
    game_free(game);
    return ok;
}

static ExitCode probe_operands(Prober *prober) {
    const Invocation *call = prober->call;
    Game game;
    Fault fault;
    if (position_read_words(call->operands, call->operand_count, call->ranks, &game, &fault) &&
        probe_game(prober, &game, print_page, &fault))
        return EXIT_DONE;
    return report_fault(call, &fault);
}

static void print_failed_line(const Invocation *call, const Fault *fault) {
    if (call->json) {
        json_print_line(json_fault(call, fault));
        return;
    }
    say(stdout, "error: %s", REASON_TEXT(fault));
    Material material;
    char *command =
        fault_missing_table(fault, &material) ? gen_command_for(call, &material, 1) : NULL;
    if (command)
        say(stdout, "; to generate it, run: %s", command);
    free(command);
    putchar('\n');
}

/* Reads a line of any length, keeping what fits. `*length` is the whole line's. A CR ends it at
 * once, without waiting to see whether an LF follows, so `*after_cr` passes that on. */
static bool read_line(char *line, size_t size, size_t *length, bool *after_cr) {
    FILE *input = standard_input();
    int byte = getc(input);
    if (*after_cr && byte == '\n')
        byte = getc(input);
    for (*length = 0; byte != EOF && byte != '\n' && byte != '\r'; ++*length, byte = getc(input))
        if (*length < size - 1)
            line[*length] = (char)byte;
    line[*length < size ? *length : size - 1] = '\0';
    *after_cr = byte == '\r';
    return byte != EOF || *length > 0;
}

static bool probe_line(Prober *prober, const char *line, size_t length, Fault *fault) {
    if (length >= MAX_POSITION_BYTES)
        return FAIL(fault, FAULT_INPUT, "the line is too long: %zu bytes", length);
    if (strlen(line) != length)
        return FAIL(fault, FAULT_INPUT, "the line holds a NUL byte: the input must be UTF-8 text");
    Game game;
    return position_read(line, prober->call->ranks, &game, fault) &&
           probe_game(prober, &game, print_one_line, fault);
}

static ExitCode probe_input(Prober *prober) {
    ExitCode code = EXIT_DONE;
    Fault fault;
    char line[MAX_POSITION_BYTES];
    size_t length;
    bool after_cr = false;
    while (!ferror(stdout) && read_line(line, sizeof line, &length, &after_cr)) {
        if (!probe_line(prober, line, length, &fault)) {
            print_failed_line(prober->call, &fault);
            if (code == EXIT_DONE)
                code = exit_code_of(&fault);
        }
        fflush(stdout);
    }
    if (!ferror(standard_input()))
        return code;
    fault_record_errno(&fault, "cannot read standard input: %s");
    return report_fault(prober->call, &fault);
}

static ExitCode run(const Invocation *call) {
    if (call->operand_count == 0)
        return report_usage(call,
                            "probe needs a position, or - to read positions from standard input");
    Prober prober = {call,
                     NULL,
                     {.rules = call->rules,
                      .moves = option_given(call, "moves"),
                      .move_limit = call->move_limit}};
    Fault fault;
    if (!option_metric(call, &prober.question.metric, &fault))
        return report_usage(call, "%s", REASON_TEXT(&fault));
    prober.tables = open_tables(call, &fault);
    if (!prober.tables)
        return report_fault(call, &fault);
    bool from_input = call->operand_count == 1 && strcmp(call->operands[0], "-") == 0;
    ExitCode code = from_input ? probe_input(&prober) : probe_operands(&prober);
    tables_close(prober.tables);
    return code;
}

const Command probe_command = {
    .name = "probe",
    .operands = "POSITION|-",
    .summary = "Look up who wins a position, how fast, and by which moves",
    .help = "Says who wins a position and how fast. POSITION is a FEN, a [FEN \"...\"] tag or a "
            "chessdb.cn address, in one argument or several. Add 'moves' and the game so far, in "
            "any notation, and it tells the outcome of that game, repetitions included.\n\n"
            "With -, each line of standard input is a position and gets one line at once. A line "
            "that fails gets an error, the rest go on, and the exit code is that of the first "
            "failure.",
    .options =
        (const Option[]){
            {"moves", 0, NULL, "list every legal move with its value, best first"},
            OPTION_METRIC,
            OPTION_MOVE_LIMIT,
            OPTION_GENERATE,
            {0},
        },
    .examples =
        (const Example[]){
            {"xqtb probe \"3ak4/9/9/9/9/4N4/9/9/9/4K4 w\" --generate",
             "horse against advisor, generating the table if need be"},
            {"xqtb probe 3ak4/9/9/9/9/4N4/9/9/9/4K4 w moves e0d0 --moves --notation chinese",
             "Black's answers to a move"},
            {"xqtb probe - --json < positions.txt", "many positions, for a program to read"},
            {0},
        },
    .run = run,
};
