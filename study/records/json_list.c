/* All the rows are gathered first, since any of them may have a key that the others lack. */
#include "study/records/json_list.h"

#include "platform/amounts.h"
#include "study/records/columns.h"
#include "study/records/fields.h"
#include "study/records/move_rows.h"
#include "study/records/movetext.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#define SPACES " \t\n"

enum { MAX_JSON_DEPTH = 64 };

typedef struct {
    json_t *value; /* an object, an array of cells, or a string; NULL if it could not be parsed */
    const char *text; /* of the latter, which is parsed again for its fault when its turn comes */
    size_t size;
    int line;
} JsonRow;

typedef struct {
    Record *record;
    const RecordSink *sink;
    bool has_records; /* if not, it is JSON of some other kind, whose faults are no concern */
    JsonRow *rows;
    size_t count;
    bool out_of_memory;
    ListRow keys;
    char *texts; /* the cells of the row in hand */
} JsonList;

enum { ROW_BYTES = MAX_LINE_BYTES + MAX_CELLS };

/* Steps past the comments and the fences of Markdown that people put around JSON. */
static const char *after_remarks(const char *text) {
    for (;; text = line_after(text)) {
        text += strspn(text, SPACES ",");
        if (!line_is_comment(text) && strncmp(text, "```", 3) != 0)
            return text;
    }
}

bool text_is_json(const char *text) {
    const char *first = after_remarks(text);
    const char *next = first + strspn(first, SPACES "[");
    if (*next == '"')
        return next > first;
    if (*next != '{')
        return false;
    next += 1 + strspn(next + 1, SPACES);
    if (*next != '"')
        return false;
    next += 1 + strcspn(next + 1, "\"\n");
    return *next == '"' && next[1 + strspn(next + 1, SPACES)] == ':';
}

static void refuse(JsonList *list, int line, const Fault *fault) {
    if (!list->has_records)
        return;
    record_start(list->record, line);
    list->record->fault = *fault;
    record_deliver(list->record, list->sink);
}

static const char *string_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool is_position(const json_t *value) {
    return text_has_position(string_of(value));
}

/* An object is a row if it has one position, or a key for its position, or moves. */
static bool object_is_row(json_t *object) {
    int positions = 0;
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        json_t *value = json_object_iter_value(each);
        ListRow key = {{(char *)json_object_iter_key(each)}, 1};
        if (row_is_headings(&key) && !json_is_object(value) && !json_is_array(value))
            return true;
        positions += is_position(value);
    }
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        json_t *value = json_object_iter_value(each);
        if (positions == 0 &&
            movetext_starts(string_of(json_is_array(value) ? json_array_get(value, 0) : value)))
            return true;
    }
    return positions == 1;
}

/* An array is a row of cells if it has one position among them, or is their headings. */
static bool array_is_row(const json_t *array) {
    size_t positions = 0;
    ListRow row = {.count = 0};
    for (size_t i = 0; i < json_array_size(array) && i < MAX_CELLS; i++) {
        const json_t *cell = json_array_get(array, i);
        positions += is_position(cell);
        row.cells[row.count++] = (char *)string_of(cell);
    }
    return positions == 1 || row_is_headings(&row);
}

static void add_row(JsonList *list, JsonRow row) {
    if (!MAKE_ROOM(list->rows, list->count)) {
        list->out_of_memory = true;
        return;
    }
    json_incref(row.value);
    list->rows[list->count++] = row;
}

/* Rows may be wrapped in anything. `line` is 0 within a value, where rows go by their number. */
static void gather(JsonList *list, json_t *value, const char *key, int line) {
    if (json_is_object(value)  ? object_is_row(value)
        : json_is_array(value) ? array_is_row(value)
                               : is_position(value)) {
        add_row(list, (JsonRow){value, .line = line > 0 ? line : (int)list->count + 1});
    } else if (json_is_object(value)) {
        for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each))
            gather(list, json_object_iter_value(each), json_object_iter_key(each), 0);
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            gather(list, json_array_get(value, i), key, 0);
    } else if (key && !json_is_null(value)) {
        sink_name_unused(list->sink, (Unused){UNUSED_FIELD, line, key, 1});
    } else if (json_is_string(value)) {
        sink_name_unused(list->sink, (Unused){UNUSED_TEXT, line, string_of(value), 1});
    }
}

static bool is_within_depth(json_t *value, int depth) {
    if (depth == 0)
        return !json_is_object(value) && !json_is_array(value);
    for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each))
        if (!is_within_depth(json_object_iter_value(each), depth - 1))
            return false;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!is_within_depth(json_array_get(value, i), depth - 1))
            return false;
    return true;
}

/* The first value of the text, or NULL on a fault. */
static json_t *parse(const char *text, size_t size, json_error_t *error, Fault *fault) {
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL;
    json_t *value = json_loadb(text, size, flags, error);
    if (value && is_within_depth(value, MAX_JSON_DEPTH))
        return value;
    if (value || json_error_code(error) == json_error_stack_overflow)
        fault_record(fault, FAULT_INPUT, "its JSON is nested over the limit of %d deep",
                     MAX_JSON_DEPTH);
    else
        fault_record(fault, FAULT_INPUT, "its JSON is cut short or garbled: %s",
                     text_safe(error->text, error->text, sizeof error->text));
    json_decref(value);
    return NULL;
}

/* A fault ends the file, unless the next line starts an object, as in JSON Lines. */
static void parse_values(JsonList *list, const char *text) {
    const char *end = text + strlen(text);
    const char *next_line = text;
    for (TextPlace place = {text, 1};;) {
        place_move_to(&place, after_remarks(place.next));
        if (place.next == end)
            return;
        if (next_line <= place.next) {
            next_line = line_after(place.next);
            next_line += strspn(next_line, "\n");
        }
        const char *limit = *place.next == '{' && *next_line == '{' ? next_line : end;
        size_t size = (size_t)(limit - place.next);
        json_error_t error;
        json_t *value = parse(place.next, size, &error, NULL);
        int lines_in = limit == end && error.line > 1 ? error.line - 1 : 0;
        if (value)
            gather(list, value, NULL, place.line);
        else
            add_row(list, (JsonRow){NULL, place.next, size, place.line + lines_in});
        place_move_to(&place, value ? place.next + error.position : limit);
        json_decref(value);
    }
}

static int column_of(const JsonList *list, const char *key) {
    for (int column = 0; column < list->keys.count; column++)
        if (strcmp(list->keys.cells[column], key) == 0)
            return column;
    return NO_COLUMN;
}

/* A key for which there is no room refuses its row, later. */
static void gather_keys(JsonList *list) {
    for (size_t i = 0; i < list->count; i++) {
        json_t *row = list->rows[i].value;
        for (void *each = json_object_iter(row); each; each = json_object_iter_next(row, each))
            if (list->keys.count < MAX_CELLS &&
                column_of(list, json_object_iter_key(each)) == NO_COLUMN)
                list->keys.cells[list->keys.count++] = (char *)json_object_iter_key(each);
    }
}

/* Returns the length that the text would have, as snprintf does. */
static size_t write_word(const json_t *value, char *text, size_t room) {
    if (json_is_number(value))
        return (size_t)snprintf(text, room, "%.15g", json_number_value(value));
    if (json_is_string(value) || json_is_null(value))
        return (size_t)snprintf(text, room, "%s", string_of(value));
    return json_dumpb(value, text, room, JSON_COMPACT | JSON_ENCODE_ANY);
}

/* An array's items, such as moves, become the words of one cell. False if there is no room. */
static bool write_cell(const JsonList *list, const json_t *value, char **next) {
    const char *end = list->texts + ROW_BYTES;
    char *cell = *next;
    size_t words = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t i = 0; i < words; i++) {
        size_t room = (size_t)(end - *next);
        size_t length =
            write_word(json_is_array(value) ? json_array_get(value, i) : value, *next, room);
        if (length + 2 >= room)
            return false;
        *next += length;
        if (i + 1 < words)
            *(*next)++ = ' ';
    }
    for (; cell < *next; cell++)
        if (*cell == '\n' || *cell == '\r')
            *cell = ' ';
    *(*next)++ = '\0';
    return *next < end;
}

static bool make_cells(const JsonList *list, const JsonRow *source, ListRow *row, Fault *fault) {
    json_t *value = source->value;
    if (!value) {
        json_decref(parse(source->text, source->size, &(json_error_t){0}, fault));
        return false;
    }
    size_t count = json_is_object(value)  ? (size_t)list->keys.count
                   : json_is_array(value) ? json_array_size(value)
                                          : 1;
    size_t found = 0;
    char *next = list->texts;
    for (row->count = 0; (size_t)row->count < count && row->count < MAX_CELLS; row->count++) {
        json_t *cell = json_is_object(value)  ? json_object_get(value, list->keys.cells[row->count])
                       : json_is_array(value) ? json_array_get(value, (size_t)row->count)
                                              : value;
        found += cell != NULL;
        row->cells[row->count] = next;
        if (!write_cell(list, cell ? cell : json_null(), &next))
            return FAIL(fault, FAULT_INPUT, "this row is over the limit of %d bytes",
                        MAX_LINE_BYTES);
    }
    return (found >= json_object_size(value) && count <= MAX_CELLS) ||
           FAIL(fault, FAULT_INPUT, "the list is over the limit of %d columns", MAX_CELLS);
}

static void read_move_rows(JsonList *list) {
    MoveRows rows = move_rows_start(&list->keys, list->rows[0].line, list->sink);
    for (size_t i = 0; i < list->count; i++) {
        ListRow row;
        Fault fault;
        if (make_cells(list, &list->rows[i], &row, &fault))
            move_rows_add(&rows, &row, list->rows[i].line);
        else
            refuse(list, list->rows[i].line, &fault);
    }
    move_rows_finish(&rows, list->record);
}

static void read_rows(JsonList *list) {
    ListLayout of_objects = layout_of_headings(&list->keys);
    ListLayout of_arrays = layout_without_headings();
    ListRow row;
    for (size_t i = 0; i < list->count; i++)
        if (json_is_object(list->rows[i].value) && make_cells(list, &list->rows[i], &row, NULL))
            layout_note_cells(&of_objects, &row);
    for (const JsonRow *each = list->rows; each < list->rows + list->count; each++) {
        ListLayout *layout = json_is_object(each->value) ? &of_objects : &of_arrays;
        Fault fault;
        if (!make_cells(list, each, &row, &fault)) {
            refuse(list, each->line, &fault);
        } else if (json_is_array(each->value) && row_is_headings(&row)) {
            of_arrays = layout_of_headings(&row);
        } else if (row_is_record(layout, &row)) {
            record_start(list->record, each->line);
            row_read(layout, &row, list->record, list->sink);
            record_deliver(list->record, list->sink);
        } else {
            fault_record(&fault, FAULT_INPUT, "this row has no position");
            refuse(list, each->line, &fault);
        }
    }
}

void json_list_read(const char *text, Record *record, const RecordSink *sink) {
    bool has_records = text_has_position(text) || strstr(text, "\"fen\"") || strstr(text, "\"move");
    JsonList list = {record, sink, has_records, .texts = malloc(ROW_BYTES)};
    parse_values(&list, text);
    gather_keys(&list);
    Fault fault;
    if (list.out_of_memory || !list.texts) {
        list.has_records = true;
        (void)FAIL_MEMORY(&fault);
        refuse(&list, 1, &fault);
    } else if (list.count > 0 && heads_move_rows(&list.keys)) {
        read_move_rows(&list);
    } else {
        read_rows(&list);
    }
    for (size_t i = 0; i < list.count; i++)
        json_decref(list.rows[i].value);
    free(list.rows);
    free(list.texts);
}
