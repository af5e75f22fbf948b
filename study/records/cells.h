/* A row of a list, whichever format it came in. */
#ifndef STUDY_RECORDS_CELLS_H
#define STUDY_RECORDS_CELLS_H

#include "board/piece.h"

enum { MAX_CELLS = 64, NO_COLUMN = -1 };

typedef struct {
    char *cells[MAX_CELLS];
    int count;
} ListRow;

/* Cuts a line up in place. A cell may be in quotes as in CSV, or be a formula such as ="1-0". */
ListRow row_split(char *line, char separator);

/* Empty for NO_COLUMN, and past the end of the row. */
const char *cell_at(const ListRow *row, int column);

/* Whether a cell is one of the words, in any case and with any spaces, dots, dashes or underscores.
 * The words have none of those, and a space on either side of each. */
bool cell_is_one_of(const char *cell, const char *words);

bool cell_read_side(const char *cell, Side *side);

#endif
