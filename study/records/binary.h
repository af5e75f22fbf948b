/* What the binary formats share: bytes read with care, their text, and their trees of moves. */
#ifndef STUDY_RECORDS_BINARY_H
#define STUDY_RECORDS_BINARY_H

#include "study/records/record.h"

/* Reading past the end refuses the record, and gives zeros. */
typedef struct {
    const uint8_t *bytes;
    size_t size, at;
    Record *record;
    const RecordSink *sink;
    const char *encoding;
} Cursor;

/* NULL if the bytes are not all there. */
const uint8_t *cursor_take(Cursor *cursor, size_t count);

/* A little-endian number of up to four bytes. */
uint32_t cursor_number(Cursor *cursor, size_t count);
uint32_t little_endian(const uint8_t *bytes, size_t count);

/* Converts a field of the header, which a NUL may end early, and returns `text`. */
char *cursor_field(Cursor *cursor, const uint8_t *bytes, size_t count, char text[TITLE_SIZE]);

void cursor_comment(Cursor *cursor, const uint8_t *bytes, size_t count, int node);

/* Tells the sink of any bytes that are left, unless they are padding. */
void cursor_name_rest(const Cursor *cursor);

/* Tells the sink of a field of the header that is not read, such as a date, unless it is empty. */
void cursor_name_field(const Cursor *cursor, const uint8_t *bytes, size_t count);

/* 1 to 3 are Red's win, Black's and a draw. */
Verdict verdict_of_code(uint32_t code);

enum { PIECE_SLOTS = SIDES * MAX_PIECES, OFF_BOARD = UINT8_MAX };

/* OFF_BOARD unless both are in range. */
Point point_or_off(int file, int rank);

/* Sets the position from the points of each side's RNBAKABNR CC PPPPP, Red's first. The rest is as
 * for record_set_pieces. */
void record_set_slots(Record *record, const Point slots[PIECE_SLOTS], Side to_move,
                      const Move *first);

/* A tree that is stored depth first, where each move says whether its line goes on, and whether an
 * alternative to it comes after that line. */
typedef struct {
    int parent; /* of the next move, or NO_NODE once the tree is whole */
    int waiting_count;
    int waiting[MAX_GAME_PLIES]; /* the nodes that have another alternative to come */
} TreeWalk;

void tree_walk_start(TreeWalk *walk, bool has_moves);

/* Adds the move, and returns as record_add_move does. */
int tree_walk_step(TreeWalk *walk, Record *record, Move move, bool goes_on, bool has_alternative);

#endif
