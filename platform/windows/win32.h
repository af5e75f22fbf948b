/* What the files of this folder share: Windows' header, and its forms of text and of errors. */
#ifndef PLATFORM_WINDOWS_WIN32_H
#define PLATFORM_WINDOWS_WIN32_H

#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#define POINTS WINDOWS_POINTS /* the board has that name too, and the amalgamation holds both */
#include <windows.h>
#undef POINTS

/* Windows' own codes go into errno with this added, for fault_record_errno to word. */
enum { WINDOWS_ERRORS = 1 << 20 };

/* Puts GetLastError into errno, and returns false. */
bool note_last_error(void);

#define FAIL_LAST_ERROR(...) (note_last_error(), FAIL_ERRNO(__VA_ARGS__))

/* The caller frees what these return. NULL leaves the cause in errno and in GetLastError. */
wchar_t *widen(const char *text);
char *narrow(const wchar_t *text);

/* In full, and in the \\?\ form if it is too long for the plain one. */
wchar_t *widen_path(const char *path);

/* In tenths of a microsecond. */
static inline uint64_t ticks_of(FILETIME time) {
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

bool is_a_folder(DWORD attributes);

/* The nearest of `folder` and the folders above it that exists, likewise. */
wchar_t *nearest_folder(const char *folder);

#endif
