#include "study/records/foreign.h"

#include "board/notation/unicode.h"
#include "platform/amounts.h"

#include <ctype.h>
#include <string.h>

enum { SAMPLE_BYTES = 1024 };

static const char FORMATS[] =
    "The formats that are read are XQF, CBR, CBL, CBF, DhtmlXQ, PGN, EPD, JSON, CSV and text";

void refuse_as_no_book(const char *cause, Fault *fault) {
    fault_record(fault, FAULT_INPUT, "%s. %s", AS_WORD(cause), AS_WORD(FORMATS));
}

void refuse_kind(const char *kind, Fault *fault) {
    fault_record(fault, FAULT_INPUT, "files of this kind cannot be read: %s. %s", AS_WORD(kind),
                 AS_WORD(FORMATS));
}

const char *kind_by_magic(const char *bytes, size_t size) {
    static const struct {
        size_t at;
        const char *magic, *kind;
        bool binary; /* text may start so too */
    } kinds[] = {
        {0, "\xD0\xCF\x11\xE0", "Word or Excel", false},
        {0, "PK\x03\x04", "ZIP, DOCX or XLSX", false},
        {0, "Rar!", "RAR", false},
        {0, "7z\xBC\xAF", "7-Zip", false},
        {0, "\x1F\x8B", "gzip", false},
        {0, "%PDF-", "PDF", false},
        {0, "AT&TFORM", "DjVu", false},
        {0, "{\\rtf", "RTF", false},
        {0, "\x89PNG", "a PNG picture", false},
        {0, "\xFF\xD8\xFF", "a JPEG picture", false},
        {0, "GIF8", "a GIF picture", false},
        {0, "BM", "a BMP picture", true},
        {0, "II*", "a TIFF picture", true},
        {0, "MM", "a TIFF picture", true},
        {8, "WEBP", "a WebP picture", true},
        {0, "<svg", "an SVG picture", false},
        {4, "ftyp", "a HEIC picture or a video", true},
        {0, "RIFF", "sound or video", true},
        {0, "ID3", "sound or video", true},
        {0, "MZ", "a program", true},
        {1, "ELF", "a program", true},
        {0, "SQLite format", "SQLite, as in an OBK opening book", false},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (size >= kinds[i].at + strlen(kinds[i].magic) &&
            memcmp(bytes + kinds[i].at, kinds[i].magic, strlen(kinds[i].magic)) == 0 &&
            (!kinds[i].binary || memchr(bytes, 0, smaller(size, SAMPLE_BYTES))))
            return kinds[i].kind;
    return NULL;
}

/* UTF-16 has zero bytes too, but each is half of a plain letter. Damaged text has a few. */
bool seems_binary(const char *bytes, size_t size) {
    size = smaller(size, SAMPLE_BYTES);
    size_t controls = 0;
    size_t wide_letters = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        unsigned char other_half = (i ^ 1) < size ? (unsigned char)bytes[i ^ 1] : 0;
        controls += byte < ' ' && !isspace(byte) && byte != '\x1A' && byte != '\x1B';
        wide_letters += byte == 0 && other_half >= '\t' && other_half < 0x7F;
    }
    bool is_wide = controls <= 2 * wide_letters && 8 * wide_letters >= size;
    return !is_wide && controls > 1 && 50 * controls > size;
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
