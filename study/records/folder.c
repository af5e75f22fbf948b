#include "study/records/folder.h"

#include "platform/amounts.h"
#include "platform/file.h"
#include "platform/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The paths still to be visited, with the next one last. */
typedef struct {
    char **paths;
    size_t count;
    const char *folder; /* the one being listed */
} Pending;

static bool push_path(Pending *pending, const char *name, Fault *fault) {
    if (!MAKE_ROOM(pending->paths, pending->count))
        return FAIL_MEMORY(fault);
    size_t length = strlen(pending->folder);
    size_t size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (!path)
        return FAIL_MEMORY(fault);
    snprintf(path, size, "%s%s%s", pending->folder, pending->folder[length - 1] == '/' ? "" : "/",
             name);
    pending->paths[pending->count++] = path;
    return true;
}

static bool take_name(void *context, const char *name, Fault *fault) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || push_path(context, name, fault);
}

static int compare_backwards(const void *one, const void *other) {
    return strcmp(*(char *const *)other, *(char *const *)one);
}

static void list_folder(Pending *pending, const char *folder, const FolderWalk *walk) {
    size_t first = pending->count;
    pending->folder = folder;
    Fault fault;
    if (!folder_list(folder, take_name, pending, &fault))
        walk->refuse(walk->context, folder, &fault);
    if (pending->count > first)
        qsort((void *)(pending->paths + first), pending->count - first, sizeof *pending->paths,
              compare_backwards);
}

/* Whether a folder is one of those on its own path, from the first `top_length` bytes on. */
static bool leads_back(char *path, size_t top_length) {
    char *target = path_resolved(path);
    bool found = false;
    for (char *slash = path + top_length; target && !found && (slash = strchr(slash, '/'));
         slash++) {
        char after = slash[1];
        slash[1] = '\0';
        char *above = path_resolved(path);
        slash[1] = after;
        found = above && strcmp(above, target) == 0;
        free(above);
    }
    free(target);
    return found;
}

void folder_walk(const char *folder, const FolderWalk *walk) {
    Pending pending = {0};
    list_folder(&pending, folder, walk);
    bool going = true;
    while (pending.count > 0) {
        char *path = pending.paths[--pending.count];
        PathKind kind = path_kind(path);
        if (going && kind == PATH_FOLDER && !leads_back(path, strlen(folder) - 1))
            list_folder(&pending, path, walk);
        else if (going && kind == PATH_SPECIAL)
            walk->pass_over(walk->context);
        else if (going && kind != PATH_FOLDER)
            going = walk->visit(walk->context, path);
        free(path);
    }
    free((void *)pending.paths);
}
