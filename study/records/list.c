#include "study/records/list.h"

#include "board/notation/position.h"
#include "board/notation/tokens.h"
#include "study/records/epd.h"
#include "study/records/fields.h"
#include "study/records/movetext.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    char *cells[MAX_CELLS];
    int count;
} ListRow;

/* Cuts off the first cell, which may be in quotes as in CSV, and returns the rest or NULL. */
static char *cut_cell(char *cell, char separator) {
    char *next = cell + strspn(cell, " ");
    char *end = cell;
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
    return rest;
}

static ListRow split_row(char *line, char separator) {
    ListRow row = {.count = 0};
    while (line && row.count < MAX_CELLS) {
        row.cells[row.count++] = line;
        line = cut_cell(line, separator);
    }
    return row;
}

static const char *cell_at(const ListRow *row, int column) {
    return column != NO_COLUMN && column < row->count ? row->cells[column] : "";
}

/* Whether a cell is one of the words, which have a space on either side of each. */
static bool is_one_of(const char *cell, const char *words) {
    char word[QUOTE_SIZE];
    char key[QUOTE_SIZE + 2];
    for (char *letter = text_compact(text_safe(cell, word, sizeof word)); *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    snprintf(key, sizeof key, " %s ", word + strspn(word, "#"));
    return strstr(words, key) != NULL;
}

static bool read_headings(ListLayout *layout, const ListRow *row, char separator) {
    static const char *const headings[COLUMN_ROLES] = {
        " fen position diagram 局面 ",
        " verdict result 结果 結果 结论 結論 ",
        " title name 标题 標題 名称 名稱 ",
        (" side turn tomove to_move sidetomove side_to_move stm first 先行 先走 先手 先行方 走棋方 "
         "行棋方 "),
        " moves line mainline main_line pv solution 着法 著法 招法 走法 棋谱 棋譜 解法 主变 主變 ",
    };
    ListLayout found = list_no_headings();
    for (int column = row->count - 1; column >= 0; column--) {
        text_safe(row->cells[column], found.headings[column], QUOTE_SIZE);
        for (ColumnRole role = COLUMN_POSITION; role < COLUMN_ROLES; role++)
            if (is_one_of(row->cells[column], headings[role]))
                found.columns[role] = column;
    }
    if (found.columns[COLUMN_POSITION] == NO_COLUMN)
        return false;
    *layout = found;
    layout->separator = row->count > 1 ? separator : '\0';
    return true;
}

static bool read_side(const char *cell, Side *side) {
    *side = is_one_of(cell, " b black 黑 黑方 黑先 黑走 黑方先行 ") ? BLACK : RED;
    return *side == BLACK ||
           is_one_of(cell, " w r red white 红 紅 红方 紅方 红先 紅先 红走 紅走 红方先行 紅方先行 ");
}

static bool is_fen_field(const char *word) {
    size_t length = strlen(word);
    while (length > 0 && strchr("\"]", word[length - 1]))
        length--;
    return (length == 1 && strchr("wrbWRB-", *word)) || strspn(word, "0123456789") == length ||
           strspn(word, "-") == length;
}

/* Taken for the start of a title, such a word would leave Red to move without a warning. */
static bool seems_a_side(const char *word) {
    return (isalpha((unsigned char)word[0]) && word[1] == '\0') || text_matches(word, "black");
}

/* Where only spaces part the columns, the position ends with its last field or move. Returns the
 * offset of the word after that. */
static size_t position_length(const char *text) {
    LineText word;
    int words_after = -1; /* the placement */
    bool in_moves = false;
    const char *next = text;
    for (size_t length; *next; next += length + strspn(next + length, " ")) {
        length = strcspn(next, " ");
        text_tidy(line_copy(next, length, word));
        in_moves |= text_matches(word, "moves");
        bool belongs = in_moves || is_fen_field(word) ||
                       (strchr(word, '/') && !notation_is_move(word + move_number_length(word))) ||
                       (words_after == 0 && seems_a_side(word) && !verdict_is_stated(next));
        if (words_after >= 0 && (!belongs || verdict_is_stated(word) || *word == '#'))
            break;
        if (strchr(word, '/') || text_has_position(word))
            words_after = 0;
        else if (words_after >= 0)
            words_after++;
    }
    return (size_t)(next - text);
}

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

/* Makes cells of the words after the position: a verdict if the first or last is one, and the
 * others together. */
static void split_at_spaces(ListRow *row) {
    char *next = row->cells[0] + position_length(row->cells[0]);
    if (*next == '\0')
        return;
    next[-1] = '\0';
    row->cells[row->count++] = next;
    LineText word;
    char *first_space = strchr(next, ' ');
    if (!first_space || verdict_is_stated(next) || movetext_starts(next))
        return;
    bool verdict_first = verdict_is_stated(line_copy(next, (size_t)(first_space - next), word));
    char *space = verdict_first ? first_space : strrchr(next, ' ');
    if (verdict_first || verdict_is_stated(space + 1)) {
        *space = '\0';
        row->cells[row->count++] = space + 1 + strspn(space + 1, " ");
    }
}

static bool is_taken(const int columns[COLUMN_ROLES], int column) {
    for (ColumnRole role = COLUMN_POSITION; role < COLUMN_ROLES; role++)
        if (columns[role] == column)
            return true;
    return false;
}

static bool suits(const char *cell, ColumnRole role, bool has_heading) {
    Verdict verdict;
    Side side;
    switch (role) {
    case COLUMN_VERDICT:
        return verdict_is_stated(cell);
    case COLUMN_SIDE: /* under another heading, it may be the winner or a player */
        return !has_heading && read_side(cell, &side);
    case COLUMN_MOVES:
        return !has_heading && movetext_starts(cell);
    default:
        return !verdict_read(cell, &verdict, NULL);
    }
}

/* Finds by their content the columns that no heading names. */
static void find_columns(const ListRow *row, bool has_headings, int columns[COLUMN_ROLES]) {
    static const ColumnRole order[] = {COLUMN_VERDICT, COLUMN_SIDE, COLUMN_MOVES, COLUMN_TITLE};
    for (size_t each = 0; each < sizeof order / sizeof *order; each++)
        for (int i = 0; i < row->count && columns[order[each]] == NO_COLUMN; i++)
            if (!is_taken(columns, i) && suits(row->cells[i], order[each], has_headings))
                columns[order[each]] = i;
}

static void name_unused_columns(ListLayout *layout, const ListRow *row,
                                const int columns[COLUMN_ROLES], int line, const RecordSink *sink) {
    for (int i = 0; i < row->count; i++) {
        Verdict verdict;
        bool says_nothing = verdict_read(row->cells[i], &verdict, NULL) && verdict == VERDICT_NONE;
        if (is_taken(columns, i) || says_nothing || layout->named_unused >> i & 1)
            continue;
        layout->named_unused |= (uint64_t)1 << i;
        char number[QUOTE_SIZE];
        snprintf(number, sizeof number, "%d", i + 1);
        const char *name = *layout->headings[i] ? layout->headings[i] : number;
        sink_name_unused(sink, (Unused){UNUSED_COLUMN, line, name, 1});
    }
}

/* The side goes into the FEN, since with the other to move the position may be illegal. */
static void set_position(Record *record, const char *position, const char *side_cell,
                         RankBase ranks) {
    Side side = RED;
    bool has_side = side_cell[strspn(side_cell, " ")] != '\0';
    if (has_side && !read_side(side_cell, &side))
        REFUSE(record, "\"%s\" is not a side like red or black", QUOTED(side_cell));
    char fen[MAX_LINE_BYTES + sizeof " b"];
    bool placement_alone = !strpbrk(text_tidy(line_copy(position, strlen(position), fen)), " _%+");
    if (has_side && placement_alone)
        memcpy(fen + strlen(fen), side == RED ? " w" : " b", sizeof " b");
    record_set_position(record, fen, ranks);
    if (has_side && record->start.to_move != side)
        REFUSE(record, "the FEN and the column for the side disagree on who is to move");
}

/* Cuts off the moves that follow a FEN with no word "moves", and returns them. */
static const char *cut_moves(char *position) {
    char *rest = position + position_length(position);
    if (*rest == '\0' || !movetext_starts(rest))
        return "";
    rest[-1] = '\0';
    return rest;
}

/* What follows the moves' result is their title. */
static void read_moves(Record *record, const char *moves, const RecordSink *sink) {
    TextPlace place = {moves, record->line};
    movetext_read(&place, MOVETEXT_STRICT, record, sink);
    const char *rest = after_spaces(place.next);
    if (*rest && *record->title)
        sink_name_unused(sink, (Unused){UNUSED_TEXT, record->line, rest, 1});
    else if (*rest)
        record_set_title(record, rest, "", "", "");
}

static void read_cells(ListLayout *layout, ListRow *row, int position_column, Record *record,
                       const RecordSink *sink) {
    ListLayout plain = list_no_headings();
    int *columns = plain.columns;
    bool has_headings = position_column == layout->columns[COLUMN_POSITION] && row->count > 1;
    if (has_headings)
        memcpy(columns, layout->columns, sizeof plain.columns);
    columns[COLUMN_POSITION] = position_column;
    if (row->count == 1)
        split_at_spaces(row);
    find_columns(row, has_headings, columns);
    name_unused_columns(layout, row, columns, record->line, sink);

    const char *title = cell_at(row, columns[COLUMN_TITLE]);
    record_set_title(record, title + strspn(title, "# "), "", "", "");
    const char *moves = cell_at(row, columns[COLUMN_MOVES]);
    record->moves_in_column = *moves != '\0' && has_headings;
    if (*moves == '\0' && position_column < row->count)
        moves = cut_moves(row->cells[position_column]);
    set_position(record, cell_at(row, position_column), cell_at(row, columns[COLUMN_SIDE]),
                 sink->ranks);
    const char *verdict = cell_at(row, columns[COLUMN_VERDICT]);
    if (!record_read_verdict(record, verdict, SOURCE_COLUMN))
        REFUSE(record, "\"%s\" is not a verdict like 1-0, 1/2-1/2 or 0-1", QUOTED(verdict));
    if (*moves)
        read_moves(record, moves, sink);
}

/* A row with a verdict among its columns is a diagram too: if its position is mangled, that must
 * be reported, and not pass for a title. */
static int position_column_of(const ListLayout *layout, const ListRow *row) {
    int named = layout->columns[COLUMN_POSITION];
    if (text_has_position(cell_at(row, named)))
        return named;
    for (int i = 0; i < row->count; i++)
        if (text_has_position(row->cells[i]))
            return i;
    if (named != NO_COLUMN)
        return verdict_is_stated(cell_at(row, layout->columns[COLUMN_VERDICT])) ? named : NO_COLUMN;
    Verdict verdict;
    return verdict_read_mark(cell_at(row, 1), &verdict) ? 0 : NO_COLUMN;
}

ListLayout list_no_headings(void) {
    return (ListLayout){.columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}};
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
    if (column == NO_COLUMN || column == 0 ||
        (*text != layout->separator && line_is_comment(text) && !numbered))
        return false;
    LineText line;
    copy_row(layout, text, line);
    ListRow row = split_row(line, layout->separator);
    return text_has_position(cell_at(&row, column));
}

LineRole list_classify(ListLayout *layout, const char *text) {
    LineText line;
    copy_row(layout, text, line);
    bool empty_first_cell = *line == ';' && layout->separator == ';';
    bool comment = line_is_comment(line) && !empty_first_cell;
    char separator = separator_in(layout, line);
    ListRow row = split_row(line, separator);
    if ((!comment || row.count > 1) && read_headings(layout, &row, separator))
        return LINE_HEADINGS;
    if (comment)
        return LINE_COMMENT;
    return position_column_of(layout, &row) == NO_COLUMN ? LINE_OTHER : LINE_ROW;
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
        ListRow row = split_row(line, separator_in(layout, line));
        read_cells(layout, &row, position_column_of(layout, &row), record, sink);
    }
    return length;
}
