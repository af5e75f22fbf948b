/* A record opens with a field, a row or moves, takes in the lines that can belong to it, and is
 * handed over when one cannot. */
#include "study/records/text.h"

#include "study/records/dhtmlxq.h"
#include "study/records/fields.h"
#include "study/records/list.h"
#include "study/records/movetext.h"

typedef struct {
    bool open;
    bool has_content; /* a tag, a position or moves: other fields alone make no record */
    bool has_tags;    /* other than FEN, which lists use too */
    bool has_row;
    unsigned fields; /* a bit for each kind seen */
    char values[FIELD_FEN][TITLE_SIZE];
    char title_above[TITLE_SIZE];
    int title_line;
} RecordHeader;

/* The lines since the last record that have no part in one. The last may be the next one's title.
 */
typedef struct {
    size_t count;
    int first_line, last_line;
    char first[QUOTE_SIZE], last[TITLE_SIZE];
} Prose;

typedef struct {
    const RecordSink *sink;
    Record *record;
    TextPlace place;
    ListLayout layout;
    RecordHeader header;
    Prose prose;
} TextReader;

static void name_prose(TextReader *reader) {
    Prose *prose = &reader->prose;
    if (prose->count > 0)
        sink_name_unused(reader->sink,
                         (Unused){UNUSED_TEXT, prose->first_line, prose->first, prose->count});
    prose->count = 0;
}

static void add_prose(TextReader *reader, const char *text) {
    Prose *prose = &reader->prose;
    LineText line;
    text_safe(line_rest(text + strspn(text, " \t,;|"), line), prose->last, sizeof prose->last);
    prose->last_line = reader->place.line;
    if (prose->count++ == 0) {
        prose->first_line = reader->place.line;
        text_safe(prose->last, prose->first, sizeof prose->first);
    }
}

static void open_record(TextReader *reader) {
    if (reader->header.open)
        return;
    reader->header = (RecordHeader){.open = true};
    record_start(reader->record, reader->place.line);
    if (reader->prose.count > 0) {
        memcpy(reader->header.title_above, reader->prose.last, TITLE_SIZE);
        reader->header.title_line = reader->prose.last_line;
        reader->prose.count--;
    }
    name_prose(reader);
}

/* It waits for the position, which tells whom "win" speaks of. */
static void apply_result(TextReader *reader) {
    char *result = reader->header.values[FIELD_RESULT];
    if (*result && !record_read_verdict(reader->record, result, SOURCE_RESULT))
        sink_name_unused(reader->sink, (Unused){UNUSED_TEXT, reader->record->line, result, 1});
    *result = '\0';
}

static void close_record(TextReader *reader) {
    RecordHeader *header = &reader->header;
    Record *record = reader->record;
    if (!header->open)
        return;
    header->open = false;
    if (*record->title == '\0')
        record_set_title(record, header->values[FIELD_TITLE], header->values[FIELD_EVENT],
                         header->values[FIELD_RED], header->values[FIELD_BLACK]);
    if (*record->title == '\0')
        record_set_title(record, header->title_above, "", "", "");
    else if (*header->title_above)
        sink_name_unused(reader->sink,
                         (Unused){UNUSED_TEXT, header->title_line, header->title_above, 1});
    apply_result(reader);
    if (!header->has_content && header->fields >> FIELD_RESULT & 1)
        REFUSE(record, "this result has no position and no moves");
    if (header->has_content || !record_is_sound(record))
        record_deliver(record, reader->sink);
    else
        sink_name_unused(reader->sink, (Unused){UNUSED_TEXT, record->line, record->title, 1});
}

static bool belongs_to_record(const TextReader *reader, const HeaderField *field) {
    const RecordHeader *header = &reader->header;
    if (field->kind < FIELD_FORM && header->fields >> field->kind & 1)
        return false;
    return !header->has_row || (field->kind == FIELD_RESULT && !field->is_tag &&
                                reader->record->verdict == VERDICT_NONE);
}

static void take_field(TextReader *reader, const HeaderField *field) {
    if (!belongs_to_record(reader, field))
        close_record(reader);
    open_record(reader);
    RecordHeader *header = &reader->header;
    Record *record = reader->record;
    header->fields |= 1U << field->kind;
    header->has_content |= field->is_tag || field->kind == FIELD_FEN;
    header->has_tags |= field->is_tag && field->kind != FIELD_FEN;
    bool was_sound = record_is_sound(record);
    bool is_blank = field->value[strspn(field->value, "? ")] == '\0';
    if (!field->is_whole)
        REFUSE(record, "this tag does not end with \"]");
    else if (field->kind < FIELD_FEN && !is_blank)
        text_safe(field->value, header->values[field->kind], TITLE_SIZE);
    else if (field->kind == FIELD_FEN && *field->value)
        record_set_position(record, field->value, reader->sink->ranks);
    else if (field->kind == FIELD_OTHER && !is_blank)
        sink_name_unused(reader->sink, (Unused){UNUSED_FIELD, reader->place.line, field->name, 1});
    if (was_sound && !record_is_sound(record))
        record->line = reader->place.line;
}

static void take_row(TextReader *reader) {
    RecordHeader *header = &reader->header;
    if (header->fields >> FIELD_FEN & 1)
        close_record(reader);
    open_record(reader);
    header->fields |= 1U << FIELD_FEN;
    header->has_content = header->has_row = true;
    reader->record->line = reader->place.line;
    const char *row = reader->place.next;
    row += list_read_row(&reader->layout, row, reader->record, reader->sink);
    place_move_to(&reader->place, line_after(row));
    if (reader->record->node_count > 1)
        close_record(reader);
}

static void take_moves(TextReader *reader, Strictness strictness) {
    open_record(reader);
    reader->header.has_content = true;
    apply_result(reader);
    movetext_read(&reader->place, strictness, reader->record, reader->sink);
    close_record(reader);
}

/* A verdict on a line of its own ends the diagram above it, unless that has one already. */
static bool take_verdict(TextReader *reader) {
    RecordHeader *header = &reader->header;
    LineText line;
    if (reader->record->verdict != VERDICT_NONE || *header->values[FIELD_RESULT] ||
        verdict_is_stated(header->title_above) ||
        !verdict_is_stated(line_rest(reader->place.next, line)))
        return false;
    header->fields |= 1U << FIELD_RESULT;
    text_safe(line, header->values[FIELD_RESULT], TITLE_SIZE);
    return true;
}

/* In a list, a FEN tag may have a verdict and a title after it. */
static bool is_row_with_tag(const TextReader *reader, const HeaderField *field, const char *rest) {
    rest = after_spaces(rest);
    return field->kind == FIELD_FEN && !(reader->header.open && reader->header.has_tags) &&
           *rest != '\0' && !strchr("\n[{", *rest) && !movetext_starts(rest);
}

static void take_other_line(TextReader *reader) {
    RecordHeader *header = &reader->header;
    const char *text = reader->place.next;
    bool has_position = header->open && header->fields >> FIELD_FEN & 1;
    bool after_tags = header->open && header->has_tags;
    bool commented = plain_peek(after_spaces(text)) == '{';
    if (after_tags || movetext_starts(text) || (has_position && commented)) {
        take_moves(reader, after_tags ? MOVETEXT_STRICT : MOVETEXT_LOOSE);
    } else if (commented && movetext_after_comment(text)) {
        place_move_to(&reader->place, movetext_after_comment(text));
    } else if (commented) {
        take_moves(reader, MOVETEXT_STRICT); /* which refuses it */
    } else if (has_position && take_verdict(reader)) {
        place_move_to(&reader->place, line_after(text));
    } else if (has_position && (movetext_find(text) || movetext_is_garbled(text))) {
        take_moves(reader, MOVETEXT_LOOSE);
    } else {
        if (has_position)
            close_record(reader);
        add_prose(reader, text);
        place_move_to(&reader->place, line_after(text));
    }
}

static bool take_dhtmlxq(TextReader *reader) {
    LineText line;
    const char *block = strstr(line_rest(reader->place.next, line), "[DhtmlXQ");
    if (!block || (reader->header.open && reader->header.has_tags && block > line))
        return false;
    close_record(reader);
    if (*after_spaces(line) != '[')
        add_prose(reader, reader->place.next);
    name_prose(reader);
    reader->place.next += block - line;
    dhtmlxq_read(&reader->place, reader->record, reader->sink);
    return true;
}

/* It is a book all the same, so it must not pass for prose. */
static bool refuse_dhjhtmlxq(TextReader *reader) {
    LineText line;
    if (!strstr(line_rest(reader->place.next, line), "[DHJHtmlXQ"))
        return false;
    close_record(reader);
    name_prose(reader);
    record_start(reader->record, reader->place.line);
    REFUSE(reader->record, "DHJHtmlXQ cannot be read: save the game as DhtmlXQ, PGN or XQF");
    record_deliver(reader->record, reader->sink);
    const char *end = strstr(reader->place.next, "[/DHJHtmlXQ]");
    place_move_to(&reader->place, end ? line_after(end) : strchr(reader->place.next, '\0'));
    return true;
}

static void take_line(TextReader *reader) {
    const char *text = after_spaces(reader->place.next);
    if (text[strspn(text, " \t,;|")] == '\n' || *text == '\0') {
        place_move_to(&reader->place, line_after(text));
        return;
    }
    if (list_fits_headings(&reader->layout, reader->place.next)) {
        take_row(reader);
        return;
    }
    if (!line_is_comment(text) && (take_dhtmlxq(reader) || refuse_dhjhtmlxq(reader)))
        return;
    if (list_has_move_rows(reader->place.next)) {
        close_record(reader);
        name_prose(reader);
        list_read_move_rows(&reader->place, reader->record, reader->sink);
        return;
    }
    HeaderField field;
    const char *rest = field_read(text, &field);
    if (rest && !is_row_with_tag(reader, &field, rest)) {
        take_field(reader, &field);
        reader->place.next = rest;
    } else if (text_matches_for(text, "START{", strlen("START{"))) { /* the WXF's format */
        reader->place.next = text + strlen("START{");
        take_moves(reader, MOVETEXT_STRICT);
    } else {
        /* A comment or the moves of a game may quote a position. */
        bool in_game = plain_peek(text) == '{' || movetext_starts(text);
        LineRole role = in_game ? LINE_OTHER : list_classify(&reader->layout, reader->place.next);
        if (role == LINE_HEADINGS)
            name_prose(reader);
        if (role == LINE_ROW)
            take_row(reader);
        else if (role == LINE_OTHER)
            take_other_line(reader);
        else
            place_move_to(&reader->place, line_after(text));
    }
}

void text_read_records(const char *text, Record *record, const RecordSink *sink) {
    TextReader reader = {sink, record, {text, 1}, .layout = layout_without_headings()};
    while (*reader.place.next)
        take_line(&reader);
    close_record(&reader);
    name_prose(&reader);
}
