#include "platform/fault.h"

#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>

/* In the user's language, and without its full stop. NULL if Windows has no words for it. */
static char *windows_error_text(DWORD code) {
    wchar_t text[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, text, ARRAYSIZE(text), NULL);
    while (length > 0 && wcschr(L" .\x3002\r\n", text[length - 1]))
        text[--length] = L'\0';
    return length > 0 ? narrow(text) : NULL;
}

Message *errno_message(Message *message) {
    int code = errno;
    char *cause = code < WINDOWS_ERRORS ? NULL : windows_error_text(code - WINDOWS_ERRORS);
    if (cause || code < WINDOWS_ERRORS)
        *message = *MESSAGE("%s", AS_WORD(cause ? cause : strerror(code)));
    else
        *message = *MESSAGE("Windows error %d", code - WINDOWS_ERRORS);
    free(cause);
    errno = code;
    return message;
}
