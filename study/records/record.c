#include "study/records/record.h"

#include "board/fen.h"
#include "board/notation/position.h"
#include "board/notation/unicode.h"
#include "platform/amounts.h"
#include "study/records/prose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Board opening_position(void) {
    Board board;
    fen_read(OPENING_FEN, &board, NULL);
    return board;
}

bool record_is_set_up(const Record *record) {
    Board opening = opening_position();
    return memcmp(record->start.at, opening.at, sizeof opening.at) != 0;
}

static int number_at_ply(const Record *record, int ply) {
    return record->first_number + (ply - 1 + (record->start.to_move == BLACK)) / 2;
}

int record_move_number(const Record *record, int node) {
    return number_at_ply(record, record->nodes[node].ply);
}

int record_path(const Record *record, int node, Move moves[MAX_GAME_PLIES]) {
    for (int each = node; each != ROOT; each = record->nodes[each].parent)
        moves[record->nodes[each].ply - 1] = record->nodes[each].move;
    return record->nodes[node].ply;
}

static RecordNode *new_node(Record *record) {
    if (!MAKE_ROOM(record->nodes, record->node_count)) {
        (void)FAIL_MEMORY(&record->fault);
        return NULL;
    }
    RecordNode *node = &record->nodes[record->node_count++];
    *node = (RecordNode){
        .parent = NO_NODE, .child = NO_NODE, .sibling = NO_NODE, .last_child = NO_NODE};
    return node;
}

static void keep_nodes(Record *record, int count) {
    while (record->node_count > count)
        free(record->nodes[--record->node_count].comment);
}

void record_drop_moves(Record *record) {
    keep_nodes(record, 1);
    record->line_error_count = 0;
    if (record->node_count > 0)
        record->nodes[ROOT].child = record->nodes[ROOT].last_child = NO_NODE;
}

void record_start(Record *record, int line) {
    keep_nodes(record, 0);
    record->line = line;
    record->title[0] = '\0';
    record->verdict = record->title_verdict = VERDICT_NONE;
    record->source = SOURCE_NONE;
    record->quiet_plies = 0;
    record->first_number = 1;
    record->only_suggests = record->moves_in_column = record->is_preface = record->misnamed = false;
    record->count = record->variations = record->mate_in = record->line_error_count = 0;
    record->last = ROOT;
    record->fault.kind = FAULT_NONE;
    record->start = opening_position();
    if (new_node(record))
        record->nodes[ROOT].board = record->start;
}

void record_free(Record *record) {
    keep_nodes(record, 0);
    free(record->nodes);
    free(record->line_errors);
    record->nodes = NULL;
    record->line_errors = NULL;
}

void record_set_board(Record *record, const Board *board) {
    if (record_is_sound(record) && board_is_legal(board, &record->fault))
        record->start = record->nodes[ROOT].board = *board;
}

void record_set_position(Record *record, const char *text, RankBase ranks) {
    const char *empty = "9/9/9/9/9/9/9/9/9/9";
    const char *first = text + strspn(text, " ");
    if (strncmp(first, empty, strlen(empty)) == 0 && strchr(" ", first[strlen(empty)])) {
        record->is_preface = true;
        return;
    }
    Game game;
    if (!record_is_sound(record) || !position_read(text, ranks, &game, &record->fault))
        return;
    record_set_board(record, &game.now);
    record->quiet_plies = game.earlier_plies + (unsigned)game.count;
    game_free(&game);
}

void record_set_pieces(Record *record, const Piece at[POINTS], Side to_move, const Move *first) {
    if (first && first->from < POINTS && at[first->from] != NO_PIECE)
        to_move = piece_side(at[first->from]);
    Board board;
    board_clear(&board, to_move);
    for (int point = 0; point < POINTS; point++) {
        if (at[point] == NO_PIECE)
            continue;
        if (board.count[piece_side(at[point])] == MAX_PIECES)
            REFUSE(record, "%s has more than %d pieces", AS_SIDE(piece_side(at[point])),
                   MAX_PIECES);
        else
            board_put(&board, at[point], (Point)point);
    }
    if (board.count[RED] + board.count[BLACK] == 0)
        record->is_preface = true;
    else
        record_set_board(record, &board);
}

void record_set_title(Record *record, const char *title, const char *event, const char *red,
                      const char *black) {
    char text[4 * TITLE_SIZE];
    title += strspn(title, " ");
    if (*title || !*red || !*black)
        snprintf(text, sizeof text, "%s", *title ? title : event);
    else
        snprintf(text, sizeof text, "%s%s%s - %s", event, *event ? ": " : "", red, black);
    char *end = record->title + strlen(text_safe(text, record->title, TITLE_SIZE));
    while (end > record->title && end[-1] == ' ')
        *--end = '\0';
}

bool record_read_verdict(Record *record, const char *text, VerdictSource source) {
    BookClaim claim = {0};
    bool bare = false;
    if (!verdict_read(text, &claim.verdict, &bare))
        claim = source == SOURCE_COLUMN ? cell_claim(text, &record->start)
                                        : title_claim(text, &record->start);
    else if (claim.verdict == VERDICT_NONE)
        return true;
    if (claim.verdict == VERDICT_NONE)
        return false;
    if (bare && record->start.to_move == BLACK)
        REFUSE(record, "with Black to move, \"%s\" could speak of either side: write 1-0 or 0-1",
               QUOTED(text));
    if (source == SOURCE_COLUMN && strstr(text, "黑先") && record->start.to_move == RED)
        REFUSE(record, "the verdict has Black to move, but the FEN Red");
    if (claim.mate_in > 0 || claim.verdict != record->verdict)
        record->mate_in = claim.mate_in;
    record->verdict = claim.verdict;
    record->source = source;
    return true;
}

void record_read_mate(Record *record, const char *text, VerdictSource source) {
    char *end;
    long moves = strtol(text, &end, 10);
    Verdict win = verdict_of(WIN, record->start.to_move);
    if (moves < 1 || moves > MAX_GAME_PLIES || end[strspn(end, " ")] != '\0') {
        REFUSE(record, "\"%s\" is not the number of moves to a mate", QUOTED(text));
    } else if (record->verdict != VERDICT_NONE && record->verdict != win) {
        REFUSE(record, "it claims a mate by the side to move, but has another verdict");
    } else {
        record->verdict = win;
        record->source = source;
        record->mate_in = (int)moves;
    }
}

static bool may_follow(Record *record, const RecordNode *parent) {
    Fault *fault = &record->fault;
    if (record->is_preface)
        return FAIL(fault, FAULT_INPUT, "it has moves, but its board is empty");
    if (parent->ply == MAX_GAME_PLIES)
        return FAIL(fault, FAULT_INPUT, "the game is over the limit of %d plies", MAX_GAME_PLIES);
    if (record->node_count > MAX_TREE_MOVES)
        return FAIL(fault, FAULT_INPUT, "the record is over the limit of %d moves in all its lines",
                    MAX_TREE_MOVES);
    if (parent->depth == MAX_VARIATION_DEPTH && parent->child != NO_NODE)
        return FAIL(fault, FAULT_INPUT, "variations are nested over the limit of %d deep",
                    MAX_VARIATION_DEPTH);
    return true;
}

int record_break_line(Record *record, int parent, const Fault *cause) {
    if (record->line_error_count == MAX_LINE_ERRORS)
        REFUSE(record, "it is garbled: over %d of its side lines have illegal moves",
               MAX_LINE_ERRORS);
    else if (!MAKE_ROOM(record->line_errors, record->line_error_count))
        (void)FAIL_MEMORY(&record->fault);
    if (!record_is_sound(record))
        return NO_NODE;
    RecordNode *before = &record->nodes[parent];
    before->breaks_off |= before->child == NO_NODE;
    LineError *error = &record->line_errors[record->line_error_count++];
    *error = (LineError){.node = parent, .line = record->line};
    fault_record(&error->fault, cause->kind, "move %d of a variation: %s",
                 number_at_ply(record, before->ply + 1), &cause->message);
    return LOST_NODE;
}

static int refuse_move(Record *record, int parent, Move move) {
    const RecordNode *before = &record->nodes[parent];
    Game game;
    Fault cause;
    game_start(&game, &before->board);
    game_play(&game, move, &cause);
    game_free(&game);
    if (before->depth > 0 || before->child != NO_NODE)
        return record_break_line(record, parent, &cause);
    fault_record(&record->fault, cause.kind, "move %d: %s", number_at_ply(record, before->ply + 1),
                 &cause.message);
    return NO_NODE;
}

int record_add_move(Record *record, int parent, Move move) {
    if (record_is_sound(record) && parent == LOST_NODE)
        return LOST_NODE;
    if (!record_is_sound(record) || !may_follow(record, &record->nodes[parent]))
        return NO_NODE;
    if (move.from >= POINTS || move.to >= POINTS ||
        !board_allows(&record->nodes[parent].board, move))
        return refuse_move(record, parent, move);
    RecordNode *node = new_node(record);
    if (!node)
        return NO_NODE;
    int index = record->node_count - 1;
    RecordNode *before = &record->nodes[parent];
    node->board = before->board;
    board_play(&node->board, move);
    node->move = move;
    node->parent = parent;
    node->ply = before->ply + 1;
    node->depth = before->depth + (before->child != NO_NODE);
    if (before->child == NO_NODE)
        before->child = index;
    else
        record->nodes[before->last_child].sibling = index;
    before->last_child = index;
    return index;
}

void record_add_comment(Record *record, int node, const char *text) {
    text += strspn(text, " \t\r\n");
    if (!record_is_sound(record) || *text == '\0' || node == LOST_NODE)
        return;
    RecordNode *target = &record->nodes[node];
    size_t room = strlen(text) + sizeof "...";
    char *grown = realloc(target->comment, target->comment_length + 1 + room);
    if (!grown) {
        (void)FAIL_MEMORY(&record->fault);
        return;
    }
    char *end = grown + target->comment_length;
    if (end > grown)
        *end++ = ' ';
    end += strlen(text_safe(text, end, room));
    while (end > grown && end[-1] == ' ')
        end--;
    *end = '\0';
    target->comment = grown;
    target->comment_length = (int)(end - grown);
}

static void read_comments(Record *record) {
    for (int i = ROOT + 1; i < record->node_count; i++) {
        RecordNode *node = &record->nodes[i];
        if (node->comment && node->mark == MARK_NONE && comment_marks_mistake(node->comment))
            node->mark = MARK_MISTAKE;
        if (node->child != NO_NODE || node->breaks_off) {
            node->claim = VERDICT_NONE;
        } else if (node->comment && node->claim == VERDICT_NONE) {
            node->claim = comment_verdict(node->comment);
            node->claim_in_comment = node->claim != VERDICT_NONE;
        }
    }
}

/* The first verdict stands, but a later claim that agrees with it may add the mate's length. */
static void offer_claim(Record *record, BookClaim claim, VerdictSource source) {
    if (record->verdict == VERDICT_NONE && claim.verdict != VERDICT_NONE) {
        record->verdict = claim.verdict;
        record->source = source;
    }
    if (record->mate_in == 0 && claim.verdict == record->verdict)
        record->mate_in = claim.mate_in;
}

static void find_verdict(Record *record) {
    if (record->verdict != VERDICT_NONE && record->source == SOURCE_NONE)
        record->source = SOURCE_RESULT;
    if (!record_is_set_up(record))
        return;
    BookClaim in_title = title_claim(record->title, &record->start);
    record->title_verdict = in_title.verdict;
    offer_claim(record, in_title, SOURCE_TITLE);
    const char *comment = record->nodes[ROOT].comment;
    if (comment)
        offer_claim(record, first_comment_claim(comment, &record->start), SOURCE_COMMENT);
    record->misnamed = title_misnames(record->title, &record->start, &record->title_material);
}

void record_finish(Record *record) {
    if (!record_is_sound(record) || record->is_preface)
        return;
    read_comments(record);
    find_verdict(record);
    if (record->only_suggests)
        return;
    record->last = ROOT;
    while (record->nodes[record->last].child != NO_NODE)
        record->last = record->nodes[record->last].child;
    record->count = record_path(record, record->last, record->moves);
    record->variations = 0;
    for (int i = 0; i < record->node_count; i++)
        record->variations += record->nodes[i].sibling != NO_NODE;
}

void record_deliver(Record *record, const RecordSink *sink) {
    record_finish(record);
    sink->take(sink->context, record);
}

bool unused_field_is_worded(const char *name) {
    return strchr(name, ' ') != NULL;
}

const char *unused_kind_name(UnusedKind kind) {
    static const char *const names[] = {[UNUSED_COLUMN] = "column",
                                        [UNUSED_FIELD] = "field",
                                        [UNUSED_TEXT] = "text",
                                        [UNUSED_BYTES] = "bytes",
                                        [UNUSED_DELETED] = "deleted"};
    return names[kind];
}

void sink_name_unused(const RecordSink *sink, Unused unused) {
    char name[QUOTE_SIZE];
    unused.name = text_safe(unused.name ? unused.name : "", name, sizeof name);
    if (sink->name_unused)
        sink->name_unused(sink->context, &unused);
}
