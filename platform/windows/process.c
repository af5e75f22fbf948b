#include "platform/process.h"

#include "platform/clock.h"
#include "platform/terminal.h"
#include "platform/thread.h"
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PIPE_BYTES = 1 << 16 };

static HANDLE as_handle(intptr_t number) {
    return (HANDLE)number; // NOLINT(performance-no-int-to-ptr)
}

/* ---- Pipes. Windows cannot wait for input on one, so a thread reads ahead on each. */

typedef struct {
    HANDLE source;
    Thread thread;
    bool ended, unwanted;
    size_t size; /* of what waits in `bytes`, which are the thread's while it is 0 */
    char bytes[BUFSIZ * 8];
} PipeReader;

static Monitor pipes; /* all zeros is a monitor here */

static void read_ahead(void *context) {
    PipeReader *reader = context;
    for (bool going = true; going;) {
        DWORD count = 0;
        /* No bytes mean the end, unless an empty write was made to a pipe that is still open. */
        going = ReadFile(reader->source, reader->bytes, sizeof reader->bytes, &count, NULL) &&
                (count > 0 || PeekNamedPipe(reader->source, NULL, 0, NULL, NULL, NULL));
        monitor_lock(&pipes);
        reader->size = count;
        reader->ended = !going;
        monitor_wake_all(&pipes);
        while (reader->size > 0 && !reader->unwanted)
            monitor_wait(&pipes, INFINITY);
        going &= !reader->unwanted;
        monitor_unlock(&pipes);
    }
}

static bool start_reader(PipeReader *reader, HANDLE source) {
    reader->source = source;
    reader->thread = (Thread){read_ahead, reader, 0};
    return thread_start(&reader->thread, NULL);
}

static void end_reader(PipeReader *reader) {
    monitor_lock(&pipes);
    reader->unwanted = true;
    monitor_wake_all(&pipes);
    monitor_unlock(&pipes);
    HANDLE thread = as_handle((intptr_t)reader->thread.handle);
    do
        CancelIoEx(reader->source, NULL);
    while (WaitForSingleObject(thread, 10) == WAIT_TIMEOUT);
    thread_join(&reader->thread);
    CloseHandle(reader->source);
    free(reader);
}

static PipeReader *reader_of(Pipe pipe) {
    static PipeReader input;
    if (pipe != STANDARD_INPUT)
        return pipe == NO_PIPE ? NULL : (PipeReader *)as_handle(pipe);
    if (!input.thread.run &&
        !start_reader(&input, as_handle(_get_osfhandle(_fileno(standard_input())))))
        input.ended = true;
    return &input;
}

static bool has_input(const PipeReader *reader) {
    return reader && (reader->size > 0 || reader->ended);
}

size_t pipe_read(Pipe pipe, char *bytes, size_t size, bool *ended) {
    PipeReader *reader = reader_of(pipe);
    monitor_lock(&pipes);
    while (!has_input(reader))
        monitor_wait(&pipes, INFINITY);
    *ended |= reader->ended;
    size = size < reader->size ? size : reader->size;
    memcpy(bytes, reader->bytes, size);
    memmove(reader->bytes, reader->bytes + size, reader->size -= size);
    monitor_wake_all(&pipes);
    monitor_unlock(&pipes);
    return size;
}

unsigned pipe_wait(Pipe first, Pipe second, int64_t milliseconds) {
    const PipeReader *readers[] = {reader_of(first), reader_of(second)};
    double deadline = clock_seconds() + (double)milliseconds / 1000;
    monitor_lock(&pipes);
    while (!has_input(readers[0]) && !has_input(readers[1]) && monitor_wait(&pipes, deadline))
        continue;
    unsigned ready = (has_input(readers[0]) ? 1 : 0) | (has_input(readers[1]) ? 2 : 0);
    monitor_unlock(&pipes);
    return ready;
}

/* ---- Children */

/* Quotes each word so that the child's C library takes the line apart into the same words:
 * backslashes are doubled before a quotation mark, and only there. */
static wchar_t *command_line(char *const *command) {
    size_t size = 1;
    for (char *const *word = command; *word; word++)
        size += 2 * strlen(*word) + 3;
    char *line = malloc(size);
    char *end = line;
    for (char *const *word = command; line && *word; word++) {
        bool quoted = word == command || !**word || strpbrk(*word, " \t\"");
        end += sprintf(end, "%s%s", word == command ? "" : " ", quoted ? "\"" : "");
        for (const char *at = *word; *at; at++) {
            char after = at[strspn(at, "\\")];
            if (quoted && (after == '"' || after == '\0'))
                *end++ = '\\';
            *end++ = (char)(word == command && *at == '/' ? '\\' : *at);
        }
        end += sprintf(end, "%s", quoted ? "\"" : "");
    }
    wchar_t *wide = line ? widen(line) : NULL;
    free(line);
    return wide;
}

/* Returns a job, whose closing ends the child and its own children, even if we are killed. */
static HANDLE spawn(char *const *command, HANDLE input, HANDLE output) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = as_handle(_get_osfhandle(_fileno(stderr)))};
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    wchar_t *line = command_line(command);
    HANDLE job = line ? CreateJobObjectW(NULL, NULL) : NULL;
    PROCESS_INFORMATION child;
    /* Under a GUI there is no console to share, and the child would open one. */
    if (job &&
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
        CreateProcessW(NULL, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NO_WINDOW, NULL,
                       NULL, &start, &child)) {
        AssignProcessToJobObject(job, child.hProcess);
        ResumeThread(child.hThread);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    } else {
        note_last_error();
        if (job)
            CloseHandle(job);
        job = NULL;
    }
    free(line);
    return job;
}

/* Takes over the handle. */
static FILE *stream_that_never_waits(HANDLE pipe) {
    SetNamedPipeHandleState(pipe, &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    int descriptor = _open_osfhandle((intptr_t)pipe, _O_WRONLY);
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (descriptor < 0)
        CloseHandle(pipe);
    else if (!stream)
        _close(descriptor);
    return stream;
}

static PipeReader *reader_on(HANDLE pipe) {
    PipeReader *reader = calloc(1, sizeof *reader);
    if (reader && start_reader(reader, pipe))
        return reader;
    CloseHandle(pipe);
    free(reader);
    return NULL;
}

bool child_start(Child *child, char *const *command, Fault *fault) {
    HANDLE its_input = NULL;
    HANDLE its_output = NULL;
    HANDLE ours = NULL;
    FILE *input = CreatePipe(&its_input, &ours, NULL, PIPE_BYTES) || note_last_error()
                      ? stream_that_never_waits(ours)
                      : NULL;
    PipeReader *output =
        input && (CreatePipe(&ours, &its_output, NULL, PIPE_BYTES) || note_last_error())
            ? reader_on(ours)
            : NULL;
    HANDLE job = output ? spawn(command, its_input, its_output) : NULL;
    if (job)
        *child = (Child){(intptr_t)job, input, (Pipe)output};
    else
        fault_record_errno(fault, "cannot start %s: %s", command[0]);
    if (its_input)
        CloseHandle(its_input);
    if (its_output)
        CloseHandle(its_output);
    if (!job && input)
        fclose(input);
    if (!job && output)
        end_reader(output);
    return job;
}

void child_end(Child *child, int64_t milliseconds) {
    if (!child->input)
        return;
    fclose(child->input);
    child->input = NULL;
    pipe_drain(child->output, milliseconds);
    CloseHandle(as_handle(child->id));
    end_reader((PipeReader *)as_handle(child->output));
}

/* ---- Signals */

void ignore_broken_pipes(void) {} /* Windows has neither signal */
void ignore_file_size_signal(void) {}

static HANDLE stop_requested;

static BOOL WINAPI request_stop(DWORD event) {
    (void)event;
    return SetEvent(stop_requested);
}

void hold_stop_requests(void) {
    stop_requested = CreateEventW(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(request_stop, TRUE);
}

void await_stop_request(void) {
    WaitForSingleObject(stop_requested, INFINITE);
}
