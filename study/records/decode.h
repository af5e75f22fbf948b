/* Text files in whichever encoding they come. */
#ifndef STUDY_RECORDS_DECODE_H
#define STUDY_RECORDS_DECODE_H

#include "platform/fault.h"

#include <stddef.h>

enum { MAX_FILE_BYTES = 32 << 20, MAX_LINE_BYTES = 1 << 16 };

bool size_is_allowed(size_t size, Fault *fault);
bool lines_are_allowed(const char *text, Fault *fault);

/* The name to give iconv. Plain Big5 lacks 俥, so Big5 means Big5-HKSCS. */
const char *encoding_named(const char *name);

/* Fails unless iconv knows the name. */
bool encoding_is_known(const char *name, Fault *fault);

/* Turns text into UTF-8 with no BOM, in lines that end in \n. With no `encoding` it finds UTF-8,
 * UTF-16 with a BOM, GBK, Big5 or Windows-1252. The caller frees the text. NULL on a fault. */
char *text_decode(const char *bytes, size_t size, const char *encoding, Fault *fault);

/* A file's bytes, or standard input's if `path` is "-", for the caller to free. It stops one byte
 * past MAX_FILE_BYTES. NULL on a fault. */
char *bytes_load(const char *path, size_t *size, Fault *fault);

/* The text of a file, likewise, with its lines held to their limit. */
char *text_load(const char *path, Fault *fault);

#endif
