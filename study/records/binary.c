#include "study/records/binary.h"

#include "board/notation/unicode.h"
#include "platform/encoding.h"

#include <stdlib.h>
#include <string.h>

const uint8_t *cursor_take(Cursor *cursor, size_t count) {
    if (count > cursor->size - cursor->at) {
        REFUSE(cursor->record,
               "it is cut short or garbled: byte %zu needs %zu more, and %zu are left", cursor->at,
               count, cursor->size - cursor->at);
        cursor->at = cursor->size;
        return NULL;
    }
    cursor->at += count;
    return cursor->bytes + cursor->at - count;
}

uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t number = 0;
    while (bytes && count > 0)
        number = number << 8 | bytes[--count];
    return number;
}

uint32_t cursor_number(Cursor *cursor, size_t count) {
    return little_endian(cursor_take(cursor, count), count);
}

static size_t length_before_nul(const Cursor *cursor, const uint8_t *bytes, size_t count) {
    size_t unit = strcmp(cursor->encoding, "UTF-16LE") == 0 ? 2 : 1;
    size_t length = 0;
    while (length + unit <= count && little_endian(bytes + length, unit) != 0)
        length += unit;
    return length;
}

/* For the caller to free, or NULL if there is no text. Text stops at a byte that is not of the
 * encoding, as where a program has cut a title within a character, and "..." shows that. */
static char *convert(Cursor *cursor, const uint8_t *bytes, size_t count) {
    count = bytes ? length_before_nul(cursor, bytes, count) : 0;
    if (count == 0)
        return NULL;
    Fault fault;
    Conversion conversion = {.text = malloc(count * MOST_GROWTH + sizeof "...")};
    if (!conversion.text)
        (void)FAIL_MEMORY(&fault);
    if (!conversion.text ||
        !encoding_convert(cursor->encoding, (const char *)bytes, count, &conversion, &fault)) {
        free(conversion.text);
        cursor->record->fault = fault;
        return NULL;
    }
    if (!conversion.whole)
        memcpy(conversion.text + conversion.length, "...", sizeof "...");
    return conversion.text;
}

char *cursor_field(Cursor *cursor, const uint8_t *bytes, size_t count, char text[TITLE_SIZE]) {
    char *converted = convert(cursor, bytes, count);
    text_safe(converted ? converted : "", text, TITLE_SIZE);
    free(converted);
    return text;
}

void cursor_comment(Cursor *cursor, const uint8_t *bytes, size_t count, int node) {
    char *converted = record_is_sound(cursor->record) ? convert(cursor, bytes, count) : NULL;
    if (converted)
        record_add_comment(cursor->record, node, converted);
    free(converted);
}

static bool is_padding(const uint8_t *bytes, size_t count) {
    while (count > 0 && bytes[count - 1] == 0)
        count--;
    return count == 0;
}

void cursor_name_field(const Cursor *cursor, const uint8_t *bytes, size_t count) {
    if (bytes && !is_padding(bytes, count))
        sink_name_unused(cursor->sink, (Unused){UNUSED_FIELD, cursor->record->line,
                                                "dates, places and authors", 1});
}

void cursor_name_rest(const Cursor *cursor) {
    if (!is_padding(cursor->bytes + cursor->at, cursor->size - cursor->at) &&
        record_is_sound(cursor->record))
        sink_name_unused(cursor->sink, (Unused){UNUSED_BYTES, cursor->record->line, "",
                                                cursor->size - cursor->at});
}

Verdict verdict_of_code(uint32_t code) {
    static const Verdict verdicts[] = {VERDICT_NONE, VERDICT_RED_WINS, VERDICT_BLACK_WINS,
                                       VERDICT_DRAW};
    return code < sizeof verdicts / sizeof *verdicts ? verdicts[code] : VERDICT_NONE;
}

Point point_or_off(int file, int rank) {
    bool on_board = file >= 0 && file < FILES && rank >= 0 && rank < RANKS;
    return on_board ? point_at(file, rank) : OFF_BOARD;
}

void record_set_slots(Record *record, const Point slots[PIECE_SLOTS], Side to_move,
                      const Move *first) {
    static const Kind kinds[MAX_PIECES] = {ROOK,     HORSE,   ELEPHANT, ADVISOR, KING,   ADVISOR,
                                           ELEPHANT, HORSE,   ROOK,     CANNON,  CANNON, SOLDIER,
                                           SOLDIER,  SOLDIER, SOLDIER,  SOLDIER};
    Piece at[POINTS] = {0};
    for (int slot = 0; slot < PIECE_SLOTS; slot++) {
        Point point = slots[slot];
        if (point == OFF_BOARD)
            continue;
        if (at[point] != NO_PIECE)
            REFUSE(record, "two pieces stand on %s", AS_POINT(RED, point));
        at[point] = piece_of(slot < MAX_PIECES ? RED : BLACK, kinds[slot % MAX_PIECES]);
    }
    record_set_pieces(record, at, to_move, first);
}

void tree_walk_start(TreeWalk *walk, bool has_moves) {
    walk->parent = has_moves ? ROOT : NO_NODE;
    walk->waiting_count = 0;
}

int tree_walk_step(TreeWalk *walk, Record *record, Move move, bool goes_on, bool has_alternative) {
    int node = record_add_move(record, walk->parent, move);
    if (has_alternative && walk->waiting_count == MAX_GAME_PLIES) { /* only past a lost move */
        REFUSE(record, "the game is over the limit of %d plies", MAX_GAME_PLIES);
        node = NO_NODE;
    }
    if (node != NO_NODE && has_alternative)
        walk->waiting[walk->waiting_count++] = walk->parent;
    if (node == NO_NODE || goes_on)
        walk->parent = node;
    else
        walk->parent = walk->waiting_count > 0 ? walk->waiting[--walk->waiting_count] : NO_NODE;
    return node;
}
