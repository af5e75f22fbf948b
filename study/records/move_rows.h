/* Lists with one move in each row, as databases keep games. */
#ifndef STUDY_RECORDS_MOVE_ROWS_H
#define STUDY_RECORDS_MOVE_ROWS_H

#include "study/records/cells.h"
#include "study/records/record.h"

typedef enum {
    MOVE_ROW_MOVE,
    MOVE_ROW_GAME,
    MOVE_ROW_INDEX,
    MOVE_ROW_SIDE,
    MOVE_ROW_RESULT,
    MOVE_ROW_WINNER,
    MOVE_ROW_START,
    MOVE_ROW_ROLES,
} MoveRowRole;

typedef struct MoveRow MoveRow;

typedef struct {
    const RecordSink *sink;
    int columns[MOVE_ROW_ROLES]; /* or NO_COLUMN */
    int first_line;
    MoveRow *rows;
    size_t count;
    bool out_of_memory;
} MoveRows;

/* Whether these are the headings of such a list: one is "move", and none is of positions. */
bool heads_move_rows(const ListRow *headings);

/* move_rows_finish is due. */
MoveRows move_rows_start(const ListRow *headings, int line, const RecordSink *sink);

/* The rows may come in any order, if they name their game and their place in it. */
void move_rows_add(MoveRows *rows, const ListRow *row, int line);

/* Hands the games to the sink, in the order of their first rows. `record` is room to work in. */
void move_rows_finish(MoveRows *rows, Record *record);

#endif
