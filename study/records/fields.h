/* What stands above a game's moves: PGN's tags, and the labelled lines of other programs. */
#ifndef STUDY_RECORDS_FIELDS_H
#define STUDY_RECORDS_FIELDS_H

#include "study/records/lines.h"

typedef enum {
    FIELD_TITLE,
    FIELD_EVENT,
    FIELD_RED,
    FIELD_BLACK,
    FIELD_RESULT,
    FIELD_FEN,
    FIELD_FORM,  /* tells only what the content shows anyway */
    FIELD_OTHER, /* review has no use for it */
} FieldKind;

typedef struct {
    FieldKind kind;
    bool is_tag;
    bool is_whole; /* false for a tag that does not end */
    char name[QUOTE_SIZE];
    LineText value;
} HeaderField;

bool starts_with_tag(const char *text);

/* Reads the field that the text starts with, and returns what follows it, or NULL if it is none. */
const char *field_read(const char *text, HeaderField *field);

/* Whether a line is where a record starts: it has a field or a position. */
bool line_opens_record(const char *text);

/* Whether text seems meant to hold a position, even a faulty one. */
bool text_has_position(const char *text);

/* Where only spaces part the columns, the position ends with its last field or move. Returns the
 * offset of the word after that. */
size_t position_length(const char *text);

#endif
