#include "study/records/move_rows.h"

#include "platform/amounts.h"
#include "study/records/columns.h"
#include "study/records/movetext.h"

#include <stdlib.h>

struct MoveRow {
    char *cells[MOVE_ROW_ROLES]; /* in one allocation, which the first starts */
    int line;
    size_t order;      /* among all the rows */
    size_t game_order; /* that of its game's first row */
    long index;        /* or -1 if that is no number */
    Side side;
};

static int column_of(const ListRow *headings, MoveRowRole role) {
    static const char *const names[MOVE_ROW_ROLES] = {
        " move 着法 著法 招法 走法 ",
        " game gameid gameno gamenumber gameindex match matchid 对局 對局 对局编号 棋局 ",
        (" moveindex ply plyindex halfmove movenumber moveno movenum turn step 步数 步數 回合 "),
        " side color colour player mover 走棋方 行棋方 ",
        " result outcome verdict 结果 結果 ",
        " winner 胜方 勝方 ",
        " start startfen initialfen ",
    };
    for (int column = 0; column < headings->count; column++)
        if (cell_is_one_of(headings->cells[column], names[role]))
            return column;
    return NO_COLUMN;
}

/* 着法 heads a whole game's moves too, and means one move only beside a column that counts them. */
bool heads_move_rows(const ListRow *headings) {
    int move = column_of(headings, MOVE_ROW_MOVE);
    if (move == NO_COLUMN)
        return false;
    bool counted = column_of(headings, MOVE_ROW_INDEX) != NO_COLUMN;
    bool grouped = column_of(headings, MOVE_ROW_GAME) != NO_COLUMN;
    int position = layout_of_headings(headings).columns[COLUMN_POSITION];
    return (position == NO_COLUMN || position == column_of(headings, MOVE_ROW_START)) &&
           (counted || (grouped && cell_is_one_of(headings->cells[move], " move ")));
}

MoveRows move_rows_start(const ListRow *headings, int line, const RecordSink *sink) {
    MoveRows rows = {sink, .first_line = line};
    uint64_t used = 0;
    for (MoveRowRole role = MOVE_ROW_MOVE; role < MOVE_ROW_ROLES; role++) {
        rows.columns[role] = column_of(headings, role);
        used |= rows.columns[role] == NO_COLUMN ? 0 : (uint64_t)1 << rows.columns[role];
    }
    for (int i = 0; i < headings->count; i++)
        if (!(used >> i & 1) && *headings->cells[i])
            sink_name_unused(sink, (Unused){UNUSED_COLUMN, line, headings->cells[i], 1});
    return rows;
}

static long index_of(const char *cell) {
    char *end;
    long index = strtol(cell, &end, 10);
    end += *end == '.' ? 1 + strspn(end + 1, "0") : 0;
    return end > cell && *end == '\0' && index >= 0 && index < INT32_MAX ? index : -1;
}

void move_rows_add(MoveRows *rows, const ListRow *row, int line) {
    size_t size = 0;
    for (MoveRowRole role = MOVE_ROW_MOVE; role < MOVE_ROW_ROLES; role++)
        size += strlen(cell_at(row, rows->columns[role])) + 1;
    char *text = MAKE_ROOM(rows->rows, rows->count) ? malloc(size) : NULL;
    rows->out_of_memory |= !text;
    if (!text)
        return;
    MoveRow *added = &rows->rows[rows->count];
    *added = (MoveRow){.line = line, .order = rows->count++};
    for (MoveRowRole role = MOVE_ROW_MOVE; role < MOVE_ROW_ROLES; role++) {
        const char *cell = cell_at(row, rows->columns[role]);
        added->cells[role] = text_tidy(memcpy(text, cell, strlen(cell) + 1));
        text += strlen(cell) + 1;
    }
    added->index = index_of(added->cells[MOVE_ROW_INDEX]);
    cell_read_side(added->cells[MOVE_ROW_SIDE], &added->side);
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_names(const void *one, const void *other) {
    const MoveRow *a = one;
    const MoveRow *b = other;
    int order = strcmp(a->cells[MOVE_ROW_GAME], b->cells[MOVE_ROW_GAME]);
    return order != 0 ? order : compare_sizes(a->order, b->order);
}

/* Where the index counts whole moves, Red's half comes first. */
static int compare_places(const void *one, const void *other) {
    const MoveRow *a = one;
    const MoveRow *b = other;
    if (a->game_order != b->game_order)
        return compare_sizes(a->game_order, b->game_order);
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return a->side != b->side ? (int)a->side - (int)b->side : compare_sizes(a->order, b->order);
}

/* Without names, a game ends where the index falls. A name may stand in a game's first row alone.
 */
static void sort_into_games(MoveRows *rows) {
    MoveRow *all = rows->rows;
    for (size_t i = 1; i < rows->count; i++)
        if (*all[i].cells[MOVE_ROW_GAME] == '\0')
            all[i].cells[MOVE_ROW_GAME] = all[i - 1].cells[MOVE_ROW_GAME];
    qsort(all, rows->count, sizeof *all, compare_names);
    for (size_t i = 0; i < rows->count; i++) {
        const char *name = all[i].cells[MOVE_ROW_GAME];
        bool goes_on = i > 0 && strcmp(name, all[i - 1].cells[MOVE_ROW_GAME]) == 0 &&
                       (*name || all[i].index >= all[i - 1].index);
        all[i].game_order = goes_on ? all[i - 1].game_order : all[i].order;
    }
    qsort(all, rows->count, sizeof *all, compare_places);
}

static void check_row(const MoveRows *rows, const MoveRow *row, const MoveRow *previous,
                      Record *record) {
    bool counted = rows->columns[MOVE_ROW_INDEX] != NO_COLUMN;
    const char *result = row->cells[MOVE_ROW_RESULT];
    Verdict stated = record->verdict;
    if (counted && row->index < 0)
        REFUSE(record, "\"%s\" is not the number of a move", QUOTED(row->cells[MOVE_ROW_INDEX]));
    if (previous && row->index > previous->index + 1)
        REFUSE(record, "the row before this move is missing");
    if (*row->cells[MOVE_ROW_MOVE] == '\0')
        REFUSE(record, "this row has no move");
    if (!record_read_verdict(record, result, SOURCE_COLUMN))
        REFUSE(record, "\"%s\" is not a verdict like 1-0, 1/2-1/2 or 0-1", QUOTED(result));
    if (stated != VERDICT_NONE && stated != record->verdict)
        REFUSE(record, "the rows of this game disagree on its result");
    record_read_winner(record, row->cells[MOVE_ROW_WINNER]);
}

/* Each move gets a line of text, so that the line of a fault leads back to its row. */
static void read_moves(const MoveRow *game, size_t count, Record *record, const RecordSink *sink) {
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(game[i].cells[MOVE_ROW_MOVE]) + 1;
    char *text = calloc(size, 1);
    if (!text) {
        (void)FAIL_MEMORY(&record->fault);
        return;
    }
    char *end = text;
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(game[i].cells[MOVE_ROW_MOVE]);
        memcpy(end, game[i].cells[MOVE_ROW_MOVE], length);
        end += length;
        *end++ = '\n';
    }
    TextPlace place = {text, 0};
    record->line = 0;
    movetext_read(&place, MOVETEXT_STRICT, record, sink);
    if (record_is_sound(record) && place.next[strspn(place.next, " \n")] != '\0') {
        REFUSE(record, "moves follow the end of this game");
        record->line = place.line;
    }
    record->line = game[smaller((size_t)record->line, count - 1)].line;
    for (int i = 0; i < record->line_error_count; i++)
        record->line_errors[i].line = record->line;
    free(text);
}

static void read_game(const MoveRows *rows, const MoveRow *game, size_t count, Record *record) {
    record_start(record, game->line);
    record_set_title(record, game->cells[MOVE_ROW_GAME], "", "", "");
    if (*game->cells[MOVE_ROW_START])
        record_set_position(record, game->cells[MOVE_ROW_START], rows->sink->ranks);
    for (size_t i = 0; i < count && record_is_sound(record); i++) {
        record->line = game[i].line;
        check_row(rows, &game[i], i > 0 ? &game[i - 1] : NULL, record);
    }
    if (record_is_sound(record))
        read_moves(game, count, record, rows->sink);
    record_deliver(record, rows->sink);
}

void move_rows_finish(MoveRows *rows, Record *record) {
    if (rows->out_of_memory) {
        record_start(record, rows->first_line);
        (void)FAIL_MEMORY(&record->fault);
        record_deliver(record, rows->sink);
    } else if (rows->count > 0) {
        sort_into_games(rows);
        for (size_t first = 0, end = 0; first < rows->count; first = end) {
            while (end < rows->count && rows->rows[end].game_order == rows->rows[first].game_order)
                end++;
            read_game(rows, &rows->rows[first], end - first, record);
        }
    }
    for (size_t i = 0; i < rows->count; i++)
        free(rows->rows[i].cells[MOVE_ROW_MOVE]);
    free(rows->rows);
}
