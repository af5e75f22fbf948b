/* A CBR record, and the CBL library that holds many of them. */
#include "platform/amounts.h"
#include "study/records/binary.h"
#include "study/records/ccbridge.h"

#include <stdlib.h>
#include <string.h>

/* Places in a record's header. */
enum {
    AT_VERSION = 19,
    AT_TITLE = 180,
    AT_EVENT = 692,
    AT_RED = 1076,
    AT_BLACK = 1300,
    AT_RESULT = 2076,
    AT_SIDE = 2112,
    AT_BOARD = 2120,
    RECORD_HEADER_SIZE = 2214,
    TITLE_BYTES = 128,
    NAME_BYTES = 64,
    KNOWN_VERSION = 2,
};

enum { STEP_SIZE = 4, STEP_ENDS_LINE = 1, STEP_HAS_ALTERNATIVE = 2, STEP_HAS_COMMENT = 4 };

/* A library has an index, with an entry for each record, and then the records in whole blocks. */
enum { AT_CAPACITY = 60, AT_INDEX = 66624, ENTRY_SIZE = 276, BLOCK_SIZE = 4096 };
enum { AT_ENTRY_ORDER = 4, AT_ENTRY_BLOCKS = 8, AT_ENTRY_BYTES = 12, AT_ENTRY_TITLE = 100 };
enum { ENTRY_IS_KEPT = 2, ENTRY_IS_GAME = 4 };

typedef struct {
    const uint8_t *entry, *bytes;
    size_t size;
} LibraryItem;

/* Points are counted from Black's back rank. */
static Point point_of(int stored) {
    return point_or_off(stored % FILES, RANKS - 1 - stored / FILES);
}

static Move move_of(const uint8_t *step) {
    return (Move){point_of(step[2]), point_of(step[3])};
}

static void set_pieces(Record *record, const uint8_t *header, const Move *first) {
    static const Kind kinds[KINDS] = {ROOK, HORSE, ELEPHANT, ADVISOR, KING, CANNON, SOLDIER};
    Piece at[POINTS] = {0};
    for (int i = 0; i < POINTS; i++) {
        int code = header[AT_BOARD + i];
        int side = code / 16 - 1;
        int kind = code % 16 - 1;
        if (side >= 0 && side < SIDES && kind >= 0 && kind < KINDS)
            at[point_of(i)] = piece_of((Side)side, kinds[kind]);
        else if (code != 0)
            REFUSE(record, "it is garbled: byte %d is no piece", AT_BOARD + i);
    }
    record_set_pieces(record, at, header[AT_SIDE] == 2 ? BLACK : RED, first);
}

static void read_comment(Cursor *cursor, const uint8_t *step, int node) {
    size_t size = step[0] & STEP_HAS_COMMENT ? cursor_number(cursor, 4) : 0;
    cursor_comment(cursor, cursor_take(cursor, size), size, node);
}

/* The first step holds no move. */
static void read_steps(Cursor *cursor, const uint8_t *header) {
    Record *record = cursor->record;
    const uint8_t *step = cursor_take(cursor, STEP_SIZE);
    if (!step)
        return;
    read_comment(cursor, step, ROOT);
    bool has_moves = !(step[0] & STEP_ENDS_LINE);
    if (!has_moves)
        set_pieces(record, header, NULL);
    TreeWalk walk;
    tree_walk_start(&walk, has_moves);
    while (walk.parent != NO_NODE && (step = cursor_take(cursor, STEP_SIZE))) {
        Move move = move_of(step);
        if (record->node_count == 1)
            set_pieces(record, header, &move);
        read_comment(cursor, step,
                     tree_walk_step(&walk, record, move, !(step[0] & STEP_ENDS_LINE),
                                    step[0] & STEP_HAS_ALTERNATIVE));
    }
}

/* Between the texts that are read stand others: the source, date, place, teams and authors. */
static void name_details(const Cursor *cursor, const uint8_t *header) {
    static const int gaps[][2] = {{AT_TITLE + TITLE_BYTES, AT_EVENT},
                                  {AT_EVENT + NAME_BYTES, AT_RED},
                                  {AT_RED + NAME_BYTES, AT_BLACK},
                                  {AT_BLACK + NAME_BYTES, AT_RESULT}};
    for (size_t i = 0; i < sizeof gaps / sizeof *gaps; i++)
        cursor_name_field(cursor, header + gaps[i][0], (size_t)(gaps[i][1] - gaps[i][0]));
}

static void read_record(const uint8_t *bytes, size_t size, int number, Record *record,
                        const RecordSink *sink) {
    record_start(record, number);
    Cursor cursor = {bytes, size, 0, record, sink, "UTF-16LE"};
    const uint8_t *header = cursor_take(&cursor, RECORD_HEADER_SIZE);
    if (header && memcmp(header, CBR_MAGIC, sizeof CBR_MAGIC) != 0) {
        REFUSE(record, "it is garbled: no record stands where the library's index says");
    } else if (header && header[AT_VERSION] != KNOWN_VERSION) {
        REFUSE(record, "it is CBR of version %d, and only 2 can be read", header[AT_VERSION]);
    } else if (header) {
        char texts[4][TITLE_SIZE];
        record_set_title(record, cursor_field(&cursor, header + AT_TITLE, TITLE_BYTES, texts[0]),
                         cursor_field(&cursor, header + AT_EVENT, NAME_BYTES, texts[1]),
                         cursor_field(&cursor, header + AT_RED, NAME_BYTES, texts[2]),
                         cursor_field(&cursor, header + AT_BLACK, NAME_BYTES, texts[3]));
        record->verdict = verdict_of_code(header[AT_RESULT]);
        name_details(&cursor, header);
        read_steps(&cursor, header);
        cursor_name_rest(&cursor);
    }
    record_deliver(record, sink);
}

void cbr_read(const uint8_t *bytes, size_t size, Record *record, const RecordSink *sink) {
    read_record(bytes, size, 1, record, sink);
}

static uint32_t display_place(const LibraryItem *item) {
    return little_endian(item->entry + AT_ENTRY_ORDER, 4);
}

static int compare_items(const void *one, const void *other) {
    const LibraryItem *a = one;
    const LibraryItem *b = other;
    if (display_place(a) != display_place(b))
        return display_place(a) < display_place(b) ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

/* An entry that is no game holds text, alone or as the first comment of a record. */
static void read_preface(const LibraryItem *item, int number, Record *record,
                         const RecordSink *sink) {
    record_start(record, number);
    record->is_preface = true;
    Cursor cursor = {item->bytes, item->size, 0, record, sink, "UTF-16LE"};
    char title[TITLE_SIZE];
    cursor_field(&cursor, item->entry + AT_ENTRY_TITLE, TITLE_BYTES, title);
    if (item->size >= RECORD_HEADER_SIZE + STEP_SIZE &&
        memcmp(item->bytes, CBR_MAGIC, sizeof CBR_MAGIC) == 0) {
        if (*title == '\0')
            cursor_field(&cursor, item->bytes + AT_TITLE, TITLE_BYTES, title);
        cursor.at = RECORD_HEADER_SIZE + STEP_SIZE;
        read_comment(&cursor, item->bytes + RECORD_HEADER_SIZE, ROOT);
        cursor_name_rest(&cursor);
    } else {
        cursor_comment(&cursor, item->bytes, item->size, ROOT);
    }
    record_set_title(record, title, "", "", "");
    record_deliver(record, sink);
}

static void read_items(LibraryItem *items, size_t count, Record *record, const RecordSink *sink) {
    qsort(items, count, sizeof *items, compare_items);
    for (size_t i = 0; i < count; i++)
        if (items[i].entry[0] & ENTRY_IS_GAME)
            read_record(items[i].bytes, items[i].size, (int)i + 1, record, sink);
        else
            read_preface(&items[i], (int)i + 1, record, sink);
}

bool cbl_read(const uint8_t *bytes, size_t size, Record *record, const RecordSink *sink,
              Fault *fault) {
    uint64_t capacity = size > AT_INDEX ? little_endian(bytes + AT_CAPACITY, 4) : 0;
    uint64_t at = AT_INDEX + capacity * ENTRY_SIZE;
    if (at > size)
        return FAIL(fault, FAULT_INPUT,
                    "this CBL library is cut short or garbled within its index");
    LibraryItem *items = calloc((size_t)capacity + 1, sizeof *items);
    if (!items)
        return FAIL_MEMORY(fault);
    size_t count = 0;
    size_t deleted = 0;
    for (uint64_t i = 0; i < capacity; i++) {
        const uint8_t *entry = bytes + AT_INDEX + i * ENTRY_SIZE;
        uint64_t room = (uint64_t)little_endian(entry + AT_ENTRY_BLOCKS, 4) * BLOCK_SIZE;
        uint64_t used = smaller(little_endian(entry + AT_ENTRY_BYTES, 4), room);
        if (entry[0] & ENTRY_IS_KEPT)
            items[count++] = (LibraryItem){entry, bytes + at, (size_t)smaller(used, size - at)};
        else
            deleted += room > 0;
        at = smaller(at + room, size);
    }
    read_items(items, count, record, sink);
    free(items);
    if (deleted > 0)
        sink_name_unused(sink, (Unused){UNUSED_DELETED, 0, "", deleted});
    if (at < size)
        sink_name_unused(sink, (Unused){UNUSED_BYTES, 0, "", (size_t)(size - at)});
    return true;
}
