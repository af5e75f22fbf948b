#include "platform/fault.h"

#include <string.h>

Message *errno_message(Message *message) {
    int code = errno;
    /* strerror is thread-safe in glibc and musl, whose strerror_r differ. */
    *message = *MESSAGE("%s", AS_WORD(strerror(code)));
    errno = code;
    return message;
}
