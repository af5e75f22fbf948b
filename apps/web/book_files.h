/* The files of a book, as the body of a request brings them. */
#ifndef APPS_WEB_BOOK_FILES_H
#define APPS_WEB_BOOK_FILES_H

#include "apps/web/request.h"

typedef struct {
    const char *name, *bytes;
    size_t size;
} BookFile;

typedef struct {
    BookFile *list;
    size_t count;
    json_t *index; /* which holds the names */
} BookFiles;

/* The body is one file, called `name`. Or its first `index` bytes are JSON, [[name, size], ...],
 * and those files follow. book_files_free is due either way. */
bool book_files_read(const HttpRequest *request, BookFiles *files, Fault *fault);
void book_files_free(BookFiles *files);

/* Tells books apart by their content, whatever their files are called. */
json_t *book_digest_json(const BookFiles *files);

#endif
