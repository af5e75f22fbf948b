#include "study/records/dhtmlxq.h"

#include "platform/amounts.h"
#include "study/records/binary.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define PREFIX "[DhtmlXQ"

enum { MOVE_DIGITS = 4, MAX_NUMBERS = 3 };

typedef struct {
    char name[QUOTE_SIZE]; /* less "DhtmlXQ_" and the numbers at its end */
    int numbers[MAX_NUMBERS], number_count;
    const char *value;
    size_t length;
    int line;
} UbbTag;

/* A line of moves. The main one has the number 0. */
typedef struct {
    UbbTag tag;
    int number, parent, first_ply;
    bool added;
    int from;              /* the node before its first move */
    int first_node, plies; /* its nodes are in a row */
    bool broken;           /* by an illegal move after those */
} Branch;

typedef struct {
    Record *record;
    const RecordSink *sink;
    Branch *branches;
    size_t branch_count;
    UbbTag pieces, fen, result;
    bool promises_moves;
    char names[4][TITLE_SIZE];
} Block;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void read_name(const char *text, UbbTag *tag) {
    size_t length = strcspn(text, "0123456789]\n");
    snprintf(tag->name, sizeof tag->name, "%.*s", (int)length, text);
    tag->number_count = 0;
    for (text += length; isdigit((unsigned char)*text) && tag->number_count < MAX_NUMBERS;) {
        char *end;
        long number = strtol(text, &end, 10);
        tag->numbers[tag->number_count++] = number < INT32_MAX ? (int)number : INT32_MAX;
        text = end + (*end == '_');
    }
}

/* Reads the block's next tag. False at its end, where `*closed` tells whether that was marked. A
 * value ends at any tag, since even the site's own closing tags do not always match. */
static bool next_tag(TextPlace *place, UbbTag *tag, bool *closed) {
    for (const char *next = place->next; (next = strchr(next, '[')); next++) {
        bool closing = next[1] == '/';
        if (!starts_with(next + 1 + closing, &PREFIX[1]))
            continue;
        const char *name = next + closing + strlen(PREFIX);
        const char *end = name + strcspn(name, "]\n");
        if (*name != '_') {
            place_move_to(place, closing ? end + (*end == ']') : next);
            *closed = closing && *end == ']';
            return false;
        }
        if (closing)
            continue;
        place_move_to(place, next);
        read_name(name + 1, tag);
        tag->line = place->line;
        tag->value = end + (*end == ']');
        for (end = tag->value; *end && !starts_with(end, PREFIX) && !starts_with(end, "[/DhtmlXQ");)
            end++;
        tag->length = (size_t)(end - tag->value);
        place_move_to(place, end);
        return true;
    }
    place_move_to(place, place->next + strlen(place->next));
    *closed = false;
    return false;
}

static void refuse_at(Record *record, const UbbTag *tag, const char *cause) {
    if (record_is_sound(record))
        record->line = tag->line;
    REFUSE(record, "%s", AS_WORD(cause));
}

static void add_branch(Block *block, const UbbTag *tag) {
    size_t count = block->branch_count;
    if (count > MAX_TREE_MOVES)
        REFUSE(block->record, "the record is over the limit of %d lines", MAX_TREE_MOVES);
    if (!record_is_sound(block->record))
        return;
    if (!MAKE_ROOM(block->branches, count)) {
        (void)FAIL_MEMORY(&block->record->fault);
        return;
    }
    const int *numbers = tag->number_count > 0 ? tag->numbers : (const int[]){0, 1, 0};
    block->branches[block->branch_count++] =
        (Branch){*tag, numbers[2], numbers[0], numbers[1], .added = false};
}

static void take_tag(Block *block, const UbbTag *tag) {
    static const char *const names[] = {"title", "event", "red", "black"};
    static const char about_display[] = " ver init generator firstnum comment ";
    LineText value;
    if (*text_tidy(line_copy(tag->value, tag->length, value)) == '\0')
        return;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(tag->name, names[i]) == 0) {
            text_safe(line_copy(tag->value, tag->length, value), block->names[i], TITLE_SIZE);
            return;
        }
    char key[QUOTE_SIZE + 2];
    snprintf(key, sizeof key, " %s ", tag->name);
    if (strcmp(tag->name, "binit") == 0)
        block->pieces = *tag;
    else if (strcmp(tag->name, "fen") == 0)
        block->fen = *tag;
    else if (strcmp(tag->name, "length") == 0)
        block->promises_moves = strtol(value, NULL, 10) > 0;
    else if (strcmp(tag->name, "result") == 0)
        block->result = *tag;
    else if (strcmp(tag->name, tag->number_count == MAX_NUMBERS ? "move_" : "movelist") == 0)
        add_branch(block, tag);
    else if (!strstr(about_display, key))
        sink_name_unused(block->sink, (Unused){UNUSED_FIELD, tag->line, tag->name, 1});
}

/* The tag's digits, with any spaces between them dropped. Empty if they do not come in `unit`s. */
static const char *digits_of(Record *record, const UbbTag *tag, size_t unit, LineText digits) {
    size_t length = strlen(text_compact(line_copy(tag->value, tag->length, digits)));
    if (tag->length <= MAX_LINE_BYTES && strspn(digits, "0123456789") == length &&
        length % unit == 0)
        return digits;
    refuse_at(record, tag,
              "this tag is cut short or garbled: it must hold two digits for each point");
    return "";
}

/* A file, and a rank from Black's back rank. 99 is off the board. */
static Point point_of(const char *digits) {
    return point_or_off(digits[0] - '0', RANKS - 1 - (digits[1] - '0'));
}

static Move move_of(const char *digits) {
    return (Move){point_of(digits), point_of(digits + 2)};
}

static void set_position(Block *block) {
    Record *record = block->record;
    LineText text;
    const char *moves = block->branch_count > 0
                            ? digits_of(record, &block->branches[0].tag, MOVE_DIGITS, text)
                            : "";
    Move move = *moves ? move_of(moves) : (Move){0};
    const Move *first = *moves ? &move : NULL;
    if (block->fen.value) {
        record_set_position(record, line_copy(block->fen.value, block->fen.length, text),
                            RANKS_FROM_0);
    } else if (block->pieces.value) {
        const char *digits = digits_of(record, &block->pieces, 2 * PIECE_SLOTS, text);
        Point slots[PIECE_SLOTS];
        for (int i = 0; i < PIECE_SLOTS; i++)
            slots[i] = *digits ? point_of(digits + 2 * i) : OFF_BOARD;
        record_set_slots(record, slots, RED, first);
    } else if (first) {
        Board opening = record->start;
        record_set_pieces(record, opening.at, RED, first);
    } else {
        REFUSE(record, "this DhtmlXQ block has no position and no moves");
    }
}

static int compare_branches(const void *one, const void *other) {
    int a = ((const Branch *)one)->number;
    int b = ((const Branch *)other)->number;
    return (a > b) - (a < b);
}

/* The node after `ply` moves of a branch that has been added; or LOST_NODE or NO_NODE. */
static int node_at(const Block *block, int number, int ply) {
    if (ply == 0)
        return ROOT;
    const Branch *branch = block->branch_count == 0
                               ? NULL
                               : bsearch(&(Branch){.number = number}, block->branches,
                                         block->branch_count, sizeof *branch, compare_branches);
    if (!branch || !branch->added || ply < 0)
        return NO_NODE;
    if (ply - branch->first_ply >= branch->plies)
        return branch->broken ? LOST_NODE : NO_NODE;
    if (ply >= branch->first_ply)
        return branch->first_node + ply - branch->first_ply;
    int node = branch->from;
    while (node != LOST_NODE && block->record->nodes[node].ply > ply)
        node = block->record->nodes[node].parent;
    return node;
}

static void add_moves(Block *block, Branch *branch) {
    Record *record = block->record;
    int record_line = record->line;
    record->line = branch->tag.line; /* for any fault */
    int node = branch->from = node_at(block, branch->parent, branch->first_ply - 1);
    if (node == NO_NODE)
        REFUSE(record, "this variation branches from a move that is not there");
    branch->first_node = record->node_count;
    LineText text;
    for (const char *digits = digits_of(record, &branch->tag, MOVE_DIGITS, text);
         *digits && record_is_sound(record); digits += MOVE_DIGITS)
        node = record_add_move(record, node, move_of(digits));
    branch->plies = record->node_count - branch->first_node;
    branch->broken = node == LOST_NODE;
    branch->added = true;
    if (record_is_sound(record))
        record->line = record_line;
}

/* comment5 is on the fifth move of the main line, and comment2_5 on that of branch 2. */
static void add_comments(Block *block, TextPlace place) {
    UbbTag tag;
    bool closed;
    while (record_is_sound(block->record) && next_tag(&place, &tag, &closed)) {
        if (strcmp(tag.name, "comment") != 0 || tag.length == 0)
            continue;
        int count = tag.number_count;
        int node =
            node_at(block, count > 1 ? tag.numbers[0] : 0, count > 0 ? tag.numbers[count - 1] : 0);
        LineText text;
        line_copy(tag.value, tag.length, text);
        if (node == NO_NODE)
            sink_name_unused(block->sink, (Unused){UNUSED_TEXT, tag.line, text, 1});
        else
            record_add_comment(block->record, node, text);
    }
}

/* A page may give a line both in its block and in its script. */
static void drop_repeated_branches(Block *block) {
    size_t kept = 0;
    for (size_t i = 0; i < block->branch_count; i++) {
        Branch branch = block->branches[i];
        const Branch *last = kept > 0 ? &block->branches[kept - 1] : NULL;
        bool repeats = last && last->number == branch.number && last->parent == branch.parent &&
                       last->first_ply == branch.first_ply &&
                       memcmp(last->tag.value, branch.tag.value,
                              smaller(last->tag.length, branch.tag.length)) == 0;
        if (!repeats)
            block->branches[kept++] = branch;
        else if (branch.tag.length > last->tag.length)
            block->branches[kept - 1] = branch;
    }
    block->branch_count = kept;
}

static void build(Block *block, TextPlace first) {
    Record *record = block->record;
    if (block->branch_count > 0)
        qsort(block->branches, block->branch_count, sizeof *block->branches, compare_branches);
    drop_repeated_branches(block);
    set_position(block);
    if (block->promises_moves && block->branch_count == 0 && !record->is_preface)
        REFUSE(record, "this DhtmlXQ block says that it has moves, but they are not in the file");
    LineText text;
    if (block->result.value &&
        !record_read_verdict(record, line_copy(block->result.value, block->result.length, text),
                             SOURCE_RESULT))
        sink_name_unused(block->sink, (Unused){UNUSED_TEXT, block->result.line, text, 1});
    for (size_t i = 0; i < block->branch_count && record_is_sound(record); i++)
        add_moves(block, &block->branches[i]);
    add_comments(block, first);
}

void dhtmlxq_read(TextPlace *place, Record *record, const RecordSink *sink) {
    record_start(record, place->line);
    bool opened = place->next[strlen(PREFIX)] != '_';
    if (opened)
        place->next += strlen(PREFIX);
    TextPlace first = *place;
    Block block = {.record = record, .sink = sink};
    UbbTag tag;
    bool closed;
    while (next_tag(place, &tag, &closed))
        take_tag(&block, &tag);
    if (opened && !closed)
        REFUSE(record, "this DhtmlXQ block is cut short: it has no [/DhtmlXQ]");
    record_set_title(record, block.names[0], block.names[1], block.names[2], block.names[3]);
    build(&block, first);
    free(block.branches);
    record_deliver(record, sink);
}
