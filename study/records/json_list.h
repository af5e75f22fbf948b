/* JSON and JSON Lines, as a list whose keys are its columns. */
#ifndef STUDY_RECORDS_JSON_LIST_H
#define STUDY_RECORDS_JSON_LIST_H

#include "study/records/record.h"

/* Whether text starts as JSON does, and not as a tag or a comment of PGN. */
bool text_is_json(const char *text);

/* `record` is room to work in. */
void json_list_read(const char *text, Record *record, const RecordSink *sink);

#endif
