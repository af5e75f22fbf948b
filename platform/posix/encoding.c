#include "platform/encoding.h"

#include <iconv.h>
#include <stdint.h>

bool encoding_convert(const char *encoding, const char *bytes, size_t size, Conversion *conversion,
                      Fault *fault) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return FAIL_ERRNO(fault, "cannot convert text from %s: %s", encoding);
    char *in = (char *)bytes;
    char *out = conversion->text;
    size_t room = size * MOST_GROWTH;
    conversion->whole = iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    /* CP1258 holds each letter back, in case an accent follows. */
    conversion->whole &= iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *out = '\0';
    conversion->length = (size_t)(out - conversion->text);
    return true;
}
