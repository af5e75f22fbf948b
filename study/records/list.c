#include "study/records/list.h"

#include "board/notation/position.h"
#include "study/records/epd.h"
#include "study/records/fields.h"
#include "study/records/move_rows.h"
#include "study/records/movetext.h"

#include <ctype.h>

/* A tab if there is one, or else the first comma, semicolon or bar outside quotes and titles. */
static char separator_of(const char *line) {
    if (strchr(line, '\t'))
        return '\t';
    size_t length = 0;
    for (bool quoted = false; line[length] && (quoted || !strchr(",;|", line[length])); length++)
        quoted ^= line[length] == '"';
    LineText cell;
    line_copy(line, length, cell);
    bool in_title = text_has_position(cell) && position_length(cell) < length;
    return in_title || line[length] == '\0' ? '\t' : line[length];
}

static char separator_in(const ListLayout *layout, const char *line) {
    if (layout->separator && strchr(line, layout->separator))
        return layout->separator;
    return separator_of(line);
}

/* Where a cell in quotes ends, which may be lines further on. A stray quote gives NULL, rather
 * than swallow the diagrams below it. */
static const char *after_quoted_cell(const char *cell, char separator) {
    const char *quote = cell;
    do
        quote = strchr(quote + (quote == cell ? 1 : 2), '"');
    while (quote && quote[1] == '"');
    if (!quote || (quote[1] != separator && quote[1] != '\n' && quote[1] != '\0'))
        return NULL;
    LineText line;
    for (const char *next = cell; (next = memchr(next, '\n', (size_t)(quote - next))); next++)
        if (text_has_position(line_copy(next + 1, strcspn(next + 1, "\"\n"), line)))
            return NULL;
    return quote + 1;
}

/* Copies a row as one line, and returns its length. */
static size_t copy_row(const ListLayout *layout, const char *text, LineText row) {
    char ends[] = {layout->separator, '\n', '\0'};
    if (!layout->separator)
        ends[0] = separator_of(line_rest(text, row));
    const char *next = text;
    for (;; next++) {
        const char *end = *next == '"' ? after_quoted_cell(next, ends[0]) : NULL;
        next = end && end - text < MAX_LINE_BYTES ? end : next + strcspn(next, ends);
        if (*next != ends[0])
            break;
    }
    for (char *letter = line_copy(text, (size_t)(next - text), row); *letter; letter++)
        if (*letter == '\n')
            *letter = ' ';
    return (size_t)(next - text);
}

bool list_fits_headings(const ListLayout *layout, const char *text) {
    int column = layout->columns[COLUMN_POSITION];
    bool numbered = text[0] == '#' && isdigit((unsigned char)text[1]);
    if (!layout->separator || column == 0 ||
        (*text != layout->separator && line_is_comment(text) && !numbered))
        return false;
    LineText line;
    copy_row(layout, text, line);
    ListRow row = row_split(line, layout->separator);
    return column == NO_COLUMN ? row.count > 1 && row_is_record(layout, &row)
                               : text_has_position(cell_at(&row, column));
}

static void note_rows_below(ListLayout *layout, const char *text) {
    LineText line;
    while (*(text = line_after(text))) {
        text += copy_row(layout, text, line);
        ListRow row = row_split(line, separator_in(layout, line));
        if (row_is_headings(&row))
            return;
        if (row_is_record(layout, &row))
            layout_note_cells(layout, &row);
    }
}

/* "Solution, see below" is prose, so headings with none for positions need moves below them. */
static bool heads_a_list(const ListRow *row, char separator, const char *below) {
    if (!row_is_headings(row))
        return false;
    ListLayout layout = layout_of_headings(row);
    if (layout.columns[COLUMN_POSITION] != NO_COLUMN)
        return true;
    layout.separator = separator;
    LineText line;
    const char blank[] = {separator, ' ', '\0'};
    do
        below = line_after(below);
    while (below[strspn(below, blank)] == '\n');
    copy_row(&layout, below, line);
    ListRow next = row_split(line, separator);
    return next.count > 1 && movetext_starts(cell_at(&next, layout.columns[COLUMN_MOVES]));
}

LineRole list_classify(ListLayout *layout, const char *text) {
    LineText line;
    size_t length = copy_row(layout, text, line);
    bool empty_first_cell = *line == ';' && layout->separator == ';';
    bool comment = line_is_comment(line) && !empty_first_cell;
    char separator = separator_in(layout, line);
    ListRow row = row_split(line, separator);
    if ((!comment || row.count > 1) && heads_a_list(&row, separator, text + length)) {
        *layout = layout_of_headings(&row);
        layout->separator = row.count > 1 ? separator : '\0';
        if (layout->separator)
            note_rows_below(layout, text + length);
        return LINE_HEADINGS;
    }
    if (comment)
        return LINE_COMMENT;
    return row_is_record(layout, &row) ? LINE_ROW : LINE_OTHER;
}

size_t list_read_row(ListLayout *layout, const char *text, Record *record, const RecordSink *sink) {
    LineText line;
    size_t length = copy_row(layout, text, line);
    char *operations = line + position_length(line);
    if (operations > line && !memchr(line, '\t', (size_t)(operations - line)) &&
        epd_starts_operation(operations)) {
        operations[-1] = '\0';
        record_set_position(record, line, sink->ranks);
        epd_read_operations(operations, record, sink);
    } else {
        ListRow row = row_split(line, separator_in(layout, line));
        row_read(layout, &row, record, sink);
    }
    return length;
}

bool list_has_move_rows(const char *text) {
    LineText line;
    char separator = separator_of(line_rest(text, line));
    ListRow row = row_split(line, separator);
    return row.count > 1 && heads_move_rows(&row);
}

void list_read_move_rows(TextPlace *place, Record *record, const RecordSink *sink) {
    LineText line;
    ListLayout layout = layout_without_headings();
    layout.separator = separator_of(line_rest(place->next, line));
    ListRow row = row_split(line, layout.separator);
    MoveRows rows = move_rows_start(&row, place->line, sink);
    const char blank[] = {layout.separator, ' ', '-', '=', '_', ':', '"', '\0'}; /* or a rule */
    for (place_move_to(place, line_after(place->next)); *place->next;) {
        size_t length = copy_row(&layout, place->next, line);
        bool skipped = line[strspn(line, blank)] == '\0' ||
                       (*line != layout.separator && line_is_comment(line));
        row = row_split(line, layout.separator);
        if (!skipped && (row.count == 1 || heads_move_rows(&row)))
            break;
        if (!skipped)
            move_rows_add(&rows, &row, place->line);
        place_move_to(place, line_after(place->next + length));
    }
    move_rows_finish(&rows, record);
}
