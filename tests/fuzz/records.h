/* Any bytes give a refusal, or records whose lines all replay and whose text is safe to show. */
#ifndef TESTS_FUZZ_RECORDS_H
#define TESTS_FUZZ_RECORDS_H

#include "study/records/ccbridge.h"
#include "study/records/reader.h"
#include "tests/fuzz/typed.h"

#include <zlib.h>

static inline void check_node(const Record *record, int index) {
    const RecordNode *node = &record->nodes[index];
    require(node->parent >= ROOT && node->parent < index);
    require(node->ply <= MAX_GAME_PLIES && node->depth <= MAX_VARIATION_DEPTH);
    Board board = record->nodes[node->parent].board;
    require(board_allows(&board, node->move));
    board_play(&board, node->move);
    require(board_equals(&board, &node->board));
}

static inline void check_record(void *sound_count, const Record *record) {
    require_safe(record->title);
    require(record->line >= 1);
    if (!record_is_sound(record)) {
        require_refusal(&record->fault);
        return;
    }
    ++*(int *)sound_count;
    for (int i = 0; i < record->line_error_count; i++) {
        require(record->line_errors[i].node >= ROOT &&
                record->line_errors[i].node < record->node_count);
        require_refusal(&record->line_errors[i].fault);
    }
    require(board_is_legal(&record->start, NULL));
    for (int i = ROOT; i < record->node_count; i++) {
        if (i != ROOT)
            check_node(record, i);
        for (const char *next = record->nodes[i].comment; next && *next; next++)
            require((unsigned char)*next >= ' ');
    }
    Board last = record->start;
    for (int ply = 0; ply < record->count; ply++)
        board_play(&last, record->moves[ply]);
    require(board_equals(&last, &record->nodes[record->last].board));
}

static inline void check_unused(void *context, const Unused *unused) {
    (void)context;
    require_safe(unused->name);
}

static inline int check_file(const uint8_t *data, size_t size) {
    int sound_count = 0;
    Fault fault;
    RecordSink sink = {.take = check_record, .name_unused = check_unused, .context = &sound_count};
    if (records_read((const char *)data, size, &sink, &fault) != READING_DONE)
        require_refusal(&fault);
    return sound_count;
}

/* Returns the number of sound records. No change to a packed CBL would pass zlib's checksum, so
 * what follows such a header is also tried as the library before packing. */
static inline int check_records(const uint8_t *data, size_t size) {
    enum { HEADER_SIZE = 20 };
    int sound_count = check_file(data, size);
    if (size <= HEADER_SIZE || memcmp(data, PACKED_CBL_MAGIC "\x15", sizeof PACKED_CBL_MAGIC) != 0)
        return sound_count;
    uLongf room = compressBound(size);
    uint8_t *packed = malloc(HEADER_SIZE + room);
    require(packed != NULL);
    memcpy(packed, data, HEADER_SIZE);
    require(compress2(packed + HEADER_SIZE, &room, data + HEADER_SIZE, size - HEADER_SIZE,
                      Z_NO_COMPRESSION) == Z_OK);
    sound_count += check_file(packed, HEADER_SIZE + room);
    free(packed);
    return sound_count;
}

#endif
