#include "study/records/movetext.h"

#include "board/notation/spelling.h"
#include "board/notation/tokens.h"
#include "study/records/fields.h"

#include <stdlib.h>

/* What stays the same while one spelling after another is tried. */
typedef struct {
    TextPlace first, end;
    Strictness strictness;
    Record *record;
    const RecordSink *sink;
    int record_line;
    bool tried;
    const char *farthest;  /* that a trial has read */
    bool too_large;        /* in any spelling */
    bool side_line_failed; /* in any spelling */
    bool forgiving;        /* a side line's bad move is an error of that line alone */
    MoveWord result;       /* the word that ended the game, or empty */
} Movetext;

/* A move that was read, and the position in which it came. Either may be LOST_NODE. */
typedef struct {
    int node, parent;
} LastMove;

typedef struct {
    Movetext *text;
    Record *record;
    Spelling spelling;
    SpellingTrial *trial;
    TextPlace place;
    bool ended;
    int moves_seen;
    const char *prose_ends; /* where the moves go on after a stretch of prose */

    LastMove last;
    bool replaces; /* the next move starts a variation, in place of that one */
    int depth;     /* of brackets */
    LastMove outer[MAX_VARIATION_DEPTH]; /* the move to go on from after each of them */
    int variation_line;                  /* where the outermost began */
    TextPlace leading_comment;           /* one that waits for its variation's first move */
} Parser;

/* Keeps a game's first fault. The rest of the game is then read only to find its end. */
static void refuse(Parser *parser, int line, const char *cause) {
    if (record_is_sound(parser->record))
        parser->record->line = line;
    REFUSE(parser->record, "%s", AS_WORD(cause));
}

static void add_comment(Parser *parser, const char *first, const char *end) {
    if (!record_is_sound(parser->record) || (parser->last.node == ROOT && parser->text->tried))
        return;
    char *comment = calloc((size_t)(end - first) + 1, 1);
    if (comment)
        record_add_comment(parser->record, parser->last.node,
                           memcpy(comment, first, (size_t)(end - first)));
    else
        (void)FAIL_MEMORY(&parser->record->fault);
    free(comment);
}

/* A comment that is never closed would swallow the games after it without a word, so one that
 * runs into a line with a tag stops there. */
static const char *comment_end(const char *text) {
    while (*text && plain_peek(text) != '}')
        if (rune_next(&text) == '\n' && starts_with_tag(text))
            break;
    return text;
}

const char *movetext_after_comment(const char *text) {
    text = comment_end(text);
    return rune_plain(rune_next(&text)) == '}' ? text : NULL;
}

static void read_comment(Parser *parser) {
    TextPlace *place = &parser->place;
    rune_next(&place->next);
    const char *end = comment_end(place->next);
    if (plain_peek(end) != '}')
        refuse(parser, place->line, "this comment has no closing }");
    else if (!parser->replaces)
        add_comment(parser, place->next, end);
    else if (!parser->leading_comment.next)
        parser->leading_comment = *place;
    place_move_to(place, end);
    if (plain_peek(end) == '}')
        rune_next(&place->next);
}

static void add_leading_comments(Parser *parser) {
    for (const char *next = parser->leading_comment.next; next;) {
        const char *end = comment_end(next);
        add_comment(parser, next, end);
        rune_next(&end);
        next = end + strspn(end, " \t\n");
        next = rune_plain(rune_next(&next)) == '{' ? next : NULL;
    }
    parser->leading_comment.next = NULL;
}

static void read_rest_of_line(Parser *parser) {
    const char *end = parser->place.next + strcspn(parser->place.next, "\n");
    if (!parser->replaces)
        add_comment(parser, parser->place.next, end);
    parser->place.next = end;
}

/* Books put remarks in brackets too. Returns the closing bracket of one, or NULL for a variation.
 */
static const char *remark_end(const char *text) {
    const char *first = words_skip_gap(text);
    if (*first == '\0' || rune_index(" (){;$", plain_peek(first)) >= 0)
        return NULL;
    MoveWord word;
    words_take(&first, &word);
    if (word.number > 0 || *word.text == '\0' || notation_is_move(word.text))
        return NULL;
    for (int depth = 1; *text && *text != '\n'; rune_next(&text)) {
        depth += (plain_peek(text) == '(') - (plain_peek(text) == ')');
        if (depth == 0)
            return text;
    }
    return NULL;
}

static void read_remark(Parser *parser, const char *end) {
    LineText remark;
    line_copy(parser->place.next, (size_t)(end - parser->place.next), remark);
    if (parser->place.next > parser->text->farthest && !verdict_is_stated(remark))
        sink_name_unused(parser->text->sink, (Unused){UNUSED_TEXT, parser->place.line, remark, 1});
    if (!parser->replaces)
        add_comment(parser, parser->place.next, end);
    rune_next(&end);
    parser->place.next = end;
}

static void open_variation(Parser *parser) {
    int line = parser->place.line;
    rune_next(&parser->place.next);
    const char *end = record_is_sound(parser->record) ? remark_end(parser->place.next) : NULL;
    if (end) {
        read_remark(parser, end);
        return;
    }
    if (parser->depth == 0)
        parser->variation_line = line;
    if (parser->depth < MAX_VARIATION_DEPTH) {
        parser->outer[parser->depth] = parser->last;
    } else if (record_is_sound(parser->record)) {
        parser->record->line = line;
        REFUSE(parser->record, "variations are nested over the limit of %d deep",
               MAX_VARIATION_DEPTH);
    }
    parser->depth++;
    parser->replaces = true;
}

static void close_variation(Parser *parser) {
    rune_next(&parser->place.next);
    if (parser->depth == 0)
        refuse(parser, parser->place.line, "this ) closes no variation");
    else if (--parser->depth < MAX_VARIATION_DEPTH)
        parser->last = parser->outer[parser->depth];
    parser->replaces = false;
    add_leading_comments(parser);
}

/* A numeric glyph, or marks such as !? and +- that stand apart. */
static bool is_annotation(const char *word) {
    if (*word == '$')
        return word[1 + strspn(word + 1, "0123456789")] == '\0';
    while (*word)
        if (rune_index("!?+-=/#.±∓", rune_next(&word)) < 0)
            return false;
    return true;
}

static void annotate(Parser *parser, const char *marks) {
    static const struct {
        const char *glyph;
        Verdict claim;
    } claims[] = {{"$10", VERDICT_DRAW},       {"=", VERDICT_DRAW},
                  {"$18", VERDICT_RED_WINS},   {"+-", VERDICT_RED_WINS},
                  {"$19", VERDICT_BLACK_WINS}, {"-+", VERDICT_BLACK_WINS}};
    if (!record_is_sound(parser->record) || parser->last.node <= ROOT || parser->replaces)
        return;
    RecordNode *node = &parser->record->nodes[parser->last.node];
    if (*marks == '?' || (*marks == '$' && strlen(marks) == 2 && strchr("246", marks[1])))
        node->mark = MARK_MISTAKE;
    for (size_t i = 0; i < sizeof claims / sizeof *claims; i++)
        if (strcmp(marks, claims[i].glyph) == 0)
            node->claim = claims[i].claim;
}

static int add_move(Parser *parser, int parent, const char *word) {
    Record *record = parser->record;
    Move move;
    Fault cause;
    if (parent == LOST_NODE)
        return LOST_NODE;
    if (record->is_preface) /* which any move refuses */
        return record_add_move(record, parent, (Move){0});
    if (spelling_read(parser->trial, parser->spelling, &record->nodes[parent].board, word, &move,
                      &cause))
        return record_add_move(record, parent, move);
    if (parser->depth > 0 && parser->text->forgiving)
        return record_break_line(record, parent, &cause);
    parser->text->side_line_failed |= parser->depth > 0;
    record->fault = cause;
    return NO_NODE;
}

static void play(Parser *parser, const char *word) {
    Record *record = parser->record;
    parser->moves_seen++;
    if (parser->replaces && parser->last.node == ROOT)
        refuse(parser, parser->place.line, "this variation follows no move");
    if (!record_is_sound(record))
        return;
    int parent = parser->replaces ? parser->last.parent : parser->last.node;
    parser->replaces = false;
    record->line = parser->place.line; /* for any fault */
    parser->last = (LastMove){add_move(parser, parent, word), parent};
    if (record_is_sound(record))
        record->line = parser->text->record_line;
    add_leading_comments(parser);
    annotate(parser, word + strcspn(word, "!?"));
}

static bool is_result(const char *word) {
    Verdict verdict;
    return verdict_read_mark(word, &verdict) ||
           (!is_annotation(word) && verdict_read(word, &verdict, NULL));
}

static void read_word(Parser *parser) {
    MoveWord word;
    words_take(&parser->place.next, &word);
    if (parser->moves_seen == 0 && word.number > 0)
        parser->record->first_number = word.number;
    if (parser->depth > 0 && !record_is_sound(parser->record))
        return;
    if (is_annotation(word.text)) {
        annotate(parser, word.text);
    } else if (notation_is_move(word.text) || !is_result(word.text)) {
        play(parser, word.text);
    } else if (parser->depth == 0) {
        parser->text->result = word;
        parser->ended = true;
    } else if (!parser->replaces) {
        add_comment(parser, word.text, word.text + strlen(word.text));
    }
}

bool movetext_starts(const char *text) {
    if (!words_start_with_move(text, false))
        return false;
    MoveWord word = {0};
    while (*word.text == '\0') {
        text = words_skip_gap(text);
        words_take(&text, &word);
    }
    if (!word.runs_on || words_start_with_move(text, true))
        return true;
    words_take(&text, &word);
    return *word.text == '\0' || is_result(word.text);
}

static int number_of_line(const char *text) {
    MoveWord word = {0};
    text = words_skip_gap(text);
    if (*text && *text != '\n')
        words_take(&text, &word);
    return word.number;
}

const char *movetext_find(const char *text) {
    for (; *text && !line_opens_record(text); text = line_after(text))
        if (movetext_starts(text))
            return text;
    return NULL;
}

bool movetext_is_garbled(const char *text) {
    enum { MOVE_WIDTH = 8 };
    const char *next = words_skip_gap(text);
    if (*next == '\0' || *next == '\n')
        return false;
    MoveWord word;
    words_take(&next, &word);
    if (words_start_with_move(next, false) && text_width(word.text) <= MOVE_WIDTH)
        return true;
    const char *following = line_after(text);
    return word.number > 0 && !line_opens_record(following + strspn(following, " \t\n"));
}

static bool is_prose(const char *text) {
    LineText line;
    return rune_index(" {}();$*", plain_peek(text)) < 0 && !line_is_comment(text) &&
           !words_start_with_move(text, true) && !verdict_is_stated(line_rest(text, line)) &&
           !movetext_is_garbled(text);
}

/* With no tags, nothing but the next line shows where a game ends. */
static void start_loose_line(Parser *parser) {
    const char *text = parser->place.next;
    bool starts_again = parser->moves_seen > 1 && number_of_line(text) == 1;
    bool goes_on = plain_peek(text) == '{' || movetext_starts(text) || line_is_comment(text);
    if (starts_again || (!goes_on && line_opens_record(text))) {
        parser->ended = true;
    } else if (is_prose(text)) {
        if (!parser->prose_ends || text > parser->prose_ends)
            parser->prose_ends = movetext_find(text);
        parser->ended = !parser->prose_ends ||
                        (parser->moves_seen > 1 && number_of_line(parser->prose_ends) == 1);
        if (!parser->ended)
            read_rest_of_line(parser);
    }
}

static void read_token(Parser *parser, bool starts_line) {
    const char **next = &parser->place.next;
    Rune rune = plain_peek(*next);
    if (starts_with_tag(*next)) {
        parser->ended = true;
    } else if (rune == '{') {
        read_comment(parser);
    } else if (rune == '}' && text_matches_for(after_spaces(*next + 1), "END", 3)) {
        *next = after_spaces(*next + 1) + strlen("END"); /* the WXF's format */
        parser->ended = true;
    } else if (rune == ';') {
        bool parts_moves = **next != ';'; /* the full-width one does so in books */
        rune_next(next);
        if (!parts_moves || !words_start_with_move(*next, true))
            read_rest_of_line(parser);
    } else if (starts_line && line_is_comment(*next)) {
        *next += strcspn(*next, "\n");
    } else if (rune == '(') {
        open_variation(parser);
    } else if (rune == ')') {
        close_variation(parser);
    } else {
        read_word(parser);
    }
}

static void parse(Parser *parser) {
    TextPlace *place = &parser->place;
    bool loose = parser->text->strictness == MOVETEXT_LOOSE;
    for (bool starts_line = true; !parser->ended && *(place->next = words_skip_gap(place->next));) {
        const char *token = place->next;
        if (*token == '\n')
            place_move_to(place, token + 1);
        else if (starts_line && loose && parser->depth == 0)
            start_loose_line(parser);
        if (place->next == token && !parser->ended)
            read_token(parser, starts_line);
        starts_line = *token == '\n';
        if (parser->trial && !record_is_sound(parser->record))
            return;
    }
    if (parser->depth > 0)
        refuse(parser, parser->variation_line, "this variation has no closing )");
}

static bool try_spelling(void *context, Spelling spelling, SpellingTrial *trial, Fault *fault) {
    Movetext *text = context;
    Record *record = text->record;
    if (text->too_large) {
        *fault = record->fault;
        return false;
    }
    record_drop_moves(record);
    record->fault.kind = FAULT_NONE;
    record->line = text->record_line;
    Parser parser = {text, record, spelling, trial, text->first, .last = {ROOT, NO_NODE}};
    parse(&parser);
    text->end = parser.place;
    text->tried = true;
    text->farthest = text->end.next > text->farthest ? text->end.next : text->farthest;
    text->too_large = !record_is_sound(record) && record->node_count > MAX_TREE_MOVES;
    if (!record_is_sound(record))
        *fault = record->fault;
    return record_is_sound(record);
}

/* A spelling that fits every line comes before one that fits only the main line. */
static bool settle(Movetext *text, Fault *fault) {
    const RecordSink *sink = text->sink;
    if (spelling_settle(sink->script, sink->ranks, sink->ranks_given, try_spelling, text, fault))
        return true;
    text->forgiving = true;
    return text->side_line_failed &&
           spelling_settle(sink->script, sink->ranks, sink->ranks_given, try_spelling, text, fault);
}

/* Where a claim's result and the mark after its moves differ, the mark speaks of the line. */
static void apply_result(Record *record, const char *word) {
    Verdict stated = record->verdict;
    VerdictSource source = record->source;
    int mate_in = record->mate_in;
    record_read_verdict(record, word, SOURCE_RESULT);
    if (stated == VERDICT_NONE || record->node_count == 1 || !record_is_set_up(record))
        return;
    int last = ROOT;
    while (record->nodes[last].child != NO_NODE)
        last = record->nodes[last].child;
    if (record->verdict != stated)
        record->nodes[last].claim = record->verdict;
    record->verdict = stated;
    record->source = source;
    record->mate_in = mate_in;
}

void movetext_read(TextPlace *place, Strictness strictness, Record *record,
                   const RecordSink *sink) {
    Movetext text = {*place,
                     *place,
                     strictness,
                     record,
                     sink,
                     .record_line = record->line,
                     .farthest = place->next};
    Fault fault;
    if (record_is_sound(record)) {
        if (settle(&text, &fault)) {
            apply_result(record, text.result.text);
            *place = text.end;
            return;
        }
        record->fault = fault;
    }
    Parser skimmer = {&text, record, .place = *place};
    parse(&skimmer);
    *place = skimmer.place;
}
