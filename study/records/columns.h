/* What the cells of a list mean: a position, perhaps with a verdict, a title, a side to move and
 * moves. */
#ifndef STUDY_RECORDS_COLUMNS_H
#define STUDY_RECORDS_COLUMNS_H

#include "board/notation/unicode.h"
#include "study/records/cells.h"
#include "study/records/record.h"

typedef enum {
    COLUMN_POSITION,
    COLUMN_VERDICT,
    COLUMN_TITLE,
    COLUMN_SIDE,
    COLUMN_MOVES,
    COLUMN_WINNER,
    COLUMN_MATE,
    COLUMN_ROLES,
} ColumnRole;

/* As the last row of headings gave it. The sets have a bit for each column. */
typedef struct {
    int columns[COLUMN_ROLES]; /* or NO_COLUMN */
    char separator;            /* or 0 */
    bool has_headings;
    char headings[MAX_CELLS][QUOTE_SIZE];
    uint64_t named_unused; /* the sink has been told of these */
    uint64_t sides;        /* these have a cell that is a side */
    uint64_t not_sides;    /* these have a cell that is no side */
    uint64_t numbered;     /* these have a number that is no verdict, so their 1-1 is none either */
} ListLayout;

ListLayout layout_without_headings(void);

/* Whether a cell names the column of positions or, among others, that of moves. */
bool row_is_headings(const ListRow *row);
ListLayout layout_of_headings(const ListRow *row);

/* Each row below the headings comes here before any is read, to show what the other columns are. */
void layout_note_cells(ListLayout *layout, const ListRow *row);

/* Whether it has a position, even a faulty one, or moves under a heading for them. */
bool row_is_record(const ListLayout *layout, const ListRow *row);

/* Reads such a row into a record that was just started. It may cut the cells up. */
void row_read(ListLayout *layout, ListRow *row, Record *record, const RecordSink *sink);

/* A cell under the heading "winner" counts if it is a side or a verdict, and not a player's name.
 * It is read once the position is set. */
void record_read_winner(Record *record, const char *cell);

#endif
