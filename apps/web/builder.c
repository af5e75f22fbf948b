#include "apps/web/builder.h"

#include "gen/run/folder.h"
#include "platform/paths.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CANCEL_MILLISECONDS = 100, LEAVE_MILLISECONDS = 2000, EVENT_BYTES = 4096 };

void builder_init(Builder *builder, Shelf *shelf, uint64_t max_positions) {
    *builder = (Builder){.shelf = shelf, .max_positions = max_positions};
    monitor_init(&builder->monitor);
    ignore_broken_pipes();
}

/* Takes in a line of `gen --json --progress`, and returns whether it is the last of a good run. */
static bool hear_event(BuildStatus *status, const char *line, size_t length) {
    json_t *event = json_loadb(line, length, 0, NULL);
    const char *name = "";
    const char *error = NULL;
    const char *chinese = "";
    json_unpack(event, "{s?s s?s s?s s?F s?F}", "event", &name, "error", &error, "error_in_chinese",
                &chinese, "share", &status->share, "seconds_left", &status->seconds_left);
    if (error) {
        snprintf(status->error, sizeof status->error, "%s", error);
        snprintf(status->error_in_chinese, sizeof status->error_in_chinese, "%s", chinese);
    }
    bool done = strcmp(name, "done") == 0;
    json_decref(event);
    return done;
}

static BuildState follow_child(Builder *builder) {
    char unread[EVENT_BYTES];
    size_t count = 0;
    BuildState state = BUILD_RUNNING;
    for (bool ended = false; state == BUILD_RUNNING;) {
        if (pipe_wait(builder->child.output, NO_PIPE, CANCEL_MILLISECONDS))
            count +=
                pipe_read(builder->child.output, unread + count, sizeof unread - count, &ended);
        monitor_lock(&builder->monitor);
        if (builder->cancelling || ended)
            state = builder->cancelling ? BUILD_CANCELLED : BUILD_FAILED;
        for (const char *end; (end = memchr(unread, '\n', count));) {
            size_t length = (size_t)(end - unread) + 1;
            if (hear_event(&builder->status, unread, length))
                state = BUILD_DONE;
            count -= length;
            memmove(unread, unread + length, count);
        }
        monitor_unlock(&builder->monitor);
    }
    return state;
}

static void watch_child(void *context) {
    Builder *builder = context;
    BuildState state = follow_child(builder);
    child_end(&builder->child, state == BUILD_DONE ? LEAVE_MILLISECONDS : 0);
    folder_tidy(builder->shelf->call->folders[0]);
    shelf_doubt(builder->shelf);
    monitor_lock(&builder->monitor);
    builder->status.state = state;
    monitor_wake_all(&builder->monitor);
    monitor_unlock(&builder->monitor);
}

static bool start_child(Builder *builder, const Material *material, Fault *fault) {
    char *program = path_of_program();
    if (!program)
        return FAIL_ERRNO(fault, "cannot find this program: %s");
    char name[MATERIAL_NAME_SIZE];
    const char *start[] = {program,   "gen",        "--json",
                           "--quiet", "--progress", material_name(material, name)};
    const Invocation *call = builder->shelf->call;
    size_t count = sizeof start / sizeof *start;
    const char **command = calloc(count + 2 * (size_t)call->folder_count + 1, sizeof *command);
    bool started = command || FAIL_MEMORY(fault);
    if (started) {
        memcpy(command, start, sizeof start);
        for (int i = 0; i < call->folder_count; i++) {
            command[count++] = "-d";
            command[count++] = call->folders[i];
        }
        started = child_start(&builder->child, (char *const *)command, fault);
    }
    free(command);
    free(program);
    return started;
}

static void join_watcher(Builder *builder) {
    if (builder->has_watcher)
        thread_join(&builder->watcher);
    builder->has_watcher = false;
}

static bool start_if_idle(Builder *builder, const Material *material, Fault *fault) {
    if (builder->status.state == BUILD_RUNNING)
        return FAIL(fault, FAULT_INPUT, "%s is being built: wait for it, or cancel it",
                    material_name(&builder->status.material, (char[MATERIAL_NAME_SIZE]){0}));
    join_watcher(builder);
    if (!start_child(builder, material, fault))
        return false;
    builder->watcher = (Thread){.run = watch_child, .context = builder};
    builder->has_watcher = thread_start(&builder->watcher, fault);
    if (!builder->has_watcher) {
        child_end(&builder->child, 0);
        return false;
    }
    builder->cancelling = false;
    builder->status = (BuildStatus){BUILD_RUNNING, *material, .seconds_left = -1};
    return true;
}

bool builder_start(Builder *builder, const Material *material, Fault *fault) {
    monitor_lock(&builder->monitor);
    bool started = start_if_idle(builder, material, fault);
    monitor_unlock(&builder->monitor);
    return started;
}

void builder_cancel(Builder *builder) {
    monitor_lock(&builder->monitor);
    builder->cancelling = true;
    while (builder->cancelling && builder->status.state == BUILD_RUNNING)
        monitor_wait(&builder->monitor, INFINITY);
    monitor_unlock(&builder->monitor);
}

BuildStatus builder_status(Builder *builder) {
    monitor_lock(&builder->monitor);
    BuildStatus status = builder->status;
    monitor_unlock(&builder->monitor);
    return status;
}

void builder_free(Builder *builder) {
    builder_cancel(builder);
    join_watcher(builder);
    monitor_free(&builder->monitor);
}
