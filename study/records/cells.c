#include "study/records/cells.h"

#include "board/notation/unicode.h"

#include <ctype.h>
#include <string.h>

/* A spreadsheet would make a date of 1-0, so people write ="1-0" or '1-0. */
static void unwrap_text(char *cell) {
    size_t length = strlen(cell);
    if (length > 2 && strncmp(cell, "=\"", 2) == 0 && cell[length - 1] == '"') {
        memmove(cell, cell + 2, length - 3);
        cell[length - 3] = '\0';
    } else if (cell[0] == '\'' && isdigit((unsigned char)cell[1]) && !strchr(cell + 1, '\'')) {
        memmove(cell, cell + 1, length);
    }
}

/* Cuts off the first cell, which may be in quotes as in CSV, and returns the rest or NULL. */
static char *cut_cell(char *cell, char separator) {
    char *next = cell + strspn(cell, " ");
    char *end = cell;
    next += next[0] == '=' && next[1] == '"';
    bool quoted = *next == '"';
    for (next += quoted; *next && (quoted || *next != separator); next++) {
        if (!quoted || *next != '"')
            *end++ = *next;
        else if (next[1] == '"')
            *end++ = *next++;
        else
            quoted = false;
    }
    char *rest = *next ? next + 1 : NULL;
    while (end > cell && end[-1] == ' ')
        end--;
    *end = '\0';
    unwrap_text(cell);
    return rest;
}

ListRow row_split(char *line, char separator) {
    ListRow row = {.count = 0};
    while (line && row.count < MAX_CELLS) {
        row.cells[row.count++] = line;
        line = cut_cell(line, separator);
    }
    return row;
}

const char *cell_at(const ListRow *row, int column) {
    return column != NO_COLUMN && column < row->count ? row->cells[column] : "";
}

bool cell_is_one_of(const char *cell, const char *words) {
    char word[QUOTE_SIZE];
    char key[QUOTE_SIZE + 2] = " ";
    size_t length = 1;
    for (char *letter = text_compact(text_safe(cell, word, sizeof word)); *letter; letter++)
        if (!strchr("#_-.", *letter))
            key[length++] = (char)tolower((unsigned char)*letter);
    key[length] = ' ';
    return strstr(words, key) != NULL;
}

bool cell_read_side(const char *cell, Side *side) {
    *side = cell_is_one_of(cell, " b black 黑 黑方 黑先 黑走 黑方先行 ") ? BLACK : RED;
    return *side == BLACK ||
           cell_is_one_of(cell,
                          " w r red white 红 紅 红方 紅方 红先 紅先 红走 紅走 红方先行 紅方先行 ");
}
