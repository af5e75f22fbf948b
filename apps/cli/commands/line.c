#include "apps/cli/present/score.h"
#include "apps/common/answer.h"
#include "apps/common/ending_name.h"
#include "apps/common/generating.h"
#include "apps/common/language/say.h"
#include "apps/common/options.h"
#include "apps/common/phrases.h"
#include "apps/common/report.h"
#include "board/fen.h"
#include "board/notation/position.h"

static json_t *long_stretches_json(const Game *game, const Line *line) {
    json_t *stretches = json_array();
    for (QuietStretch stretch = {0}; next_long_stretch(game, line, &stretch);)
        json_array_append_new(stretches, json_pack("{sI sI sI}", "first", (json_int_t)stretch.first,
                                                   "last", (json_int_t)stretch.end - 1, "plies",
                                                   (json_int_t)stretch.plies));
    return stretches;
}

static json_t *line_json(const Game *game, const Line *line) {
    json_t *moves = json_array();
    json_t *only_moves = json_array();
    json_t *wxf = json_array();
    json_t *chinese = json_array();
    Board board = game->now;
    for (size_t ply = 0; ply < line->count; ply++) {
        Move move = line->moves[ply].move;
        json_array_append_new(moves, json_move(move));
        json_array_append_new(wxf, notation_json(&board, move, NOTATION_WXF));
        json_array_append_new(chinese, notation_json(&board, move, NOTATION_CHINESE));
        if (line->moves[ply].only)
            json_array_append_new(only_moves, json_integer((json_int_t)ply));
        board_play(&board, move);
    }
    json_t *object = valued_position_json(&game->now, line->value);
    json_add_outcome(object, line->outcome, line->upset);
    json_object_update_new(object, json_pack("{so ss so so so so}", "moves", moves, "end",
                                             line_end_name(line->end), "wxf", wxf, "chinese",
                                             chinese, "only_moves", only_moves, "long_stretches",
                                             long_stretches_json(game, line)));
    return object;
}

static json_t *variations_json(const Variations *variations) {
    json_t *list = json_array();
    for (int i = 0; i < variations->count; i++) {
        const Variation *variation = &variations->list[i];
        json_t *moves = json_array();
        for (size_t ply = 0; ply < variation->line.count; ply++)
            json_array_append_new(moves, json_move(variation->line.moves[ply].move));
        LineEnd end = variation->line.end;
        json_array_append_new(list, json_pack("{so so ss}", "ply", json_count(variation->ply),
                                              "moves", moves, "end",
                                              end == LINE_CUT ? "joins" : line_end_name(end)));
    }
    return list;
}

static void print_lesson(Handout *handout, const Lesson *lesson, TableKind metric) {
    const Board *board = &lesson->game->now;
    const Line *line = lesson->line;
    if (handout->html) {
        char title[WORDS_SIZE];
        Material material = material_of(board);
        say_into(title, sizeof title, "Best play in %s", ENDING_TEXT(&material));
        handout_title(handout, title);
    } else {
        diagram_print(handout->out, board, handout->style);
    }
    handout_say(handout, TEXT_VERDICT, "%s to move. %s.", side_title(board->to_move),
                lesson->value_text);
    bool plays_for_mate = line->value.result != DRAW && !line_turns_on_repetition(line);
    if (plays_for_mate && line->metric == TABLE_DTC)
        handout_say(
            handout, TEXT_LINE,
            "This line plays for the fastest capture, so mate may come later than it could.");
    else if (plays_for_mate && line->metric != metric)
        handout_say(handout, TEXT_LINE,
                    "There is no DTC file, so this line plays for the fastest mate.");
    if (handout->html)
        handout_text(handout, TEXT_FEN, fen_write(board, (char[FEN_SIZE]){0}));
    else
        handout_text(handout, TEXT_LINE, "");
    score_print(handout, lesson);
}

static bool present(const Invocation *call, const Lesson *lesson, TableKind metric, Fault *fault) {
    Handout handout = handout_on_terminal(call);
    if (call->json) {
        json_t *object = line_json(lesson->game, lesson->line);
        if (option_given(call, "variations"))
            json_object_set_new(object, "variations", variations_json(lesson->variations));
        json_print_line(object);
    } else if (option_given(call, "pgn")) {
        score_print_pgn(stdout, lesson, call->notation);
    } else {
        print_lesson(&handout, lesson, metric);
    }
    if (!option_given(call, "html"))
        return true;
    if (!handout_start_page(&handout, call, fault))
        return false;
    print_lesson(&handout, lesson, metric);
    return handout_save(&handout, call, fault);
}

static bool show_line(const Invocation *call, const Game *game, TableKind metric, Fault *fault) {
    Material material = material_of(&game->now);
    Tables *tables = open_tables(call, fault);
    Line line = {0};
    Variations variations = {0};
    bool ok = tables && generate_if_asked(call, &material, &tables, fault) &&
              tables_line(tables, game, call->rules, metric, call->move_limit, WHOLE_LINE, &line,
                          fault) &&
              (!option_given(call, "variations") ||
               variations_find(tables, game, call->rules, &line, &variations, fault));
    if (ok) {
        char value_text[WORDS_SIZE];
        outcome_words(&game->now, line.value, delays_of(tables, &game->now, line.value.result),
                      line.outcome, line.upset, value_text);
        ok = present(call, &(Lesson){game, &line, &variations, value_text}, metric, fault);
    }
    variations_free(&variations);
    line_free(&line);
    tables_close(tables);
    return ok;
}

static ExitCode run_line(const Invocation *call) {
    if (call->operand_count == 0)
        return report_usage(call, "line needs a position");
    if (call->json && option_given(call, "pgn"))
        return report_usage(call, "choose one of --json and --pgn");
    Fault fault;
    TableKind metric;
    Game game;
    if (!option_metric(call, &metric, &fault) || !handout_check_path(call, &fault) ||
        !position_read_words(call->operands, call->operand_count, call->ranks, &game, &fault))
        return report_fault(call, &fault);
    bool shown = show_line(call, &game, metric, &fault);
    game_free(&game);
    return shown ? EXIT_DONE : report_fault(call, &fault);
}

const Command line_command = {
    .name = "line",
    .operands = "POSITION",
    .summary = "Show best play from a position to the end",
    .help = "Plays the best moves for both sides until mate, stalemate, or a position where the "
            "loser can only repeat a check or chase. From a drawn position it shows a short "
            "sample of play that holds the draw.\n\n"
            "A ! marks the only move that keeps the win or the draw. Each stretch between "
            "captures that is over the move limit is pointed out.",
    .options =
        (const Option[]){OPTION_METRIC,
                         OPTION_MOVE_LIMIT,
                         {"pgn", 0, NULL, "write the line as a game in PGN"},
                         {"variations", 0, NULL,
                          "add the loser's other serious defences, each with its refutation"},
                         OPTION_HTML,
                         OPTION_GENERATE,
                         {0}},
    .examples =
        (const Example[]){
            {"xqtb line '3ak4/9/9/9/9/4N4/9/9/9/4K4 w' --generate", "how a horse beats an advisor"},
            {"xqtb line '3ak4/9/9/9/9/4N4/9/9/9/4K4 w' --notation chinese --pgn",
             "the same as a game record, in Chinese"},
            {"xqtb line '3ak4/9/9/9/9/4N4/9/9/9/4K4 w' --variations --html lesson.html",
             "the same as a page to print"},
            {0}},
    .run = run_line,
};
