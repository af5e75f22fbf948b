#include "study/records/binary.h"
#include "study/records/ccbridge.h"
#include "study/records/decode.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { AT_VERSION = 12, AT_UNPACKED_SIZE = 16, HEADER_SIZE = 20 };
enum { DATES_SIZE = 38, STEP_SIZE = 6, LIBRARY_TEXTS = 5 };

/* A length, and that many bytes. */
static const uint8_t *take_text(Cursor *cursor, size_t *size) {
    *size = cursor_number(cursor, 4);
    return cursor_take(cursor, *size);
}

static void skip_texts(Cursor *cursor, int count) {
    while (count-- > 0) {
        size_t size;
        const uint8_t *text = take_text(cursor, &size);
        cursor_name_field(cursor, text, size);
    }
}

static char *take_field(Cursor *cursor, char text[TITLE_SIZE]) {
    size_t size;
    const uint8_t *bytes = take_text(cursor, &size);
    return cursor_field(cursor, bytes, size, text);
}

/* A file and a rank, from Black's back rank. Those of pieces count from 1, and of moves from 0. */
static Point point_of(uint8_t stored, int first) {
    return point_or_off(stored / 16 - first, RANKS - 1 - (stored % 16 - first));
}

static Move move_of(const uint8_t *step) {
    return (Move){point_of(step[2], 0), point_of(step[3], 0)};
}

/* Each move has a line of its own, in the order of the moves. */
static void read_comment(Cursor *cursor, int node) {
    if (cursor->at == cursor->size)
        return;
    const uint8_t *line = cursor->bytes + cursor->at;
    const uint8_t *end = memchr(line, '\n', cursor->size - cursor->at);
    size_t size = end ? (size_t)(end + 1 - line) : cursor->size - cursor->at;
    cursor_take(cursor, size);
    if (*line != '\r')
        cursor_comment(cursor, line, size, node);
}

/* A move gives its ply, so one that steps back starts a variation. The cursor is at the comments.
 */
static void read_moves(Cursor *cursor, const uint8_t *steps, size_t count) {
    Record *record = cursor->record;
    int path[MAX_GAME_PLIES + 2] = {ROOT};
    size_t last_ply = 0;
    for (size_t i = 0; i < count && record_is_sound(record); i++) {
        const uint8_t *step = steps + i * STEP_SIZE;
        size_t ply = little_endian(step, 2);
        if (ply == 0 || ply > last_ply + 1 || last_ply > MAX_GAME_PLIES) {
            REFUSE(record, "it is garbled: move %zu of its list follows no other", i + 1);
            return;
        }
        path[ply] = record_add_move(record, path[ply - 1], move_of(step));
        read_comment(cursor, path[ply]);
        last_ply = ply;
    }
}

static void read_record(Cursor *cursor) {
    enum { KIND_AND_NUMBERS_SIZE = 12, PLACE_TEXTS = 3, AUTHOR_TEXTS = 4 };
    Record *record = cursor->record;
    const uint8_t *pieces = cursor_take(cursor, PIECE_SLOTS);
    cursor_take(cursor, KIND_AND_NUMBERS_SIZE);
    char texts[4][TITLE_SIZE];
    take_field(cursor, texts[0]);
    take_field(cursor, texts[1]);
    skip_texts(cursor, PLACE_TEXTS);
    take_field(cursor, texts[2]);
    take_field(cursor, texts[3]);
    record_set_title(record, texts[0], texts[1], texts[2], texts[3]);
    record->verdict = verdict_of_code(cursor_number(cursor, 4));
    skip_texts(cursor, AUTHOR_TEXTS);
    size_t size;
    const uint8_t *comment = take_text(cursor, &size);
    cursor_comment(cursor, comment, size, ROOT);
    cursor_take(cursor, 1 + DATES_SIZE); /* a flag comes before them */
    size_t count = cursor_number(cursor, 4);
    const uint8_t *steps = cursor_take(cursor, count < cursor->size ? count * STEP_SIZE : count);
    if (!pieces || !steps || !record_is_sound(record))
        return;

    Point slots[PIECE_SLOTS];
    for (int i = 0; i < PIECE_SLOTS; i++)
        slots[i] = point_of(pieces[i], 1);
    Move first = count > 0 ? move_of(steps) : (Move){0};
    record_set_slots(record, slots, RED, count > 0 ? &first : NULL);
    read_moves(cursor, steps, count);
    cursor_name_rest(cursor);
}

static bool read_library(Cursor *library, Fault *fault) {
    Record *record = library->record;
    record_start(record, 0);
    skip_texts(library, LIBRARY_TEXTS);
    cursor_take(library, DATES_SIZE);
    uint32_t count = cursor_number(library, 4);
    skip_texts(library, 1);
    for (uint32_t number = 1; number <= count && record_is_sound(record); number++) {
        record_start(record, (int)number);
        size_t size = cursor_number(library, 4); /* which counts itself */
        const uint8_t *bytes = cursor_take(library, size >= 4 ? size - 4 : SIZE_MAX);
        if (bytes)
            read_record(&(Cursor){bytes, size - 4, 0, record, library->sink, library->encoding});
        record_deliver(record, library->sink);
        if (!bytes)
            return true;
        record_start(record, 0);
    }
    cursor_name_rest(library);
    return record_is_sound(record) ||
           FAIL(fault, FAULT_INPUT, "this CBL library is cut short or garbled before its records");
}

bool packed_cbl_read(const uint8_t *bytes, size_t size, Record *record, const RecordSink *sink,
                     Fault *fault) {
    if (size <= HEADER_SIZE)
        return FAIL(fault, FAULT_INPUT, "this CBL library is cut short within its header");
    uint32_t version = little_endian(bytes + AT_VERSION, 4);
    uLongf room = little_endian(bytes + AT_UNPACKED_SIZE, 4);
    if (version != 1 && version != 3)
        return FAIL(fault, FAULT_INPUT,
                    "it is a compressed CBL library of version %u, and only 1 and 3 can be read: "
                    "save it again with CCBridge 3",
                    (unsigned)version);
    if (room > MAX_FILE_BYTES)
        return FAIL(fault, FAULT_INPUT, "unpacked, it is over the limit of %d MiB: split it",
                    MAX_FILE_BYTES >> 20);
    uint8_t *unpacked = malloc(room + 1);
    if (!unpacked)
        return FAIL_MEMORY(fault);
    bool read =
        uncompress(unpacked, &room, bytes + HEADER_SIZE, (uLong)(size - HEADER_SIZE)) == Z_OK ||
        FAIL(fault, FAULT_INPUT,
             "this CBL library is cut short or garbled, and cannot be unpacked");
    const char *encoding = sink->encoding ? encoding_named(sink->encoding) : "GB18030";
    read = read && read_library(&(Cursor){unpacked, room, 0, record, sink, encoding}, fault);
    free(unpacked);
    return read;
}
