#include "apps/cli/present/review.h"

#include "apps/common/ending_name.h"
#include "apps/common/format.h"
#include "apps/common/language/reason.h"
#include "apps/common/language/say.h"
#include "apps/common/phrases.h"
#include "board/fen.h"

enum { RIGHT_MOVES_SHOWN = 6, NUMBERED_SIZE = 32, CHOICE_SIZE = 160 };

typedef struct {
    FILE *out;
    const Invocation *call;
    Tables *tables;
    const Record *record;
    const Review *review;
} Showing;

static const char *spoken_verdict(Verdict verdict) {
    return translated(verdict_words(verdict));
}

/* "a win for Red", or "a mate in 3 by Red". */
static const char *claim_words(const Record *record, char text[WORDS_SIZE]) {
    if (record->mate_in == 0)
        return spoken_verdict(record->verdict);
    return say_into(text, WORDS_SIZE, "a mate in %d by %s", record->mate_in,
                    side_title(record->verdict == VERDICT_RED_WINS ? RED : BLACK));
}

/* "12. h2e2" or "12... h9g7". */
static const char *numbered(const Showing *showing, int index, char text[NUMBERED_SIZE]) {
    const RecordNode *node = &showing->record->nodes[index];
    const Board *before = &showing->record->nodes[node->parent].board;
    snprintf(text, NUMBERED_SIZE, "%d%s %s", record_move_number(showing->record, index),
             before->to_move == RED ? "." : "...",
             notation_write(before, node->move, showing->call->notation, (char[NOTATION_SIZE]){0}));
    return text;
}

#define NUMBERED(showing, node) numbered(showing, node, (char[NUMBERED_SIZE]){0})

static void print_position(const Showing *showing, int node) {
    say(showing->out, "        in %s\n",
        fen_write(&showing->record->nodes[node].board, (char[FEN_SIZE]){0}));
}

static void print_right_moves(const Showing *showing, const Board *board, const Mistake *mistake) {
    int count = mistake->right_count;
    int listed = count > RIGHT_MOVES_SHOWN ? RIGHT_MOVES_SHOWN : count > 1 ? count - 1 : count;
    char list[CHOICE_SIZE] = "";
    char move[NOTATION_SIZE];
    for (int i = 0, length = 0; i < listed; i++)
        length += sprintf(list + length, "%s%s", i > 0 ? WORD(", ") : "",
                          notation_write(board, mistake->right[i], showing->call->notation, move));
    if (count > RIGHT_MOVES_SHOWN)
        say(showing->out, " Right was %s or %d more.", list, count - listed);
    else if (count > 1)
        say(showing->out, " Right was %s or %s.", list,
            notation_write(board, mistake->right[listed], showing->call->notation, move));
    else if (count == 1)
        say(showing->out, " Right was %s.", list);
    fputc('\n', showing->out);
}

static void print_mistake(const Showing *showing, const Mistake *mistake) {
    const RecordNode *node = &showing->record->nodes[mistake->node];
    const char *move = NUMBERED(showing, mistake->node);
    const char *before = spoken_verdict(mistake->before);
    const char *after = spoken_verdict(mistake->after);
    if (mistake->contradicts)
        say(showing->out, "    %s turns %s into %s.", move, before, after);
    else if (mistake->disputed)
        say(showing->out, "    %s turns %s into %s, but by a rule on which arbiters differ.", move,
            before, after);
    else if (node->mark == MARK_MISTAKE)
        say(showing->out, "    %s, marked as a mistake, turns %s into %s.", move, before, after);
    else
        say(showing->out, "    In a side line, %s turns %s into %s.", move, before, after);
    Upset upset = showing->review->upsets[mistake->node];
    if (upset != UPSET_NONE)
        say(showing->out,
            upset == UPSET_PERPETUAL
                ? " The table does not say so, but a check or chase has been repeated too often."
                : " The table does not say so, but the win cannot get past a third repetition.");
    print_right_moves(showing, &showing->record->nodes[node->parent].board, mistake);
}

static void print_line_end(const Showing *showing, const LineFlaw *end) {
    const RecordNode *nodes = showing->record->nodes;
    int first = end->node;
    while (first != ROOT && nodes[nodes[first].parent].child == first)
        first = nodes[first].parent;
    const char *last = NUMBERED(showing, end->node);
    if (first == ROOT)
        say(showing->out, "    The main line ends with %s.", last);
    else if (first == end->node)
        say(showing->out, "    A side line is %s.", last);
    else
        say(showing->out, "    A side line runs from %s to %s.", NUMBERED(showing, first), last);
    if (nodes[end->node].claim_in_comment)
        say(showing->out, " It is given as %s, by the comment \"%s\".",
            spoken_verdict(end->claimed), nodes[end->node].comment);
    else if (end->claimed != VERDICT_NONE)
        say(showing->out, " It is given as %s.", spoken_verdict(end->claimed));
    if (end->gift != NO_NODE)
        say(showing->out, " But it reaches %s, until the mistake %s, which it does not mark.\n",
            spoken_verdict(showing->review->verdicts[nodes[end->gift].parent]),
            NUMBERED(showing, end->gift));
    else if (end->other_ruling != VERDICT_NONE)
        say(showing->out,
            " It repeats, and rulings differ: it is %s here, and %s for other arbiters.\n",
            spoken_verdict(end->reached), spoken_verdict(end->other_ruling));
    else if (end->repeats)
        say(showing->out, " It repeats, and by the rules that is %s.\n",
            spoken_verdict(end->reached));
    else
        say(showing->out, " It reaches %s.\n", spoken_verdict(end->reached));
}

static void print_source(const Showing *showing) {
    VerdictSource source = showing->record->source;
    if (source == SOURCE_TITLE)
        say(showing->out, "    The verdict is what its title says.\n");
    else if (source == SOURCE_COMMENT)
        say(showing->out, "    The verdict is what its first comment says: \"%s\"\n",
            showing->record->nodes[ROOT].comment);
    else if (source == SOURCE_COLUMN)
        say(showing->out, "    The verdict is what its column says.\n");
    else
        say(showing->out, "    The verdict is what its result says.\n");
}

static void print_first_position(const Showing *showing) {
    const Record *record = showing->record;
    const Review *review = showing->review;
    const Board *board = &record->start;
    char words[WORDS_SIZE];
    if (review->wrong_verdict || review->wrong_mate || review->status == STATUS_NO_VERDICT) {
        fprintf(showing->out, "    %s\n    ", fen_write(board, (char[FEN_SIZE]){0}));
        if (review->status != STATUS_NO_VERDICT)
            say(showing->out, "Given as %s. The tables say: ", claim_words(record, words));
        Delays delays = delays_of(showing->tables, board, review->first_value.result);
        say(showing->out, "%s.\n", value_words(board, review->first_value, delays, words));
        if (review->wrong_verdict)
            print_source(showing);
    }
    Game game;
    game_start(&game, board);
    game.earlier_plies = record->quiet_plies;
    int32_t limit = showing->call->move_limit;
    bool too_late = false;
    if (limit_check(showing->tables, &game, review->first_value, limit, &too_late, NULL) &&
        too_late)
        say(showing->out, "    %s.\n", move_limit_words(&game, review->first_value, limit, words));
    game_free(&game);
}

static void print_entry(const Showing *showing) {
    int entry = showing->review->entry;
    Material material = material_of(&showing->record->nodes[entry].board);
    const char *name = ENDING_TEXT(&material);
    const char *verdict = spoken_verdict(showing->review->verdicts[entry]);
    if (entry == ROOT)
        say(showing->out, "    It starts in the tables: %s, %s.\n", name, verdict);
    else
        say(showing->out, "    It enters the tables with %s: %s, %s.\n", NUMBERED(showing, entry),
            name, verdict);
}

/* Of a mate that the tables do not contradict. */
static void print_mate(const Showing *showing) {
    Value value = showing->review->first_value;
    if (value.dtm == NO_DISTANCE)
        say(showing->out, "    The win holds, but the length of the mate needs the DTM files.\n");
    else if (is_by_rule(value.result))
        say(showing->out, "    The win is by rule, so the length of the mate was not checked.\n");
    else if ((value.dtm + 1) / 2 < showing->record->mate_in)
        say(showing->out, "    There is a faster mate, in %s.\n",
            distance_words(value.dtm, (char[WORDS_SIZE]){0}));
}

static void print_remarks(const Showing *showing) {
    const Record *record = showing->record;
    const Review *review = showing->review;
    Material material = material_of(&record->start);
    if (record->mate_in > 0 && review->verdicts[ROOT] == record->verdict && !review->wrong_mate)
        print_mate(showing);
    if (record->source == SOURCE_COMMENT && review->status == STATUS_CONFIRMED)
        print_source(showing);
    if (record->misnamed)
        say(showing->out, "    Its title names %s, but the diagram is %s.\n",
            ENDING_TEXT(&record->title_material), ENDING_TEXT(&material));
    for (int i = 0; i < record->line_error_count; i++)
        say(showing->out, "    A side line was not checked past its error: %s.\n",
            REASON_TEXT(&record->line_errors[i].fault));
    if (review_result_differs(record, review))
        say(showing->out, "    It is recorded as %s, but its last position is %s.\n",
            verdict_mark(record->verdict), spoken_verdict(review->outcome));
    if (record->title_verdict != VERDICT_NONE && record->title_verdict != record->verdict)
        say(showing->out, "    Its title says %s, but its result, which was used, says %s.\n",
            spoken_verdict(record->title_verdict), spoken_verdict(record->verdict));
    if (review->unchecked_lines > 0 && review->status != STATUS_NOT_COVERED)
        say(showing->out, "    Side lines that end outside the tables: %d of %d.\n",
            review->unchecked_lines, record->variations);
    if (review->unlisted > 0)
        say(showing->out, "    Further findings in side lines, too many to list: %d.\n",
            review->unlisted);
}

static void print_missing(const Showing *showing, const WantedTable *table) {
    const char *name = ENDING_TEXT(&table->material);
    if (table->has_estimate)
        say(showing->out, "not covered (needs %s, about %s and %s)", name,
            SECONDS_TEXT(table->estimate.cpu_seconds), BYTES_TEXT(table->estimate.memory));
    else
        say(showing->out, "not covered (needs %s, which is beyond reach)", name);
}

static void print_confirmed(const Showing *showing) {
    const Record *record = showing->record;
    const Review *review = showing->review;
    char words[WORDS_SIZE];
    const char *verdict = is_by_rule(review->first_value.result) ? spoken_verdict(record->verdict)
                                                                 : claim_words(record, words);
    if (review_is_of_end_only(review))
        say(showing->out, "only its end was checked, from the position after %s",
            NUMBERED(showing, review->entry));
    else if (review->rulings_differ)
        say(showing->out, "not contradicted, since rulings differ on its repetition");
    else if (record->verdict == VERDICT_NONE || !record_is_set_up(record))
        say(showing->out, review->mistake_count > 0
                              ? "confirmed, apart from the mistakes that it shows"
                              : "no move changes the result");
    else if (record->source == SOURCE_TITLE)
        say(showing->out, "confirmed as %s, as its title says", verdict);
    else if (record->source == SOURCE_COMMENT)
        say(showing->out, "confirmed as %s, as its first comment says", verdict);
    else if (record->source == SOURCE_COLUMN)
        say(showing->out, "confirmed as %s, as its column says", verdict);
    else
        say(showing->out, "confirmed as %s, as its result says", verdict);
}

static void print_status(const Showing *showing, const Finding *finding) {
    const Review *review = finding->review;
    int changes = 0;
    for (int i = 0; i < review->mistake_count; i++)
        changes += review->mistakes[i].contradicts;
    if (review->status == STATUS_NOT_COVERED)
        print_missing(showing, finding->wanted);
    else if (review->status == STATUS_CONFIRMED)
        print_confirmed(showing);
    else if (review->status == STATUS_NO_VERDICT)
        say(showing->out, "no verdict given");
    else if (review->status == STATUS_PREFACE)
        say(showing->out, "a heading or preface");
    else if (review->wrong_verdict || review->wrong_mate || changes == 0)
        say(showing->out, "CONTRADICTED");
    else
        say(showing->out,
            changes == 1 ? "%d move CHANGES the result" : "%d moves CHANGE the result", changes);
}

void finding_print_part(FILE *out, const Invocation *call, Tables *tables, const Finding *finding,
                        FindingPart part, int index) {
    const Record *record = finding->record;
    const Review *review = finding->review;
    const Showing showing = {out, call, tables, record, review};
    if (part == PART_STATUS)
        print_status(&showing, finding);
    if (part == PART_START && record->is_preface && record->nodes[ROOT].comment)
        fprintf(out, "    %s\n", record->nodes[ROOT].comment);
    if (record->is_preface)
        return;
    if (part == PART_START && review->verdicts[ROOT] != VERDICT_NONE)
        print_first_position(&showing);
    if (part == PART_START && record->count > 0 && review->entry != NO_NODE &&
        !review->wrong_verdict)
        print_entry(&showing);
    if (part == PART_MISTAKE)
        print_mistake(&showing, &review->mistakes[index]);
    if (part == PART_LINE_END)
        print_line_end(&showing, &review->line_ends[index]);
    if (part == PART_REMARKS)
        print_remarks(&showing);
}

void finding_print(const Invocation *call, Tables *tables, const Finding *finding) {
    const Record *record = finding->record;
    const Review *review = finding->review;
    const Showing showing = {stdout, call, tables, record, review};
    printf("%s:%d: ", finding->file, record->line);
    print_status(&showing, finding);
    printf("%s%s\n", *record->title ? WORD(": ") : "", record->title);
    finding_print_part(stdout, call, tables, finding, PART_START, 0);
    for (int i = 0; i < review->mistake_count; i++) {
        print_mistake(&showing, &review->mistakes[i]);
        print_position(&showing, record->nodes[review->mistakes[i].node].parent);
    }
    for (int i = 0; i < review->line_end_count; i++) {
        print_line_end(&showing, &review->line_ends[i]);
        print_position(&showing, review->line_ends[i].node);
    }
    finding_print_part(stdout, call, tables, finding, PART_REMARKS, 0);
}

void print_place(const char *file, int line) {
    fflush(stdout);
    if (line)
        say(stderr, "xqtb: %s:%d: ", file, line);
    else
        say(stderr, "xqtb: %s: ", file);
}
