#include "board/notation/unicode.h"
#include "study/records/binary.h"
#include "study/records/ccbridge.h"

#include <ctype.h>
#include <expat.h>
#include <stdlib.h>
#include <string.h>

/* The elements that are used, each of which holds text alone. */
typedef enum { NAME, CONTEST, RED_NAME, BLACK_NAME, RESULT, FEN, MOVE, OTHER } Element;

enum { MAX_ELEMENT_DEPTH = 16 };

typedef struct {
    XML_Parser parser;
    Record *record;
    const RecordSink *sink;
    int depth;
    char *text; /* of the element in hand; it has room for the whole file */
    size_t length;
    char names[BLACK_NAME + 1][TITLE_SIZE];
    int node;
    bool line_ended;
} CbfReader;

static int line_of(const CbfReader *reader) {
    return (int)XML_GetCurrentLineNumber(reader->parser);
}

static void stop_if_refused(CbfReader *reader) {
    if (!record_is_sound(reader->record) &&
        XML_StopParser(reader->parser, XML_FALSE) == XML_STATUS_OK)
        reader->record->line = line_of(reader);
}

static Element element_named(const char *name) {
    static const char *const names[OTHER] = {"Name",         "Contest", "Red", "Black",
                                             "RecordResult", "FEN",     "Move"};
    Element element = NAME;
    while (element < OTHER && strcmp(name, names[element]) != 0)
        element++;
    return element;
}

/* A file, and a rank from Black's back rank. */
static Point point_of(const char *digits) {
    return point_or_off(digits[0] - '0', RANKS - 1 - (digits[1] - '0'));
}

/* 00-00 stands for the first position, to hold its comment. */
static void read_move(CbfReader *reader, const char **attributes) {
    Record *record = reader->record;
    const char *value = "";
    bool ends_line = false;
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "value") == 0)
            value = attributes[1];
        else if (strcmp(attributes[0], "end") == 0)
            ends_line = strcmp(attributes[1], "0") != 0;
        else
            sink_name_unused(reader->sink,
                             (Unused){UNUSED_FIELD, line_of(reader), attributes[0], 1});
    if (strlen(value) != strlen("00-00") || value[2] != '-')
        REFUSE(record, "\"%s\" is not a move like 77-47", QUOTED(value));
    else if (reader->line_ended)
        REFUSE(record, "variations in CBF cannot be read: save it as CBR or XQF");
    else if (reader->node != ROOT || strcmp(value, "00-00") != 0)
        reader->node =
            record_add_move(record, reader->node, (Move){point_of(value), point_of(value + 3)});
    reader->line_ended = ends_line;
}

static void XMLCALL start_element(void *context, const char *name, const char **attributes) {
    CbfReader *reader = context;
    reader->length = 0;
    if (++reader->depth > MAX_ELEMENT_DEPTH)
        REFUSE(reader->record, "its elements are nested over the limit of %d deep",
               MAX_ELEMENT_DEPTH);
    else if (element_named(name) == MOVE && reader->depth != 3)
        REFUSE(reader->record, "variations in CBF cannot be read: save it as CBR or XQF");
    else if (element_named(name) == MOVE)
        read_move(reader, attributes);
    stop_if_refused(reader);
}

static void XMLCALL add_text(void *context, const char *text, int length) {
    CbfReader *reader = context;
    memcpy(reader->text + reader->length, text, (size_t)length);
    reader->length += (size_t)length;
}

static void XMLCALL end_element(void *context, const char *name) {
    CbfReader *reader = context;
    Record *record = reader->record;
    Element element = element_named(name);
    reader->text[reader->length] = '\0';
    const char *text = reader->text + strspn(reader->text, " \t\n");
    reader->length = 0;
    reader->depth--;
    if (*text == '\0')
        return;
    if (element <= BLACK_NAME)
        text_safe(text, reader->names[element], TITLE_SIZE);
    else if (element == RESULT && isdigit((unsigned char)*text))
        record->verdict = verdict_of_code((uint32_t)strtoul(text, NULL, 10));
    else if (element == FEN && record->node_count > 1)
        REFUSE(record, "its FEN comes after its moves");
    else if (element == FEN)
        record_set_position(record, text, RANKS_FROM_0);
    else if (element == MOVE)
        record_add_comment(record, reader->node, text);
    else
        sink_name_unused(reader->sink, (Unused){UNUSED_FIELD, line_of(reader), name, 1});
    stop_if_refused(reader);
}

/* With no DOCTYPE there are no entities, so the text cannot grow past the size of the file. */
static void XMLCALL refuse_doctype(void *context, const char *name, const char *system_id,
                                   const char *public_id, int has_subset) {
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    CbfReader *reader = context;
    REFUSE(reader->record, "CBF has no DOCTYPE");
    stop_if_refused(reader);
}

static void parse(CbfReader *reader, const char *text) {
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader->parser, add_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, refuse_doctype);
    if (XML_Parse(reader->parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK ||
        !record_is_sound(reader->record))
        return;
    reader->record->line = line_of(reader);
    REFUSE(reader->record, "its XML is cut short or garbled: %s",
           AS_WORD(XML_ErrorString(XML_GetErrorCode(reader->parser))));
}

void cbf_read(const char *text, Record *record, const RecordSink *sink) {
    record_start(record, 1);
    CbfReader reader = {XML_ParserCreate("UTF-8"), record, sink, .text = malloc(strlen(text) + 1)};
    if (reader.parser && reader.text)
        parse(&reader, text + strspn(text, " \t\n"));
    else
        (void)FAIL_MEMORY(&record->fault);
    XML_ParserFree(reader.parser);
    free(reader.text);
    record_set_title(record, reader.names[NAME], reader.names[CONTEST], reader.names[RED_NAME],
                     reader.names[BLACK_NAME]);
    record_deliver(record, sink);
}
