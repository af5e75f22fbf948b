#include "study/records/epd.h"

#include "board/notation/spelling.h"
#include "board/notation/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Board *board;
    const char *text;
    Move move;
} Suggestion;

static bool read_suggestion(void *context, Spelling spelling, SpellingTrial *trial, Fault *fault) {
    Suggestion *suggestion = context;
    return spelling_read(trial, spelling, suggestion->board, suggestion->text, &suggestion->move,
                         fault);
}

static void suggest(char *moves, MoveMark mark, Record *record, const RecordSink *sink) {
    record->only_suggests = true;
    while (moves && record_is_sound(record)) {
        Suggestion suggestion = {.board = &record->start, .text = text_cut(&moves, ' ')};
        Fault fault;
        if (!spelling_settle(sink->script, sink->ranks, sink->ranks_given, read_suggestion,
                             &suggestion, &fault)) {
            record->fault = fault;
            return;
        }
        int node = record_add_move(record, ROOT, suggestion.move);
        if (node != NO_NODE)
            record->nodes[node].mark = mark;
    }
}

/* Ends the text at the first semicolon outside quotes, and drops the quotes. */
static char *cut_operation(char **rest) {
    char *operation = *rest + strspn(*rest, " \t");
    char *end = operation;
    char *next = operation;
    for (bool quoted = false; *next && (quoted || *next != ';'); next++)
        if (*next == '"')
            quoted = !quoted;
        else
            *end++ = *next;
    *rest = *next ? next + 1 : NULL;
    *end = '\0';
    return operation;
}

void epd_read_operations(char *text, Record *record, const RecordSink *sink) {
    while (text) {
        char *operand = cut_operation(&text);
        const char *opcode = text_cut(&operand, ' ');
        char none[] = "";
        operand = operand ? operand : none;
        bool is_comment = opcode[0] == 'c' && isdigit((unsigned char)opcode[1]);
        if (strcmp(opcode, "id") == 0)
            record_set_title(record, operand, "", "", "");
        else if (strcmp(opcode, "bm") == 0 || strcmp(opcode, "am") == 0)
            suggest(text_tidy(operand), *opcode == 'b' ? MARK_BEST : MARK_MISTAKE, record, sink);
        else if (strcmp(opcode, "dm") == 0)
            record_read_mate(record, operand, SOURCE_RESULT);
        else if (strcmp(opcode, "hmvc") == 0)
            record->quiet_plies = (uint16_t)strtoul(operand, NULL, 10);
        else if (is_comment && record->verdict == VERDICT_NONE && verdict_is_stated(operand))
            record_read_verdict(record, operand, SOURCE_RESULT);
        else if (is_comment)
            record_add_comment(record, ROOT, operand);
        else if (*opcode)
            sink_name_unused(sink, (Unused){UNUSED_FIELD, record->line, opcode, 1});
    }
}
