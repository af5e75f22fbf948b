#include "platform/file.h"

#include "platform/windows/win32.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Unless every handle allows it, no one can rename or remove a file that is open. */
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    MOST_BYTES_A_CALL = 1 << 24,
    MOST_PAUSES = 12,
};

static HANDLE handle_of(const File *file) {
    return (HANDLE)file->handle; // NOLINT(performance-no-int-to-ptr)
}

static bool is_absent(DWORD code) {
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND;
}

/* A removed file can keep its name until its last handle closes, and virus scanners open new files.
 * Both look like a refusal and soon pass, so this pauses, for four seconds in all. */
static bool may_pass(int *pauses) {
    DWORD code = GetLastError();
    if ((code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION &&
         code != ERROR_DELETE_PENDING) ||
        *pauses == MOST_PAUSES)
        return false;
    Sleep(1U << (*pauses)++);
    return true;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t *wide = widen_path(path);
    if (!wide)
        return INVALID_HANDLE_VALUE;
    HANDLE handle;
    int pauses = 0;
    do
        handle = CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL);
    while (handle == INVALID_HANDLE_VALUE && may_pass(&pauses));
    DWORD code = GetLastError();
    free(wide);
    SetLastError(code);
    return handle;
}

/* A name beside `path` that no other running process makes. The caller frees it. */
static char *unique_name(const char *path, const char *joint) {
    static atomic_uint made;
    size_t size = strlen(path) + strlen(joint) + sizeof "-4294967295-4294967295";
    char *name = malloc(size);
    if (name)
        snprintf(name, size, "%s%s-%lu-%u", path, joint, GetCurrentProcessId(), made++);
    return name;
}

static HANDLE open_scratch(const char *folder) {
    char *path = unique_name(folder, "/spill");
    HANDLE handle = open_handle(path ? path : "", GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                                FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OVERLAPPED);
    DWORD code = path ? GetLastError() : ERROR_OUTOFMEMORY;
    free(path);
    SetLastError(code);
    return handle;
}

/* Without FILE_FLAG_OVERLAPPED, Windows has all threads take turns at a handle. */
static HANDLE open_in_mode(const char *path, FileMode mode) {
    const DWORD both = GENERIC_READ | GENERIC_WRITE;
    if (mode == FILE_SCRATCH)
        return open_scratch(path);
    if (mode == FILE_READ) /* the first flag lets a folder be opened too, for file_size to refuse */
        return open_handle(path, GENERIC_READ, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED);
    if (mode == FILE_LOCK || mode == FILE_NEW_LOCK)
        return open_handle(path, both, mode == FILE_LOCK ? OPEN_ALWAYS : CREATE_NEW, 0);
    return open_handle(path, both, mode == FILE_REPLACE ? CREATE_ALWAYS : OPEN_ALWAYS,
                       FILE_FLAG_OVERLAPPED);
}

bool file_open(File *file, const char *path, FileMode mode, Fault *fault) {
    *file = (File){0};
    HANDLE handle = open_in_mode(path, mode);
    if (handle == INVALID_HANDLE_VALUE && mode == FILE_READ && is_absent(GetLastError()))
        return FAIL(fault, FAULT_MISSING, "there is no file %s", path);
    if (handle == INVALID_HANDLE_VALUE)
        return FAIL_LAST_ERROR(fault,
                               mode == FILE_READ      ? "cannot open %s: %s"
                               : mode == FILE_SCRATCH ? "cannot spill to %s: %s"
                                                      : "cannot create %s: %s",
                               path);
    *file = (File){_strdup(path), (intptr_t)handle};
    if (!file->path)
        CloseHandle(handle);
    return file->path || FAIL_MEMORY(fault);
}

int file_open_limit(void) {
    return INT_MAX;
}

void file_close(File *file) {
    if (file->path) {
        /* Closing frees a lock too, but only when Windows gets round to it. */
        UnlockFile(handle_of(file), 0, 0, 1, 0);
        CloseHandle(handle_of(file));
    }
    free(file->path);
    *file = (File){0};
}

static bool standard_facts(const File *file, FILE_STANDARD_INFO *facts) {
    return GetFileInformationByHandleEx(handle_of(file), FileStandardInfo, facts, sizeof *facts);
}

bool file_size(const File *file, uint64_t *size, Fault *fault) {
    FILE_STANDARD_INFO facts;
    if (!standard_facts(file, &facts))
        return FAIL_LAST_ERROR(fault, "cannot read %s: %s", file->path);
    *size = (uint64_t)facts.EndOfFile.QuadPart;
    return !facts.Directory ||
           FAIL(fault, FAULT_DAMAGED, "cannot use %s: it is not a file", file->path);
}

bool file_resize(const File *file, uint64_t size, Fault *fault) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end) ||
           FAIL_LAST_ERROR(fault, "cannot write %s: %s", file->path);
}

/* Each request has an event of its own, since the handle's would not say whose request had ended.
 */
static bool request_begin(OVERLAPPED *request, uint64_t offset) {
    *request = (OVERLAPPED){.Offset = (DWORD)offset,
                            .OffsetHigh = (DWORD)(offset >> 32),
                            .hEvent = CreateEventW(NULL, TRUE, FALSE, NULL)};
    return request->hEvent != NULL;
}

/* Waits for the request, given what the call that made it returned. */
static bool request_end(const File *file, OVERLAPPED *request, BOOL done, DWORD *count) {
    bool ok = (done || GetLastError() == ERROR_IO_PENDING) &&
              GetOverlappedResult(handle_of(file), request, count, TRUE);
    DWORD code = GetLastError();
    CloseHandle(request->hEvent);
    SetLastError(code);
    return ok;
}

static DWORD next_piece(size_t left) {
    return left < MOST_BYTES_A_CALL ? (DWORD)left : MOST_BYTES_A_CALL;
}

bool file_read(const File *file, uint64_t offset, void *bytes, size_t size, Fault *fault) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED request;
        DWORD count = 0;
        bool ok = request_begin(&request, offset + done) &&
                  request_end(file, &request,
                              ReadFile(handle_of(file), (char *)bytes + done,
                                       next_piece(size - done), NULL, &request),
                              &count);
        if (!ok && GetLastError() != ERROR_HANDLE_EOF)
            return FAIL_LAST_ERROR(fault, "cannot read %s: %s", file->path);
        if (count == 0)
            return FAIL(fault, FAULT_DAMAGED, "cannot use %s: it is cut short", file->path);
        done += count;
    }
    return true;
}

bool file_write(const File *file, uint64_t offset, const void *bytes, size_t size, Fault *fault) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED request;
        DWORD count = 0;
        if (!request_begin(&request, offset + done) ||
            !request_end(file, &request,
                         WriteFile(handle_of(file), (const char *)bytes + done,
                                   next_piece(size - done), NULL, &request),
                         &count))
            return FAIL_LAST_ERROR(fault, "cannot write %s: %s", file->path);
        done += count;
    }
    return true;
}

void file_start_sync(const File *file) {
    (void)file; /* Windows' cache begins within seconds by itself */
}

bool file_sync(const File *file, Fault *fault) {
    return FlushFileBuffers(handle_of(file)) ||
           FAIL_LAST_ERROR(fault, "cannot write %s: %s", file->path);
}

bool file_lost_its_name(const File *file) {
    FILE_STANDARD_INFO facts;
    return standard_facts(file, &facts) && (facts.DeletePending || facts.NumberOfLinks == 0);
}

LockAttempt file_try_lock(const File *file, Fault *fault) {
    OVERLAPPED first_byte = {0};
    /* The last holder may have removed the file since we opened it, and then it guards nothing. */
    if (LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                   &first_byte))
        return file_lost_its_name(file) ? LOCK_BUSY : LOCK_TAKEN;
    DWORD code = GetLastError();
    if (code == ERROR_NOT_SUPPORTED || code == ERROR_INVALID_FUNCTION)
        return LOCK_TAKEN;
    if (code == ERROR_LOCK_VIOLATION || code == ERROR_IO_PENDING || code == ERROR_DELETE_PENDING)
        return LOCK_BUSY;
    (void)FAIL_LAST_ERROR(fault, "the file system cannot lock %s: %s", file->path);
    return LOCK_FAILED;
}

/* Windows has no way to ask but to try. A shared lock is the least in others' way. */
bool file_is_locked(const File *file) {
    OVERLAPPED request;
    DWORD unwanted;
    if (!request_begin(&request, 0))
        return false;
    if (!request_end(file, &request,
                     LockFileEx(handle_of(file), LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &request),
                     &unwanted))
        return GetLastError() == ERROR_LOCK_VIOLATION;
    UnlockFile(handle_of(file), 0, 0, 1, 0);
    return false;
}

/* A write alone need not change the date until the handle is closed. */
void file_touch(const File *file) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(handle_of(file), NULL, NULL, &now);
}

double file_seconds_unchanged(const File *file) {
    FILETIME now;
    FILETIME changed;
    GetSystemTimeAsFileTime(&now);
    return GetFileTime(handle_of(file), NULL, NULL, &changed)
               ? ((double)ticks_of(now) - (double)ticks_of(changed)) / 1e7
               : 0;
}

/* What a lengthened file holds is up to the file system. NTFS gives zeros. */
static bool fill_with_zeros(const File *file, size_t size, Fault *fault) {
    wchar_t system[MAX_PATH + 1] = L"";
    GetVolumeInformationByHandleW(handle_of(file), NULL, 0, NULL, NULL, NULL, system,
                                  ARRAYSIZE(system));
    if (wcscmp(system, L"NTFS") == 0)
        return true;
    void *zeros = calloc(MOST_BYTES_A_CALL, 1);
    bool ok = zeros || FAIL_MEMORY(fault);
    for (size_t done = 0; ok && done < size; done += MOST_BYTES_A_CALL)
        ok = file_write(file, done, zeros, next_piece(size - done), fault);
    free(zeros);
    return ok;
}

void *file_map(const File *file, size_t size, Fault *fault) {
    if (!fill_with_zeros(file, size, fault))
        return NULL;
    HANDLE mapping = CreateFileMappingW(handle_of(file), NULL, PAGE_READWRITE, (DWORD)(size >> 32),
                                        (DWORD)size, NULL);
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : NULL;
    if (!bytes)
        (void)FAIL_LAST_ERROR(fault, "cannot spill to %s: %s", file->path);
    if (mapping)
        CloseHandle(mapping);
    return bytes;
}

static DWORD attributes_of(const char *path) {
    wchar_t *wide = widen_path(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    DWORD code = GetLastError();
    free(wide);
    SetLastError(code);
    return attributes;
}

bool file_exists(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

bool file_is_absent(const char *path) {
    return !file_exists(path) && is_absent(GetLastError());
}

/* Replaces a file even while it is open. Only NTFS and ReFS can, and MinGW lacks the names. */
static bool rename_as_posix(const char *from, const wchar_t *to) {
    enum { RENAME_WITH_FLAGS = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    size_t name_size = wcslen(to) * sizeof *to;
    FILE_RENAME_INFO *request = calloc(1, sizeof *request + name_size);
    if (!request)
        return false;
    *(DWORD *)request = REPLACE_IF_EXISTS | POSIX_SEMANTICS;
    request->FileNameLength = (DWORD)name_size;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), to, name_size + sizeof *to);
    HANDLE handle = open_handle(from, DELETE | SYNCHRONIZE, OPEN_EXISTING, FILE_FLAG_WRITE_THROUGH);
    bool renamed = handle != INVALID_HANDLE_VALUE &&
                   SetFileInformationByHandle(handle, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS,
                                              request, (DWORD)(sizeof *request + name_size));
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    free(request);
    return renamed;
}

static bool move_over(const wchar_t *from, const wchar_t *to) {
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

/* Elsewhere an open file cannot be replaced, but it can be moved away. Its readers keep it. */
static bool move_over_open_file(const wchar_t *from, const wchar_t *to, const char *to_path) {
    if (GetLastError() != ERROR_ACCESS_DENIED)
        return false;
    char *name = is_a_folder(GetFileAttributesW(to)) ? NULL : unique_name(to_path, ".old");
    wchar_t *aside = name ? widen_path(name) : NULL;
    bool moved = false;
    if (aside && move_over(to, aside)) {
        moved = move_over(from, to);
        if (moved)
            DeleteFileW(aside);
        else
            move_over(aside, to);
    }
    free(name);
    free(aside);
    SetLastError(ERROR_ACCESS_DENIED);
    return moved;
}

bool file_rename(const char *from, const char *to, Fault *fault) {
    wchar_t *source = widen_path(from);
    wchar_t *target = source ? widen_path(to) : NULL;
    bool renamed = false;
    int pauses = 0;
    do
        renamed = target && (rename_as_posix(from, target) || move_over(source, target) ||
                             move_over_open_file(source, target, to));
    while (!renamed && may_pass(&pauses));
    renamed = renamed || FAIL_LAST_ERROR(fault, "cannot create %s: %s", to);
    free(source);
    free(target);
    return renamed;
}

void file_remove(const char *path) {
    wchar_t *wide = widen_path(path);
    for (int pauses = 0; wide && !DeleteFileW(wide);)
        if (GetLastError() != ERROR_SHARING_VIOLATION || !may_pass(&pauses))
            break;
    free(wide);
}

static bool make_folders(wchar_t *path) {
    if (is_a_folder(GetFileAttributesW(path)))
        return true;
    wchar_t *slash = wcsrchr(path, L'\\');
    if (slash && is_absent(GetLastError())) {
        *slash = L'\0';
        make_folders(path); /* its failure shows below */
        *slash = L'\\';
    }
    /* Another process may have been quicker. */
    return CreateDirectoryW(path, NULL) || note_last_error() ||
           is_a_folder(GetFileAttributesW(path));
}

bool folder_make(const char *folder, Fault *fault) {
    wchar_t *path = widen_path(folder);
    bool ok =
        (path && make_folders(path)) || FAIL_ERRNO(fault, "cannot make the folder %s: %s", folder);
    free(path);
    return ok;
}

bool folder_sync(const char *folder, Fault *fault) {
    (void)folder, (void)fault; /* file_rename writes through */
    return true;
}

bool folder_list(const char *folder, NameVisitor *visit, void *context, Fault *fault) {
    char *pattern = malloc(strlen(folder) + sizeof "/*");
    if (!pattern)
        return FAIL_MEMORY(fault);
    sprintf(pattern, "%s/*", folder);
    wchar_t *wide = widen_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = wide ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    bool ok = true;
    for (bool more = search != INVALID_HANDLE_VALUE; ok && more;) {
        char *name = narrow(entry.cFileName);
        ok = name ? visit(context, name, fault) : FAIL_MEMORY(fault);
        free(name);
        more = FindNextFileW(search, &entry);
    }
    DWORD code = GetLastError();
    ok = ok && (code == ERROR_NO_MORE_FILES || is_absent(code) ||
                FAIL_LAST_ERROR(fault, "cannot read the folder %s: %s", folder));
    if (search != INVALID_HANDLE_VALUE)
        FindClose(search);
    free(pattern);
    free(wide);
    return ok;
}
