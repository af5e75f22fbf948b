#include "study/records/reader.h"

#include "board/notation/unicode.h"
#include "study/records/ccbridge.h"
#include "study/records/decode.h"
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

static ReadOutcome refuse_kind(const char *kind, Fault *fault) {
    fault_record(fault, FAULT_INPUT, "files of this kind cannot be read: %s", AS_WORD(kind));
    return READING_FOREIGN;
}

static const char *kind_by_magic(const char *bytes, size_t size) {
    static const char *const kinds[][2] = {
        {"\xD0\xCF\x11\xE0", "Word or Excel"},
        {"PK\x03\x04", "ZIP, DOCX or XLSX"},
        {"Rar!", "RAR"},
        {"7z\xBC\xAF", "7-Zip"},
        {"\x1F\x8B", "gzip"},
        {"%PDF-", "PDF"},
        {"{\\rtf", "RTF"},
        {"\x89PNG", "PNG"},
        {"\xFF\xD8\xFF", "JPEG"},
        {"GIF8", "GIF"},
        {"SQLite format", "SQLite, as in an OBK opening book"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (starts_with(bytes, size, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

static bool has_ending(const char *name, const char *ending) {
    return strlen(name) >= strlen(ending) &&
           text_matches(name + strlen(name) - strlen(ending), ending);
}

bool records_name_promises(const char *name) {
    static const char *const endings[] = {".xqf", ".cbr", ".cbl", ".cbf",
                                          ".pgn", ".ubb", ".epd", ".fen"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (has_ending(name, endings[i]))
            return true;
    return false;
}

void records_name_foreign(const char *name, Fault *fault) {
    static const char *const kinds[][2] = {{".che", "CHE (QQ)"},
                                           {".mxq", "MXQ (弈天)"},
                                           {".ccm", "CCM (中游)"},
                                           {".pfc", "PFC (鹏飞)"}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (has_ending(name, kinds[i][0]))
            refuse_kind(kinds[i][1], fault);
}

static ReadOutcome read_text(const char *bytes, size_t size, Record *record, const RecordSink *sink,
                             Fault *fault) {
    char *text = text_decode(bytes, size, sink->encoding, fault);
    if (!text) {
        bool is_utf16 =
            starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF");
        return !is_utf16 && memchr(bytes, 0, size) ? READING_FOREIGN : READING_FAILED;
    }
    ReadOutcome reading = READING_DONE;
    const char *first = text + strspn(text, " \t\n");
    if (*first == '<' && strstr(first, "<ChineseChessRecord"))
        cbf_read(text, record, sink);
    else if (strncmp(first, "<?xml", strlen("<?xml")) == 0 && !strstr(first, "[DhtmlXQ"))
        reading = refuse_kind("XML other than CBF", fault);
    else
        text_read_records(text, record, sink);
    free(text);
    return reading;
}

static ReadOutcome read_any(const char *text, size_t size, Record *record, const RecordSink *sink,
                            Fault *fault) {
    const uint8_t *bytes = (const uint8_t *)text;
    const char *kind = kind_by_magic(text, size);
    if (kind)
        return refuse_kind(kind, fault);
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
    fault_record(fault, FAULT_INPUT, size == 0 ? "it is empty" : "it has no position, and no game");
    return READING_FOREIGN;
}
