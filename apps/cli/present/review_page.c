#include "apps/cli/present/review_page.h"

#include "apps/common/format.h"
#include "apps/common/language/say.h"
#include "apps/common/phrases.h"
#include "board/notation/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Handout *page;
    const Invocation *call;
    Tables *tables;
    const Finding *finding;
    Fault *fault;
} PageEntry;

bool review_page_start(Handout *page, const Invocation *call, Fault *fault) {
    if (!handout_start_page(page, call, fault))
        return false;
    handout_title(page, translated("A review against the endgame tables"));
    return true;
}

static bool add_part(const PageEntry *entry, FindingPart part, int index) {
    TextStream stream;
    if (!text_stream_open(&stream))
        return FAIL_MEMORY(entry->fault);
    finding_print_part(stream.out, entry->call, entry->tables, entry->finding, part, index);
    char *text = text_stream_close(&stream);
    if (!text)
        return FAIL_MEMORY(entry->fault);
    if (part == PART_STATUS)
        text[0] = (char)toupper((unsigned char)text[0]);
    for (char *rest = text; rest && *rest;) {
        const char *line = text_cut(&rest, '\n');
        handout_text(entry->page, part == PART_STATUS ? TEXT_VERDICT : TEXT_LINE,
                     line + strspn(line, " "));
    }
    free(text);
    return true;
}

static const char *mark_of(const Review *review, int node) {
    for (int i = 0; i < review->mistake_count; i++)
        if (review->mistakes[i].node == node)
            return "?";
    return "";
}

static bool add_main_line(const PageEntry *entry, int from) {
    const Record *record = entry->finding->record;
    const RecordNode *nodes = record->nodes;
    if (from == record->last)
        return true;
    MarkedMove *moves = calloc(record->count, sizeof *moves);
    if (!moves)
        return FAIL_MEMORY(entry->fault);
    size_t count = 0;
    for (int node = nodes[from].child; node != NO_NODE; node = nodes[node].child)
        moves[count++] = (MarkedMove){nodes[node].move, mark_of(entry->finding->review, node)};
    handout_moves(entry->page, MOVES_RUN_ON, &nodes[from].board,
                  (size_t)record_move_number(record, nodes[from].child), moves, count);
    free(moves);
    return true;
}

bool review_page_add(Handout *page, const Invocation *call, Tables *tables, const Finding *finding,
                     Fault *fault) {
    const PageEntry entry = {page, call, tables, finding, fault};
    const Record *record = finding->record;
    const Review *review = finding->review;
    /* A whole game is shown from where the tables have something to say. */
    int first = record_is_set_up(record)   ? ROOT
                : review->entry != NO_NODE ? review->entry
                                           : record->last;
    const Board *board = &record->nodes[first].board;
    if (*record->title)
        handout_text(page, TEXT_HEADING, record->title);
    else
        handout_say(page, TEXT_HEADING, "%s:%d", finding->file, record->line);
    if (record->is_preface)
        return add_part(&entry, PART_START, 0);
    handout_scene(page, board);
    if (*record->title)
        handout_say(page, TEXT_FEN, "%s:%d", finding->file, record->line);
    handout_say(page, TEXT_LINE, "%s to move.", side_title(board->to_move));
    bool ok = add_part(&entry, PART_STATUS, 0) && add_part(&entry, PART_START, 0) &&
              add_main_line(&entry, first) && add_part(&entry, PART_REMARKS, 0);
    for (int i = 0; ok && i < review->mistake_count; i++) {
        handout_scene(page, &record->nodes[record->nodes[review->mistakes[i].node].parent].board);
        ok = add_part(&entry, PART_MISTAKE, i);
    }
    for (int i = 0; ok && i < review->line_end_count; i++) {
        handout_scene(page, &record->nodes[review->line_ends[i].node].board);
        ok = add_part(&entry, PART_LINE_END, i);
    }
    return ok;
}

void review_page_add_error(Handout *page, const char *file, int line, const char *text) {
    if (line > 0)
        handout_say(page, TEXT_HEADING, "%s:%d", file, line);
    else
        handout_text(page, TEXT_HEADING, file);
    handout_say(page, TEXT_LINE, "Not reviewed: %s", text);
}

static void add_total(Handout *page, const char *label, int count) {
    static const int WIDTHS[] = {-1, 1, 0};
    handout_row(page, false, WIDTHS,
                (const char *[]){translated(label), COUNT_TEXT((uint64_t)count)});
}

bool review_page_finish(Handout *page, const Invocation *call, const ReviewTally *tally,
                        Fault *fault) {
    if (tally_records(tally) == 0) {
        handout_discard(page);
        return true;
    }
    handout_say(page, TEXT_HEADING, "In all");
    add_total(page, N_("Confirmed"), tally->statuses[STATUS_CONFIRMED] - tally->end_only);
    if (tally->end_only > 0)
        add_total(page, "With only the end checked", tally->end_only);
    add_total(page, N_("Contradicted"), tally->statuses[STATUS_CONTRADICTED]);
    add_total(page, "With no verdict", tally->statuses[STATUS_NO_VERDICT]);
    add_total(page, "Not covered by the tables", tally->statuses[STATUS_NOT_COVERED]);
    if (tally->statuses[STATUS_PREFACE] > 0)
        add_total(page, "Headings and prefaces", tally->statuses[STATUS_PREFACE]);
    add_total(page, N_("Errors"), tally->errors);
    return handout_save(page, call, fault);
}
