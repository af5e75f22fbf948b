#include "study/records/columns.h"

#include "study/records/fields.h"
#include "study/records/movetext.h"

#include <ctype.h>
#include <stdio.h>

ListLayout layout_of_headings(const ListRow *row) {
    static const char *const headings[COLUMN_ROLES] = {
        " fen position diagram startfen initialfen fenstring 局面 ",
        " verdict result 结果 結果 结论 結論 ",
        " title name 标题 標題 名称 名稱 ",
        " side turn tomove sidetomove stm first 先行 先走 先手 先行方 走棋方 行棋方 ",
        " moves line mainline pv solution 着法 著法 招法 走法 棋谱 棋譜 解法 主变 主變 ",
        " winner 胜方 勝方 胜者 勝者 ",
        " matein dm ",
    };
    ListLayout found = layout_without_headings();
    for (int column = row->count - 1; column >= 0; column--) {
        text_safe(row->cells[column], found.headings[column], QUOTE_SIZE);
        for (ColumnRole role = COLUMN_POSITION; role < COLUMN_ROLES; role++)
            if (cell_is_one_of(row->cells[column], headings[role]))
                found.columns[role] = column;
    }
    found.has_headings = true;
    return found;
}

bool row_is_headings(const ListRow *row) {
    for (int column = 0; column < row->count; column++)
        if (text_has_position(row->cells[column]) || movetext_starts(row->cells[column]))
            return false;
    ListLayout layout = layout_of_headings(row);
    return layout.columns[COLUMN_POSITION] != NO_COLUMN ||
           (layout.columns[COLUMN_MOVES] != NO_COLUMN && row->count > 1);
}

static bool says_nothing(const char *cell) {
    Verdict verdict;
    return verdict_read(cell, &verdict, NULL) && verdict == VERDICT_NONE;
}

void layout_note_cells(ListLayout *layout, const ListRow *row) {
    for (int i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        Side side;
        if (cell_read_side(cell, &side))
            layout->sides |= (uint64_t)1 << i;
        else if (!(layout->not_sides >> i & 1) && !says_nothing(cell))
            layout->not_sides |= (uint64_t)1 << i;
        if (!(layout->numbered >> i & 1) && isdigit((unsigned char)*cell) &&
            !verdict_is_stated(cell))
            layout->numbered |= (uint64_t)1 << i;
    }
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

static bool states_side(const char *position) {
    LineText text;
    return strpbrk(text_tidy(line_copy(position, strlen(position), text)), " _%+") != NULL;
}

/* A column of sides under any heading tells who is to move, unless the heading says otherwise or
 * the FEN has told already. Under a heading that suggests as much, one side is proof enough. */
static bool shows_mover(const ListLayout *layout, int column, const char *position) {
    const char *heading = layout->headings[column];
    if (!(layout->sides >> column & 1))
        return false;
    if (cell_is_one_of(heading, " color colour player mover "))
        return true;
    return !(layout->not_sides >> column & 1) && !states_side(position) &&
           !cell_is_one_of(heading,
                           " red black white loser defender opponent 红方 紅方 黑方 负方 負方 ");
}

/* `layout` is NULL for a row with no headings. */
static bool suits(const ListLayout *layout, const ListRow *row, const int columns[COLUMN_ROLES],
                  int column, ColumnRole role) {
    const char *cell = row->cells[column];
    Verdict verdict;
    Side side;
    switch (role) {
    case COLUMN_VERDICT:
        return verdict_is_stated(cell) &&
               (!layout || !(layout->numbered >> column & 1) || verdict_read_mark(cell, &verdict) ||
                !isdigit((unsigned char)*cell));
    case COLUMN_SIDE:
        if (!layout)
            return cell_read_side(cell, &side);
        return !says_nothing(cell) &&
               shows_mover(layout, column, cell_at(row, columns[COLUMN_POSITION]));
    case COLUMN_MOVES:
        return !layout && movetext_starts(cell);
    default:
        return !verdict_read(cell, &verdict, NULL) && !cell_read_side(cell, &side);
    }
}

/* Finds by their content the columns that no heading names. */
static void find_columns(const ListLayout *layout, const ListRow *row, int columns[COLUMN_ROLES]) {
    static const ColumnRole order[] = {COLUMN_VERDICT, COLUMN_SIDE, COLUMN_MOVES, COLUMN_TITLE};
    for (size_t each = 0; each < sizeof order / sizeof *order; each++)
        for (int i = 0; i < row->count && columns[order[each]] == NO_COLUMN; i++)
            if (!is_taken(columns, i) && suits(layout, row, columns, i, order[each]))
                columns[order[each]] = i;
}

/* Of two columns of sides, neither of which is named for the mover, either could be meant. */
static void check_other_sides(const ListLayout *layout, const ListRow *row,
                              const int columns[COLUMN_ROLES], Record *record) {
    Side chosen;
    if (layout->columns[COLUMN_SIDE] != NO_COLUMN ||
        !cell_read_side(cell_at(row, columns[COLUMN_SIDE]), &chosen))
        return;
    for (int i = 0; i < row->count; i++) {
        Side side;
        if (!is_taken(columns, i) && suits(layout, row, columns, i, COLUMN_SIDE) &&
            cell_read_side(row->cells[i], &side) && side != chosen)
            REFUSE(record, "two columns could say who is to move: name one of them \"side\"");
    }
}

static void name_unused_columns(ListLayout *layout, const ListRow *row,
                                const int columns[COLUMN_ROLES], int line, const RecordSink *sink) {
    for (int i = 0; i < row->count; i++) {
        if (is_taken(columns, i) || layout->named_unused >> i & 1 || says_nothing(row->cells[i]))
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
    if (has_side && !cell_read_side(side_cell, &side))
        REFUSE(record, "\"%s\" is not a side like red or black", QUOTED(side_cell));
    char fen[MAX_LINE_BYTES + sizeof " b"];
    text_tidy(line_copy(position, strlen(position), fen));
    if (has_side && !states_side(position))
        memcpy(fen + strlen(fen), side == RED ? " w" : " b", sizeof " b");
    record_set_position(record, fen, ranks);
    if (has_side && record->start.to_move != side && !record->is_preface)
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
    return !layout->has_headings && verdict_read_mark(cell_at(row, 1), &verdict) ? 0 : NO_COLUMN;
}

static bool names_winner(const char *cell) {
    Side side;
    return cell_read_side(cell, &side) || verdict_is_stated(cell);
}

void record_read_winner(Record *record, const char *cell) {
    Side side;
    Verdict stated = record->verdict;
    const char *text = cell_read_side(cell, &side) ? verdict_mark(verdict_of(WIN, side)) : cell;
    if (verdict_is_stated(text))
        record_read_verdict(record, text, SOURCE_COLUMN);
    if (stated != VERDICT_NONE && stated != record->verdict)
        REFUSE(record, "its verdict and its winner disagree");
}

static void read_claims(const ListRow *row, const int columns[COLUMN_ROLES], Record *record) {
    const char *verdict = cell_at(row, columns[COLUMN_VERDICT]);
    if (!record_read_verdict(record, verdict, SOURCE_COLUMN))
        REFUSE(record, "\"%s\" is not a verdict like 1-0, 1/2-1/2 or 0-1", QUOTED(verdict));
    record_read_winner(record, cell_at(row, columns[COLUMN_WINNER]));
    const char *mate = cell_at(row, columns[COLUMN_MATE]);
    if (!says_nothing(mate))
        record_read_mate(record, mate, SOURCE_COLUMN);
}

static bool has_game(const ListLayout *layout, const ListRow *row) {
    return *cell_at(row, layout->columns[COLUMN_POSITION]) == '\0' &&
           movetext_starts(cell_at(row, layout->columns[COLUMN_MOVES]));
}

bool row_is_record(const ListLayout *layout, const ListRow *row) {
    return position_column_of(layout, row) != NO_COLUMN || has_game(layout, row);
}

void row_read(ListLayout *layout, ListRow *row, Record *record, const RecordSink *sink) {
    ListLayout plain = layout_without_headings();
    int *columns = plain.columns;
    int position = position_column_of(layout, row);
    int named = layout->columns[COLUMN_POSITION];
    bool from_opening = has_game(layout, row) && !text_has_position(cell_at(row, position));
    bool has_headings =
        from_opening ||
        (row->count > 1 && (position == named || (named == NO_COLUMN && layout->has_headings)));
    if (has_headings)
        memcpy(columns, layout->columns, sizeof plain.columns);
    columns[COLUMN_POSITION] = from_opening ? NO_COLUMN : position;
    if (row->count == 1 && !from_opening)
        split_at_spaces(row);
    find_columns(has_headings ? layout : NULL, row, columns);
    if (has_headings && !from_opening)
        check_other_sides(layout, row, columns, record);
    if (from_opening)
        columns[COLUMN_SIDE] = NO_COLUMN;
    if (!names_winner(cell_at(row, columns[COLUMN_WINNER])))
        columns[COLUMN_WINNER] = NO_COLUMN;
    name_unused_columns(layout, row, columns, record->line, sink);

    const char *title = cell_at(row, columns[COLUMN_TITLE]);
    record_set_title(record, title + strspn(title, "# "), "", "", "");
    const char *moves = cell_at(row, columns[COLUMN_MOVES]);
    record->moves_in_column = *moves != '\0' && has_headings && !from_opening;
    if (*moves == '\0' && position < row->count)
        moves = cut_moves(row->cells[position]);
    if (!from_opening)
        set_position(record, cell_at(row, position), cell_at(row, columns[COLUMN_SIDE]),
                     sink->ranks);
    read_claims(row, columns, record);
    if (*moves)
        read_moves(record, moves, sink);
}

ListLayout layout_without_headings(void) {
    ListLayout layout = {.separator = '\0'};
    for (ColumnRole role = COLUMN_POSITION; role < COLUMN_ROLES; role++)
        layout.columns[role] = NO_COLUMN;
    return layout;
}
