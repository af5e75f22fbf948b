#include "study/records/reader.h"

#include "study/records/ccbridge.h"
#include "study/records/decode.h"
#include "study/records/json_list.h"
#include "study/records/saved_page.h"
#include "study/records/text.h"
#include "study/records/xqf.h"

#include <stdlib.h>
#include <string.h>

/* Stands between a reader and the caller's sink, to learn whether the file had any record. */
typedef struct {
    const RecordSink *sink;
    bool any;
} Relay;

static void relay_record(void *context, const Record *record) {
    Relay *relay = context;
    relay->any = true;
    relay->sink->take(relay->sink->context, record);
}

static void relay_unused(void *context, const Unused *unused) {
    const Relay *relay = context;
    if (relay->sink->name_unused)
        relay->sink->name_unused(relay->sink->context, unused);
}

static bool starts_with(const char *bytes, size_t size, const char *magic) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static ReadOutcome read_lines(const char *text, Record *record, const RecordSink *sink,
                              Fault *fault) {
    const char *first = text + strspn(text, " \t\n");
    if (*first == '<' && strstr(first, "<ChineseChessRecord")) {
        cbf_read(text, record, sink);
    } else if (strncmp(first, "<?xml", strlen("<?xml")) == 0 && !strstr(first, "[DhtmlXQ")) {
        refuse_kind("XML other than CBF", fault);
        return READING_FOREIGN;
    } else if (lines_are_allowed(text, fault)) {
        text_read_records(text, record, sink);
    } else {
        return READING_FAILED;
    }
    return READING_DONE;
}

static ReadOutcome read_text(const char *bytes, size_t size, Record *record, const RecordSink *sink,
                             Fault *fault) {
    char *text = text_decode(bytes, size, sink->encoding, fault);
    if (!text) {
        if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF"))
            return READING_FAILED;
        if (!seems_binary(bytes, size) || size > MAX_FILE_BYTES)
            return memchr(bytes, 0, size) ? READING_FOREIGN : READING_FAILED;
        refuse_as_no_book("it is no book, and no text", fault);
        return READING_FOREIGN;
    }
    ReadOutcome reading = READING_DONE;
    if (text_is_json(text)) {
        json_list_read(text, record, sink);
    } else if (strstr(text, "DhtmlXQ_")) {
        char *mended = saved_page_mend(text);
        reading =
            mended || FAIL_MEMORY(fault) ? read_lines(mended, record, sink, fault) : READING_FAILED;
        free(mended);
    } else {
        reading = read_lines(text, record, sink, fault);
    }
    free(text);
    return reading;
}

static ReadOutcome read_any(const char *text, size_t size, Record *record, const RecordSink *sink,
                            Fault *fault) {
    const uint8_t *bytes = (const uint8_t *)text;
    const char *kind = kind_by_magic(text, size);
    if (kind) {
        refuse_kind(kind, fault);
        return READING_FOREIGN;
    }
    bool from_ccbridge = starts_with(text, size, PACKED_CBL_MAGIC) && memchr(text, 0, size);
    if (!from_ccbridge && !is_xqf(bytes, size))
        return read_text(text, size, record, sink, fault);
    bool read = size_is_allowed(size, fault);
    if (read && !from_ccbridge)
        xqf_read(bytes, size, record, sink);
    else if (read && starts_with(text, size, CBR_MAGIC))
        cbr_read(bytes, size, record, sink);
    else if (read && starts_with(text, size, CBL_MAGIC))
        read = cbl_read(bytes, size, record, sink, fault);
    else if (read)
        read = packed_cbl_read(bytes, size, record, sink, fault);
    return read ? READING_DONE : READING_FAILED;
}

ReadOutcome records_read(const char *bytes, size_t size, const RecordSink *sink, Fault *fault) {
    Relay relay = {.sink = sink};
    RecordSink relayed = *sink;
    relayed.take = relay_record;
    relayed.name_unused = relay_unused;
    relayed.context = &relay;
    Record record = {0};
    ReadOutcome reading = read_any(bytes, size, &record, &relayed, fault);
    record_free(&record);
    if (reading != READING_DONE || relay.any)
        return reading;
    if (size == 0)
        fault_record(fault, FAULT_INPUT, "it is empty");
    else
        refuse_as_no_book("it has no position, and no game", fault);
    return READING_FOREIGN;
}
