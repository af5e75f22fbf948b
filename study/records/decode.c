#include "study/records/decode.h"

#include "board/notation/unicode.h"
#include "platform/encoding.h"
#include "platform/stream.h"
#include "platform/terminal.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bytes that are GBK are mostly valid Big5 too, so the encoding is told by what it makes of the
 * start of the file: the wrong one gives hardly any of these characters. */
static const char vocabulary[] = "车車俥马馬傌炮砲包相象仕士帅帥将將兵卒进進退平前中后後"
                                 "红紅黑先胜勝和负負局残殘棋第单單双雙"
                                 "一二三四五六七八九１２３４５６７８９＋－＝";

enum { SAMPLE_BYTES = 1 << 14, FIRST_READ_BYTES = 1 << 15 };

static int known_characters(const char *text) {
    int known = 0;
    for (int seen = 0; *text && seen < SAMPLE_BYTES;) {
        Rune rune = rune_next(&text);
        if (rune >= 0x80) {
            seen++;
            known += rune_index(vocabulary, rune) >= 0;
        }
    }
    return known;
}

/* For text with no word of the game, where only titles are at stake. An accented letter follows a
 * plain one or ends a word, and everyday GBK, unlike Big5, has no ASCII for a second byte. */
static const char *encoding_by_shape(const char *bytes, size_t size) {
    size_t characters = 0;
    size_t accents = 0;
    size_t ascii_seconds = 0;
    bool after_letter = false;
    for (size_t i = 0; i < size; i++) {
        unsigned char first = (unsigned char)bytes[i];
        if (first >= 0x80) {
            unsigned char second = ++i < size ? (unsigned char)bytes[i] : 0;
            characters++;
            accents += after_letter || second < '@';
            ascii_seconds += second < 0x80;
        }
        after_letter = first < 0x80 && isalpha(first);
    }
    if (ascii_seconds == 0)
        return "GB18030";
    return 2 * accents >= characters ? "WINDOWS-1252" : "BIG5-HKSCS";
}

static bool starts_with(const char *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* `scratch` is left in any state. NULL on a fault. */
static const char *encoding_of(const char *bytes, size_t size, Conversion *scratch, Fault *fault) {
    if (starts_with(bytes, size, "\xFF\xFE"))
        return "UTF-16LE";
    if (starts_with(bytes, size, "\xFE\xFF"))
        return "UTF-16BE";
    if (!encoding_convert("UTF-8", bytes, size, scratch, fault))
        return NULL;
    if (scratch->whole || starts_with(bytes, size, "\xEF\xBB\xBF"))
        return "UTF-8";

    /* A damaged file still wins with its own encoding, and is then refused at the right line. */
    int most = known_characters(scratch->text);
    const char *best = most > 0 ? "UTF-8" : encoding_by_shape(bytes, size);
    static const char *const chinese[] = {"GB18030", "BIG5-HKSCS"};
    for (size_t i = 0; i < sizeof chinese / sizeof *chinese; i++) {
        if (!encoding_convert(chinese[i], bytes, size, scratch, fault))
            return NULL;
        int known = known_characters(scratch->text);
        if (known > most) {
            most = known;
            best = chinese[i];
        }
    }
    return best;
}

/* Unifies line ends in place. */
static bool settle_lines(const Conversion *conversion, const char *encoding, Fault *fault) {
    char *end = conversion->text;
    const char *last = conversion->text + conversion->length;
    int line = 1;
    for (const char *next = conversion->text; next < last; next++) {
        if (*next == '\0')
            return FAIL(fault, FAULT_INPUT,
                        "line %d has a zero byte: this is not text, or is UTF-16 with no BOM",
                        line);
        if (starts_with(next, (size_t)(last - next), "\xEF\xBB\xBF")) {
            next += 2; /* files that were joined have a BOM each */
        } else if (*next == '\n' || (*next == '\r' && next[1] != '\n')) {
            *end++ = '\n';
            line++;
        } else if (*next != '\r' && *next != '\x1A') { /* DOS ends a file with 1A */
            *end++ = *next;
        }
    }
    *end = '\0';
    return conversion->whole ||
           FAIL(fault, FAULT_INPUT, "the text seems to be %s, but line %d is not", encoding, line);
}

bool lines_are_allowed(const char *text, Fault *fault) {
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        if (length > MAX_LINE_BYTES)
            return FAIL(fault, FAULT_INPUT, "line %d is over the limit of %d bytes", line,
                        MAX_LINE_BYTES);
        text += length + (text[length] == '\n');
    }
    return true;
}

bool size_is_allowed(size_t size, Fault *fault) {
    return size <= MAX_FILE_BYTES ||
           FAIL(fault, FAULT_INPUT, "it is over the limit of %d MiB: split it",
                MAX_FILE_BYTES >> 20);
}

const char *encoding_named(const char *name) {
    return text_matches(name, "big5") || text_matches(name, "big-5") ? "BIG5-HKSCS" : name;
}

bool encoding_is_known(const char *name, Fault *fault) {
    char text[1];
    return encoding_convert(encoding_named(name), "", 0, &(Conversion){.text = text}, NULL) ||
           FAIL(fault, FAULT_INPUT,
                "\"%s\" is no encoding that iconv knows, as it does GBK, Big5 and UTF-16LE",
                QUOTED(name));
}

char *text_decode(const char *bytes, size_t size, const char *encoding, Fault *fault) {
    if (!size_is_allowed(size, fault))
        return NULL;
    Conversion conversion = {.text = malloc(size * MOST_GROWTH + 1)};
    if (!conversion.text) {
        (void)FAIL_MEMORY(fault);
        return NULL;
    }
    encoding = encoding ? encoding_named(encoding) : encoding_of(bytes, size, &conversion, fault);
    if (encoding && encoding_convert(encoding, bytes, size, &conversion, fault) &&
        settle_lines(&conversion, encoding, fault))
        return conversion.text;
    free(conversion.text);
    return NULL;
}

/* A name that leads to no readable file is the user's mistake, and not the system's. */
static char *refuse_file(Fault *fault) {
    bool mistake = errno == ENOENT || errno == EISDIR || errno == ENOTDIR || errno == ENAMETOOLONG;
    fault_record(fault, mistake ? FAULT_INPUT : FAULT_SYSTEM, "%s", AS_WORD(strerror(errno)));
    return NULL;
}

char *bytes_load(const char *path, size_t *size, Fault *fault) {
    bool piped = strcmp(path, "-") == 0;
    FILE *file = piped ? standard_input() : stream_to_read(path);
    if (!file)
        return refuse_file(fault);
    char *bytes = NULL;
    *size = 0;
    for (size_t room = FIRST_READ_BYTES; !bytes || (!feof(file) && *size <= MAX_FILE_BYTES);
         room *= 4) {
        room = room > MAX_FILE_BYTES ? MAX_FILE_BYTES + 1 : room;
        char *grown = realloc(bytes, room);
        if (grown) {
            bytes = grown;
            *size += fread(bytes + *size, 1, room - *size, file);
        }
        if (!grown || ferror(file)) {
            refuse_file(fault);
            free(bytes);
            bytes = NULL;
            break;
        }
    }
    if (!piped)
        fclose(file);
    return bytes;
}

char *text_load(const char *path, Fault *fault) {
    size_t size;
    char *bytes = bytes_load(path, &size, fault);
    char *text = bytes ? text_decode(bytes, size, NULL, fault) : NULL;
    free(bytes);
    if (!text || lines_are_allowed(text, fault))
        return text;
    free(text);
    return NULL;
}
