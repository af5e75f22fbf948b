#include "platform/encoding.h"

#include "platform/windows/win32.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Windows has these numbers for UTF-16 and UTF-32, but does not convert them. */
enum { UTF16LE = 1200, UTF16BE = 1201, UTF32LE = 12000, UTF32BE = 12001 };
enum { GBK = 936, BIG5 = 950, GB18030 = 54936, LONGEST_CHARACTER = 4 };

/* The code page for a name of iconv's, or 0. */
static UINT code_page_named(const char *encoding) {
    static const struct {
        const char *name;
        UINT page;
    } pages[] = {
        {"UTF8", CP_UTF8},   {"UTF16", UTF16LE},   {"UTF16LE", UTF16LE}, {"UTF16BE", UTF16BE},
        {"UTF32", UTF32LE},  {"UTF32LE", UTF32LE}, {"UTF32BE", UTF32BE}, {"GB18030", GB18030},
        {"GBK", GBK},        {"GB2312", GBK},      {"EUCCN", GBK},       {"BIG5", BIG5},
        {"BIG5HKSCS", BIG5}, {"SHIFTJIS", 932},    {"SJIS", 932},        {"EUCKR", 949},
        {"EUCJP", 20932},    {"LATIN1", 28591},    {"ASCII", 20127},     {"USASCII", 20127},
    };
    char name[32] = "";
    for (size_t length = 0; *encoding && length < sizeof name - 1; encoding++)
        if (*encoding != '-' && *encoding != '_')
            name[length++] = (char)toupper((unsigned char)*encoding);
    for (size_t i = 0; i < ARRAYSIZE(pages); i++)
        if (strcmp(name, pages[i].name) == 0) /* Wine has only the part of GB18030 that is GBK */
            return pages[i].page == GB18030 && !IsValidCodePage(GB18030) ? GBK : pages[i].page;
    static const struct {
        const char *prefix;
        UINT first;
    } families[] = {{"WINDOWS", 0}, {"CP", 0}, {"ISO8859", 28590}};
    for (size_t i = 0; i < ARRAYSIZE(families); i++) {
        size_t length = strlen(families[i].prefix);
        char *end = NULL;
        UINT page = families[i].first + strtoul(name + length, &end, 10);
        if (strncmp(name, families[i].prefix, length) == 0 && !*end && page > CP_THREAD_ACP)
            return IsValidCodePage(page) ? page : 0;
    }
    return 0;
}

/* Returns how many units of UTF-16 it wrote, or 0 unless all the bytes are valid. */
static int decode_exactly(UINT page, const char *bytes, int size, wchar_t *wide) {
    int width = page == UTF16LE || page == UTF16BE ? 2 : page == UTF32LE || page == UTF32BE ? 4 : 0;
    if (width == 0)
        return MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, size, wide, size);
    int count = 0;
    for (const char *unit = bytes; size % width == 0 && unit < bytes + size; unit += width) {
        unsigned code = 0;
        for (int i = 0; i < width; i++)
            code = code << 8 |
                   (unsigned char)unit[page == UTF16BE || page == UTF32BE ? i : width - 1 - i];
        if (code > 0x10FFFF)
            return 0;
        if (code > 0xFFFF)
            wide[count++] = (wchar_t)(HIGH_SURROGATE_START + ((code - 0x10000) >> 10));
        wide[count++] = (wchar_t)(code > 0xFFFF ? LOW_SURROGATE_START + (code & 0x3FF) : code);
    }
    bool paired =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, NULL, 0, NULL, NULL);
    return paired ? count : 0;
}

/* Windows has no code page for Hong Kong's supplement to Big5. These are those of its characters
 * that a record of a game needs, by their two bytes. Returns 0 for any other. */
static wchar_t supplement_to_big5(const char *bytes) {
    static const struct {
        unsigned code;
        wchar_t character;
    } known[] = {
        {0x92AC, L'俥'}, {0x897C, L'车'}, {0x89C6, L'马'}, {0x90C8, L'双'}, {0x89CE, L'两'},
        {0xFCD3, L'无'}, {0xFED3, L'着'}, {0x895A, L'变'}, {0x995D, L'输'}, {0x897E, L'轮'},
        {0x8BF1, L'飞'}, {0xC6E2, L'〇'}, {0x894E, L'会'}, {0x895B, L'团'}, {0x895E, L'备'},
        {0x896A, L'桥'}, {0x98F2, L'点'}, {0x9957, L'类'}, {0x95F2, L'随'},
    };
    for (size_t i = 0; i < ARRAYSIZE(known); i++)
        if (known[i].code == ((unsigned)(unsigned char)bytes[0] << 8 | (unsigned char)bytes[1]))
            return known[i].character;
    return 0;
}

/* Windows does not say where a text goes wrong, so this goes a character at a time. */
static int decode_while_valid(UINT page, const char *bytes, int size, wchar_t *wide, bool *whole) {
    int count = 0;
    for (int length = 1; length <= LONGEST_CHARACTER && length <= size; length++) {
        wide[count] = page == BIG5 && length == 2 ? supplement_to_big5(bytes) : 0;
        int units = wide[count] ? 1 : decode_exactly(page, bytes, length, wide + count);
        if (units > 0) {
            count += units;
            bytes += length;
            size -= length;
            length = 0;
        }
    }
    *whole = size == 0;
    return count;
}

bool encoding_convert(const char *encoding, const char *bytes, size_t size, Conversion *conversion,
                      Fault *fault) {
    UINT page = code_page_named(encoding);
    if (!page)
        return FAIL(fault, FAULT_INPUT, "this system has no encoding named %s", encoding);
    wchar_t *wide = size < INT_MAX / MOST_GROWTH ? malloc((size + 1) * sizeof *wide) : NULL;
    if (!wide)
        return FAIL_MEMORY(fault);
    int count = page == BIG5 ? 0 : decode_exactly(page, bytes, (int)size, wide);
    conversion->whole = count > 0 || size == 0;
    if (!conversion->whole)
        count = decode_while_valid(page, bytes, (int)size, wide, &conversion->whole);
    conversion->length = (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, count, conversion->text,
                                                     (int)size * MOST_GROWTH, NULL, NULL);
    conversion->text[conversion->length] = '\0';
    free(wide);
    return true;
}
