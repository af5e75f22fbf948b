/* Reads the records of a file, in whichever format its content shows. */
#ifndef STUDY_RECORDS_READER_H
#define STUDY_RECORDS_READER_H

#include "study/records/foreign.h"
#include "study/records/record.h"

typedef enum {
    READING_DONE,    /* at least one record went to the sink, perhaps a faulty one */
    READING_FAILED,  /* the file as a whole is at fault */
    READING_FOREIGN, /* it is a file of another kind, or text with no record */
} ReadOutcome;

/* Hands each record to the sink, the faulty ones too. Unless it is done, `fault` says why. */
ReadOutcome records_read(const char *bytes, size_t size, const RecordSink *sink, Fault *fault);

#endif
