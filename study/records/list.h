/* Lists as text: rows whose cells are parted by tabs, commas, semicolons, bars or spaces. */
#ifndef STUDY_RECORDS_LIST_H
#define STUDY_RECORDS_LIST_H

#include "study/records/columns.h"
#include "study/records/lines.h"

typedef enum { LINE_HEADINGS, LINE_COMMENT, LINE_ROW, LINE_OTHER } LineRole;

/* Tells what the first line of the text is. Headings change the layout. */
LineRole list_classify(ListLayout *layout, const char *text);

/* Whether the position, or a game's moves, stand in a column as the headings say. Then it is a
 * LINE_ROW, though its first cell may look like moves or a field. */
bool list_fits_headings(const ListLayout *layout, const char *text);

/* Reads a LINE_ROW into a record that was just started. Returns its length: a cell in quotes may
 * have line breaks. */
size_t list_read_row(ListLayout *layout, const char *text, Record *record, const RecordSink *sink);

/* Whether the text starts with the headings of a list that has one move in each row. */
bool list_has_move_rows(const char *text);

/* Reads such a list, up to the first line that is no row of it. `record` is room to work in. */
void list_read_move_rows(TextPlace *place, Record *record, const RecordSink *sink);

#endif
