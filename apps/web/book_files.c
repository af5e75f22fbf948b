#include "apps/web/book_files.h"

#include <inttypes.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool cut_by_index(BookFiles *files, const char *bytes, size_t left) {
    for (size_t i = 0; i < files->count; i++) {
        const char *name;
        json_int_t size;
        if (json_unpack(json_array_get(files->index, i), "[sI]", &name, &size) != 0 || size < 0 ||
            (size_t)size > left)
            return false;
        files->list[i] = (BookFile){name, bytes, (size_t)size};
        bytes += size;
        left -= (size_t)size;
    }
    return json_array_size(files->index) > 0 && left == 0;
}

bool book_files_read(const HttpRequest *request, BookFiles *files, Fault *fault) {
    *files = (BookFiles){.count = 1};
    const char *body = request->body ? request->body : "";
    const char *name = request_needs(request, "name", fault);
    size_t index_size = 0;
    if (!name || !request_count(request, "index", &index_size, fault))
        return false;
    if (index_size > 0 && index_size <= request->body_size)
        files->index = json_loadb(body, index_size, 0, NULL);
    if (json_array_size(files->index) > 0)
        files->count = json_array_size(files->index);
    files->list = calloc(files->count, sizeof *files->list);
    if (!files->list)
        return FAIL_MEMORY(fault);
    if (index_size == 0) {
        files->list[0] = (BookFile){name, body, request->body_size};
        return true;
    }
    return (files->index &&
            cut_by_index(files, body + index_size, request->body_size - index_size)) ||
           FAIL(fault, FAULT_INPUT, "the index does not fit the files that follow it");
}

void book_files_free(BookFiles *files) {
    free(files->list);
    json_decref(files->index);
}

json_t *book_digest_json(const BookFiles *files) {
    uint64_t digest = 0;
    for (size_t i = 0; i < files->count; i++)
        digest = XXH3_64bits_withSeed(files->list[i].bytes, files->list[i].size, digest);
    char text[2 * sizeof digest + 1];
    snprintf(text, sizeof text, "%016" PRIx64, digest);
    return json_string(text);
}
